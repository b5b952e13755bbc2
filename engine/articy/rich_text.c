#include "articy/rich_text.h"

#include "base/text.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define LETTERS "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ"
#define MAX_TAG 1024 // Bytes.

typedef struct {
    char key[RICH_MAX_NAME]; // Its opening bracket, then its name in lower case.
    char rest[MAX_TAG];      // What follows the name, such as `=#ff0000` or ` href="x"`.
    bool closes, is_lower_case;
    size_t length;
} Tag;

// `list` has a space before and after each word.
static bool is_among(const char *name, const char *list)
{
    char word[RICH_MAX_NAME + 2];
    snprintf(word, sizeof word, " %.*s ", RICH_MAX_NAME - 1, name);
    return strstr(list, word) != NULL;
}

// ---- Reading a tag ----

static bool read_tag(const char *at, Tag *tag)
{
    char end = *at == '<' ? '>' : ']';
    tag->closes = at[1] == '/';
    const char *name = at + 1 + tag->closes;
    size_t length =
        strchr(LETTERS, *name) != NULL ? strspn(name, LETTERS "0123456789-") : *name == '*';
    if (length >= RICH_MAX_NAME - 1 || (length == 0 && !tag->closes)) {
        return false;
    }
    tag->key[0] = *at;
    tag->is_lower_case = true;
    for (size_t i = 0; i < length; i++) {
        tag->key[i + 1] = (char)(name[i] | 0x20); // Digits, '-' and '*' have that bit already.
        tag->is_lower_case &= tag->key[i + 1] == name[i];
    }
    tag->key[length + 1] = '\0';
    size_t count = 0;
    for (const char *rest = name + length; rest[count] != end; count++) {
        if (rest[count] == '\0' || rest[count] == *at || count == MAX_TAG - 1) {
            return false;
        }
        tag->rest[count] = rest[count];
    }
    tag->length = (size_t)(name - at) + length + count + 1;
    while (count > 0 && strchr(" /", tag->rest[count - 1]) != NULL && *at == '<') {
        count--;
    }
    tag->rest[count] = '\0';
    return count == 0 || (strchr("= ", tag->rest[0]) != NULL && strchr(tag->rest, '=') != NULL);
}

static const char *copy_value(ArticyRichText *rich, const char *at, const char *ends)
{
    at += strspn(at, " ");
    char quote[] = {*at, '\0'};
    bool quoted = *at == '"' || *at == '\'';
    size_t length = strcspn(at + quoted, quoted ? quote : ends);
    return articy_format(rich->markup->project, "%.*s", (int)length, at + quoted);
}

// The value after ` name=` in a tag, or after `name:` in a style; NULL if there is none.
static const char *find_value(ArticyRichText *rich, const char *text, const char *name, char sign)
{
    size_t length = strlen(name);
    for (const char *at = text; text != NULL && *at != '\0'; at++) {
        if ((at == text || strchr(" ;", at[-1]) != NULL) && hs_begins_with_word(at, name) &&
            at[length] == sign) {
            return copy_value(rich, at + length + 1, sign == '=' ? " " : ";");
        }
    }
    return NULL;
}

static const char *main_value(ArticyRichText *rich, const Tag *tag)
{
    const char *href = find_value(rich, tag->rest, "href", '=');
    const char *sign = strchr(tag->rest, '=');
    return href != NULL ? href : sign != NULL ? copy_value(rich, sign + 1, " ") : NULL;
}

// ---- Writing markers ----

static void open_marker(ArticyRichText *rich, const Tag *tag, const char *marker, const char *value,
                        int first)
{
    if (rich->open_count == RICH_MAX_OPEN) {
        return;
    }
    memcpy(rich->open[rich->open_count].tag, tag->key, sizeof tag->key);
    rich->open[rich->open_count].marker = marker;
    rich->open[rich->open_count].shares_tag = rich->open_count > first;
    rich->open_count++;
    if (marker != NULL) {
        markup_marker(rich->markup, markup_property(rich->markup, marker, value));
    }
}

