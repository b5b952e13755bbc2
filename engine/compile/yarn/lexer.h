// lexer.h: the cursor over one Yarn file: lines and their depth, spaces, words and errors.
#ifndef HS_YARN_LEXER_H
#define HS_YARN_LEXER_H

#include "compile/yarn/tree.h"

#include <string.h>

typedef struct {
    HsYarnTree *tree;
    const char *text, *at;
    uint32_t start;   // The position of `text`.
    const char *line; // Where the cursor's line begins,
    size_t depth;     // and how far it is indented.
    int nesting;      // Of brackets.
    bool failed;      // The line has had its one error.
    bool gave_up;     // The rest of the file was skipped.
} HsYarnLexer;

void hs_yarn_begin_file(HsYarnLexer *lexer, HsYarnTree *tree, const HsYarnFile *file);
// Moves past the rest of the line and the next one's indentation.
void hs_yarn_next_line(HsYarnLexer *lexer);

// Both return HS_NONE, and say nothing if the line has had an error.
uint32_t hs_yarn_fail(HsYarnLexer *lexer, const char *at, const char *format, ...) HS_PRINTF(3, 4);
uint32_t hs_yarn_expected(HsYarnLexer *lexer, const char *what);

// Each of these skips spaces first.
bool hs_yarn_take(HsYarnLexer *lexer, const char *sign);
// Takes the sign, or reports that it was expected.
bool hs_yarn_require(HsYarnLexer *lexer, const char *sign);
bool hs_yarn_take_word(HsYarnLexer *lexer, const char *word);
// An empty span if no name stands here.
HsYarnSpan hs_yarn_take_name(HsYarnLexer *lexer);
// Whether only a comment, or nothing, is left of the line.
bool hs_yarn_at_line_end(HsYarnLexer *lexer);

size_t hs_yarn_name_length(const char *text);
// The length in bytes of the white-space character at `text`, in any script; else 0.
size_t hs_yarn_space_length(const char *text);

static inline bool hs_yarn_ends_line(char c)
{
    return c == '\n' || c == '\r' || c == '\0';
}

static inline bool hs_yarn_is_digit(char c)
{
    return c >= '0' && c <= '9';
}

// Skips spaces and returns the next byte.
static inline char hs_yarn_peek(HsYarnLexer *lexer)
{
    while (*lexer->at == ' ' || *lexer->at == '\t') {
        lexer->at++;
    }
    return *lexer->at;
}

static inline bool hs_yarn_sees(const HsYarnLexer *lexer, const char *sign)
{
    return lexer->at[0] == sign[0] && strncmp(lexer->at, sign, strlen(sign)) == 0;
}

static inline uint32_t hs_yarn_position(const HsYarnLexer *lexer, const char *at)
{
    return lexer->start + (uint32_t)(at - lexer->text);
}

static inline HsYarnSpan hs_yarn_span(const HsYarnLexer *lexer, const char *from, const char *to)
{
    return (HsYarnSpan){hs_yarn_position(lexer, from), hs_yarn_position(lexer, to)};
}

#endif
