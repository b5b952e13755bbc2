// names.h: turns the names in an expression into the leaves that read them.
#ifndef HS_JSON_NAMES_H
#define HS_JSON_NAMES_H

#include "compile/json/lexer.h"

// These return false after reporting.

// Uses the flag in the compiler's `name`, which was written at `at`, as a leaf of `type`.
bool hs_flag_leaf(HsCompiler *compiler, const char *at, HearsayType type, HsExpr *leaf);
// Reads `node` or `entity/node` as a visits leaf.
bool hs_read_node(HsCompiler *compiler, HsExpr *leaf);

// The symbol for a flag's name as written, or HS_NONE.
uint32_t hs_flag_symbol(HsCompiler *compiler, const char *name);

#endif
