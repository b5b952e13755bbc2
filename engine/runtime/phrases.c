#include "runtime/phrases.h"

#include "program/markup.h"
#include "program/syntax.h"

typedef struct {
    HsEval *eval;
    HsBuffer *out;
    size_t start;           // Of the text in `out`.
    bool in_choice;         // Then parts are added to `choice`.
    HsBuffer choice, value; // `value` is scratch.
} Filler;

// Adds the flag's value to `out`. Returns false if there is no such flag.
static bool put_flag_part(Filler *filler, const char *name, HsBuffer *out, bool *is_string)
{
    const HearsayWorld *world = filler->eval->world;
    if (hs_after_self(name) != NULL) {
        hs_buffer_cut(&filler->value, 0);
        hs_buffer_format(&filler->value, "%s.%s", filler->eval->binding->name, hs_after_self(name));
        name = hs_buffer_text(&filler->value);
    }
    uint32_t number = hs_names_find(&world->flag_names, name);
    const HsFlag *flag = number != HS_NONE ? &world->flags.at[number] : NULL;
    if (flag == NULL || flag->type == HEARSAY_NONE || flag->cell == HS_NONE) {
        return false;
    }
    HearsayValue value = hs_cell_value(world, flag->type, world->cells.at[flag->cell]);
    *is_string = value.type == HEARSAY_STRING;
    hs_show_value(value, filler->eval->binding->program->is_yarn, out);
    return true;
}

// The value is written in place, so that a plain one allocates nothing.
static bool fill_value_part(Filler *filler, const HsPart *part)
{
    const HsProgram *program = filler->eval->binding->program;
    HsBuffer *out = filler->in_choice ? &filler->choice : filler->out;
    size_t start = out->length;
    bool is_string = false;
    if (part->kind == HS_PART_VALUE) {
        hs_put_value(filler->eval, part->expr, out, &is_string);
    } else if (!put_flag_part(filler, part->text, out, &is_string)) {
        return false;
    }
    const char *value = hs_buffer_text(out) + start;
    const char *shown = is_string && part->is_shown ? hs_po_translate(&filler->eval->world->catalog,
                                                                      HS_STORY_CONTEXT, value)
                                                    : value;
    if (shown != value) {
        hs_buffer_cut(out, start);
        hs_buffer_put(out, shown);
    }
    if (is_string && (filler->in_choice || (program->has_markup && !program->is_yarn))) {
        hs_buffer_cut(&filler->value, 0);
        hs_buffer_put(&filler->value, hs_buffer_text(out) + start);
        hs_buffer_cut(out, start);
        hs_put_as_text(out, filler->in_choice ? 0 : filler->start, hs_buffer_text(&filler->value));
    }
    return true;
}

// The form is picked here, by the translation's language. A line that has no translation keeps the
// rules of its own.
static bool finish_choice(Filler *filler)
{
    HsSpans spans = {.strings.allocator = filler->value.allocator};
    hs_buffer_cut(&filler->value, 0);
    const char *error =
        hs_parse_markup(hs_buffer_text(&filler->choice),
                        hs_po_language(&filler->eval->world->catalog), 0, &filler->value, &spans);
    hs_spans_free(&spans);
    bool escapes = filler->eval->binding->program->has_markup;
    for (const char *at = hs_buffer_text(&filler->value); *at != '\0'; at++) {
        hs_buffer_put(filler->out, escapes && strchr("[]\\:", *at) != NULL ? "\\" : "");
        hs_buffer_char(filler->out, *at);
    }
    return error == NULL;
}

static bool fill_part(Filler *filler, const HsPart *part)
{
    switch (part->kind) {
    case HS_PART_WORDS:
        hs_buffer_add(filler->in_choice ? &filler->choice : filler->out, part->text, part->length);
        return true;
    case HS_PART_OPEN:
        hs_buffer_cut(&filler->choice, 0);
        filler->in_choice = true;
        return true;
    case HS_PART_CLOSE: filler->in_choice = false; return finish_choice(filler);
    default: return fill_value_part(filler, part);
    }
}

// Random values are drawn in the source text's order, whatever the translation drops or moves. The
// talk remembers them.
static void draw_as_source(HsEval *eval, const HsOriginal *original)
{
    for (const HsPiece *piece = original->pieces; piece != NULL && !piece->last; piece++) {
        if (piece->value != HS_NONE) {
            hs_eval_value(eval, piece->value);
        }
    }
}

bool hs_fill_phrase(HsEval *eval, const HsPhrase *phrase, HsBuffer *out)
{
    if (eval->binding->program->has_markup) { // Format 1 has no random values.
        draw_as_source(eval, &phrase->original);
    }
    uint32_t form = phrase->counted == HS_NONE
                        ? 0
                        : hs_plural_form(&eval->world->catalog,
                                         hearsay_number(hs_eval_value(eval, phrase->counted)));
    const HsPart *part = form < phrase->form_count ? phrase->forms[form] : NULL;
    HsBuffer empty = {.allocator = out->allocator};
    Filler filler = {eval, out, out->length, false, empty, empty};
    bool good = part != NULL;
    for (; good && part->kind != HS_PART_END; part++) {
        good = fill_part(&filler, part);
    }
    hs_buffer_cut(out, good ? out->length : filler.start);
    out->failed |= filler.choice.failed || filler.value.failed;
    hs_buffer_free(&filler.choice);
    hs_buffer_free(&filler.value);
    return good;
}
