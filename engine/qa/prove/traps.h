// traps.h: finds the menus from which a talk can never end.
#ifndef HS_PROVE_TRAPS_H
#define HS_PROVE_TRAPS_H

#include "qa/prove/prover.h"

// Gives HS_REFUTED once none is left to find in the unit, or else HS_OPEN.
HsVerdict hs_find_traps(HsProver *prover, uint32_t unit);

#endif
