// inquest.h: what the questions about all states share: soft locks, traps and broken rules.
//
// Each has an abstraction of its own, in which it works out the states that are bad. It then has
// seek.h look for a real one, and that search replaces the abstraction.
#ifndef HS_PROVE_INQUEST_H
#define HS_PROVE_INQUEST_H

#include "qa/prove/plan.h"

// Set `prover`, and zero the rest.
typedef struct {
    HsProver *prover;
    HsNumbers visible;
    HsBlame blame;
    HsPlan plan;
    bool climbs; // Its sure sets use climbs.h.
} HsInquest;

void hs_inquest_free(HsInquest *inquest);
void hs_restore_abstraction(HsInquest *inquest);
// Moves `more` into the inquest's blame.
void hs_add_blame(HsInquest *inquest, HsBlame *more);
// Refines the abstraction by the blame, and keeps it. Returns whether it has changed.
bool hs_refine_inquest(HsInquest *inquest);

// Climbing is dear, so it waits until a counter has needed more classes.
bool hs_should_climb(HsInquest *inquest);
// If the question would stay open, this asks for another round: with climbs, or with more revealed.
HsVerdict hs_try_harder(HsInquest *inquest, HsVerdict verdict);

// Drops from `exits` the step `step`, and those whose node has such a fault already.
void hs_drop_known_culprits(HsProver *prover, HsNumbers *exits, HsFaultKind kind, const char *rule,
                            uint32_t step);

#endif
