#include "base/json_scan.h"

#include "base/text.h"

#include <stdlib.h>
#include <string.h>

typedef struct {
    HsJson *json;
    char *text, *at;
    const char *marked; // The last string whose backslashes were marked.
    int depth;
} Scanner;

static bool scan_value(Scanner *scanner);

static uint32_t scan_offset(const Scanner *scanner, const char *at)
{
    return (uint32_t)(at - scanner->text);
}

static bool scan_error(Scanner *scanner, const char *at, const char *cause)
{
    hs_source_report(scanner->json->source, scanner->json->problems, HS_UNREADABLE,
                     scan_offset(scanner, at), "%s", cause);
    return false;
}

// What a word processor or a Chinese keyboard put where JSON has ASCII.
static const char *likely_cause(const char *at)
{
    if (strncmp(at, "<<<<<<<", 7) == 0) {
        return "this is a merge conflict marker";
    }
    uint32_t c = hs_utf8_next(&at);
    if ((c >= 0x2018 && c <= 0x201F) || c == 0xAB || c == 0xBB) {
        return "JSON needs straight quotes (\"), not curly quotes";
    }
    if ((c >= 0xFF01 && c <= 0xFF5E) || c == 0x3001 || c == 0x3010 || c == 0x3011) {
        return "this is full-width punctuation, and JSON needs the ASCII kind";
    }
    return c == '\'' ? "JSON needs double quotes, not single ones" : NULL;
}

static bool scan_expected(Scanner *scanner, const char *what)
{
    HsJson *json = scanner->json;
    const char *next = scanner->at;
    const char *cause = likely_cause(next);
    if (hs_utf8_next(&next) == 0) {
        cause = "the text ends here: it is cut short, or a bracket is not closed";
    }
    size_t offset = scan_offset(scanner, scanner->at);
    if (cause != NULL) {
        hs_source_report(json->source, json->problems, HS_UNREADABLE, offset, "expected %s, but %s",
                         what, cause);
    } else {
        hs_source_report(json->source, json->problems, HS_UNREADABLE, offset,
                         "this is not valid JSON: expected %s, found '%.*s'", what,
                         (int)(next - scanner->at), scanner->at);
    }
    return false;
}

// The end of the comment or odd space at `at`, or NULL if there is none.
static char *end_of_filler(char *at)
{
    if (at[0] == '/' && at[1] == '/') {
        return at + strcspn(at, "\n");
    }
    if (at[0] == '/' && at[1] == '*') {
        char *close = strstr(at + 2, "*/");
        return close != NULL ? close + 2 : NULL;
    }
    const char *next = at;
    uint32_t c = hs_utf8_next(&next);
    return c == 0xA0 || c == 0x3000 || c == 0xFEFF || c == 0x200B ? at + (next - at) : NULL;
}

static void skip_any_blank(Scanner *scanner)
{
    for (char *at = scanner->at;;) {
        while (*at == ' ' || *at == '\n' || *at == '\t' || *at == '\r') {
            at++;
        }
        char *end = *at == '/' || (unsigned char)*at >= 0x80 ? end_of_filler(at) : NULL;
        if (end == NULL) {
            scanner->at = at;
            return;
        }
        for (; at < end; at++) {
            // A character's further bytes become '\r', which takes up no column.
            *at = *at == '\n' ? '\n' : (*at & 0xC0) == 0x80 ? '\r' : ' ';
        }
    }
}

static inline void skip_blank(Scanner *scanner)
{
    unsigned char c = (unsigned char)*scanner->at;
    if (c <= ' ' || c == '/' || c >= 0x80) {
        skip_any_blank(scanner);
    }
}

// The four hex digits of the \u escape at `at`, or -1.
static long escaped_unit(const char *at)
{
    char digits[5] = {0};
    if (at[0] != '\\' || at[1] != 'u' || strspn(at + 2, "0123456789abcdefABCDEF") < 4) {
        return -1;
    }
    return strtol(memcpy(digits, at + 2, 4), NULL, 16);
}

// Whether the rest of the string ends like the name of a file that a story can use.
static bool ends_like_a_path(const char *at)
{
    static const char *const endings[] = {".json\"", ".tmj\"", ".tmx\"", ".tsj\"", ".tsx\"",
                                          ".tj\"",   ".tx\"",  ".png\"", ".jpg\"", ".bmp\"",
                                          ".gif\"",  ".po\"",  ".ogg\"", ".wav\""};
    for (int i = 0; i < 1024 && *at != '"' && *at != '\0'; i++, at++) {
        for (size_t k = 0; *at == '.' && k < HS_COUNT(endings); k++) {
            if (hs_begins_with_word(at, endings[k])) {
                return true;
            }
        }
    }
    return false;
}

// Marks the string's single backslashes, also those that would read as \n or \t.
static void mark_backslashes(Scanner *scanner)
{
    for (char *at = scanner->at + 1; *at != '"'; at++) {
        if (*at == '\\' && (strchr("\"\\/", at[1]) != NULL || escaped_unit(at) > 0)) {
            at++;
        } else if (*at == '\\') {
            *at = HS_JSON_BACKSLASH;
        }
    }
    scanner->marked = scanner->at;
    scanner->json->source->has_marked_paths = true;
}

