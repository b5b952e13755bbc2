// gains.h: the values that each variable may come to have, if a write never takes any away.
#ifndef HS_PROVE_GAINS_H
#define HS_PROVE_GAINS_H

#include "qa/prove/model.h"

// Values that one write has made possible.
typedef struct {
    uint32_t step;
    uint32_t earlier; // The last gain of the same variable before it, or HS_NONE.
    HsRange range;
    bool lowers, raises;
    bool stands_alone; // The earlier gains have no part in it.
} HsGain;

typedef struct {
    HsModel *model;
    HS_ARRAY(HsGain) list;
    struct HsReachable *of;    // For each variable.
    struct HsRangeMemo *memos; // For each term.
    uint64_t version;
} HsGains;

// Returns false when out of memory. Close it either way.
bool hs_gains_open(HsGains *gains, HsModel *model);
void hs_gains_close(HsGains *gains);

// Each variable has only its value in `values`.
void hs_reset_gains(HsGains *gains, const int32_t *values);
// Adds a gain to the list if the write gives anything new. A write that computes its value must be
// given again whenever what it reads has gained.
void hs_gain_from(HsGains *gains, uint32_t step);

// HS_NONE if it has none.
uint32_t hs_latest_gain(const HsGains *gains, uint32_t variable);
// These hold every value that is possible so far, and may hold others.
HsRange hs_variable_range(const HsGains *gains, uint32_t variable);
HsRange hs_term_range(HsGains *gains, HsTerm term);

#endif
