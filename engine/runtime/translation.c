// A translation may reorder or drop its source's {expressions} but not add others. So it compiles
// no code of its own, and cannot change what a story does.
#include "runtime/translation.h"

#include "program/syntax.h"

#include <string.h>

void hs_translation_free(const HsAllocator *allocator, HsTranslation *translation)
{
    hs_po_free(&translation->catalog);
    hs_arena_free(&translation->arena);
    hs_free(allocator, (void *)translation->tables.at);
}

// If `at` begins with the source's expression, give or take spaces, returns what follows it.
static const char *match_expression(const char *at, const char *expression, size_t length)
{
    for (const char *end = expression + length; expression < end; expression++) {
        at += strspn(at, " ");
        if (*expression != ' ' && *at++ != *expression) {
            return NULL;
        }
    }
    return at;
}

// Returns what follows the expression at `brace`, or NULL if the source has none like it.
static const char *find_expression(const char *brace, HsText source, uint32_t *value)
{
    for (const HsPiece *piece = source.pieces; piece != NULL && !piece->last; piece++) {
        const char *end = piece->value != HS_NONE
                              ? match_expression(brace, source.text + piece->start, piece->length)
                              : NULL;
        if (end != NULL) {
            *value = piece->value;
            return end;
        }
    }
    return NULL;
}

// `pieces` has room for two for each brace, and one more.
static bool cut_into_pieces(const char *text, HsText source, HsPiece *pieces)
{
    const char *plain = text;
    for (const char *at = text, *brace; (brace = hs_find_brace(at)) != NULL;) {
        *pieces++ = (HsPiece){(uint32_t)(plain - text), (uint32_t)(brace - plain), HS_NONE, false};
        if (*brace == '\\') {
            plain = brace + 1;
            at = brace + 2;
        } else if ((plain = at = find_expression(brace, source, &pieces++->value)) == NULL) {
            return false;
        }
    }
    *pieces = (HsPiece){(uint32_t)(plain - text), (uint32_t)strlen(plain), HS_NONE, true};
    return true;
}

// Replaces `*text` with its translation, if there is one fit to use.
static bool translate_text(HearsayWorld *world, HsTranslation *translation, const char *context,
                           HsText *text)
{
    const HsCatalog *catalog = &translation->catalog;
    HsText translated = {hs_po_translate(catalog, context, text->text), NULL};
    if (translated.text == text->text) {
        return true;
    }
    if (hs_find_brace(translated.text) != NULL) {
        size_t braces = 0;
        for (const char *at = translated.text; *at != '\0'; at++) {
            braces += *at == '{';
        }
        HsPiece *pieces = hs_arena_alloc(&translation->arena, 2 * braces + 1, sizeof *pieces);
        if (pieces == NULL) {
            return false;
        }
        if (!cut_into_pieces(translated.text, *text, pieces)) {
            HsPlace place = {catalog->file, hs_po_find(catalog, context, text->text)->line, 1};
            hs_report(&world->problems, HS_WARNING, place,
                      "the translation of '%s' has an {expression} that its source text lacks, so "
                      "the source text is shown",
                      context);
            return true;
        }
        translated.pieces = pieces;
    }
    *text = translated;
    return true;
}

bool hs_translate_program(HearsayWorld *world, HsTranslation *translation, const HsLink *link)
{
    const HsProgram *program = link->program;
    if (translation->catalog.entries.count == 0) {
        return true;
    }
    HsText *table = hs_arena_alloc(&translation->arena, program->nodes.count, 2 * sizeof *table);
    bool good =
        table != NULL && HS_RESERVE(&world->allocator, translation->tables, link->number + 1);
    HsBuffer context = {.allocator = &world->allocator};
    for (uint32_t i = 0; good && i < 2 * program->nodes.count; i++) {
        table[i] = hs_source_text(program, i / 2, i % 2 == 1);
        if (table[i].text[0] != '\0') {
            hs_buffer_clear(&context);
            hs_buffer_format(&context, "%s/%s", program->name, hs_node_id(program, i / 2));
            good = !context.failed && translate_text(world, translation, context.text, &table[i]);
        }
    }
    hs_buffer_free(&context);
    if (good) {
        translation->tables.at[link->number] = table;
        translation->tables.count = link->number + 1;
    }
    return good;
}

// `source` is NULL for no translation.
static HearsayStatus replace_translation(HearsayWorld *world, HsSource *source)
{
    HsTranslation made = {.arena.allocator = &world->allocator};
    bool good = source == NULL || hs_po_read(&made.catalog, source, &world->problems);
    for (uint32_t i = 0; good && i < world->links.count; i++) {
        good = hs_translate_program(world, &made, world->links.at[i]) ||
               hs_out_of_memory(&world->problems);
    }
    hs_translation_free(&world->allocator, good ? &world->translation : &made);
    if (good) {
        world->translation = made;
        world->version++;
    }
    return good ? HEARSAY_OK : hs_call_status(world);
}

static HearsayStatus translate_and_close(HearsayWorld *world, HsSource *source, bool opened)
{
    HearsayStatus status = opened ? replace_translation(world, source) : hs_call_status(world);
    hs_source_close(source);
    return status;
}

HearsayStatus hearsay_set_translation(HearsayWorld *world, const HearsaySource *po)
{
    if (!hs_begin_disruptive_call(world)) {
        return HEARSAY_BUSY;
    }
    HsSource source;
    return po == NULL
               ? replace_translation(world, NULL)
               : translate_and_close(world, &source, hs_open_host_source(world, po, &source));
}

HearsayStatus hearsay_set_translation_file(HearsayWorld *world, const char *path)
{
    if (!hs_begin_disruptive_call(world)) {
        return HEARSAY_BUSY;
    }
    HsSource source;
    return path == NULL ? replace_translation(world, NULL)
                        : translate_and_close(world, &source,
                                              hs_source_read(&source, path, &world->problems));
}

const char *hearsay_translate(const HearsayWorld *world, const char *context, const char *text)
{
    return text != NULL ? hs_po_translate(&world->translation.catalog, context, text) : NULL;
}
