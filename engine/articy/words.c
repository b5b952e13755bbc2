#include "articy/words.h"

#include "articy/builtins.h"
#include "articy/number_format.h"
#include "articy/rich_text.h"
#include "articy/tokens.h"
#include "base/text.h"
#include "program/print.h"

#include <string.h>

#define MAX_TOKEN 2048 // Bytes.
#define MAX_NESTING 8

typedef struct {
    ArticyMarkup markup;
    ArticyRichText rich;
    int depth;
} Converter;

typedef struct {
    const char *text; // Of a string, without its quotes and escapes.
    bool quoted;
} Argument;

static void convert(Converter *converter, const char *text);

// ---- Taking a token apart ----

// The first of `ends` that is in no inner brackets or string; NULL if there is none.
static const char *find_end(const char *at, const char *ends)
{
    int depth = 0;
    bool quoted = false;
    for (size_t i = 0; i < MAX_TOKEN && at[i] != '\0'; i++) {
        if (depth == 0 && !quoted && strchr(ends, at[i]) != NULL) {
            return at + i;
        }
        depth += quoted ? 0 : (strchr("[(", at[i]) != NULL) - (strchr("])", at[i]) != NULL);
        quoted ^= at[i] == '"' && depth < 2;
        i += at[i] == '\\' && at[i + 1] != '\0';
        if (depth < 0 || depth > 2 * MAX_NESTING) {
            break;
        }
    }
    return NULL;
}

static Argument read_argument(ArticyProject *project, const char *at, const char *end)
{
    at += strspn(at, " ");
    while (end > at && end[-1] == ' ') {
        end--;
    }
    bool quoted = end - at >= 2 && *at == '"' && end[-1] == '"';
    HsBuffer text = {0};
    for (at += quoted; at < end - quoted; at++) {
        at += quoted && at[0] == '\\' && at[1] == '"';
        hs_buffer_char(&text, *at);
    }
    return (Argument){articy_keep(project, &text), quoted};
}

// `at` follows the opening bracket. Returns how many, or -1 if the call is not all of the text.
static int read_arguments(ArticyProject *project, const char *at, Argument *arguments)
{
    if (strcmp(at + strspn(at, " "), ")") == 0) {
        return 0;
    }
    for (int count = 0; count < ARTICY_MAX_HOST_ARGUMENTS; count++) {
        const char *end = find_end(at, ",)");
        if (end == NULL) {
            break;
        }
        arguments[count] = read_argument(project, at, end);
        if (*end == ')') {
            return end[1] == '\0' ? count + 1 : -1;
        }
        at = end + 1;
    }
    return -1;
}

// The flag that an argument names, with or without brackets; HS_NONE if it names none.
static uint32_t argument_flag(ArticyMarkup *markup, Argument argument)
{
    const char *path = argument.text;
    size_t length = strlen(path);
    if (path[0] == '[' && path[length - 1] == ']') {
        path = articy_format(markup->project, "%.*s", (int)length - 2, path + 1);
    }
    ArticyToken token = articy_find_token(markup->project, markup->source.owner, path);
    return !argument.quoted && token.kind == ARTICY_FLAG ? token.flag : HS_NONE;
}

// ---- Methods ----

// if(condition, then, else), or not(...) with the two swapped.
static bool put_choice(Converter *converter, const Argument *arguments, int count, bool swapped)
{
    ArticyMarkup *markup = &converter->markup;
    ArticyProject *project = markup->project;
    uint32_t flag = count == 2 || count == 3 ? argument_flag(markup, arguments[0]) : HS_NONE;
    HearsayType type = flag != HS_NONE ? project->flags.at[flag].value.type : HEARSAY_STRING;
    if (type == HEARSAY_STRING || converter->depth == MAX_NESTING) {
        return false;
    }
    const char *read = articy_read_flag(project, flag);
    const char *holds = type == HEARSAY_INT ? articy_format(project, "%s > 0", read) : read;
    const char *fails = articy_format(project, type == HEARSAY_INT ? "%s <= 0" : "NOT %s", read);
    converter->depth++;
    for (int i = 1; i < count; i++) {
        const char *outer = markup_narrow(markup, (i == 1) != swapped ? holds : fails);
        convert(converter, arguments[i].text);
        markup->guard = outer;
    }
    converter->depth--;
    return true;
}

// A method that the game registers becomes a host function.
static bool put_host_call(ArticyMarkup *markup, const char *name, const Argument *arguments,
                          int count)
{
    HsBuffer call = {0};
    bool good = count >= 0 && articy_can_name_host_function(name);
    hs_buffer_format(&call, "%s(", name);
    for (int i = 0; good && i < count; i++) {
        uint32_t flag = argument_flag(markup, arguments[i]);
        int32_t number = 0;
        hs_buffer_put(&call, i > 0 ? ", " : "");
        if (flag != HS_NONE) {
            hs_buffer_put(&call, articy_read_flag(markup->project, flag));
        } else if (arguments[i].quoted) {
            hs_print_quoted(arguments[i].text, &call);
        } else {
            good = hs_parse_int(arguments[i].text, &number);
            hs_buffer_format(&call, "%ld", (long)number);
        }
    }
    hs_buffer_char(&call, ')');
    const char *text = articy_keep(markup->project, &call);
    if (good) {
        markup->project->format_2 = true;
        markup_value(markup, text);
    }
    return good;
}

// ---- Tokens. Each function returns false if the text is to stay as it is ----

