#include "program/markup.h"

#include "base/text.h"
#include "program/plural.h"
#include "program/syntax.h"
#include "program/value.h"

enum { MOST_PROPERTIES = 32, MOST_OPEN = 64 };

typedef struct {
    const char *at;
    size_t length;
} Slice;

typedef struct {
    Slice name, value;
    bool quoted;
} Property;

typedef struct {
    Slice name;
    Property properties[MOST_PROPERTIES];
    size_t count;
    bool closes, self_closing;
} Marker;

typedef struct {
    const char *at, *language;
    HsBuffer *words;
    HsSpans *spans;
    size_t start; // Of this text in `words`.
    uint32_t owner;
    uint32_t open[MOST_OPEN];
    size_t open_count;
} MarkupParser;

static bool same_slice(Slice a, Slice b)
{
    return a.length == b.length && memcmp(a.at, b.at, a.length) == 0;
}

static Slice slice_of(const char *text)
{
    return (Slice){text, strlen(text)};
}

// ---- Reading a marker ----

static bool take_sign(const char **at, char sign)
{
    *at += strspn(*at, " \t");
    bool found = **at == sign;
    *at += found;
    return found;
}

static Slice take_identifier(const char **at)
{
    *at += strspn(*at, " \t");
    Slice name = {*at, hs_name_length(*at)};
    *at += name.length;
    return name;
}

static bool take_property_value(const char **at, Property *property)
{
    property->quoted = take_sign(at, '"');
    const char *end = *at + (property->quoted ? 0 : strcspn(*at, " \t/[]"));
    for (; property->quoted && *end != '"' && *end != '\0'; end++) {
        end += end[0] == '\\' && end[1] != '\0';
    }
    property->value = (Slice){*at, (size_t)(end - *at)};
    bool complete = property->quoted ? *end == '"' : end > *at;
    *at = end + (property->quoted && complete);
    return complete;
}

// `*at` is just past the opening bracket.
static const char *read_marker(const char **at, Marker *marker)
{
    marker->count = 0;
    marker->closes = take_sign(at, '/');
    Slice name = marker->name = take_identifier(at);
    if (name.length == 0 && !marker->closes) {
        return "a [ needs a name after it";
    }
    for (bool first = true; !marker->closes && name.length > 0; first = false) {
        if (take_sign(at, '=')) {
            if (marker->count == MOST_PROPERTIES) {
                return "a marker is past the limit of 32 properties";
            }
            marker->properties[marker->count].name = name;
            if (!take_property_value(at, &marker->properties[marker->count++])) {
                return "a property has no value, or no closing quote";
            }
        } else if (!first) {
            return "a property needs = and a value";
        }
        name = take_identifier(at);
    }
    marker->self_closing = take_sign(at, '/');
    return take_sign(at, ']') ? NULL : "a [ has no ]";
}

static const Property *find_property(const Marker *marker, Slice name)
{
    for (size_t i = 0; i < marker->count; i++) {
        if (same_slice(marker->properties[i].name, name)) {
            return &marker->properties[i];
        }
    }
    return NULL;
}

// Undoes the escapes. With `number`, a % stands for that property's value.
static void put_property(HsBuffer *out, const Property *property, const Property *number)
{
    Slice value = property->value;
    for (size_t i = 0; i < value.length; i++) {
        if (value.at[i] == '%' && number != NULL) {
            put_property(out, number, NULL);
        } else {
            i += value.at[i] == '\\' && i + 1 < value.length &&
                 strchr("\"\\%[]:", value.at[i + 1]) != NULL;
            hs_buffer_char(out, value.at[i]);
        }
    }
}

// ---- Spans ----

static void put_json_value(HsBuffer *out, const char *text, bool quoted)
{
    const char *digits = text + (*text == '-');
    const char *end = digits;
    double number = hs_read_decimal(&end);
    HearsayValue value = {.type = HEARSAY_STRING, .string = text};
    if (!quoted && !hs_convert_text(&value, HEARSAY_BOOL) &&
        !hs_convert_text(&value, HEARSAY_INT) && end > digits && *end == '\0') {
        value = hearsay_decimal(*text == '-' ? -number : number);
    }
    hs_value_to_json(out, value);
}

