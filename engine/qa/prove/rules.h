// rules.h: finds the talks and other moves that break an `always` rule.
#ifndef HS_PROVE_RULES_H
#define HS_PROVE_RULES_H

#include "qa/prove/prover.h"

// Gives HS_REFUTED once none is left to find, or else HS_OPEN.
HsVerdict hs_find_rule_breakers(HsProver *prover, uint32_t rule);

#endif
