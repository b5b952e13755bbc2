#include "qa/prove/ranges.h"

#include "qa/prove/decimals.h"

#include <stdlib.h>

static int32_t loosen(int64_t end, bool is_low)
{
    if (end >= -HS_EXACT_UP_TO && end <= HS_EXACT_UP_TO) {
        return (int32_t)end;
    }
    return is_low ? (end < 0 ? INT32_MIN : HS_EXACT_UP_TO) : end > 0 ? INT32_MAX : -HS_EXACT_UP_TO;
}

HsRange hs_loose_range(int64_t low, int64_t high)
{
    return (HsRange){loosen(low, true), loosen(high, false)};
}

int64_t hs_stretch(int32_t end)
{
    return end == INT32_MIN || end == INT32_MAX ? (int64_t)end * 4 : end;
}

static bool has_zero(HsRange range)
{
    return range.low <= 0 && range.high >= 0;
}

static HsRange remainder_range(HsRange a, HsRange b)
{
    int64_t most = (llabs(b.low) > llabs(b.high) ? llabs(b.low) : llabs(b.high)) - 1;
    most = most > 0 ? most : 0;
    return (HsRange){a.low >= 0 ? 0 : hs_saturate(-most), a.high <= 0 ? 0 : hs_saturate(most)};
}

// Multiplication and division are at their extremes at the corners.
static HsRange corner_range(HsTermOp op, HsRange a, HsRange b)
{
    int32_t corners[] = {hs_apply(op, a.low, b.low), hs_apply(op, a.low, b.high),
                         hs_apply(op, a.high, b.low), hs_apply(op, a.high, b.high)};
    HsRange range = {INT32_MAX, INT32_MIN};
    for (size_t i = 0; i < HS_COUNT(corners); i++) {
        range.low = corners[i] < range.low ? corners[i] : range.low;
        range.high = corners[i] > range.high ? corners[i] : range.high;
    }
    return range;
}

// ---- Decimals ----

static bool has_infinity(HsRange range)
{
    return range.low <= -HS_INFINITY_KEY || range.high >= HS_INFINITY_KEY;
}

static HsRange decimal_arithmetic(HsTermOp op, HsRange a, HsRange b)
{
    HsRange range = corner_range(op, a, b);
    bool is_wild = op == HS_TERM_DECIMAL_DIVIDE
                       ? has_zero(b)
                       : op == HS_TERM_DECIMAL_MULTIPLY &&
                             ((has_zero(a) && has_infinity(b)) || (has_zero(b) && has_infinity(a)));
    // A corner that is not a number says nothing of its neighbours.
    return is_wild || range.low == HS_NAN_KEY ? hs_any_value : range;
}

static HsRange decimal_range(HsTermOp op, HsRange a, HsRange b)
{
    switch (op) {
    case HS_TERM_DECIMAL:
        return (HsRange){a.low == INT32_MIN ? -HS_INFINITY_KEY : hs_apply(op, a.low, 0),
                         a.high == INT32_MAX ? HS_INFINITY_KEY : hs_apply(op, a.high, 0)};
    case HS_TERM_ROUND:
    case HS_TERM_ROUND_PLACES: return b.low == b.high ? corner_range(op, a, b) : hs_any_value;
    case HS_TERM_DECIMAL_MIN:
    case HS_TERM_DECIMAL_MAX:
        return a.low < -HS_INFINITY_KEY || b.low < -HS_INFINITY_KEY ? hs_hull(a, b)
                                                                    : corner_range(op, a, b);
    default: return decimal_arithmetic(op, a, b);
    }
}

// ---- All operators ----

HsRange hs_apply_to_ranges(HsTermOp op, HsRange a, HsRange b)
{
    bool single = a.low == a.high && b.low == b.high;
    if (op == HS_TERM_MIN || op == HS_TERM_MAX || op > HS_TERM_WHOLE) {
        return op < HS_TERM_WHOLE || (single && op != HS_TERM_DECIMAL) ? corner_range(op, a, b)
                                                                       : decimal_range(op, a, b);
    }
    if (op == HS_TERM_EQUAL) {
        return (HsRange){single && a.low == b.low, a.low <= b.high && b.low <= a.high};
    }
    if (op == HS_TERM_LESS) {
        return (HsRange){a.high < b.low, a.low < b.high};
    }
    if (op == HS_TERM_ADD || op == HS_TERM_SUBTRACT) {
        int64_t low = op == HS_TERM_ADD ? hs_stretch(a.low) + hs_stretch(b.low)
                                        : hs_stretch(a.low) - hs_stretch(b.high);
        int64_t high = op == HS_TERM_ADD ? hs_stretch(a.high) + hs_stretch(b.high)
                                         : hs_stretch(a.high) - hs_stretch(b.low);
        return hs_loose_range(low, high);
    }
    if (op == HS_TERM_DIVIDE && !single && has_zero(b)) {
        return hs_any_value;
    }
    HsRange range =
        op == HS_TERM_REMAINDER && !single ? remainder_range(a, b) : corner_range(op, a, b);
    return hs_loose_range(range.low, range.high);
}

HsRange hs_range_of(HsTerms *terms, HsTermOp op, HsRange a, HsRange b)
{
    if (!hs_gives_string(op)) {
        return hs_apply_to_ranges(op, a, b);
    }
    int64_t string =
        a.low == a.high && b.low == b.high ? hs_make_string(terms, op, a.low, b.low) : HS_NO_VALUE;
    return string != HS_NO_VALUE ? (HsRange){(int32_t)string, (int32_t)string} : hs_any_value;
}