// Closes the latest such tag. Unreal's "</>" has no name, and closes the latest of any.
static void close_tag(ArticyRichText *rich, const char *key)
{
    int at = rich->open_count - 1;
    while (at >= 0 && key[1] != '\0' && strcmp(rich->open[at].tag, key) != 0) {
        at--;
    }
    for (bool more = at >= 0; more; at--) {
        more = rich->open[at].shares_tag;
        if (rich->open[at].marker != NULL) {
            markup_marker(rich->markup,
                          articy_format(rich->markup->project, "/%s", rich->open[at].marker));
        }
        rich->open_count--;
        memmove(&rich->open[at], &rich->open[at + 1],
                (size_t)(rich->open_count - at) * sizeof *rich->open);
    }
}

// HTML gives formatting in a `style`, or in the attributes of <font>.
static void open_styles(ArticyRichText *rich, const Tag *tag, int first)
{
    static const struct {
        const char *property, *values, *marker;
    } styles[] = {{"font-weight", " bold bolder 600 700 800 900 ", "b"},
                  {"font-style", " italic oblique ", "i"},
                  {"text-decoration", " underline ", "u"},
                  {"text-decoration", " line-through ", "s"},
                  {"color", NULL, "color"},
                  {"background-color", NULL, "mark"},
                  {"font-size", NULL, "size"}};
    const char *style = find_value(rich, tag->rest, "style", '=');
    for (size_t i = 0; i < HS_COUNT(styles); i++) {
        const char *value = find_value(rich, style, styles[i].property, ':');
        if (value == NULL && styles[i].values == NULL && strcmp(tag->key + 1, "font") == 0) {
            value = find_value(rich, tag->rest, styles[i].marker, '=');
        }
        if (value != NULL && (styles[i].values == NULL || is_among(value, styles[i].values))) {
            open_marker(rich, tag, styles[i].marker, styles[i].values == NULL ? value : NULL,
                        first);
        }
    }
}

#define BLOCKS " p div ul ol li list * h1 h2 h3 h4 h5 h6 blockquote "
#define WRAPPERS " html body span "
#define STYLES                                                                                     \
    " b i u s strong em strike del color size font link mark sub sup align alpha indent margin "   \
    "nobr voffset "

// NULL for a tag that needs no marker of its own.
static const char *marker_name(ArticyRichText *rich, const Tag *tag)
{
    static const char *const renamed[][2] = {{"strong", "b"}, {"em", "i"},   {"strike", "s"},
                                             {"del", "s"},    {"a", "link"}, {"url", "link"}};
    const char *name = tag->key + 1;
    if (is_among(name, BLOCKS WRAPPERS "select plural ordinal nomarkup ") ||
        (strcmp(name, "font") == 0 && tag->rest[0] != '=')) {
        return NULL;
    }
    for (size_t i = 0; i < HS_COUNT(renamed); i++) {
        name = strcmp(name, renamed[i][0]) == 0 ? renamed[i][1] : name;
    }
    char *kept = (char *)articy_format(rich->markup->project, "%s", name);
    for (char *dash = strchr(kept, '-'); dash != NULL; dash = strchr(dash, '-')) {
        *dash = '_';
    }
    return kept;
}

static void open_tag(ArticyRichText *rich, const Tag *tag)
{
    int first = rich->open_count;
    if (is_among(tag->key + 1, " li * ")) {
        markup_words(rich->markup, "- ");
    }
    if (tag->key[1] != '*') {
        open_marker(rich, tag, marker_name(rich, tag), main_value(rich, tag), first);
        open_styles(rich, tag, first);
    }
}

// What <noparse> holds is plain words, and what <head> or <style> holds is none.
static size_t take_verbatim(ArticyRichText *rich, const char *at, const Tag *tag)
{
    char closer[RICH_MAX_NAME + 4];
    snprintf(closer, sizeof closer, "%c/%s%c", *at, tag->key + 1, *at == '<' ? '>' : ']');
    const char *end = at + tag->length;
    for (; *end != '\0' && !hs_begins_with_word(end, closer); end++) {
        if (strcmp(tag->key + 1, "noparse") == 0 && *end != '\r') {
            markup_character(rich->markup, end);
        }
    }
    return (size_t)(end - at) + (*end != '\0' ? strlen(closer) : 0);
}

