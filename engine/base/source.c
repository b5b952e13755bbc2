#include "base/source.h"

#include "base/system.h"
#include "base/text.h"

#include <stdlib.h>
#include <string.h>

// ---- Places ----

// Moves `at` over one character of a JSON string, and returns how many bytes it stands for.
static size_t skip_string_character(const char *text, size_t *at)
{
    if (text[*at] != '\\' || text[*at + 1] != 'u') {
        *at += text[*at] == '\\' ? 2 : 1;
        return 1;
    }
    char digits[5] = {0};
    unsigned long unit = strtoul(memcpy(digits, text + *at + 2, 4), NULL, 16);
    bool pair = unit >= 0xD800 && unit < 0xDC00;
    *at += pair ? 12 : 6;
    return pair ? 4 : unit < 0x80 ? 1 : unit < 0x800 ? 2 : 3;
}

size_t hs_source_in_string(const HsSource *source, size_t quote, size_t index)
{
    if (source->text[quote] != '"') {
        return quote;
    }
    size_t at = quote + 1;
    for (size_t done = 0; done < index && source->text[at] != '"';) {
        done += skip_string_character(source->text, &at);
    }
    return at;
}

// The same for XML, where "&quot;", "&#10;" and a CRLF are one character each.
static size_t skip_xml_character(const char *text, size_t *at)
{
    const char *start = text + *at;
    if (*start != '&') {
        *at += start[0] == '\r' && start[1] == '\n' ? 2 : 1;
        return 1;
    }
    bool hex = start[1] == '#' && start[2] == 'x';
    unsigned long code = start[1] == '#' ? strtoul(start + 2 + hex, NULL, hex ? 16 : 10) : 0;
    *at += strspn(start + 1, "#0123456789ABCDEFabcdefglmopqstux") + 1;
    *at += text[*at] == ';';
    return code < 0x80 ? 1 : code < 0x800 ? 2 : code < 0x10000 ? 3 : 4;
}

static size_t offset_in_outer(HsSource *source, size_t offset)
{
    if (!source->quoted && !source->in_xml) {
        return source->outer_offset + offset;
    }
    // Escapes cannot be read backwards, so the cursor stops well short of the place: a reader that
    // steps back a little does not send it to the start again.
    enum { LOOK_BACK = 2048 };
    const char *text = source->outer->text;
    if (source->cursor.outer_offset == 0 || offset < source->cursor.offset) {
        source->cursor.offset = 0;
        source->cursor.outer_offset = source->outer_offset + source->quoted;
    }
    size_t at = source->cursor.outer_offset;
    char end = source->in_xml ? '<' : '"';
    for (size_t done = source->cursor.offset;
         done < offset && text[at] != end && text[at] != '\0';) {
        if (offset - done > LOOK_BACK) {
            source->cursor.offset = done;
            source->cursor.outer_offset = at;
        }
        done += source->in_xml ? skip_xml_character(text, &at) : skip_string_character(text, &at);
    }
    return at;
}

static bool starts_character(char c)
{
    return ((unsigned char)c & 0xC0) != 0x80 && c != '\r';
}

static int count_characters(const char *at, const char *end)
{
    int count = 0;
    for (; end - at >= 8 && hs_is_ascii_from(at, ' '); at += 8) {
        count += 8;
    }
    for (; at < end; at++) {
        count += starts_character(*at);
    }
    return count;
}

static void move_cursor_back(HsSource *source, size_t offset)
{
    size_t at = source->cursor.offset;
    int line = source->cursor.line;
    while (at > offset) {
        at--;
        source->cursor.line -= source->text[at] == '\n';
        source->cursor.column -= starts_character(source->text[at]);
    }
    if (source->cursor.line != line) {
        while (at > 0 && source->text[at - 1] != '\n') {
            at--;
        }
        source->cursor.column = 0;
    }
    source->cursor.offset = at;
}

HsPlace hs_source_place(HsSource *source, size_t offset)
{
    for (; source->outer != NULL; source = source->outer) {
        offset = offset_in_outer(source, offset);
    }
    offset = offset < source->length ? offset : source->length;
    move_cursor_back(source, offset);
    int line = source->cursor.line;
    int column = source->cursor.column;
    const char *at = source->text + source->cursor.offset;
    const char *end = source->text + offset;
    for (const char *newline; (newline = memchr(at, '\n', (size_t)(end - at))) != NULL; line++) {
        at = newline + 1;
        column = 0;
    }
    column += count_characters(at, end);
    source->cursor.offset = offset;
    source->cursor.line = line;
    source->cursor.column = column;
    return (HsPlace){source->file, line + 1, column + 1};
}

