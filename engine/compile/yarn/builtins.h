// builtins.h: the functions that every Yarn script can call.
#ifndef HS_YARN_BUILTINS_H
#define HS_YARN_BUILTINS_H

#include "compile/yarn/tree.h"

typedef enum {
    HS_YARN_RANDOM,
    HS_YARN_DICE,
    HS_YARN_RANDOM_RANGE,
    HS_YARN_RANDOM_RANGE_FLOAT,
    HS_YARN_VISITED,
    HS_YARN_VISITED_COUNT,
    HS_YARN_HAS_ANY_CONTENT,
    HS_YARN_TO_STRING,
    HS_YARN_TO_NUMBER,
    HS_YARN_TO_BOOL,
    HS_YARN_FORMAT_INVARIANT,
    HS_YARN_FIRST_PLAIN, // From here on, each is an HsBuiltin of the runtime.
} HsYarnBuiltin;

typedef struct {
    const char *name;
    const char *parameters; // A letter each: `n`umber, `s`tring, or `a`ny.
    uint32_t result;        // Such as HS_YARN_IS_NUMBER.
    HsBuiltin plain;
} HsYarnSignature;

// HS_NONE if the name is not built in.
uint32_t hs_yarn_find_builtin(const char *name);
// The built-in function that the name may be a typo for, or NULL.
const char *hs_yarn_nearest_builtin(const char *name);
const HsYarnSignature *hs_yarn_signature(uint32_t builtin);

// Which one the expression calls, or HS_NONE.
static inline uint32_t hs_yarn_builtin_of(const HsYarnTree *tree, const HsYarnExpr *expr)
{
    return expr->op == HS_YARN_FUNCTION ? tree->functions.at[expr->a].builtin : HS_NONE;
}

#endif
