#include "qa/prove/terms.h"

#include "program/code.h"

typedef struct HsTermMemo {
    uint64_t version;
    int64_t value;
} HsTermMemo;

static HsTerm intern(HsTerms *terms, HsTermOp op, uint32_t a, uint32_t b)
{
    HsTerm term = hs_tuples_add(&terms->table, (HsTuple){op, a, b, 0});
    if (term == HS_NONE ||
        (term >= terms->memos.count && !HS_PUSH(NULL, terms->memos, (HsTermMemo){0}))) {
        terms->failed = true;
    }
    return terms->failed ? HS_NEVER : term;
}

bool hs_terms_open(HsTerms *terms)
{
    *terms = (HsTerms){.version = 1};
    hs_constant(terms, 0);
    hs_constant(terms, 1);
    return !terms->failed;
}

void hs_terms_close(HsTerms *terms)
{
    hs_tuples_free(&terms->table);
    hs_free(NULL, terms->memos.at);
}

HsTerm hs_constant(HsTerms *terms, int32_t value)
{
    return intern(terms, HS_TERM_CONSTANT, (uint32_t)value, 0);
}

HsTerm hs_variable_term(HsTerms *terms, uint32_t variable)
{
    return intern(terms, HS_TERM_VARIABLE, variable, 0);
}

HsTerm hs_unknown(HsTerms *terms)
{
    return intern(terms, HS_TERM_UNKNOWN, terms->unknowns++, 0);
}

// ---- Conditions ----

HsTerm hs_truth(HsTerms *terms, HsTerm value)
{
    return hs_not(terms, hs_term(terms, HS_TERM_EQUAL, value, HS_NEVER));
}

HsTerm hs_not(HsTerms *terms, HsTerm a)
{
    HsTermParts parts = hs_parts(terms, a);
    return a <= HS_ALWAYS            ? !a
           : parts.op == HS_TERM_NOT ? parts.a
                                     : intern(terms, HS_TERM_NOT, a, 0);
}

HsTerm hs_and(HsTerms *terms, HsTerm a, HsTerm b)
{
    HsTerm low = a < b ? a : b;
    HsTerm high = a < b ? b : a;
    HsTermParts parts = hs_parts(terms, high);
    if (low == HS_NEVER || (parts.op == HS_TERM_NOT && parts.a == low)) {
        return HS_NEVER;
    }
    return low == HS_ALWAYS || low == high ? high : intern(terms, HS_TERM_AND, low, high);
}

HsTerm hs_or(HsTerms *terms, HsTerm a, HsTerm b)
{
    return hs_not(terms, hs_and(terms, hs_not(terms, a), hs_not(terms, b)));
}

static bool is_small_constant(const HsTerms *terms, HsTerm term)
{
    int32_t value = hs_constant_value(terms, term);
    return hs_term_is(terms, term, HS_TERM_CONSTANT) && value > -HS_EXACT_UP_TO / 2 &&
           value < HS_EXACT_UP_TO / 2;
}

// Brings a comparison with a constant into the form "x == k" or "x < k".
static HsTerm compare(HsTerms *terms, HsTermOp op, HsTerm a, HsTerm b)
{
    HsTermParts left = hs_parts(terms, a);
    int32_t with = hs_constant_value(terms, b);
    if (a == b) {
        return op == HS_TERM_EQUAL;
    }
    if (left.op == HS_TERM_CONSTANT && op == HS_TERM_EQUAL) {
        return compare(terms, op, b, a);
    }
    if (left.op == HS_TERM_CONSTANT && (int32_t)left.a < INT32_MAX) {
        return hs_not(terms, compare(terms, op, b, hs_constant(terms, (int32_t)left.a + 1)));
    }
    if (hs_is_condition(left.op) && hs_term_is(terms, b, HS_TERM_CONSTANT)) {
        return hs_or(terms, hs_apply(op, 1, with) ? a : HS_NEVER,
                     hs_apply(op, 0, with) ? hs_not(terms, a) : HS_NEVER);
    }
    if (left.op == HS_TERM_ADD && is_small_constant(terms, left.b) && is_small_constant(terms, b)) {
        return compare(terms, op, left.a,
                       hs_constant(terms, with - hs_constant_value(terms, left.b)));
    }
    return intern(terms, op, a, b);
}