void hs_source_vreport(HsSource *source, HsProblems *problems, HsSeverity severity, size_t offset,
                       const char *format, va_list args)
{
    HsBuffer message = {.allocator = source->allocator};
    if (source->context != NULL) {
        hs_buffer_format(&message, "%s: ", source->context);
    }
    hs_buffer_vformat(&message, format, args);
    // The file around an embedded text was readable, so the fault is one of content.
    severity = severity == HS_UNREADABLE && source->outer != NULL ? HS_ERROR : severity;
    if (message.failed) {
        hs_out_of_memory(problems);
    } else {
        hs_report(problems, severity, hs_source_place(source, offset), "%s", message.text);
    }
    hs_buffer_free(&message);
}

void hs_source_report(HsSource *source, HsProblems *problems, HsSeverity severity, size_t offset,
                      const char *format, ...)
{
    va_list args;
    va_start(args, format);
    hs_source_vreport(source, problems, severity, offset, format, args);
    va_end(args);
}

// ---- Encodings ----

// Damaged UTF-16 is cut off with a NUL, which check_encoding() then reports at its line.
static void convert_utf16(HsBuffer *text, bool big_endian)
{
    HsBuffer out = {.allocator = text->allocator};
    if (hs_buffer_reserve(&out, text->length / 2 * 3 + 1)) {
        bool whole = hs_utf16_to_utf8(text->text, text->length, big_endian, out.text, &out.length);
        out.text[out.length] = '\0';
        hs_buffer_add(&out, "", !whole);
    }
    hs_buffer_free(text);
    *text = out;
}

static void convert_to_utf8(HsBuffer *text)
{
    if (strncmp(text->text, "\xFF\xFE", 2) == 0 || strncmp(text->text, "\xFE\xFF", 2) == 0) {
        convert_utf16(text, text->text[0] == '\xFE');
    }
    size_t marks = 0;
    while (!text->failed && strncmp(text->text + marks, "\xEF\xBB\xBF", 3) == 0) {
        marks += 3;
    }
    if (marks > 0) {
        text->length -= marks;
        memmove(text->text, text->text + marks, text->length + 1);
    }
}

static bool check_encoding(HsSource *source, HsProblems *problems)
{
    size_t good = hs_utf8_span(source->text, source->length);
    if (good < source->length && source->text[good] == '\0') {
        hs_source_report(source, problems, HS_UNREADABLE, good,
                         "this is not UTF-8 or UTF-16 text (a NUL byte): it is binary, damaged, or "
                         "UTF-16 without a byte-order mark; save it again as UTF-8");
    } else if (good < source->length) {
        hs_source_report(source, problems, HS_UNREADABLE, good,
                         "the text is not UTF-8 (byte 0x%02X); if it is in an older encoding such "
                         "as Windows-1251, Windows-1252 or GBK, save it again as UTF-8",
                         (unsigned char)source->text[good]);
    }
    return good == source->length;
}

// Takes over `text`.
static bool adopt_text(HsSource *source, const char *file, HsBuffer *text, HsProblems *problems)
{
    if (hs_buffer_reserve(text, 0)) {
        convert_to_utf8(text);
    }
    source->file = hs_copy_string(source->allocator, file != NULL ? file : "");
    source->text = text->text;
    source->length = text->length;
    if (text->failed || source->file == NULL) {
        return hs_out_of_memory(problems);
    }
    for (char *at = strchr(source->text, '\r'); at != NULL; at = strchr(at + 1, '\r')) {
        *at = at[1] == '\n' ? '\r' : '\n';
    }
    return check_encoding(source, problems);
}

bool hs_source_open(HsSource *source, const char *file, const char *bytes, size_t length,
                    HsProblems *problems)
{
    *source = (HsSource){.allocator = problems->arena.allocator};
    if (length > HS_MAX_FILE_SIZE) {
        hs_report(problems, HS_UNREADABLE, (HsPlace){.file = file},
                  "the text is too large: the limit is %zu MB", HS_MAX_FILE_SIZE >> 20);
        return false;
    }
    HsBuffer text = {.allocator = source->allocator};
    hs_buffer_add(&text, bytes, length);
    return adopt_text(source, file, &text, problems);
}

bool hs_source_read(HsSource *source, const char *path, HsProblems *problems)
{
    *source = (HsSource){.allocator = problems->arena.allocator};
    HsBuffer text = {.allocator = source->allocator};
    if (!hs_read_file(path, HS_MAX_FILE_SIZE, &text, problems)) {
        hs_buffer_free(&text);
        return false;
    }
    return adopt_text(source, path, &text, problems);
}

void hs_source_close(HsSource *source)
{
    hs_free(source->allocator, source->file);
    hs_free(source->allocator, source->text);
    hs_free(source->allocator, source->scan.offsets);
    hs_free(source->allocator, source->scan.members);
    *source = (HsSource){0};
}
