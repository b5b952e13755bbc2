// linear.h: a term as a constant plus multiples of a few flags and visit counts.
#ifndef HS_PROVE_LINEAR_H
#define HS_PROVE_LINEAR_H

#include "qa/prove/terms.h"

#define HS_MOST_MULTIPLES 8

typedef struct {
    uint32_t variable;
    int32_t factor;
} HsMultiple;

// Zeroed is 0.
typedef struct {
    HsMultiple multiples[HS_MOST_MULTIPLES]; // By variable. No factor is 0.
    uint32_t count;
    int32_t constant;
    bool failed; // What was added is not linear, or is too large.
} HsLinear;

void hs_add_multiple(HsLinear *sum, uint32_t variable, int64_t factor);
void hs_add_linear(const HsTerms *terms, HsLinear *sum, HsTerm term, int64_t factor);
// Equal sums give the same term.
HsTerm hs_linear_term(HsTerms *terms, const HsLinear *sum);

#endif
