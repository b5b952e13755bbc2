// traps.h: warns of what Yarn allows but a writer seldom means. The parser finds those that lie in
// the layout; these need the whole project.
#ifndef HS_YARN_TRAPS_H
#define HS_YARN_TRAPS_H

#include "compile/yarn/tree.h"

// Types and links come first.
void hs_yarn_find_traps(HsYarnTree *tree);

#endif
