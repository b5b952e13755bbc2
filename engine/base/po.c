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
    HS_ARRAY(const char *) forms;
    bool fuzzy; // A flag comment has marked the next entry.
} PoReader;

#define PO_SPACES " \t\r\n\f\v"

static bool po_error(PoReader *reader, const char *at, const char *cause)
{
    hs_source_report(reader->source, reader->problems, HS_ERROR,
                     (size_t)(at - reader->source->text), "%s", cause);
    return false;
}

// The next character. As in C, a backslash at the end of a line joins it to the next, anywhere.
static char peek_po(PoReader *reader)
{
    while (strncmp(reader->at, "\\\n", 2) == 0 || strncmp(reader->at, "\\\r\n", 3) == 0) {
        reader->at = strchr(reader->at, '\n') + 1;
    }
    return *reader->at;
}

// Moves past the next character if it is one of `set`, and returns its place there; else -1.
static int take_po_character(PoReader *reader, const char *set)
{
    const char *found = peek_po(reader) != '\0' ? strchr(set, *reader->at) : NULL;
    reader->at += found != NULL;
    return found != NULL ? (int)(found - set) : -1;
}

static bool take_po_keyword(PoReader *reader, const char *keyword)
{
    const char *start = reader->at;
    for (; *keyword != '\0' && peek_po(reader) == *keyword; keyword++) {
        reader->at++;
    }
    reader->at = *keyword == '\0' ? reader->at : start;
    return *keyword == '\0';
}

// "#~" and "#|" only mark what follows on their line, so with nothing there they are white space.
static bool take_po_bare_mark(PoReader *reader)
{
    const char *at = reader->at;
    size_t mark = at[0] == '#' ? strspn(at + 1, "~|") : 0;
    if (mark == 0) {
        return false;
    }
    at += 1 + mark;
    at += strspn(at, " \t\r");
    bool bare = *at == '\n' || *at == '#' || *at == '\0';
    reader->at = bare ? at : reader->at;
    return bare;
}

static void skip_po_spaces(PoReader *reader)
{
    while (take_po_character(reader, PO_SPACES) >= 0 || take_po_bare_mark(reader)) {
    }
}

// ---- Comments ----

static bool has_fuzzy_flag(const char *flags)
{
    for (size_t length = 0; *flags != '\0'; flags += length) {
        flags += strspn(flags, "," PO_SPACES);
        length = strcspn(flags, "," PO_SPACES);
        if (length == strlen("fuzzy") && strncmp(flags, "fuzzy", length) == 0) {
            return true;
        }
        if (length == strlen("range:") && strncmp(flags, "range:", length) == 0) {
            length += strspn(flags + length, PO_SPACES); // Its value is no flag.
            length += strcspn(flags + length, "," PO_SPACES);
        }
    }
    return false;
}

static const char *read_po_comment(PoReader *reader)
{
    hs_buffer_clear(&reader->text);
    for (bool joined = true; joined;) {
        size_t length = strcspn(reader->at, "\n");
        joined = length > 0 && reader->at[length - 1] == '\\' && reader->at[length] == '\n';
        hs_buffer_add(&reader->text, reader->at, length - joined);
        reader->at += length + joined;
    }
    return hs_buffer_text(&reader->text);
}

static bool skip_po_comments(PoReader *reader)
{
    for (skip_po_spaces(reader); *reader->at == '#'; skip_po_spaces(reader)) {
        const char *comment = read_po_comment(reader);
        if (reader->text.failed) {
            return hs_out_of_memory(reader->problems);
        }
        if (comment[1] == ',' || comment[1] == '=' || comment[1] == '!') {
            reader->fuzzy |= has_fuzzy_flag(comment + 2);
        }
        // An obsolete entry is all comments, and its flags go with it.
        reader->fuzzy &= comment[1] != '~';
    }
    return true;
}

// ---- Strings ----

