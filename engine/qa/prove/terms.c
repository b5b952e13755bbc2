#include "qa/prove/terms.h"

#include "base/text.h"
#include "program/value.h"
#include "qa/prove/decimals.h"

#include <stdio.h>
#include <stdlib.h>

enum { LONGEST_STRING = 256 };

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
    hs_string_term(terms, "");
    hs_constant(terms, 1);
    return !terms->failed;
}

void hs_terms_close(HsTerms *terms)
{
    hs_tuples_free(&terms->table);
    hs_names_free(&terms->strings);
    hs_free(NULL, terms->memos.at);
}

HsTerm hs_constant(HsTerms *terms, int32_t value)
{
    return intern(terms, HS_TERM_CONSTANT, (uint32_t)value, 0);
}

int32_t hs_string_number(HsTerms *terms, const char *text)
{
    uint32_t number = hs_names_add(&terms->strings, text);
    terms->failed |= number == HS_NONE;
    return terms->failed ? 0 : (int32_t)number;
}

HsTerm hs_string_term(HsTerms *terms, const char *text)
{
    return hs_constant(terms, hs_string_number(terms, text));
}

HsTerm hs_variable_term(HsTerms *terms, uint32_t variable)
{
    return intern(terms, HS_TERM_VARIABLE, variable, 0);
}

HsTerm hs_unknown(HsTerms *terms, HsMystery why)
{
    return intern(terms, HS_TERM_UNKNOWN, terms->unknowns++, why);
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

// ---- Comparisons ----

// Whether the term never falls as its first operand rises, and has a constant for its second.
static bool keeps_order(const HsTerms *terms, HsTermParts parts)
{
    if (parts.op < HS_TERM_MULTIPLY || !hs_term_is(terms, parts.b, HS_TERM_CONSTANT)) {
        return false;
    }
    int32_t constant = hs_constant_value(terms, parts.b);
    bool is_finite = constant > -HS_INFINITY_KEY && constant < HS_INFINITY_KEY;
    switch (parts.op) {
    case HS_TERM_MULTIPLY:
    case HS_TERM_DIVIDE:
    case HS_TERM_DECIMAL_MULTIPLY:
    case HS_TERM_DECIMAL_DIVIDE: return constant > 0 && is_finite;
    default: return parts.op >= HS_TERM_WHOLE && parts.op <= HS_TERM_DECIMAL_SUBTRACT && is_finite;
    }
}

// The least first operand for which such a term is at least `value`. It may be past INT32_MAX.
static int64_t find_threshold(const HsTerms *terms, HsTermParts parts, int64_t value)
{
    int64_t low = INT32_MIN;
    for (int64_t high = INT32_MAX + 1LL; low < high;) {
        int64_t middle = low + (high - low) / 2;
        bool is_below =
            hs_apply(parts.op, (int32_t)middle, hs_constant_value(terms, parts.b)) < value;
        *(is_below ? &low : &high) = middle + is_below;
    }
    return low;
}

static HsTerm is_below(HsTerms *terms, HsTerm term, int64_t limit)
{
    return limit > INT32_MAX || limit == INT32_MIN
               ? limit > 0
               : hs_term(terms, HS_TERM_LESS, term, hs_constant(terms, (int32_t)limit));
}

// Makes "x / 2 < 1.5" into "x < 3". HS_NONE if x would be a whole number too large to be exact.
static HsTerm compare_operand(HsTerms *terms, HsTermOp op, HsTermParts left, int32_t with)
{
    int64_t first = find_threshold(terms, left, with);
    int64_t end = op == HS_TERM_EQUAL ? find_threshold(terms, left, with + 1LL) : first;
    bool is_whole = left.op < HS_TERM_WHOLE || left.op == HS_TERM_DECIMAL;
    if ((is_whole && (first < -HS_EXACT_UP_TO || end > HS_EXACT_UP_TO)) ||
        (left.op < HS_TERM_WHOLE && llabs(with) > HS_EXACT_UP_TO)) {
        return HS_NONE;
    }
    if (op == HS_TERM_LESS) {
        return is_below(terms, left.a, first);
    }
    return end == first + 1 ? hs_term(terms, op, left.a, hs_constant(terms, (int32_t)first))
                            : hs_and(terms, is_below(terms, left.a, end),
                                     hs_not(terms, is_below(terms, left.a, first)));
}

static HsTerm is_part_of_string(HsTerms *terms, HsTerm term, const char *text, size_t length)
{
    HsBuffer part = {0};
    hs_buffer_add(&part, text, length);
    terms->failed |= part.failed;
    HsTerm equal =
        hs_term(terms, HS_TERM_EQUAL, term, hs_string_term(terms, hs_buffer_text(&part)));
    hs_buffer_free(&part);
    return equal;
}

// Makes `"Day" + digits(x) == "Day3"` into "x == 3". HS_NONE if neither half is a constant.
static HsTerm compare_string(HsTerms *terms, HsTermParts left, int32_t with)
{
    const char *text = terms->strings.list.at[with];
    int32_t number = 0;
    if (left.op == HS_TERM_DIGITS) {
        if (!hs_parse_int(text, &number) || llabs(number) > HS_EXACT_UP_TO) {
            return strspn(text, "-0123456789") == 0 && text[0] != 'I' ? HS_NEVER : HS_NONE;
        }
        return hs_make_string(terms, left.op, number, 0) == with
                   ? hs_term(terms, HS_TERM_EQUAL, left.a, hs_constant(terms, number))
                   : HS_NEVER;
    }
    bool at_start = hs_term_is(terms, left.a, HS_TERM_CONSTANT);
    if (!at_start && !hs_term_is(terms, left.b, HS_TERM_CONSTANT)) {
        return HS_NONE;
    }
    const char *part = terms->strings.list.at[hs_constant_value(terms, at_start ? left.a : left.b)];
    size_t length = strlen(part);
    size_t rest = strlen(text) - length;
    if (strlen(text) < length || strncmp(at_start ? text : text + rest, part, length) != 0) {
        return HS_NEVER;
    }
    return is_part_of_string(terms, at_start ? left.b : left.a, at_start ? text + length : text,
                             rest);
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
    HsTerm simpler = !hs_term_is(terms, b, HS_TERM_CONSTANT) ? HS_NONE
                     : keeps_order(terms, left) ? compare_operand(terms, op, left, with)
                     : hs_gives_string(left.op) && op == HS_TERM_EQUAL
                         ? compare_string(terms, left, with)
                         : HS_NONE;
    return simpler != HS_NONE ? simpler : intern(terms, op, a, b);
}

// ---- Arithmetic ----

static int32_t apply_to_decimals(HsTermOp op, int32_t a, int32_t b)
{
    switch (op) {
    case HS_TERM_WHOLE:
        return a < -HS_INFINITY_KEY ? INT32_MIN : hs_whole_part((double)hs_key_decimal(a));
    case HS_TERM_DECIMAL: return hs_decimal_key((float)a);
    case HS_TERM_ROUND: return hs_builtin_key((HsBuiltin)b, a, 0);
    case HS_TERM_ROUND_PLACES: return hs_builtin_key(HS_ROUND_PLACES, a, b);
    case HS_TERM_DECIMAL_MIN: return hs_builtin_key(HS_MIN, a, (double)hs_key_decimal(b));
    case HS_TERM_DECIMAL_MAX: return hs_builtin_key(HS_MAX, a, (double)hs_key_decimal(b));
    default: return hs_combine_keys((HsOp)(HS_ADD + op - HS_TERM_DECIMAL_ADD), a, b);
    }
}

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
    case HS_TERM_MAX: return a > b ? a : b;
    default: return apply_to_decimals(op, a, b);
    }
}

