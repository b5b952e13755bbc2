// expression.h: parses Yarn's expressions by precedence climbing. Types are checked later, once
// every file has been read.
#ifndef HS_YARN_EXPRESSION_H
#define HS_YARN_EXPRESSION_H

#include "compile/yarn/lexer.h"

// Each returns the expression's number, or HS_NONE after reporting the line's first error.
uint32_t hs_yarn_parse_expression(HsYarnLexer *lexer);
uint32_t hs_yarn_parse_variable(HsYarnLexer *lexer);
// Adds one that was written from `from` up to the cursor.
uint32_t hs_yarn_add_expr(HsYarnLexer *lexer, HsYarnOp op, uint32_t a, uint32_t b,
                          const char *from);

#endif