static void add_span(MarkupParser *parser, const Marker *marker)
{
    HsBuffer *out = &parser->spans->strings;
    HsBuffer value = {.allocator = out->allocator};
    HsSpan span = {.owner = parser->owner,
                   .name = (uint32_t)out->length,
                   .properties = (uint32_t)(out->length + marker->name.length + 1),
                   .start = (uint32_t)(parser->words->length - parser->start)};
    hs_buffer_add(out, marker->name.at, marker->name.length);
    hs_buffer_add(out, "\0{", 2);
    for (size_t i = 0; i < marker->count; i++) {
        const Property *property = &marker->properties[i];
        if (find_property(marker, property->name) == property) {
            hs_buffer_format(out, "%s\"%.*s\":", i > 0 ? "," : "", (int)property->name.length,
                             property->name.at);
            hs_buffer_cut(&value, 0);
            put_property(&value, property, NULL);
            put_json_value(out, hs_buffer_text(&value), property->quoted);
        }
    }
    hs_buffer_add(out, "}", 2);
    out->failed |= value.failed || !HS_PUSH(out->allocator, parser->spans->list, span);
    hs_buffer_free(&value);
}

// With no name, it closes all.
static const char *close_spans(MarkupParser *parser, Slice name)
{
    for (size_t i = parser->open_count; i-- > 0;) {
        HsSpan *span = &parser->spans->list.at[parser->open[i]];
        if (name.length == 0 ||
            same_slice(name, slice_of(parser->spans->strings.text + span->name))) {
            span->length = (uint32_t)(parser->words->length - parser->start) - span->start;
            memmove(parser->open + i, parser->open + i + 1,
                    (--parser->open_count - i) * sizeof *parser->open);
            if (name.length > 0) {
                return NULL;
            }
        }
    }
    return name.length > 0 ? "a marker is closed that was not open" : NULL;
}

static const char *open_span(MarkupParser *parser, const Marker *marker)
{
    add_span(parser, marker);
    if (parser->spans->strings.failed) {
        return "out of memory";
    }
    if (marker->self_closing) {
        const Property *trim = find_property(marker, slice_of("trimwhitespace"));
        parser->at += (trim == NULL || (trim->value.at[0] | 0x20) != 'f') &&
                      (*parser->at == ' ' || *parser->at == '\t');
        return NULL;
    }
    if (parser->open_count == MOST_OPEN) {
        return "the text is past the limit of 64 open markers";
    }
    parser->open[parser->open_count++] = parser->spans->list.count - 1;
    if (same_slice(marker->name, slice_of("nomarkup"))) {
        const char *end = strstr(parser->at, "[/nomarkup]");
        size_t length = end != NULL ? (size_t)(end - parser->at) : 0;
        hs_buffer_add(parser->words, parser->at, length);
        parser->at += length;
    }
    return NULL;
}

// ---- Replacements ----

static const char *replace_marker(MarkupParser *parser, const Marker *marker)
{
    const Property *value = find_property(marker, slice_of("value"));
    if (value == NULL || parser->language == NULL) {
        return value == NULL ? "select, plural and ordinal need a value" : NULL;
    }
    Slice wanted = value->value;
    if (marker->name.at[0] != 's') {
        wanted =
            slice_of(hs_plural_category(parser->language, wanted.at, marker->name.at[0] == 'o'));
    }
    const Property *form = find_property(marker, wanted);
    form = form != NULL && form != value ? form : find_property(marker, slice_of("other"));
    if (form != NULL) {
        put_property(parser->words, form, value);
    }
    return form != NULL ? NULL : "a marker has no case for its value";
}

// ---- The whole ----

static const char *parse_marker(MarkupParser *parser)
{
    Marker marker;
    const char *error = read_marker(&parser->at, &marker);
    if (error != NULL || marker.closes) {
        return error != NULL ? error : close_spans(parser, marker.name);
    }
    bool replaces = same_slice(marker.name, slice_of("select")) ||
                    same_slice(marker.name, slice_of("plural")) ||
                    same_slice(marker.name, slice_of("ordinal"));
    return replaces && marker.self_closing ? replace_marker(parser, &marker)
                                           : open_span(parser, &marker);
}

