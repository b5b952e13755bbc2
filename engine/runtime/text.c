#include "runtime/text.h"

#include "runtime/phrases.h"

static void fill_value(HsEval *eval, uint32_t expr, HsBuffer *out, size_t start)
{
    const HsProgram *program = eval->binding->program;
    HearsayType type = eval->code->exprs.at[expr].type;
    if (!program->has_markup || program->is_yarn ||
        (type != HEARSAY_STRING && type != HEARSAY_NONE)) {
        hs_put_value(eval, expr, out, NULL);
        return;
    }
    HsBuffer value = {.allocator = out->allocator};
    bool is_string = false;
    hs_put_value(eval, expr, &value, &is_string);
    if (is_string) {
        hs_put_as_text(out, start, hs_buffer_text(&value));
    } else {
        hs_buffer_put(out, hs_buffer_text(&value));
    }
    out->failed |= value.failed;
    hs_buffer_free(&value);
}

void hs_fill_text(HsEval *eval, HsText text, HsBuffer *out)
{
    if (text.phrase != NULL) {
        if (hs_fill_phrase(eval, text.phrase, out)) {
            return;
        }
        text = (HsText){text.phrase->original.text, text.phrase->original.pieces, NULL};
        hs_buffer_put(out, text.pieces == NULL ? text.text : "");
    }
    size_t start = out->length;
    for (const HsPiece *piece = text.pieces; piece != NULL; piece++) {
        if (piece->value == HS_NONE) {
            hs_buffer_add(out, text.text + piece->start, piece->length);
        } else {
            fill_value(eval, piece->value, out, start);
        }
        if (piece->last) {
            return;
        }
    }
}

// Adds a Yarn line's speaker and a NUL to `out`, and returns the rest of the line.
static const char *put_speaker(const char *filled, HsBuffer *out, HsBuffer *rest)
{
    hs_split_speaker(filled, out, rest);
    hs_buffer_char(out, '\0');
    out->failed |= rest->failed;
    return hs_buffer_text(rest);
}

// A .po file that is only a header says what language the story is written in.
static const char *source_language(const HearsayWorld *world)
{
    return world->source_language[0] != '\0' ? world->source_language
           : world->translated               ? "en"
                                             : hs_po_language(&world->catalog);
}

size_t hs_finish_text(const HearsayWorld *world, const HsProgram *program, uint32_t node,
                      const char *filled, uint32_t owner, HsBuffer *out, HsSpans *spans)
{
    HsBuffer rest = {.allocator = out->allocator};
    if (hs_node_is(program, node, HS_NAMES_SPEAKER)) {
        filled = put_speaker(filled, out, &rest);
    } else if (program->is_yarn) {
        filled += strspn(filled, " \t"); // After the speaker's colon.
    }
    size_t start = out->length;
    if (program->has_markup) {
        hs_parse_markup(filled, source_language(world), owner, out, spans);
        out->failed |= spans->strings.failed;
    } else {
        hs_buffer_put(out, filled);
    }
    hs_buffer_free(&rest);
    return start;
}
