// print.h: turns compiled code back into text, in one standard spelling.
//
// A JSON config does not keep its conditions' source, so "why hidden" and the graphs come here.
// Yarn's are given as they were typed.
#ifndef HS_PRINT_H
#define HS_PRINT_H

#include "program/program.h"

void hs_print_expr(const HsProgram *program, uint32_t expr, HsBuffer *out);
// As it was typed, or NULL if the program did not keep that.
const char *hs_expr_spelling(const HsProgram *program, uint32_t expr);
// A leaf or a call as what it reads, even where a smart variable was typed.
void hs_print_read(const HsProgram *program, uint32_t expr, HsBuffer *out);
// The list that begins at `first`, with `separator` between its commands.
void hs_print_commands(const HsProgram *program, uint32_t first, const char *separator,
                       HsBuffer *out);
// A flag's or node's name as an expression needs it: in quotes unless it is plain.
void hs_print_name(const char *name, HsBuffer *out);
// Always in quotes, as an expression writes a string.
void hs_print_quoted(const char *text, HsBuffer *out);
// A value as an expression writes it.
void hs_print_value(HearsayValue value, HsBuffer *out);
// The command that gives a flag this value, and the condition that it has it.
void hs_print_setting(const char *flag, HearsayValue value, HsBuffer *out);
void hs_print_equality(const char *flag, HearsayValue value, HsBuffer *out);

#endif
