#include "base/po.h"

#include "base/text.h"

#include <stdlib.h>
#include <string.h>

typedef struct {
    HsCatalog *catalog;
    HsSource *source;
    HsProblems *problems;
    const char *at;
    HsBuffer text;
    bool fuzzy; // A flag comment has marked the next entry.
} PoReader;

static bool po_error(PoReader *reader, const char *at, const char *cause)
{
    hs_source_report(reader->source, reader->problems, HS_ERROR,
                     (size_t)(at - reader->source->text), "%s", cause);
    return false;
}

static void skip_po_spaces(PoReader *reader)
{
    reader->at += strspn(reader->at, " \t\r\n");
}

static void skip_po_comments(PoReader *reader)
{
    for (skip_po_spaces(reader); *reader->at == '#'; skip_po_spaces(reader)) {
        const char *line = reader->at;
        reader->at += strcspn(line, "\n");
        for (const char *at = line; line[1] == ',' && at < reader->at; at++) {
            reader->fuzzy |= hs_begins_with_word(at, "fuzzy");
        }
        // An obsolete entry is all comments, and its flags go with it.
        reader->fuzzy &= line[1] != '~';
    }
}

static bool read_po_escape(PoReader *reader)
{
    static const char letters[] = "ntrabfv\"\\'?";
    static const char meanings[] = "\n\t\r\a\b\f\v\"\\'?";
    const char *start = reader->at++;
    const char *letter = *reader->at != '\0' ? strchr(letters, *reader->at) : NULL;
    if (letter != NULL) {
        hs_buffer_char(&reader->text, meanings[letter - letters]);
        reader->at++;
        return true;
    }
    bool hex = *reader->at == 'x';
    reader->at += hex;
    char digits[4] = {0};
    size_t count = strspn(reader->at, hex ? "0123456789abcdefABCDEF" : "01234567");
    count = count < (hex ? 2U : 3U) ? count : (hex ? 2U : 3U);
    unsigned long byte = strtoul(memcpy(digits, reader->at, count), NULL, hex ? 16 : 8);
    if (byte == 0 || byte > 0xFF) {
        return po_error(reader, start, "there is no such escape; for a backslash, write two");
    }
    hs_buffer_char(&reader->text, (char)byte);
    reader->at += count;
    return true;
}

static bool read_po_string(PoReader *reader)
{
    const char *quote = reader->at++;
    for (;;) {
        size_t plain = strcspn(reader->at, "\"\\\n");
        hs_buffer_add(&reader->text, reader->at, plain);
        reader->at += plain;
        if (*reader->at == '"') {
            reader->at++;
            return true;
        }
        if (*reader->at != '\\') {
            return po_error(reader, quote, "this string is not closed on its line");
        }
        if (!read_po_escape(reader)) {
            return false;
        }
    }
}

// Reads the strings after a keyword as one text.
static bool read_po_text(PoReader *reader, const char **text)
{
    hs_buffer_clear(&reader->text);
    skip_po_spaces(reader);
    const char *start = reader->at;
    if (*start != '"') {
        return po_error(reader, start, "expected text in straight double quotes, not curly ones");
    }
    for (; *reader->at == '"'; skip_po_spaces(reader)) {
        if (!read_po_string(reader)) {
            return false;
        }
    }
    *text = hs_arena_string(&reader->catalog->arena, hs_buffer_text(&reader->text));
    if (*text == NULL || reader->text.failed) {
        return hs_out_of_memory(reader->problems);
    }
    return hs_is_utf8(*text) || po_error(reader, start, "the escapes in this text are not UTF-8");
}

static bool take_po_keyword(PoReader *reader, const char *keyword)
{
    size_t length = strlen(keyword);
    bool found = strncmp(reader->at, keyword, length) == 0;
    reader->at += found ? length : 0;
    return found;
}

