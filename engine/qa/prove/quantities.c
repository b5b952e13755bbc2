#include "qa/prove/quantities.h"

#include "qa/prove/decimals.h"

#include <math.h>

static const HsQuantity one = {HS_ALWAYS, HS_WHOLE};

// ---- Scales ----

static HsQuantity decimal_constant(HsTerms *terms, float number)
{
    if (number == floorf(number) && fabsf(number) <= HS_EXACT_UP_TO) {
        return (HsQuantity){hs_constant(terms, (int32_t)number), HS_WHOLE};
    }
    return (HsQuantity){hs_constant(terms, hs_decimal_key(number)),
                        isnan(number) ? HS_DECIMAL_NAN : HS_DECIMAL};
}

HsQuantity hs_quantity_of(HsTerms *terms, HearsayValue value)
{
    terms->has_large_number |=
        value.type != HEARSAY_STRING && fabs(hearsay_number(value)) > HS_EXACT_UP_TO;
    if (value.type == HEARSAY_DECIMAL) {
        return decimal_constant(terms, (float)hearsay_number(value));
    }
    return (HsQuantity){value.type == HEARSAY_STRING ? hs_string_term(terms, value.string)
                                                     : hs_constant(terms, value.number),
                        HS_WHOLE};
}

// `term` gives a key.
static HsQuantity decimal(HsTerms *terms, HsTerm term, HsScale scale)
{
    return hs_term_is(terms, term, HS_TERM_CONSTANT)
               ? decimal_constant(terms, hs_key_decimal(hs_constant_value(terms, term)))
               : (HsQuantity){term, scale > HS_DECIMAL ? scale : HS_DECIMAL};
}

static HsScale wider_scale(HsQuantity a, HsQuantity b)
{
    return a.scale > b.scale ? a.scale : b.scale;
}

static HsTerm is_number(HsTerms *terms, HsQuantity value)
{
    return value.scale != HS_DECIMAL_NAN
               ? HS_ALWAYS
               : hs_not(terms, hs_term(terms, HS_TERM_LESS, value.term,
                                       hs_constant(terms, -HS_INFINITY_KEY)));
}

HsTerm hs_as_decimal(HsTerms *terms, HsQuantity value)
{
    return value.scale == HS_WHOLE ? hs_term(terms, HS_TERM_DECIMAL, value.term, HS_NEVER)
                                   : value.term;
}

HsTerm hs_as_whole(HsTerms *terms, HsQuantity value)
{
    if (value.scale == HS_WHOLE) {
        return value.term;
    }
    HsTerm whole = hs_term(terms, HS_TERM_WHOLE, value.term, HS_NEVER);
    return value.scale == HS_DECIMAL
               ? whole
               : hs_term(terms, HS_TERM_MULTIPLY, whole, is_number(terms, value));
}

// ---- Operators ----

HsTerm hs_compare_quantities(HsTerms *terms, HsOp op, HsQuantity a, HsQuantity b)
{
    if (op == HS_GREATER || op == HS_GREATER_EQUAL) {
        return hs_compare_quantities(terms, op == HS_GREATER ? HS_LESS : HS_LESS_EQUAL, b, a);
    }
    if (op == HS_NOT_EQUAL) {
        return hs_not(terms, hs_compare_quantities(terms, HS_EQUAL, a, b));
    }
    bool are_whole = wider_scale(a, b) == HS_WHOLE;
    HsTerm left = are_whole ? a.term : hs_as_decimal(terms, a);
    HsTerm right = are_whole ? b.term : hs_as_decimal(terms, b);
    HsTerm holds = op == HS_EQUAL  ? hs_term(terms, HS_TERM_EQUAL, left, right)
                   : op == HS_LESS ? hs_term(terms, HS_TERM_LESS, left, right)
                                   : hs_not(terms, hs_term(terms, HS_TERM_LESS, right, left));
    // What is not a number has the least key, so on the right it fails by itself.
    return hs_and(terms, holds, is_number(terms, a));
}

static bool is_finite(const HsTerms *terms, HsQuantity value)
{
    return value.scale == HS_WHOLE ||
           (hs_term_is(terms, value.term, HS_TERM_CONSTANT) &&
            isfinite(hs_key_decimal(hs_constant_value(terms, value.term))));
}

