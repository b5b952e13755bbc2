// stuck.h: decides the questions about all states: soft locks, traps and broken rules.
//
// Each gives HS_REFUTED once no fault of its kind is left to find, or else HS_OPEN. The faults that
// it finds go to the explorer.
#ifndef HS_PROVE_STUCK_H
#define HS_PROVE_STUCK_H

#include "qa/prove/prover.h"

HsVerdict hs_find_soft_locks(HsProver *prover);
HsVerdict hs_find_traps(HsProver *prover, uint32_t unit);
HsVerdict hs_find_rule_breakers(HsProver *prover, uint32_t rule);

#endif