static const char no_such_escape[] = "JSON has no such escape; for a backslash, write two (\\\\)";

// Returns what follows the escape, or NULL after an error.
static char *scan_escape(Scanner *scanner, char *at, bool may_be_path)
{
    long unit = escaped_unit(at);
    const char *cause = NULL;
    if (at[1] != '\0' && strchr("\"\\/bfnrt", at[1]) != NULL) {
        return at + 2;
    }
    if (unit >= 0xD800 && unit < 0xDC00 && (escaped_unit(at + 6) & ~0x3FFL) == 0xDC00) {
        return at + 12;
    }
    if (unit >= 0xD800 && unit <= 0xDFFF) {
        cause = "this \\u escape is half of a surrogate pair";
    } else if (unit > 0) {
        return at + 6;
    } else if (unit == 0) {
        cause = "text cannot hold \\u0000";
    } else if (may_be_path && ends_like_a_path(at)) {
        mark_backslashes(scanner);
        return at + 1;
    } else {
        cause = at[1] == 'u' ? "a \\u escape needs four hex digits" : no_such_escape;
    }
    scan_error(scanner, at, cause);
    return NULL;
}

static char *after_ordinary(char *at)
{
    // Flipping this bit puts the quote just above the control characters, so one test finds both.
    while (((unsigned char)*at ^ 2U) > ('"' ^ 2U) && *at != '\\') {
        at++;
    }
    return at;
}

static bool scan_string(Scanner *scanner, bool may_be_path)
{
    char *at = scanner->at + 1;
    while (at != NULL && *(at = after_ordinary(at)) != '"') {
        if (*at == '\\') {
            at = scan_escape(scanner, at, may_be_path);
        } else if (*at == '\t' || (*at == HS_JSON_BACKSLASH && scanner->marked == scanner->at)) {
            at++;
        } else if (*at == '\n' || *at == '\r' || *at == '\0') {
            return scan_error(scanner, scanner->at,
                              "this string is not closed on its line: a straight quote (\") is "
                              "missing or curly, or a line break should be written \\n");
        } else {
            return scan_error(scanner, at,
                              *at == HS_JSON_BACKSLASH
                                  ? no_such_escape
                                  : "a control character in a string must be a \\u escape");
        }
    }
    scanner->at = at != NULL ? at + 1 : scanner->at;
    return at != NULL;
}

static char *after_digits(char *at)
{
    while (*at >= '0' && *at <= '9') {
        at++;
    }
    return at;
}

static bool scan_number(Scanner *scanner)
{
    enum { LONGEST_NUMBER = 63 }; // cJSON reads no further.
    char *digits = scanner->at + (*scanner->at == '-');
    char *at = after_digits(digits);
    bool good = at > digits && (digits[0] != '0' || at == digits + 1);
    if (*at == '.') {
        digits = at + 1;
        at = after_digits(digits);
        good = good && at > digits;
    }
    if (*at == 'e' || *at == 'E') {
        digits = at + 1 + (at[1] == '+' || at[1] == '-');
        at = after_digits(digits);
        good = good && at > digits;
    }
    if (!good) {
        return scan_error(scanner, scanner->at, "this is not a number that JSON allows");
    }
    if (at - scanner->at > LONGEST_NUMBER) {
        return scan_error(scanner, scanner->at,
                          "this number is longer than the limit of 63 characters");
    }
    scanner->at = at;
    return true;
}

// Takes true, false or null, in any case: Python writes True.
static bool scan_keyword(Scanner *scanner)
{
    static const char *const words[] = {"true", "false", "null"};
    for (size_t i = 0; i < HS_COUNT(words); i++) {
        if (hs_begins_with_word(scanner->at, words[i])) {
            size_t length = strlen(words[i]);
            scanner->at = (char *)memcpy(scanner->at, words[i], length) + length;
            return true;
        }
    }
    return scan_expected(scanner, "a value (text goes in double quotes)");
}

static bool note_value(Scanner *scanner, uint32_t flag)
{
    HsJson *json = scanner->json;
    return HS_PUSH(json->allocator, json->offsets, scan_offset(scanner, scanner->at) | flag) ||
           hs_out_of_memory(json->problems);
}

// Moves to the next item, or past the closing bracket. Returns false after an error.
static bool scan_separator(Scanner *scanner, char close, bool *closed)
{
    skip_blank(scanner);
    char *comma = *scanner->at == ',' ? scanner->at++ : NULL;
    skip_blank(scanner);
    *closed = *scanner->at == close;
    if (*closed && comma != NULL) {
        *comma = ' ';
    }
    scanner->at += *closed;
    return *closed || comma != NULL ||
           scan_expected(scanner, close == '}' ? "a comma or '}'" : "a comma or ']'");
}