// We write no plural entries, but a shared catalog may have them: the first form is kept.
static bool read_po_translation(PoReader *reader, HsPoEntry *entry)
{
    const char *unused = NULL;
    if (take_po_keyword(reader, "msgid_plural") && !read_po_text(reader, &unused)) {
        return false;
    }
    while (take_po_keyword(reader, entry->translation == NULL ? "msgstr" : "msgstr[")) {
        reader->at += strspn(reader->at, "[0123456789]");
        if (!read_po_text(reader, entry->translation == NULL ? &entry->translation : &unused)) {
            return false;
        }
    }
    return entry->translation != NULL || po_error(reader, reader->at, "expected msgstr");
}

static bool read_po_entry(PoReader *reader)
{
    size_t offset = (size_t)(reader->at - reader->source->text);
    HsPoEntry entry = {.context = "",
                       .line = hs_source_place(reader->source, offset).line,
                       .fuzzy = reader->fuzzy};
    reader->fuzzy = false;
    if (take_po_keyword(reader, "msgctxt") && !read_po_text(reader, &entry.context)) {
        return false;
    }
    if (!take_po_keyword(reader, "msgid")) {
        return po_error(reader, reader->at, "expected msgid, as in a gettext .po file");
    }
    if (!read_po_text(reader, &entry.source) || !read_po_translation(reader, &entry)) {
        return false;
    }
    return entry.source[0] == '\0' ||
           HS_PUSH(reader->catalog->arena.allocator, reader->catalog->entries, entry) ||
           hs_out_of_memory(reader->problems);
}

static int compare_po_entries(const void *left, const void *right)
{
    const HsPoEntry *a = left;
    const HsPoEntry *b = right;
    int order = strcmp(a->context, b->context);
    return order != 0 ? order : strcmp(a->source, b->source);
}

static bool sort_po_entries(HsCatalog *catalog, HsProblems *problems)
{
    HsPoEntry *entries = catalog->entries.at;
    if (entries != NULL) {
        qsort(entries, catalog->entries.count, sizeof *entries, compare_po_entries);
    }
    bool distinct = true;
    for (uint32_t i = 1; entries != NULL && i < catalog->entries.count; i++) {
        if (compare_po_entries(&entries[i - 1], &entries[i]) == 0) {
            int a = entries[i - 1].line;
            int b = entries[i].line;
            hs_report(problems, HS_ERROR, (HsPlace){catalog->file, a > b ? a : b, 1},
                      "duplicate entry: line %d translates the same text", a > b ? b : a);
            distinct = false;
        }
    }
    return distinct;
}

bool hs_po_read(HsCatalog *catalog, HsSource *source, HsProblems *problems)
{
    *catalog = (HsCatalog){.arena.allocator = problems->arena.allocator};
    PoReader reader = {.catalog = catalog,
                       .source = source,
                       .problems = problems,
                       .at = source->text,
                       .text.allocator = problems->arena.allocator};
    catalog->file = hs_arena_string(&catalog->arena, source->file);
    bool good = catalog->file != NULL || hs_out_of_memory(problems);
    for (skip_po_comments(&reader); good && *reader.at != '\0'; skip_po_comments(&reader)) {
        good = read_po_entry(&reader);
    }
    hs_buffer_free(&reader.text);
    if (!good) {
        catalog->entries.count = 0;
    }
    return good && sort_po_entries(catalog, problems);
}

void hs_po_free(HsCatalog *catalog)
{
    hs_free(catalog->arena.allocator, catalog->entries.at);
    hs_arena_free(&catalog->arena);
    *catalog = (HsCatalog){0};
}

const HsPoEntry *hs_po_find(const HsCatalog *catalog, const char *context, const char *source)
{
    HsPoEntry key = {.context = context != NULL ? context : "", .source = source};
    if (catalog->entries.count == 0) {
        return NULL;
    }
    return bsearch(&key, catalog->entries.at, catalog->entries.count, sizeof key,
                   compare_po_entries);
}

const char *hs_po_translate(const HsCatalog *catalog, const char *context, const char *source)
{
    const HsPoEntry *entry = hs_po_find(catalog, context, source);
    bool usable = entry != NULL && !entry->fuzzy && entry->translation[0] != '\0';
    return usable ? entry->translation : source;
}
