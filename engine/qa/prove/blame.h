// blame.h: says what an abstraction would have to know to agree with a real state about a term.
#ifndef HS_PROVE_BLAME_H
#define HS_PROVE_BLAME_H

#include "qa/prove/prover.h"

typedef struct {
    uint32_t variable;
    int32_t value;
    int8_t leaning; // 1 if a higher value would have changed the outcome, -1 if a lower, else 0.
} HsSuspect;

typedef struct {
    HS_ARRAY(HsSuspect) suspects; // Each is hidden, or has a class that is too wide.
    HsNodeRef unknown;            // Near a term that the model cannot work out, if one was met.
    HsMystery why;
} HsBlame;

void hs_blame_free(HsBlame *blame);
// Adds enough variables to settle the term's value, which `step` reads.
void hs_blame_term(HsProver *prover, HsBlame *blame, uint32_t step, HsTerm term,
                   const int32_t *values);
// Reveals or widens the suspects. If that changes nothing, it sets the prover's `cause`.
// Unless `eager`, it reveals a counter only when there is nothing else.
bool hs_refine(HsProver *prover, const HsBlame *blame, bool eager);

#endif