static bool is_factor(const HsTerms *terms, HsQuantity value)
{
    return hs_term_is(terms, value.term, HS_TERM_CONSTANT) && value.term != HS_NEVER &&
           is_finite(terms, value);
}

HsQuantity hs_combine_quantities(HsTerms *terms, HsOp op, HsQuantity a, HsQuantity b)
{
    if (wider_scale(a, b) == HS_WHOLE && op != HS_DIVIDE) {
        return (HsQuantity){hs_term(terms, (HsTermOp)(HS_TERM_ADD + op - HS_ADD), a.term, b.term),
                            HS_WHOLE};
    }
    // Infinities and zeros can give what is not a number.
    bool is_safe = op <= HS_SUBTRACT
                       ? is_finite(terms, a) || is_finite(terms, b)
                       : is_factor(terms, b) || (op == HS_MULTIPLY && is_factor(terms, a));
    HsTerm term = hs_term(terms, (HsTermOp)(HS_TERM_DECIMAL_ADD + op - HS_ADD),
                          hs_as_decimal(terms, a), hs_as_decimal(terms, b));
    return decimal(terms, term, is_safe ? wider_scale(a, b) : HS_DECIMAL_NAN);
}

// ---- Built-in functions ----

static HsQuantity rounded(HsTerms *terms, HsQuantity value, HsBuiltin how)
{
    if (value.scale == HS_WHOLE) {
        return value;
    }
    value =
        decimal(terms, hs_term(terms, HS_TERM_ROUND, value.term, hs_constant(terms, (int32_t)how)),
                value.scale);
    return value.scale == HS_DECIMAL ? (HsQuantity){hs_as_whole(terms, value), HS_WHOLE} : value;
}

static HsQuantity least_or_greatest(HsTerms *terms, HsTermOp op, HsQuantity a, HsQuantity b)
{
    switch (wider_scale(a, b)) {
    case HS_WHOLE: return (HsQuantity){hs_term(terms, op, a.term, b.term), HS_WHOLE};
    case HS_DECIMAL:
        return decimal(terms, hs_term(terms, op, hs_as_decimal(terms, a), hs_as_decimal(terms, b)),
                       HS_DECIMAL);
    default:
        op = op == HS_TERM_MIN ? HS_TERM_DECIMAL_MIN : HS_TERM_DECIMAL_MAX;
        return decimal(terms, hs_term(terms, op, hs_as_decimal(terms, a), hs_as_decimal(terms, b)),
                       a.scale);
    }
}

HsQuantity hs_apply_builtin(HsTerms *terms, HsBuiltin builtin, HsQuantity a, HsQuantity b)
{
    switch (builtin) {
    case HS_MIN: return least_or_greatest(terms, HS_TERM_MIN, a, b);
    case HS_MAX: return least_or_greatest(terms, HS_TERM_MAX, a, b);
    case HS_ROUND_PLACES:
        return a.scale == HS_WHOLE
                   ? a
                   : decimal(terms,
                             hs_term(terms, HS_TERM_ROUND_PLACES, a.term, hs_as_whole(terms, b)),
                             a.scale);
    case HS_FRACTION:
        return a.scale == HS_WHOLE
                   ? (HsQuantity){HS_NEVER, HS_WHOLE}
                   : hs_combine_quantities(terms, HS_SUBTRACT, a, rounded(terms, a, HS_TRUNCATE));
    case HS_STEP_UP: return hs_combine_quantities(terms, HS_ADD, rounded(terms, a, HS_FLOOR), one);
    case HS_STEP_DOWN:
        return hs_combine_quantities(terms, HS_SUBTRACT, rounded(terms, a, HS_CEILING), one);
    case HS_QUOTIENT: return hs_combine_quantities(terms, HS_DIVIDE, a, b);
    case HS_ROUNDED_REMAINDER:
        return (HsQuantity){hs_term(terms, HS_TERM_REMAINDER,
                                    hs_as_whole(terms, rounded(terms, a, HS_ROUND)),
                                    hs_as_whole(terms, rounded(terms, b, HS_ROUND))),
                            HS_WHOLE};
    default: return rounded(terms, a, builtin);
    }
}