static bool put_method(Converter *converter, const char *token, const char *inside,
                       size_t name_length)
{
    ArticyMarkup *markup = &converter->markup;
    Argument arguments[ARTICY_MAX_HOST_ARGUMENTS];
    const char *name = articy_format(markup->project, "%.*s", (int)name_length, inside);
    int count = read_arguments(markup->project, inside + name_length + 1, arguments);
    size_t length = strlen(inside) + 2;
    if (hs_same_word(name, "if") || hs_same_word(name, "not")) {
        if (!put_choice(converter, arguments, count, hs_same_word(name, "not"))) {
            markup_warn(
                markup, token, length,
                "is left out: it needs a variable or property to test, then one or two texts");
        }
        return true;
    }
    if (!put_host_call(markup, name, arguments, count)) {
        markup_warn(markup, token, length,
                    "looks like a method that has no equivalent, so it is shown as it is");
        return false;
    }
    return true;
}

static bool put_formatted(ArticyMarkup *markup, ArticyToken value, const char *format)
{
    if (value.kind == ARTICY_FRACTION) {
        return articy_format_constant(markup, value.fraction, format);
    }
    return markup->project->flags.at[value.flag].value.type == HEARSAY_INT &&
           articy_format_whole(markup, articy_read_flag(markup->project, value.flag), format);
}

static void put_plainly(ArticyMarkup *markup, const char *token, size_t length, ArticyToken value)
{
    ArticyProject *project = markup->project;
    if (value.kind == ARTICY_FRACTION) {
        if (!articy_format_constant(markup, value.fraction, "0.######")) {
            markup_words(markup, articy_format(project, "%.0f", value.fraction));
        }
        return;
    }
    HearsayValue start = project->flags.at[value.flag].value;
    if (start.type == HEARSAY_STRING &&
        (strchr(start.string, '[') != NULL || strstr(start.string, "</") != NULL)) {
        markup_warn(markup, token, length,
                    "holds tokens or rich text of its own, which are shown as they are");
    }
    markup_value(markup, articy_read_flag(project, value.flag));
}

static bool put_value(ArticyMarkup *markup, const char *token, const char *inside)
{
    ArticyProject *project = markup->project;
    size_t length = strlen(inside) + 2;
    const char *format = inside + strcspn(inside, ":");
    const char *path = read_argument(project, inside, format).text;
    ArticyToken value = articy_find_token(project, markup->source.owner, path);
    if (value.kind == ARTICY_NO_TOKEN || (value.kind == ARTICY_UNKNOWN && !project->is_x)) {
        return false;
    }
    if (!project->is_x || value.kind == ARTICY_UNKNOWN) {
        markup_warn(markup, token, length,
                    project->is_x
                        ? "names no variable or object, so it is shown as it is"
                        : "is shown as it is: tokens are filled in only for articy:draft X");
        return false;
    }
    if (value.kind == ARTICY_BROKEN) {
        markup_warn(markup, token, length,
                    "is left out: it names no truth value, number or text in the export");
    } else if (*format == '\0' || !put_formatted(markup, value, format + 1)) {
        put_plainly(markup, token, length, value);
        if (*format != '\0') {
            markup_warn(markup, token, length,
                        "is shown without its format, which has no equivalent");
        }
    }
    return true;
}

// Returns how much text it took. Other square brackets are stage directions.
static size_t take_token(Converter *converter, const char *at)
{
    ArticyMarkup *markup = &converter->markup;
    const char *end = find_end(at + 1, "]");
    if (end == NULL) {
        if (markup->project->is_x &&
            (strncmp(at, "[if(", 4) == 0 || strncmp(at, "[not(", 5) == 0)) {
            markup_warn(markup, at, strcspn(at, "(") + 1,
                        "is never closed, or too long, so it is shown as it is");
        }
        return 0;
    }
    const char *inside = articy_format(markup->project, "%.*s", (int)(end - at - 1), at + 1);
    size_t name = articy_name_length(inside);
    bool is_method =
        name > 0 && inside[name] == '(' && end[-1] == ')' && strcspn(inside, ".") > name;
    bool taken = is_method && markup->project->is_x ? put_method(converter, at, inside, name)
                                                    : put_value(markup, at, inside);
    return taken ? (size_t)(end + 1 - at) : 0;
}

static void convert(Converter *converter, const char *text)
{
    for (const char *at = text; *at != '\0';) {
        size_t taken = rich_take(&converter->rich, at);
        if (taken == 0 && *at == '[') {
            taken = take_token(converter, at);
        }
        if (taken > 0) {
            at += taken;
            continue;
        }
        bool escapes =
            at[0] == '\\' && (at[1] == '[' || at[1] == ']') && converter->markup.project->is_x;
        at += escapes || (at[0] == '\r' && at[1] == '\n');
        markup_character(&converter->markup, *at == '\r' ? "\n" : at);
        at++;
    }
}

const char *articy_words(ArticyProject *project, ArticyText source, const char *text)
{
    if (strpbrk(text, "\r{[<&\\") == NULL) {
        return text;
    }
    Converter converter = {.markup = {.project = project, .source = source}};
    converter.rich.markup = &converter.markup;
    rich_begin(&converter.rich, text);
    convert(&converter, text);
    rich_end(&converter.rich);
    const char *words = markup_finish(&converter.markup);
    return words[0] != '\0' ? words : "..."; // With none, the line would be a silent node.
}
