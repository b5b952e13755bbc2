// sums.h: finds the variables that are always written together, and the counters that are sums.
//
// Both rest on blocks: runs of steps that always happen as a whole, such as an option and its
// reply.
#ifndef HS_PROVE_SUMS_H
#define HS_PROVE_SUMS_H

#include "qa/prove/model.h"

// `twins` gets, for each variable, the first that always has the same value. `plain` says which are
// only ever set to constants.
void hs_find_twins(HsModel *model, const bool *plain, uint32_t *twins);
// Fills in `sums`. The repeats must have been counted.
void hs_find_sums(HsModel *model);

#endif
