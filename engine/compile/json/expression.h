// expression.h: parses expressions by precedence climbing, and checks their types, so that running
// code cannot fail except by dividing by zero.
#ifndef HS_EXPRESSION_H
#define HS_EXPRESSION_H

#include "compile/json/lexer.h"

#define HS_MAX_NESTING 200 // Brackets and prefix operators, one inside another.

// Each returns the expression's number, or HS_NONE after reporting the first error.

// Parses one at the cursor.
uint32_t hs_parse_expression(HsCompiler *compiler);
uint32_t hs_add_constant(HsCompiler *compiler, HearsayType type, int32_t value);

// Gives the last expression as `type`, if it is a host function's result or another kind of number.
uint32_t hs_use_as(HsCompiler *compiler, uint32_t last, HearsayType type);

// These compile the whole of `text`: any value; a condition; an integer; a read of the flag so
// named.
uint32_t hs_compile_value(HsCompiler *compiler, const char *text);
uint32_t hs_compile_condition(HsCompiler *compiler, const char *text);
uint32_t hs_compile_number(HsCompiler *compiler, const char *text);
uint32_t hs_compile_skill(HsCompiler *compiler, const char *text);

#endif
