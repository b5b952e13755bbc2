// print.h: turns compiled code back into text, in one standard spelling.
//
// Programs do not keep their conditions' source, so "why hidden" and the graphs come here.
#ifndef HS_PRINT_H
#define HS_PRINT_H

#include "program/program.h"

void hs_print_expr(const HsProgram *program, uint32_t expr, HsBuffer *out);
// The list that begins at `first`, with `separator` between its commands.
void hs_print_commands(const HsProgram *program, uint32_t first, const char *separator,
                       HsBuffer *out);
// A flag's or node's name as an expression needs it: in quotes unless it is plain.
void hs_print_name(const char *name, HsBuffer *out);
// Always in quotes, as an expression writes a string.
void hs_print_quoted(const char *text, HsBuffer *out);
// A value as an expression writes it.
void hs_print_value(HearsayValue value, HsBuffer *out);

#endif
