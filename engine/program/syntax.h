// syntax.h: the spelling of names and {expressions}, which the compiler, the printer and
// translations must agree on.
#ifndef HS_SYNTAX_H
#define HS_SYNTAX_H

#include "base/memory.h"

// The words that read a flag or a node, such as GETINT.
enum { HS_READ_WORD_COUNT = 6 };
extern const char *const hs_read_words[HS_READ_WORD_COUNT];

bool hs_is_name_character(uint32_t c);
// The length of the run of name characters at `text`.
size_t hs_name_length(const char *text);
// What follows "SELF." in a flag's name, or NULL.
const char *hs_after_self(const char *name);
// The next "\{" or brace that opens an expression, or NULL.
const char *hs_find_brace(const char *text);

#endif