// Up to `most` digits, as a byte; -1 if there are none.
static int take_po_byte(PoReader *reader, const char *digits, int base, size_t most)
{
    int byte = -1;
    for (int digit; most > 0 && (digit = take_po_character(reader, digits)) >= 0; most--) {
        digit -= digit >= 16 ? 6 : 0; // The capitals.
        byte = ((byte < 0 ? 0 : byte) * base + digit) & 0xFF;
    }
    return byte;
}

static bool read_po_escape(PoReader *reader)
{
    const char *start = reader->at++;
    int letter = take_po_character(reader, "ntrabfv\"\\'?");
    int byte = letter >= 0 ? "\n\t\r\a\b\f\v\"\\'?"[letter]
               : take_po_keyword(reader, "x")
                   ? take_po_byte(reader, "0123456789abcdefABCDEF", 16, SIZE_MAX)
                   : take_po_byte(reader, "01234567", 8, 3);
    hs_buffer_char(&reader->text, (char)byte);
    return byte >= 0 ||
           po_error(reader, start, "there is no such escape; for a backslash, write two");
}

static bool read_po_string(PoReader *reader)
{
    const char *quote = reader->at++;
    size_t start = reader->text.length;
    while (!take_po_keyword(reader, "\"")) {
        if (peek_po(reader) == '\n' || *reader->at == '\0') {
            return po_error(reader, quote, "this string is not closed on its line");
        }
        size_t plain = strcspn(reader->at, "\"\\\n");
        hs_buffer_add(&reader->text, reader->at, plain);
        reader->at += plain;
        if (plain == 0 && !read_po_escape(reader)) {
            return false;
        }
    }
    if (!reader->text.failed) { // An escaped NUL ends its string, as it does for msgfmt.
        hs_buffer_cut(&reader->text, start + strlen(hs_buffer_text(&reader->text) + start));
    }
    return true;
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

// ---- Entries ----

// The "[1]" of msgstr[1], if there is one.
static bool read_po_index(PoReader *reader)
{
    skip_po_spaces(reader);
    const char *start = reader->at;
    if (!take_po_keyword(reader, "[")) {
        return reader->forms.count == 0 ||
               po_error(reader, start, "expected msgid, not a second msgstr");
    }
    skip_po_spaces(reader);
    uint64_t index = 0;
    for (int digit; (digit = take_po_character(reader, "0123456789")) >= 0;) {
        index = index < UINT32_MAX ? index * 10 + (uint64_t)digit : index;
    }
    skip_po_spaces(reader);
    if (index != reader->forms.count) {
        hs_source_report(reader->source, reader->problems, HS_WARNING,
                         (size_t)(start - reader->source->text),
                         "this is read as msgstr[%u]: plural forms go in order, from 0",
                         (unsigned)reader->forms.count);
    }
    return take_po_keyword(reader, "]") || po_error(reader, reader->at, "expected ']'");
}

static bool read_po_translation(PoReader *reader, HsPoEntry *entry)
{
    HsArena *arena = &reader->catalog->arena;
    if (take_po_keyword(reader, "msgid_plural") && !read_po_text(reader, &entry->plural)) {
        return false;
    }
    for (reader->forms.count = 0; take_po_keyword(reader, "msgstr");) {
        const char *form = NULL;
        if (!read_po_index(reader) || !read_po_text(reader, &form) ||
            !hs_check_memory(reader->problems, HS_PUSH(arena->allocator, reader->forms, form))) {
            return false;
        }
    }
    if (reader->forms.count == 0) {
        return po_error(reader, reader->at, "expected msgstr");
    }
    const char **forms = hs_arena_alloc(arena, reader->forms.count, sizeof *forms);
    if (forms == NULL) {
        return hs_out_of_memory(reader->problems);
    }
    entry->forms = memcpy(forms, reader->forms.at, reader->forms.count * sizeof *forms);
    entry->form_count = reader->forms.count;
    entry->translation = forms[0];
    return true;
}

// Leaves `*value` alone if the header has no such field, or an empty one.
static bool copy_po_field(PoReader *reader, const char *header, const char *name,
                          const char **value)
{
    while (*header != '\0' && !hs_begins_with_word(header, name)) {
        header += strcspn(header, "\n");
        header += *header == '\n';
    }
    header += *header != '\0' ? strlen(name) : 0;
    header += strspn(header, " \t");
    size_t length = strcspn(header, "\n");
    while (length > 0 && strchr(PO_SPACES, header[length - 1]) != NULL) {
        length--;
    }
    if (length == 0) {
        return true;
    }
    *value = hs_arena_copy(&reader->catalog->arena, header, length);
    return hs_check_memory(reader->problems, *value != NULL);
}

static bool keep_po_entry(PoReader *reader, const HsPoEntry *entry)
{
    HsCatalog *catalog = reader->catalog;
    if (entry->source[0] != '\0') {
        return hs_check_memory(reader->problems,
                               HS_PUSH(catalog->arena.allocator, catalog->entries, *entry));
    }
    if (entry->has_context) {
        return true;
    }
    catalog->header_line = entry->line;
    return copy_po_field(reader, entry->translation, "Language:", &catalog->language) &&
           copy_po_field(reader, entry->translation, "Plural-Forms:", &catalog->plural_forms);
}

static bool read_po_entry(PoReader *reader)
{
    size_t offset = (size_t)(reader->at - reader->source->text);
    HsPoEntry entry = {.context = "",
                       .file = reader->catalog->file,
                       .translation = "",
                       .line = hs_source_place(reader->source, offset).line,
                       .fuzzy = reader->fuzzy};
    reader->fuzzy = false;
    if (take_po_keyword(reader, "domain")) { // As with `msgfmt -o`, all make one catalog.
        const char *domain = NULL;
        return read_po_text(reader, &domain);
    }
    entry.has_context = take_po_keyword(reader, "msgctxt");
    if (entry.has_context && !read_po_text(reader, &entry.context)) {
        return false;
    }
    if (!take_po_keyword(reader, "msgid")) {
        return po_error(reader, reader->at, "expected msgid, as in a gettext .po file");
    }
    return read_po_text(reader, &entry.source) && read_po_translation(reader, &entry) &&
           keep_po_entry(reader, &entry);
}

// ---- The catalog ----

static int compare_po_entries(const void *left, const void *right)
{
    const HsPoEntry *a = left;
    const HsPoEntry *b = right;
    int order = strcmp(a->context, b->context);
    return order != 0 ? order : strcmp(a->source, b->source);
}

static int order_po_entries(const void *left, const void *right)
{
    const HsPoEntry *a = left;
    const HsPoEntry *b = right;
    int order = compare_po_entries(a, b);
    order = order != 0 ? order : a->has_context - b->has_context;
    return order != 0 ? order : a->line - b->line;
}

// An empty msgctxt serves as none, unless the text also has an entry with none.
bool hs_po_sort(HsCatalog *catalog, HsProblems *problems)
{
    HsPoEntry *entries = catalog->entries.at;
    if (entries == NULL) {
        return true;
    }
    qsort(entries, catalog->entries.count, sizeof *entries, order_po_entries);
    bool distinct = true;
    uint32_t kept = 1;
    for (uint32_t i = 1; i < catalog->entries.count; i++) {
        const HsPoEntry *last = &entries[kept - 1];
        if (compare_po_entries(last, &entries[i]) != 0) {
            entries[kept++] = entries[i];
        } else if (last->has_context == entries[i].has_context) {
            hs_report(problems, HS_ERROR, (HsPlace){entries[i].file, entries[i].line, 1},
                      "duplicate entry: line %d translates the same text", last->line);
            distinct = false;
        }
    }
    catalog->entries.count = kept;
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
    good = good && skip_po_comments(&reader);
    while (good && *reader.at != '\0') {
        good = read_po_entry(&reader) && skip_po_comments(&reader);
    }
    hs_free(catalog->arena.allocator, reader.forms.at);
    hs_buffer_free(&reader.text);
    if (!good) {
        catalog->entries.count = 0;
    }
    return good && hs_po_sort(catalog, problems);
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
    return hs_po_is_usable(entry) ? entry->translation : source;
}
