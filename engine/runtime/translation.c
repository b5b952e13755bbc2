#include "runtime/translation.h"

#include "base/yarn_strings.h"
#include "program/phrase.h"
#include "program/syntax.h"

#include <string.h>

typedef struct {
    HearsayWorld *world;
    const HsCatalog *catalog;
    const HsProgram *program;
    HsTextTable *table;
    HsBuffer context;
} Translator;

// The host may yet set the flag, so the translation is kept.
static void warn_of_unknown_flags(Translator *translator, const HsPoEntry *entry,
                                  const HsPart *part)
{
    for (; part != NULL && part->kind != HS_PART_END; part++) {
        if (part->kind == HS_PART_FLAG && hs_after_self(part->text) == NULL &&
            hs_names_find(&translator->world->flag_names, part->text) == HS_NONE) {
            hs_report(&translator->world->problems, HS_WARNING,
                      (HsPlace){entry->file, entry->line, 1},
                      "the translation of '%s' reads the flag '%s'; while there is no such flag, "
                      "the source text is shown",
                      entry->context, part->text);
        }
    }
}

static bool note_speaker(Translator *translator, const HsPhrase *phrase)
{
    HsTextTable *table = translator->table;
    const HsProgram *program = translator->program;
    uint32_t own = program->nodes.at[phrase->original.node].speaker;
    uint32_t number = hs_names_add(&table->speaker_names, phrase->speaker);
    return number < table->speakers.count ||
           (number != HS_NONE &&
            HS_PUSH(table->arena.allocator, table->speakers, hs_program_string(program, own)));
}

// Replaces `*text` with its translation under this id, if there is one fit to use.
static bool translate_text(Translator *translator, const HsOriginal *original, const char *id,
                           HsText *text)
{
    const HsPoEntry *entry =
        hs_find_translation(translator->catalog, original, id, &translator->context);
    if (!hs_po_is_usable(entry)) {
        return !translator->context.failed;
    }
    bool is_row = entry->source[0] == '\0';
    if (original->pieces == NULL &&
        strpbrk(entry->translation, is_row ? "{[\\:" : "{[\\") == NULL) {
        *text = (HsText){.text = entry->translation};
        return true;
    }
    const HsPhrase *phrase = hs_make_phrase(original, entry, &translator->table->arena);
    if (phrase == NULL) {
        return false;
    }
    if (phrase->fault != NULL) {
        hs_report(&translator->world->problems, HS_WARNING, (HsPlace){entry->file, entry->line, 1},
                  "the translation of '%s' has %s, so the source text is shown", entry->context,
                  *phrase->fault == '{' ? "an {expression} that its source text lacks"
                                        : "a marker that is not closed");
        return true;
    }
    for (uint32_t i = 0; i < phrase->form_count; i++) {
        warn_of_unknown_flags(translator, entry, phrase->forms[i]);
    }
    *text = (HsText){.text = phrase->text, .phrase = phrase};
    return phrase->speaker == NULL || note_speaker(translator, phrase);
}

// Translates those of a node's two texts that are still in the source language.
static bool translate_node(Translator *translator, uint32_t node, const char *id)
{
    bool good = true;
    for (uint32_t label = 0; good && label < 2; label++) {
        HsText *text = &translator->table->texts[2 * node + label];
        HsOriginal original = hs_original(translator->program, node, label);
        if (text->text[0] != '\0' && text->text == original.text) {
            good = translate_text(translator, &original, id, text);
        }
    }
    return good;
}

bool hs_translate_program(HearsayWorld *world, const HsCatalog *catalog, const HsProgram *program,
                          HsTextTable *table)
{
    *table = (HsTextTable){.arena.allocator = &world->allocator,
                           .speaker_names.arena.allocator = &world->allocator};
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

void hs_free_text_table(HsTextTable *table)
{
    hs_free(table->arena.allocator, (void *)table->speakers.at);
    hs_names_free(&table->speaker_names);
    hs_arena_free(&table->arena);
}

static bool read_catalog(HearsayWorld *world, HsSource *source, const char *strings,
                         const char *language, HsCatalog *catalog)
{
    if (!hs_read_translation(catalog, source, strings, &world->problems)) {
        return false;
    }
    if (catalog->language == NULL && language != NULL) {
        catalog->language = hs_arena_string(&catalog->arena, language);
        return hs_check_memory(&world->problems, catalog->language != NULL);
    }
    return true;
}

// `source` is NULL for no translation.
static HearsayStatus replace_translation(HearsayWorld *world, HsSource *source, const char *strings,
                                         const char *language)
{
    HsCatalog catalog = {0};
    HsTextTable *tables = hs_alloc(&world->allocator, world->links.count, sizeof *tables);
    if (tables == NULL) {
        return hs_no_memory(world);
    }
    bool good = source == NULL || read_catalog(world, source, strings, language, &catalog);
    for (uint32_t i = 0; good && i < world->links.count; i++) {
        good = world->links.at[i] == NULL ||
               hs_translate_program(world, &catalog, world->links.at[i]->program, &tables[i]) ||
               hs_out_of_memory(&world->problems);
    }
    for (uint32_t i = 0; i < world->links.count; i++) {
        HsTextTable spare = tables[i];
        if (good && world->links.at[i] != NULL) {
            spare = world->links.at[i]->translated;
            world->links.at[i]->translated = tables[i];
        }
        hs_free_text_table(&spare);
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

HearsayStatus hearsay_set_translation(HearsayWorld *world, const HearsaySource *po)
{
    if (!hs_begin_disruptive_call(world)) {
        return HEARSAY_BUSY;
    }
    HsSource source = {0};
    HearsayStatus status = po == NULL || hs_open_host_source(world, po, &source)
                               ? replace_translation(world, po != NULL ? &source : NULL, NULL, NULL)
                               : hs_call_status(world);
    hs_source_close(&source);
    return status;
}

HearsayStatus hs_translate_from_files(HearsayWorld *world, const char *path, const char *strings,
                                      const char *language)
{
    if (!hs_begin_disruptive_call(world)) {
        return HEARSAY_BUSY;
    }
    HsSource source = {0};
    HearsayStatus status =
        path == NULL || hs_source_read(&source, path, &world->problems)
            ? replace_translation(world, path != NULL ? &source : NULL, strings, language)
            : hs_call_status(world);
    hs_source_close(&source);
    return status;
}

HearsayStatus hearsay_set_translation_file(HearsayWorld *world, const char *path)
{
    return hs_translate_from_files(world, path, NULL, NULL);
}

const char *hearsay_translate(const HearsayWorld *world, const char *context, const char *text)
{
    return text != NULL ? hs_po_translate(&world->catalog, context, text) : NULL;
}
