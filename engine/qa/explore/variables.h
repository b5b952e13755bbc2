// variables.h: finds what the rules can tell apart. A variable matters if a condition reads it, or
// if it is assigned to one that matters. One that is only compared with constants matters only up
// to the largest of them, provided that it never comes back down; likewise the other way.
#ifndef HS_EXPLORE_VARIABLES_H
#define HS_EXPLORE_VARIABLES_H

#include "qa/explore/explorer.h"

// Fills in the explorer's `variables` and `walk_reads`, and each action's reads and writes.
void hs_find_variables(HsExplorer *explorer);

#endif
