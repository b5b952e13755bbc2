// code.h: turns Yarn's expressions into a program's. Smart variables are written out at each read,
// and an enum's case becomes its value.
#ifndef HS_YARN_CODE_H
#define HS_YARN_CODE_H

#include "compile/yarn/output.h"

// Each returns the new expression. It is HS_NONE if the tree has an error there, or a limit is
// passed.

// Also keeps its text, for "why hidden" and the graphs. HS_NONE gives HS_NONE.
uint32_t hs_yarn_condition(HsYarnOutput *out, uint32_t expr);
// HEARSAY_NONE takes it as it comes.
uint32_t hs_yarn_value(HsYarnOutput *out, uint32_t expr, HearsayType type);
// Whether a scene in a group could be picked, leaving aside its `once`.
uint32_t hs_yarn_when(HsYarnOutput *out, const HsYarnScene *scene);

// Adds an expression whose last operand was added last. `a` or `last` may be HS_NONE, as above.
uint32_t hs_yarn_operator(HsYarnOutput *out, HsOp op, HearsayType type, uint32_t a, uint32_t last);
uint32_t hs_yarn_leaf(HsYarnOutput *out, HsOp op, HearsayType type, int32_t a);
// `expr` must be a decimal, and the last one added.
uint32_t hs_yarn_negate(HsYarnOutput *out, uint32_t expr);
// Makes a decimal constant an integer if it is a small whole one, which is quicker to compare with
// or to store. Returns whether it did.
bool hs_yarn_make_whole(HsYarnOutput *out, uint32_t expr);
uint32_t hs_yarn_text_leaf(HsYarnOutput *out, const char *text);
// Keeps `text` as the way that the expression was written.
uint32_t hs_yarn_spell(HsYarnOutput *out, uint32_t expr, const char *text);

// The program's flag for a stored variable, which gets its type and starting value.
uint32_t hs_yarn_flag(HsYarnOutput *out, uint32_t variable);
// 1 for `once`, and for a condition 1 more than its `and`, `or` and `xor` operators.
uint32_t hs_yarn_complexity(const HsYarnTree *tree, const HsYarnStatement *statement);

#endif
