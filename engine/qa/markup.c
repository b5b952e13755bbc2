#include "qa/markup.h"

#include "base/text.h"

enum { LONGEST_STRING = 1500, MOST_LINES = 24, FIRST_WIDE_CHARACTER = 0x2E80 };

static void put_plain_character(HsBuffer *out, uint32_t c)
{
    bool control = hs_is_control(c) && c != '\n' && c != '\t';
    if (hs_is_unprintable(c) && !hs_is_control(c)) {
        return; // A mark of direction. Graphviz would print even its entity raw.
    }
    hs_buffer_code_point(out, control || c == 0xFFFE || c == 0xFFFF ? HS_BAD_CHARACTER : c);
}

static void put_html_character(HsBuffer *out, uint32_t c)
{
    switch (c) {
    case '&': hs_buffer_put(out, "&amp;"); break;
    case '<': hs_buffer_put(out, "&lt;"); break;
    case '>': hs_buffer_put(out, "&gt;"); break;
    case '"': hs_buffer_put(out, "&quot;"); break;
    case '\'': hs_buffer_put(out, "&#39;"); break;
    case '\r': break;
    default: put_plain_character(out, c);
    }
}

void hs_put_html(HsBuffer *out, const char *text)
{
    while (*text != '\0') {
        put_html_character(out, hs_utf8_next(&text));
    }
}

// Graphviz gives a meaning to \N and the like, and to entities, even inside quotes.
static void put_quoted_character(HsBuffer *out, uint32_t c)
{
    switch (c) {
    case '&': hs_buffer_put(out, "&amp;"); break;
    case '"': hs_buffer_put(out, "\\\""); break;
    case '\\': hs_buffer_put(out, "\\\\"); break;
    case '\n': hs_buffer_put(out, "\\n"); break;
    case '\r': break;
    default: put_plain_character(out, c);
    }
}

void hs_put_dot_name(HsBuffer *out, const char *text)
{
    hs_buffer_char(out, '"');
    for (int count = 1; *text != '\0'; count++) {
        uint32_t c = hs_utf8_next(&text);
        if (hs_is_unprintable(c) || c == 0xFFFE || c == 0xFFFF) {
            hs_buffer_format(out, "\\u%04x", (unsigned)c);
        } else {
            put_quoted_character(out, c);
        }
        hs_buffer_put(out, count % LONGEST_STRING == 0 ? "\" + \"" : "");
    }
    hs_buffer_char(out, '"');
}

static void put_string(HsBuffer *out, const char *text, const char *backslash)
{
    hs_buffer_char(out, '"');
    for (int count = 0; *text != '\0' && count < LONGEST_STRING; count++) {
        uint32_t c = hs_utf8_next(&text);
        if (c == '\\') {
            hs_buffer_put(out, backslash);
        } else {
            put_quoted_character(out, c);
        }
    }
    hs_buffer_put(out, *text != '\0' ? "…\"" : "\"");
}

void hs_put_dot_label(HsBuffer *out, const char *text)
{
    put_string(out, text, "\\\\");
}

// Graphviz reads a tooltip's escapes twice.
void hs_put_dot_tooltip(HsBuffer *out, const char *text)
{
    put_string(out, text, "\\\\\\\\");
}

// Where the first line ends: at a line break, else after the last space or Chinese character that
// fits, else in the middle of a word that is twice too long.
static const char *find_line_end(const char *text, int columns)
{
    const char *gap = NULL;
    int width = 0;
    while (*text != '\0' && *text != '\n') {
        const char *before = text;
        uint32_t c = hs_utf8_next(&text);
        bool wide = c >= FIRST_WIDE_CHARACTER;
        width += wide ? 2 : 1;
        if (width > (gap != NULL ? columns : 2 * columns) && c != ' ') {
            return gap != NULL ? gap : before;
        }
        gap = c == ' ' || wide ? text : gap;
    }
    return text;
}

static void put_label_character(HsBuffer *out, uint32_t c)
{
    if (c == '\\') {
        hs_buffer_put(out, "\\\\");
    } else {
        put_html_character(out, c == '\t' || c == '\r' ? ' ' : c);
    }
}

void hs_put_dot_lines(HsBuffer *out, const char *text, int columns)
{
    int lines = 0;
    do {
        const char *end = find_line_end(text, columns);
        hs_buffer_put(out, lines > 0 ? "<br/>" : "");
        hs_buffer_put(out, end == text ? " " : "");
        while (text < end) {
            put_label_character(out, hs_utf8_next(&text));
        }
        text += *text == '\n';
    } while (*text != '\0' && ++lines < MOST_LINES);
    hs_buffer_put(out, *text != '\0' ? "…" : "");
}
