// A translation may reorder or drop its source's {expressions} but not add others. So it compiles
// no code of its own, and cannot change what a story does.
#include "runtime/translation.h"

#include "program/syntax.h"

#include <string.h>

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
static bool cut_into_pieces(const char *text, HsText source, bool markup, HsPiece *pieces)
{
    const char *plain = text;
    for (const char *at = text, *brace; (brace = hs_find_brace(at, markup)) != NULL;) {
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

typedef struct {
    HearsayWorld *world;
    const HsCatalog *catalog;
    const HsProgram *program;
    HsTextTable *table;
    HsBuffer context;
} Translator;

// Replaces `*text` with its translation under this id, if there is one fit to use.
static bool translate_text(Translator *translator, const char *id, HsText *text)
{
    const HsCatalog *catalog = translator->catalog;
    bool markup = translator->program->has_markup;
    hs_buffer_clear(&translator->context);
    hs_buffer_format(&translator->context, "%s/%s", translator->program->name, id);
    const char *context = hs_buffer_text(&translator->context);
    HsText translated = {hs_po_translate(catalog, context, text->text), NULL};
    if (translated.text == text->text) {
        return !translator->context.failed;
    }
    if (markup ? strpbrk(translated.text, "{[\\") != NULL
               : hs_find_brace(translated.text, false) != NULL) {
        size_t braces = 0;
        for (const char *at = translated.text; *at != '\0'; at++) {
            braces += *at == '{';
        }
        HsPiece *pieces = hs_arena_alloc(&translator->table->arena, 2 * braces + 1, sizeof *pieces);
        if (pieces == NULL) {
            return false;
        }
        if (!cut_into_pieces(translated.text, *text, markup, pieces)) {
            HsPlace place = {catalog->file, hs_po_find(catalog, context, text->text)->line, 1};
            hs_report(&translator->world->problems, HS_WARNING, place,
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

// Translates those of a node's two texts that are still in the source language.
static bool translate_node(Translator *translator, uint32_t node, const char *id)
{
    bool good = true;
    for (uint32_t label = 0; good && label < 2; label++) {
        HsText *text = &translator->table->texts[2 * node + label];
        if (text->text[0] != '\0' &&
            text->text == hs_source_text(translator->program, node, label).text) {
            good = translate_text(translator, id, text);
        }
    }
    return good;
}

bool hs_translate_program(HearsayWorld *world, const HsCatalog *catalog, const HsProgram *program,
                          HsTextTable *table)
{
    *table = (HsTextTable){.arena.allocator = &world->allocator};
    if (catalog->entries.count == 0) {
        return true;
    }
    Translator translator = {world, catalog, program, table, {.allocator = &world->allocator}};
    table->texts = hs_arena_alloc(&table->arena, program->nodes.count, 2 * sizeof *table->texts);
    bool good = table->texts != NULL;
    for (uint32_t node = 0; good && node < program->nodes.count; node++) {
        table->texts[2 * node] = hs_source_text(program, node, false);
        table->texts[2 * node + 1] = hs_source_text(program, node, true);
        good = translate_node(&translator, node, hs_text_id(program, node));
    }
    for (uint32_t i = 0; good && i < program->aliases.list.count; i++) {
        good = translate_node(&translator, program->alias_nodes.at[i], program->aliases.list.at[i]);
    }
    hs_buffer_free(&translator.context);
    return good;
}

// `source` is NULL for no translation.
static HearsayStatus replace_translation(HearsayWorld *world, HsSource *source)
{
    HsCatalog catalog = {0};
    HsTextTable *tables = hs_alloc(&world->allocator, world->links.count, sizeof *tables);
    bool good = (tables != NULL || hs_out_of_memory(&world->problems)) &&
                (source == NULL || hs_po_read(&catalog, source, &world->problems));
    for (uint32_t i = 0; good && i < world->links.count; i++) {
        good = world->links.at[i] == NULL ||
               hs_translate_program(world, &catalog, world->links.at[i]->program, &tables[i]) ||
               hs_out_of_memory(&world->problems);
    }
    for (uint32_t i = 0; tables != NULL && i < world->links.count; i++) {
        HsTextTable spare = tables[i];
        if (good && world->links.at[i] != NULL) {
            spare = world->links.at[i]->translated;
            world->links.at[i]->translated = tables[i];
        }
        hs_arena_free(&spare.arena);
    }
    hs_free(&world->allocator, tables);
    hs_po_free(good ? &world->catalog : &catalog);
    if (good) {
        world->catalog = catalog;
        world->translated = catalog.entries.count > 0;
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
    return text != NULL ? hs_po_translate(&world->catalog, context, text) : NULL;
}
