// climbs.h: adds to sure sets the states from which the player can grind their way out.
//
// Adding 5 to "less than 1,000" may give "less than 1,000" again, so no number of steps is sure to
// leave that class. But a player who can go on adding for ever, and need take nothing away, does.
#ifndef HS_PROVE_CLIMBS_H
#define HS_PROVE_CLIMBS_H

#include "qa/prove/closure.h"

// Returns false if the question must be given up.
bool hs_climb_closure(HsProver *prover, HsClosure *closure);
// For sets that were solved with this goal and no exits.
void hs_climb_unit(HsProver *prover, HsUnitSets *unit_sets, uint32_t unit, const HsProofGoal *goal);

#endif
