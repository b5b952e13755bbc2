// differences.h: gives a variable of its own to each sum or difference of counters that is tested.
//
// Two counters that have no bound are known only as "large", which does not say whether one is
// above the other. Their difference is a counter like any other.
#ifndef HS_PROVE_DIFFERENCES_H
#define HS_PROVE_DIFFERENCES_H

#include "qa/prove/model.h"

// Teaches the next model which counters are wide, if some test needs that. The variables' bounds
// must be tight.
void hs_learn_wide_counters(HsModel *model);

// Each gives the term that takes the place of one with these parts, or HS_NONE. The first makes
// the variables for tests, and the second uses them in sums.
HsTerm hs_test_difference(HsModel *model, HsTermParts parts);
HsTerm hs_use_difference(HsModel *model, HsTermParts parts);
// Has each write to a counter write the variables from `first` on that depend on it.
void hs_write_differences(HsModel *model, uint32_t first);

#endif
