// commands.h: parses the two things that hold expressions: lists of commands, and texts.
#ifndef HS_COMMANDS_H
#define HS_COMMANDS_H

#include "compile/json/lexer.h"

// Each returns the first command or piece. It is HS_NONE after an error, and also, with `failed`
// false, for no commands and for plain text.
uint32_t hs_compile_commands(HsCompiler *compiler, const char *text);
uint32_t hs_compile_text(HsCompiler *compiler, const char *text);

#endif
