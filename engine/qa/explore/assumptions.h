// assumptions.h: lists what a proof takes on trust.
#ifndef HS_EXPLORE_ASSUMPTIONS_H
#define HS_EXPLORE_ASSUMPTIONS_H

#include "qa/explore/explorer.h"

// Fills in the result's `assumes`, once the search is over.
void hs_list_assumptions(HsExplorer *explorer);

#endif