// The closing bracket, if the array at the cursor holds only unsigned integers; else NULL. On
// the way it blanks out comments, as the full scan would.
static char *end_of_integers(Scanner scanner)
{
    for (scanner.at++;; scanner.at++) {
        skip_blank(&scanner);
        char *digits = scanner.at;
        scanner.at = after_digits(digits);
        if (scanner.at == digits) {
            return *digits == ']' ? digits : NULL;
        }
        if (*digits == '0' && scanner.at > digits + 1) {
            return NULL;
        }
        skip_blank(&scanner);
        if (*scanner.at != ',') {
            return *scanner.at == ']' ? scanner.at : NULL;
        }
    }
}

// Disguises the array as a string, which cJSON keeps in one piece.
static bool pack_integers(Scanner *scanner, char *close)
{
    char *last = close - 1;
    while (strchr(" \t\r\n", *last) != NULL) {
        last--;
    }
    *last = *last == ',' ? ' ' : *last;
    *scanner->at = *close = '"';
    bool noted = note_value(scanner, HS_JSON_PACKED);
    scanner->at = close + 1;
    return noted;
}

static bool scan_member(Scanner *scanner)
{
    HsJson *json = scanner->json;
    const char *key = scanner->at;
    if (*key != '"') {
        return scan_expected(scanner, "a key in double quotes");
    }
    if (!scan_string(scanner, false)) {
        return false;
    }
    size_t key_length = (size_t)(scanner->at - key) - 2;
    skip_blank(scanner);
    if (*scanner->at != ':') {
        return scan_expected(scanner, "':'");
    }
    scanner->at++;
    skip_blank(scanner);
    HsJsonMember member = {.key = scan_offset(scanner, key), .first = json->offsets.count};
    bool packs = json->packed_key != NULL && *scanner->at == '[' &&
                 strlen(json->packed_key) == key_length &&
                 hs_begins_with_word(key + 1, json->packed_key);
    char *close = packs ? end_of_integers(*scanner) : NULL;
    if (!(close != NULL ? pack_integers(scanner, close) : scan_value(scanner))) {
        return false;
    }
    member.end = scan_offset(scanner, scanner->at);
    return scanner->depth > 1 || HS_PUSH(json->allocator, json->members, member) ||
           hs_out_of_memory(json->problems);
}

static bool scan_container(Scanner *scanner, char close)
{
    if (++scanner->depth > HS_MAX_JSON_DEPTH) {
        return scan_error(scanner, scanner->at,
                          "the JSON is nested too deeply: the limit is 256 levels");
    }
    scanner->at++;
    skip_blank(scanner);
    bool closed = *scanner->at == close;
    scanner->at += closed;
    while (!closed) {
        if (!(close == '}' ? scan_member(scanner) : scan_value(scanner)) ||
            !scan_separator(scanner, close, &closed)) {
            return false;
        }
    }
    scanner->depth--;
    return true;
}

static bool scan_value(Scanner *scanner)
{
    char c = *scanner->at;
    if (!note_value(scanner, 0)) {
        return false;
    }
    if (c == '"') {
        return scan_string(scanner, scanner->json->has_paths);
    }
    if (c == '{' || c == '[') {
        return scan_container(scanner, c == '{' ? '}' : ']');
    }
    if (c == '/' && scanner->at[1] == '*') {
        return scan_error(scanner, scanner->at, "this comment is never closed");
    }
    return c == '-' || (c >= '0' && c <= '9') ? scan_number(scanner) : scan_keyword(scanner);
}

void hs_json_leave_scan(HsJson *json)
{
    HsSource *source = json->source;
    source->scan.offsets = json->offsets.at;
    source->scan.offset_count = json->offsets.count;
    source->scan.members = json->members.at;
    source->scan.member_count = json->members.count;
    *json = (HsJson){.source = source, .problems = json->problems};
}

static void take_scan(HsJson *json)
{
    HsSource *source = json->source;
    json->offsets.at = source->scan.offsets;
    json->offsets.count = json->offsets.capacity = source->scan.offset_count;
    json->members.at = source->scan.members;
    json->members.count = json->members.capacity = source->scan.member_count;
    source->scan.offsets = NULL;
    source->scan.members = NULL;
}

bool hs_json_scan(HsJson *json)
{
    Scanner scanner = {.json = json, .text = json->source->text, .at = json->source->text};
    json->allocator = json->source->allocator;
    if (json->source->scan.offsets != NULL && json->offsets.capacity == 0 &&
        json->packed_key == NULL && (json->has_paths || !json->source->has_marked_paths)) {
        take_scan(json);
        return true;
    }
    json->offsets.count = json->members.count = 0;
    skip_blank(&scanner);
    if (*scanner.at == '\0') {
        return scan_error(&scanner, scanner.text, "the file is empty: it should hold JSON");
    }
    if (!scan_value(&scanner)) {
        return false;
    }
    skip_blank(&scanner);
    return *scanner.at == '\0' || scan_expected(&scanner, "nothing after the closing bracket");
}
