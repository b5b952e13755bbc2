// flow.h: lowers lines and the statements that branch.
//
// No node is transparent, so a look-ahead never sees past one and statements run in order. A branch
// is a list whose first visible node is taken. A menu is its options and then what follows it,
// which is taken if no option is available.
#ifndef HS_YARN_FLOW_H
#define HS_YARN_FLOW_H

#include "compile/yarn/output.h"

// Lowers the chain of statements that begins at `first`, which may be HS_NONE.
void hs_yarn_lower_block(HsYarnOutput *out, uint32_t first);

#endif
