#include "compile/yarn/lexer.h"

#include "base/text.h"
#include "program/syntax.h"

// ---- Lines ----

static void measure_depth(HsYarnLexer *lexer)
{
    enum { TAB_DEPTH = 8 };
    lexer->line = lexer->at;
    lexer->failed = false;
    for (lexer->depth = 0; *lexer->at == ' ' || *lexer->at == '\t'; lexer->at++) {
        lexer->depth += *lexer->at == '\t' ? TAB_DEPTH : 1;
    }
}

void hs_yarn_begin_file(HsYarnLexer *lexer, HsYarnTree *tree, const HsYarnFile *file)
{
    const char *text = file->source->text;
    *lexer = (HsYarnLexer){.tree = tree, .text = text, .at = text, .start = file->start};
    measure_depth(lexer);
}

void hs_yarn_next_line(HsYarnLexer *lexer)
{
    lexer->at += *lexer->at == '\n' ? 0 : strcspn(lexer->at, "\n");
    lexer->at += *lexer->at == '\n';
    measure_depth(lexer);
}

bool hs_yarn_at_line_end(HsYarnLexer *lexer)
{
    return hs_yarn_ends_line(hs_yarn_peek(lexer)) || hs_yarn_sees(lexer, "//");
}

// ---- Errors ----

uint32_t hs_yarn_fail(HsYarnLexer *lexer, const char *at, const char *format, ...)
{
    if (!lexer->failed) {
        HsSource *source = lexer->tree->files.at[hs_yarn_file_at(lexer->tree, lexer->start)].source;
        va_list args;
        va_start(args, format);
        hs_source_vreport(source, lexer->tree->problems, HS_ERROR, (size_t)(at - lexer->text),
                          format, args);
        va_end(args);
    }
    lexer->failed = true;
    return HS_NONE;
}

uint32_t hs_yarn_expected(HsYarnLexer *lexer, const char *what)
{
    if (hs_yarn_ends_line(hs_yarn_peek(lexer))) {
        return hs_yarn_fail(lexer, lexer->at, "expected %s before the end of the line", what);
    }
    const char *end = lexer->at;
    uint32_t first = hs_utf8_next(&end);
    if (first == 0x201C || first == 0x201D || first == 0x201E || first == '\'') {
        return hs_yarn_fail(lexer, lexer->at,
                            "expected %s; a string needs straight double quotes (\")", what);
    }
    if (hs_yarn_space_length(lexer->at) > 0) {
        return hs_yarn_fail(lexer, lexer->at, "expected %s, not the special space U+%04X", what,
                            (unsigned)first);
    }
    end += first == '$' || hs_is_name_character(first) ? hs_yarn_name_length(end)
                                                       : (size_t)(*end == *lexer->at);
    return hs_yarn_fail(lexer, lexer->at, "expected %s, not '%.*s'", what, (int)(end - lexer->at),
                        lexer->at);
}

// ---- Signs and words ----

bool hs_yarn_take(HsYarnLexer *lexer, const char *sign)
{
    hs_yarn_peek(lexer);
    bool found = hs_yarn_sees(lexer, sign);
    lexer->at += found ? strlen(sign) : 0;
    return found;
}

bool hs_yarn_require(HsYarnLexer *lexer, const char *sign)
{
    if (!lexer->failed && !hs_yarn_take(lexer, sign)) {
        char quoted[8] = "'";
        hs_yarn_expected(lexer, strncat(strncat(quoted, sign, 4), "'", 2));
    }
    return !lexer->failed;
}

size_t hs_yarn_space_length(const char *text)
{
    const char *end = text;
    uint32_t c = (unsigned char)*text < 0x80 ? (unsigned char)*end++ : hs_utf8_next(&end);
    bool is_space = c == ' ' || c == '\t' || c == '\v' || c == '\f' || c == 0x85 || c == 0xA0 ||
                    c == 0x1680 || (c >= 0x2000 && c <= 0x200A) || c == 0x2028 || c == 0x2029 ||
                    c == 0x202F || c == 0x205F || c == 0x3000;
    return is_space ? (size_t)(end - text) : 0;
}

// Beyond letters, Yarn allows circled digits, full-width signs and emoji in a name.
static bool is_wide_name_character(uint32_t c)
{
    return hs_is_name_character(c) || (c >= 0x2070 && c <= 0x218F) ||
           (c >= 0x2460 && c <= 0x24FF) || c > 0x3020;
}

size_t hs_yarn_name_length(const char *text)
{
    const char *at = text;
    for (;;) {
        char c = *at;
        if ((c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || c == '_' || hs_yarn_is_digit(c)) {
            at++;
            continue;
        }
        const char *after = at;
        if ((unsigned char)c < 0x80 || !is_wide_name_character(hs_utf8_next(&after))) {
            return (size_t)(at - text);
        }
        at = after;
    }
}

bool hs_yarn_take_word(HsYarnLexer *lexer, const char *word)
{
    hs_yarn_peek(lexer);
    bool found = hs_yarn_sees(lexer, word) && hs_yarn_name_length(lexer->at) == strlen(word);
    lexer->at += found ? strlen(word) : 0;
    return found;
}

HsYarnSpan hs_yarn_take_name(HsYarnLexer *lexer)
{
    size_t length = hs_yarn_is_digit(hs_yarn_peek(lexer)) ? 0 : hs_yarn_name_length(lexer->at);
    lexer->at += length;
    return hs_yarn_span(lexer, lexer->at - length, lexer->at);
}
