// fate.h: decides whether an ending can be reached from one real state, and if not, at which move
// of its route they were lost.
#ifndef HS_PROVE_FATE_H
#define HS_PROVE_FATE_H

#include "qa/prove/closure.h"

typedef enum {
    HS_FATE_UNKNOWN,
    HS_FATE_STUCK,
    HS_FATE_HUNTED, // There is a way, and the prover's walker has it as its trail.
    HS_FATE_SOUGHT, // There is a way, and the abstraction shows what it took to find it.
} HsFate;

// A quick test, which misses some states that are stuck.
bool hs_is_plainly_stuck(HsProver *prover, const HsProofGoal *endings, const int32_t *values);
// The trace must end between talks. This replaces the abstraction, and moves the player.
HsFate hs_judge_trace(HsProver *prover, const HsProofGoal *endings, uint32_t trace);
// Adds the soft lock that a stuck trace runs into. If it is not known where that is, this returns
// the shortest part of the trace that is known to be stuck, and otherwise HS_NONE.
uint32_t hs_add_soft_lock(HsProver *prover, const HsProofGoal *endings, uint32_t trace);

#endif
