// locks.h: finds the talks and other moves after which no ending can be reached.
#ifndef HS_PROVE_LOCKS_H
#define HS_PROVE_LOCKS_H

#include "qa/prove/prover.h"

// Gives HS_REFUTED once none is left to find, or else HS_OPEN. `stuck` gets a trace that is known
// to end in a soft lock, if it could not be decided at which move the endings were lost.
HsVerdict hs_find_soft_locks(HsProver *prover, uint32_t *stuck);

#endif