const char *hs_parse_markup(const char *text, const char *language, uint32_t owner, HsBuffer *words,
                            HsSpans *spans)
{
    MarkupParser parser = {text, language, words, spans, words->length, owner, {0}, 0};
    uint32_t first_span = spans->list.count;
    const char *error = NULL;
    while (error == NULL && *parser.at != '\0') {
        size_t plain = strcspn(parser.at, "[\\");
        hs_buffer_add(words, parser.at, plain);
        parser.at += plain;
        if (*parser.at == '[') {
            parser.at++;
            error = parse_marker(&parser);
        } else if (*parser.at == '\\') {
            parser.at += parser.at[1] != '\0' && strchr("[]\\:", parser.at[1]) != NULL;
            hs_buffer_char(words, *parser.at++);
        }
    }
    error = error == NULL && parser.open_count > 0 ? "a marker is never closed" : error;
    if (error != NULL) {
        spans->list.count = first_span;
        hs_buffer_cut(words, parser.start);
        hs_buffer_put(words, text);
    }
    return error;
}

// Returns what follows the marker and any name that it encloses, or NULL if there is none.
static const char *take_character_marker(const char *text, HsBuffer *speaker)
{
    Marker marker;
    bool is_sound = take_sign(&text, '[') && read_marker(&text, &marker) == NULL &&
                    same_slice(marker.name, slice_of("character"));
    const Property *name = is_sound ? find_property(&marker, slice_of("name")) : NULL;
    const char *close = name != NULL && !marker.self_closing ? strstr(text, "[/") : NULL;
    if (name == NULL || (!marker.self_closing && (close == NULL || strchr(close, ']') == NULL))) {
        return NULL;
    }
    put_property(speaker, name, NULL);
    return marker.self_closing ? text + (*text == ' ') : strchr(close, ']') + 1;
}

void hs_split_speaker(const char *text, HsBuffer *speaker, HsBuffer *rest)
{
    const char *after = take_character_marker(text, speaker);
    const char *at = text;
    size_t start = rest->length;
    while (after == NULL && *at != ':' && *at != '\0') {
        Marker marker;
        const char *end = at + 1;
        bool is_marker = *at == '[' && read_marker(&end, &marker) == NULL;
        if (is_marker && !marker.self_closing) { // A span may run on into the words.
            hs_buffer_add(rest, at, (size_t)(end - at));
        }
        at = is_marker ? end : at + 1 + (at[0] == '\\' && at[1] != '\0');
    }
    if (after == NULL && *at == ':' && memchr(text, '"', (size_t)(at - text)) == NULL) {
        for (const char *name = text; name < at; name++) {
            name += name[0] == '\\';
            hs_buffer_char(speaker, *name);
        }
        after = at + 1 + strspn(at + 1, " \t");
    }
    hs_buffer_cut(rest, after != NULL ? rest->length : start);
    hs_buffer_put(rest, after != NULL ? after : text);
}

void hs_put_as_text(HsBuffer *out, size_t start, const char *value)
{
    bool in_marker = false;
    bool in_quotes = false;
    for (size_t i = start; i < out->length; i++) {
        char c = out->text[i];
        i += c == '\\';
        in_quotes ^= in_marker && c == '"';
        in_marker = in_quotes || c == '[' || (in_marker && c != ']');
    }
    hs_buffer_put(out, in_marker && !in_quotes ? "\"" : "");
    for (; *value != '\0'; value++) {
        hs_buffer_put(out, strchr(in_marker ? "\"\\%" : "[]\\", *value) != NULL ? "\\" : "");
        hs_buffer_char(out, *value);
    }
    hs_buffer_put(out, in_marker && !in_quotes ? "\"" : "");
}

void hs_spans_clear(HsSpans *spans)
{
    spans->list.count = 0;
    hs_buffer_clear(&spans->strings);
}

void hs_spans_free(HsSpans *spans)
{
    hs_free(spans->strings.allocator, spans->list.at);
    hs_buffer_free(&spans->strings);
}
