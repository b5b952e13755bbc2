#include "compile/yarn/line.h"

#include "base/text.h"
#include "compile/yarn/expression.h"

// Reads an {expression}, and puts it after `*last` in the statement's chain.
static void parse_braces(HsYarnLexer *lexer, HsYarnStatement *statement, uint32_t *last)
{
    lexer->at++;
    uint32_t expr = hs_yarn_parse_expression(lexer);
    if (hs_yarn_require(lexer, "}")) {
        *(*last == HS_NONE ? &statement->value : &lexer->tree->exprs.at[*last].next) = expr;
        *last = expr;
    }
}

static void skip_escape(HsYarnLexer *lexer)
{
    const char *end = lexer->at + 1;
    if (!hs_yarn_ends_line(*end) && strchr("\\<>{}#/[]:", *end) != NULL) {
        lexer->at += 2;
        return;
    }
    if (!hs_yarn_ends_line(*end)) {
        hs_utf8_next(&end);
    }
    hs_yarn_fail(lexer, lexer->at,
                 "'%.*s' is not an escape: a backslash comes before one of \\ < > { } # / [ ] :, "
                 "so write \\\\ to show one",
                 (int)(end - lexer->at), lexer->at);
}

static const char *without_trailing_spaces(const char *from, const char *to)
{
    while (to > from) {
        const char *last = to - 1;
        while (last > from && ((unsigned char)*last & 0xC0) == 0x80) {
            last--;
        }
        if (hs_yarn_space_length(last) == 0) {
            break;
        }
        to = last;
    }
    return to;
}

static void parse_line_text(HsYarnLexer *lexer, HsYarnStatement *line)
{
    const char *written = lexer->at;
    while (hs_yarn_space_length(lexer->at) > 0) {
        lexer->at += hs_yarn_space_length(lexer->at);
    }
    if (lexer->at > written && hs_yarn_sees(lexer, "<<")) {
        hs_yarn_fail(lexer, written,
                     "this command is indented with special spaces; use plain spaces or tabs");
    } else if (lexer->at > written && (hs_yarn_sees(lexer, "->") || hs_yarn_sees(lexer, "=>"))) {
        hs_yarn_trap(
            lexer->tree, hs_yarn_position(lexer, written),
            "after special spaces, this arrow is only text; indent with plain spaces or tabs");
    }
    const char *from = lexer->at;
    for (uint32_t last = HS_NONE; !lexer->failed;) {
        lexer->at += strcspn(lexer->at, "\r\n#{\\</");
        char c = *lexer->at;
        if (c == '{') {
            parse_braces(lexer, line, &last);
        } else if (c == '\\') {
            skip_escape(lexer);
        } else if ((c == '<' || c == '/') && lexer->at[1] != c) {
            lexer->at++;
        } else {
            break;
        }
    }
    if (lexer->at == written) {
        hs_yarn_fail(lexer, written, "%s",
                     *written == '#' ? "a hashtag needs text before it; write \\# to show a '#', "
                                       "or // for a comment"
                                     : "expected some text after the arrow");
    }
    line->text = hs_yarn_span(lexer, from, without_trailing_spaces(from, lexer->at));
}

void hs_yarn_parse_once(HsYarnLexer *lexer, HsYarnStatement *statement)
{
    statement->once = true;
    if (hs_yarn_take_word(lexer, "if")) {
        statement->condition = hs_yarn_parse_expression(lexer);
    }
}

static void parse_line_condition(HsYarnLexer *lexer, HsYarnStatement *line)
{
    const char *from = lexer->at;
    lexer->at += 2;
    if (hs_yarn_take_word(lexer, "if")) {
        line->condition = hs_yarn_parse_expression(lexer);
    } else if (hs_yarn_take_word(lexer, "once")) {
        hs_yarn_parse_once(lexer, line);
    } else {
        hs_yarn_fail(lexer, from,
                     "only <<if>> or <<once>> can follow a line's text; put this command on a line "
                     "of its own");
    }
    hs_yarn_require(lexer, ">>");
}

static void parse_hashtags(HsYarnLexer *lexer, HsYarnStatement *line)
{
    for (const char *from = lexer->at; hs_yarn_peek(lexer) == '#' && !lexer->failed;) {
        const char *hash = lexer->at;
        lexer->at += strspn(lexer->at, " \t#");
        size_t length = strcspn(lexer->at, " \t\r\n#$<");
        if (length == 0) {
            hs_yarn_fail(lexer, hash, "this hashtag is empty; write \\# to show a '#'");
            return;
        }
        lexer->at += length;
        line->tags = hs_yarn_span(lexer, from, lexer->at);
    }
}

void hs_yarn_parse_line(HsYarnLexer *lexer, HsYarnStatement *line)
{
    parse_line_text(lexer, line);
    line->tags.at = line->tags.end = line->text.end;
    if (!lexer->failed && hs_yarn_sees(lexer, "<<")) {
        parse_line_condition(lexer, line);
        line->tags = hs_yarn_span(lexer, lexer->at, lexer->at);
    }
    parse_hashtags(lexer, line);
    if (lexer->failed || hs_yarn_at_line_end(lexer)) {
        return;
    }
    bool tagged = hs_yarn_length(line->tags) > 0;
    if (hs_yarn_sees(lexer, "<<")) {
        hs_yarn_fail(lexer, lexer->at, "%s",
                     tagged ? "a line's condition must come before its hashtags"
                            : "a line takes one condition and no other command; join conditions "
                              "with 'and', or write <<once if ...>>");
    } else {
        hs_yarn_fail(lexer, lexer->at, "%s",
                     tagged ? "text cannot follow a hashtag; write \\# to show a '#'"
                            : "text cannot follow a line's condition; put the condition last");
    }
}

void hs_yarn_parse_command_text(HsYarnLexer *lexer, HsYarnStatement *command)
{
    const char *from = lexer->at;
    for (uint32_t last = HS_NONE; !lexer->failed;) {
        lexer->at += strcspn(lexer->at, "\r\n{>");
        if (*lexer->at != '{') {
            break;
        }
        parse_braces(lexer, command, &last);
    }
    if (lexer->at == from) {
        hs_yarn_expected(lexer, "a command");
    } else if (lexer->at[0] == '>' && lexer->at[1] != '>') {
        hs_yarn_fail(lexer, lexer->at, "a command ends with '>>', and cannot hold a single '>'");
    }
}
