#include "articy/markup.h"

#include "articy/script.h"

#include <string.h>

static void set_open_guard(ArticyMarkup *markup, const char *guard)
{
    if (markup->open_guard != NULL && markup->open_guard != guard) {
        hs_buffer_put(&markup->out, "\" other=\"\"/]");
    }
    if (guard != NULL && markup->open_guard != guard) {
        markup->project->format_2 = true;
        hs_buffer_format(&markup->out, "[select value={%s} true=\"", guard);
    }
    markup->open_guard = guard;
}

static void begin_words(ArticyMarkup *markup)
{
    set_open_guard(markup, markup->guard);
    hs_buffer_put(&markup->out, markup->wants_break ? "\n" : "");
    markup->wants_break = false;
    markup->has_words = true;
}

static bool follows_backslash(const ArticyMarkup *markup)
{
    return markup->out.length > 0 && markup->out.text[markup->out.length - 1] == '\\';
}

// Whether format 1 would read the text after a brace as an expression.
static bool looks_like_call(const char *text)
{
    text += strspn(text, " \t\r\n");
    size_t word = articy_name_length(text);
    return word > 0 && text[word + strspn(text + word, " \t\r\n")] == '(';
}

void markup_character(ArticyMarkup *markup, const char *rest)
{
    markup->wants_break &= *rest != '\n';
    begin_words(markup);
    bool escaped = markup->open_guard != NULL ? strchr("{\\\"%", *rest) != NULL
                   : markup->project->format_2
                       ? strchr("{\\[", *rest) != NULL
                       : *rest == '{' && (follows_backslash(markup) || looks_like_call(rest + 1));
    hs_buffer_put(&markup->out, escaped ? "\\" : "");
    hs_buffer_char(&markup->out, *rest);
    markup->has_words = *rest != '\n';
}

void markup_words(ArticyMarkup *markup, const char *words)
{
    for (; *words != '\0'; words++) {
        markup_character(markup, words);
    }
}

void markup_value(ArticyMarkup *markup, const char *expression)
{
    begin_words(markup);
    // A backslash just before the brace would escape it.
    hs_buffer_format(&markup->out, "%s{%s}", follows_backslash(markup) ? " " : "", expression);
}

void markup_marker(ArticyMarkup *markup, const char *inside)
{
    set_open_guard(markup, NULL);
    markup->project->format_2 = true;
    hs_buffer_format(&markup->out, "[%s]", inside);
}

const char *markup_property(ArticyMarkup *markup, const char *name, const char *value)
{
    if (value == NULL || *value == '\0') {
        return name;
    }
    HsBuffer out = {0};
    hs_buffer_format(&out, "%s=\"", name);
    for (; *value != '\0'; value++) {
        hs_buffer_format(&out, "%s%c", strchr("{\\\"", *value) != NULL ? "\\" : "", *value);
    }
    hs_buffer_char(&out, '"');
    return articy_keep(markup->project, &out);
}

void markup_paragraph(ArticyMarkup *markup)
{
    markup->wants_break |= markup->has_words;
}

const char *markup_narrow(ArticyMarkup *markup, const char *condition)
{
    const char *outer = markup->guard;
    markup->guard =
        outer != NULL ? articy_format(markup->project, "%s AND %s", outer, condition) : condition;
    return outer;
}

void markup_warn(ArticyMarkup *markup, const char *part, size_t length, const char *what)
{
    enum { MOST_QUOTED = 200 };
    size_t shown = length < MOST_QUOTED ? length : MOST_QUOTED;
    while (shown < length && (part[shown] & 0xC0) == 0x80) {
        shown++;
    }
    articy_warn(markup->project, markup->source.owner, markup->source.item, "%.*s%s %s", (int)shown,
                part, shown < length ? "..." : "", what);
}

const char *markup_finish(ArticyMarkup *markup)
{
    set_open_guard(markup, NULL);
    return articy_keep(markup->project, &markup->out);
}