static bool is_tag(const ArticyRichText *rich, const Tag *tag)
{
    const char *name = tag->key + 1;
    if (*name == '*') {
        return hs_names_find(&rich->closed, "[list") != HS_NONE;
    }
    if (*name == '\0') {
        return tag->key[0] == '<' && rich->open_count > 0;
    }
    return hs_names_find(&rich->closed, tag->key) != HS_NONE ||
           (tag->key[0] == '<' && tag->is_lower_case &&
            (is_among(name, BLOCKS STYLES) || tag->rest[0] != '\0' ||
             hs_names_find(&rich->closed, "<") != HS_NONE));
}

static size_t take_tag(ArticyRichText *rich, const char *at)
{
    Tag tag;
    if (!read_tag(at, &tag)) {
        return 0;
    }
    const char *name = tag.key + 1;
    if (strcmp(name, "br") == 0) {
        markup_words(rich->markup, "\n");
        return tag.length;
    }
    if (!is_tag(rich, &tag)) {
        return 0;
    }
    bool is_block = is_among(name, BLOCKS);
    if (is_block) {
        markup_paragraph(rich->markup);
    }
    if (tag.closes) {
        close_tag(rich, tag.key);
    } else if (is_among(name, " noparse head ") ||
               (strcmp(name, "style") == 0 && tag.rest[0] != '=')) {
        return take_verbatim(rich, at, &tag);
    } else if (is_among(name, " img sprite ") && *at == '<') {
        markup_warn(rich->markup, at, tag.length, "is a picture, so it is left out");
    } else {
        open_tag(rich, &tag);
    }
    // The line breaks between blocks only lay out the HTML.
    return tag.length +
           (is_block || is_among(name, " html body ") ? strspn(at + tag.length, "\r\n") : 0);
}

// ---- Entities ----

static size_t take_entity(ArticyRichText *rich, const char *at)
{
    static const char *const named[][2] = {
        {"&amp;", "&"},   {"&lt;", "<"},          {"&gt;", ">"},     {"&quot;", "\""},
        {"&apos;", "'"},  {"&nbsp;", "\xC2\xA0"}, {"&hellip;", "…"}, {"&ndash;", "–"},
        {"&mdash;", "—"}, {"&lsquo;", "‘"},       {"&rsquo;", "’"},  {"&ldquo;", "“"},
        {"&rdquo;", "”"}, {"&laquo;", "«"},       {"&raquo;", "»"}};
    size_t length = strspn(at + 1, LETTERS "#0123456789") + 2;
    if (at[length - 1] != ';' || length < 4) {
        return 0;
    }
    for (size_t i = 0; i < HS_COUNT(named); i++) {
        if (strncmp(at, named[i][0], length) == 0) {
            markup_words(rich->markup, named[i][1]);
            return length;
        }
    }
    char *end = NULL;
    bool hex = (at[2] | 0x20) == 'x';
    unsigned long code = at[1] == '#' ? strtoul(at + 2 + hex, &end, hex ? 16 : 10) : 0;
    if (code == 0 || code > 0x10FFFF || (code >= 0xD800 && code < 0xE000) || *end != ';') {
        markup_warn(rich->markup, at, length,
                    "is not an HTML entity that we know, so it is shown as it is");
        return 0;
    }
    HsBuffer character = {0};
    hs_buffer_code_point(&character, (uint32_t)code);
    markup_words(rich->markup, code == '\r' ? "" : hs_buffer_text(&character));
    hs_buffer_free(&character);
    return length;
}

// ---- A whole text ----

void rich_begin(ArticyRichText *rich, const char *text)
{
    Tag tag;
    for (const char *at = strpbrk(text, "<["); at != NULL; at = strpbrk(at + 1, "<[")) {
        if (at[1] == '/' && read_tag(at, &tag)) {
            articy_have(rich->markup->project, hs_names_add(&rich->closed, tag.key) != HS_NONE);
        }
    }
}

size_t rich_take(ArticyRichText *rich, const char *at)
{
    return *at == '&' ? take_entity(rich, at) : *at == '<' || *at == '[' ? take_tag(rich, at) : 0;
}

void rich_end(ArticyRichText *rich)
{
    while (rich->open_count > 0) {
        close_tag(rich, "<");
    }
    hs_names_free(&rich->closed);
}
