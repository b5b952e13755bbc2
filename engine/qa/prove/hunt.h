// hunt.h: looks for a real way to some steps, with every variable in view. It proves nothing.
//
// It carries out the writes that the relaxation says are needed. When one of them puts the goal out
// of reach, it takes that back and makes the step dearer, so that it comes later or not at all.
#ifndef HS_PROVE_HUNT_H
#define HS_PROVE_HUNT_H

#include "qa/prove/playback.h"

// Both start from the prover's `origin`, and give up after about `most_work`. If they return true,
// the player has just played the way, and the prover's walker has it as its trail.
bool hs_hunt(HsProver *prover, const HsNumbers *steps, uint64_t most_work, HsGoalTest *is_met,
             const void *user);
// For a state between talks in which the condition holds.
bool hs_hunt_state(HsProver *prover, HsTerm wish, uint64_t most_work);

#endif
