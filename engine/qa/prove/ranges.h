// ranges.h: arithmetic on ranges of values. An end at the limit of an integer stands for no end.
#ifndef HS_PROVE_RANGES_H
#define HS_PROVE_RANGES_H

#include "qa/prove/terms.h"

// Empty if `low` is above `high`.
typedef struct {
    int32_t low, high;
} HsRange;

static const HsRange hs_any_value = {INT32_MIN, INT32_MAX};

// A range that holds both ends, and is open where they are too large to be exact.
HsRange hs_loose_range(int64_t low, int64_t high);
// An end as a number that stays out of an integer's reach, whatever integer is added to it.
int64_t hs_stretch(int32_t end);
// Any operator that gives no string.
HsRange hs_apply_to_ranges(HsTermOp op, HsRange a, HsRange b);
// Any operator at all.
HsRange hs_range_of(HsTerms *terms, HsTermOp op, HsRange a, HsRange b);

static inline HsRange hs_overlap(HsRange a, HsRange b)
{
    return (HsRange){a.low > b.low ? a.low : b.low, a.high < b.high ? a.high : b.high};
}

// The least range that holds both.
static inline HsRange hs_hull(HsRange a, HsRange b)
{
    if (a.low > a.high || b.low > b.high) {
        return a.low > a.high ? b : a;
    }
    return (HsRange){a.low < b.low ? a.low : b.low, a.high > b.high ? a.high : b.high};
}

#endif
