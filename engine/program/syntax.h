// syntax.h: the spelling of names and {expressions}, which the compiler, the printer and
// translations must agree on.
#ifndef HS_SYNTAX_H
#define HS_SYNTAX_H

#include "base/buffer.h"

// The words that read a flag or a node, such as GETINT.
enum { HS_READ_WORD_COUNT = 6 };
extern const char *const hs_read_words[HS_READ_WORD_COUNT];

typedef enum {
    HS_WORD_ADDINT,
    HS_WORD_SETINT,
    HS_WORD_SETBOOL,
    HS_WORD_SETSTR,
    HS_WORD_ADD_VISITED,
    HS_WORD_EMIT,
    HS_WORD_ADDNUM, // This and the next came with format 2.
    HS_WORD_SETNUM,
    HS_COMMAND_WORD_COUNT,
} HsCommandWord;
extern const char *const hs_command_words[HS_COMMAND_WORD_COUNT];
// In any letter case. HS_COMMAND_WORD_COUNT if it is none of them.
HsCommandWord hs_find_command_word(const char *word, bool format_2);

bool hs_is_name_character(uint32_t c);
// The length of the run of name characters at `text`.
size_t hs_name_length(const char *text);
// What follows "SELF." in a flag's name, or NULL.
const char *hs_after_self(const char *name);
// Whether the brace opens an expression in format 1.
bool hs_opens_expression(const char *brace);
// The next "\{" or brace that opens an expression, or NULL. In format 1, where `any` is false, a
// brace opens one only before a word and a bracket.
const char *hs_find_brace(const char *text, bool any);

// Adds the next word of a command's text to `word`, and moves past it. Double quotes make one word,
// with \" and \\ inside. False if no word is left.
bool hs_take_command_word(const char **text, HsBuffer *word);

#endif
