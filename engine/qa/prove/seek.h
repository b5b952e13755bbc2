// seek.h: decides whether a goal can be reached from a new game.
//
// It starts with everything hidden. If a new game is outside the possible closure, that is a proof.
// Otherwise it tries to follow the closure on real states, reveals what stood in the way, and goes
// round again.
#ifndef HS_PROVE_SEEK_H
#define HS_PROVE_SEEK_H

#include "qa/prove/plan.h"

// After HS_WITNESSED, the player has just played `plan`. See hs_play_plan() for `is_met`.
HsVerdict hs_seek(HsProver *prover, const HsProofGoal *goal, HsPlan *plan, HsGoalTest *is_met,
                  const void *user);

#endif
