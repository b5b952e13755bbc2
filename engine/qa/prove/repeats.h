// repeats.h: works out how often each step can happen in one game, and what each write may find.
//
// A write that raises a variable only while it is below some limit can happen again only after
// another has lowered it. That bounds `once` nodes, quest stages, and gifts that must be bought.
#ifndef HS_PROVE_REPEATS_H
#define HS_PROVE_REPEATS_H

#include "qa/prove/model.h"

// Fills in each step's `before` and `times`, and each variable's `never_falls`. The model must have
// been simplified.
void hs_count_repeats(HsModel *model);
// The values that a write may then leave in its variable.
HsRange hs_range_after(const HsModel *model, const HsFlowStep *write);

#endif
