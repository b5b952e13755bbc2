// statements.h: parses the body of a scene. A statement with an error is reported and left out.
#ifndef HS_YARN_STATEMENTS_H
#define HS_YARN_STATEMENTS_H

#include "compile/yarn/lexer.h"

// Reads up to `===` or the end of the file. Returns the first statement, or HS_NONE.
uint32_t hs_yarn_parse_body(HsYarnLexer *lexer);

// One with nothing in it yet, which begins at the cursor.
HsYarnStatement hs_yarn_new_statement(const HsYarnLexer *lexer, HsYarnKind kind);

typedef struct {
    uint32_t first, last; // HS_NONE while it is empty.
} HsYarnChain;

// Adds the statement to the tree and to the chain. Returns its number, or HS_NONE.
uint32_t hs_yarn_append(HsYarnTree *tree, HsYarnChain *chain, HsYarnStatement statement);

#endif