// ---- Arithmetic ----

int32_t hs_apply(HsTermOp op, int32_t a, int32_t b)
{
    switch (op) {
    case HS_TERM_NOT: return !a;
    case HS_TERM_AND: return a && b;
    case HS_TERM_EQUAL: return a == b;
    case HS_TERM_LESS: return a < b;
    case HS_TERM_ADD: return hs_saturate((int64_t)a + b);
    case HS_TERM_SUBTRACT: return hs_saturate((int64_t)a - b);
    case HS_TERM_MULTIPLY: return hs_saturate((int64_t)a * b);
    case HS_TERM_DIVIDE: return b == 0 ? 0 : hs_saturate((int64_t)a / b);
    case HS_TERM_REMAINDER: return b == 0 ? 0 : hs_saturate((int64_t)a % b);
    case HS_TERM_MIN: return a < b ? a : b;
    default: return a > b ? a : b;
    }
}

// Brings a step by a constant into the form "x + k".
static HsTerm calculate(HsTerms *terms, HsTermOp op, HsTerm a, HsTerm b)
{
    if (hs_term_is(terms, a, HS_TERM_UNKNOWN) || hs_term_is(terms, b, HS_TERM_UNKNOWN)) {
        return hs_unknown(terms);
    }
    if (op == HS_TERM_SUBTRACT && is_small_constant(terms, b)) {
        return calculate(terms, HS_TERM_ADD, a, hs_constant(terms, -hs_constant_value(terms, b)));
    }
    if (op == HS_TERM_ADD && hs_term_is(terms, a, HS_TERM_CONSTANT)) {
        return a == HS_NEVER ? b : intern(terms, op, b, a);
    }
    return op == HS_TERM_ADD && b == HS_NEVER ? a : intern(terms, op, a, b);
}

HsTerm hs_term(HsTerms *terms, HsTermOp op, HsTerm a, HsTerm b)
{
    if (op <= HS_TERM_AND) {
        return op == HS_TERM_NOT ? hs_not(terms, a) : hs_and(terms, a, b);
    }
    if (hs_term_is(terms, a, HS_TERM_CONSTANT) && hs_term_is(terms, b, HS_TERM_CONSTANT)) {
        int32_t value = hs_apply(op, hs_constant_value(terms, a), hs_constant_value(terms, b));
        return value < -HS_EXACT_UP_TO || value > HS_EXACT_UP_TO ? hs_unknown(terms)
                                                                 : hs_constant(terms, value);
    }
    return hs_is_condition(op) ? compare(terms, op, a, b) : calculate(terms, op, a, b);
}

// ---- Values ----

void hs_forget_values(HsTerms *terms)
{
    terms->version++;
}

static int64_t work_out(HsTerms *terms, HsTermParts parts, const int32_t *values)
{
    int64_t a = hs_term_value(terms, parts.a, values);
    int64_t b = hs_term_value(terms, parts.b, values);
    if (parts.op == HS_TERM_AND && (a == 0 || b == 0)) {
        return 0;
    }
    return a == HS_NO_VALUE || b == HS_NO_VALUE ? HS_NO_VALUE
                                                : hs_apply(parts.op, (int32_t)a, (int32_t)b);
}

int64_t hs_term_value(HsTerms *terms, HsTerm term, const int32_t *values)
{
    HsTermParts parts = hs_parts(terms, term);
    if (parts.op <= HS_TERM_UNKNOWN) {
        return parts.op == HS_TERM_CONSTANT   ? (int32_t)parts.a
               : parts.op == HS_TERM_VARIABLE ? values[parts.a]
                                              : HS_NO_VALUE;
    }
    HsTermMemo *memo = &terms->memos.at[term];
    if (memo->version != terms->version) {
        *memo = (HsTermMemo){terms->version, work_out(terms, parts, values)};
    }
    return memo->value;
}
