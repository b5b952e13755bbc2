// seek.h: decides whether a goal can be reached from the prover's origin.
//
// It starts with everything hidden. If the origin is outside the possible closure, that is a proof.
// Otherwise it tries to follow the closure on real states, reveals what stood in the way, and goes
// round again.
#ifndef HS_PROVE_SEEK_H
#define HS_PROVE_SEEK_H

#include "qa/prove/plan.h"

// After HS_WITNESSED, the player has just played `plan`. See hs_play_itinerary() for `is_met`.
HsVerdict hs_seek(HsProver *prover, const HsProofGoal *goal, HsPlan *plan, HsGoalTest *is_met,
                  const void *user);

// The same, with only the work that most questions need. If that runs out, `cause` is NULL.
HsVerdict hs_seek_briefly(HsProver *prover, const HsProofGoal *goal, HsPlan *plan,
                          HsGoalTest *is_met, const void *user);

#endif