int64_t hs_make_string(HsTerms *terms, HsTermOp op, int32_t a, int32_t b)
{
    const HsNames *strings = &terms->strings;
    char text[LONGEST_STRING];
    int length = -1;
    if (op == HS_TERM_DIGITS && llabs(a) <= HS_EXACT_UP_TO) {
        length = snprintf(text, sizeof text, "%ld", (long)a);
    } else if (op == HS_TERM_JOIN && (uint32_t)a < strings->list.count &&
               (uint32_t)b < strings->list.count) {
        length = snprintf(text, sizeof text, "%s%s", strings->list.at[a], strings->list.at[b]);
    }
    return length >= 0 && length < LONGEST_STRING ? hs_string_number(terms, text) : HS_NO_VALUE;
}

// Brings a step by a constant into the form "x + k".
static HsTerm calculate(HsTerms *terms, HsTermOp op, HsTerm a, HsTerm b)
{
    if (hs_term_is(terms, a, HS_TERM_UNKNOWN) || hs_term_is(terms, b, HS_TERM_UNKNOWN)) {
        return hs_unknown(terms, hs_parts(terms, hs_term_is(terms, a, HS_TERM_UNKNOWN) ? a : b).b);
    }
    bool commutes =
        op == HS_TERM_MULTIPLY || op == HS_TERM_DECIMAL_ADD || op == HS_TERM_DECIMAL_MULTIPLY;
    if (commutes && hs_term_is(terms, a, HS_TERM_CONSTANT)) {
        return intern(terms, op, b, a);
    }
    if (op == HS_TERM_SUBTRACT && is_small_constant(terms, b)) {
        return calculate(terms, HS_TERM_ADD, a, hs_constant(terms, -hs_constant_value(terms, b)));
    }
    if (op == HS_TERM_ADD && hs_term_is(terms, a, HS_TERM_CONSTANT)) {
        return a == HS_NEVER ? b : intern(terms, op, b, a);
    }
    return op == HS_TERM_ADD && b == HS_NEVER ? a : intern(terms, op, a, b);
}

static HsTerm fold(HsTerms *terms, HsTermOp op, int32_t a, int32_t b)
{
    if (hs_gives_string(op)) {
        int64_t string = hs_make_string(terms, op, a, b);
        return string != HS_NO_VALUE ? hs_constant(terms, (int32_t)string)
                                     : hs_unknown(terms, HS_CONVERTED_TEXT);
    }
    int32_t value = hs_apply(op, a, b);
    bool is_exact = op == HS_TERM_MIN || op == HS_TERM_MAX || op > HS_TERM_WHOLE ||
                    llabs(value) <= HS_EXACT_UP_TO;
    return is_exact ? hs_constant(terms, value) : hs_unknown(terms, HS_LARGE_NUMBER);
}

HsTerm hs_term(HsTerms *terms, HsTermOp op, HsTerm a, HsTerm b)
{
    if (op <= HS_TERM_AND) {
        return op == HS_TERM_NOT ? hs_not(terms, a) : hs_and(terms, a, b);
    }
    if (hs_term_is(terms, a, HS_TERM_CONSTANT) && hs_term_is(terms, b, HS_TERM_CONSTANT)) {
        return fold(terms, op, hs_constant_value(terms, a), hs_constant_value(terms, b));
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
    if (a == HS_NO_VALUE || b == HS_NO_VALUE) {
        return HS_NO_VALUE;
    }
    return hs_gives_string(parts.op) ? hs_make_string(terms, parts.op, (int32_t)a, (int32_t)b)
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
