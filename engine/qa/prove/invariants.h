// invariants.h: facts that hold whenever the player is between talks, in every game.
#ifndef HS_PROVE_INVARIANTS_H
#define HS_PROVE_INVARIANTS_H

#include "qa/prove/prover.h"

// Leaves out of the set some states that no game comes to. It may reveal more variables. The origin
// must be a new game.
HsSet hs_apply_invariants(HsProver *prover, HsSet set);

#endif
