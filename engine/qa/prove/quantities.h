// quantities.h: arithmetic on terms that may be whole numbers or decimals.
//
// A number stays whole for as long as it can, since the prover knows most about counters.
#ifndef HS_PROVE_QUANTITIES_H
#define HS_PROVE_QUANTITIES_H

#include "program/code.h"
#include "qa/prove/terms.h"

// Each includes those before it.
typedef enum {
    HS_WHOLE,       // Bools and strings too.
    HS_DECIMAL,     // The term gives a key, as in decimals.h.
    HS_DECIMAL_NAN, // It may also be what is not a number.
} HsScale;

typedef struct {
    HsTerm term;
    HsScale scale;
} HsQuantity;

HsQuantity hs_quantity_of(HsTerms *terms, HearsayValue value);
HsTerm hs_as_decimal(HsTerms *terms, HsQuantity value);
// Drops the fraction.
HsTerm hs_as_whole(HsTerms *terms, HsQuantity value);

// `op` is from HS_EQUAL to HS_GREATER_EQUAL.
HsTerm hs_compare_quantities(HsTerms *terms, HsOp op, HsQuantity a, HsQuantity b);
// `op` is from HS_ADD to HS_DIVIDE. A quotient keeps its fraction.
HsQuantity hs_combine_quantities(HsTerms *terms, HsOp op, HsQuantity a, HsQuantity b);
// For a built-in function of numbers. Those with one argument ignore `b`.
HsQuantity hs_apply_builtin(HsTerms *terms, HsBuiltin builtin, HsQuantity a, HsQuantity b);

#endif
