// types.h: works out and checks the type of everything in a project.
//
// Each variable and host function starts with an unknown type of its own, and each use joins two
// types into one. So the order of files and statements does not matter.
#ifndef HS_YARN_TYPES_H
#define HS_YARN_TYPES_H

#include "compile/yarn/tree.h"

// Afterwards each HS_YARN_CASE has its number in `cases` as its `a`, or HS_NONE after an error.
void hs_yarn_check_types(HsYarnTree *tree);
// How a value of the type is held: an enum as its cases' values. HEARSAY_NONE if it is unknown.
HearsayType hs_yarn_held_as(HsYarnTree *tree, uint32_t type);

#endif
