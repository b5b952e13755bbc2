// terms.h: expressions over a model's variables. Equal terms have one number, constants are folded,
// and an operand's number is lower than its parent's.
#ifndef HS_TERMS_H
#define HS_TERMS_H

#include "base/names.h"
#include "qa/explore/tuples.h"

typedef uint32_t HsTerm;

// They are also the constants 0 and 1.
enum { HS_NEVER, HS_ALWAYS };

typedef enum {
    HS_TERM_CONSTANT, // `a` is the value.
    HS_TERM_VARIABLE, // `a` is its number.
    HS_TERM_UNKNOWN,  // A value that the model cannot work out. `b` is an HsMystery.
    // Conditions, which are 0 or 1.
    HS_TERM_NOT,
    HS_TERM_AND,
    HS_TERM_EQUAL,
    HS_TERM_LESS,
    // Arithmetic. Dividing by zero gives 0; the model tests for that first.
    HS_TERM_ADD,
    HS_TERM_SUBTRACT,
    HS_TERM_MULTIPLY,
    HS_TERM_DIVIDE,
    HS_TERM_REMAINDER,
    HS_TERM_MIN,
    HS_TERM_MAX,
    HS_TERM_WHOLE, // Of a decimal, which is a key as in decimals.h. It drops the fraction.
    // These give decimals.
    HS_TERM_DECIMAL,      // Of a whole number.
    HS_TERM_ROUND,        // `b` is the HsBuiltin that says how.
    HS_TERM_ROUND_PLACES, // `b` is whole.
    HS_TERM_DECIMAL_ADD,
    HS_TERM_DECIMAL_SUBTRACT,
    HS_TERM_DECIMAL_MULTIPLY,
    HS_TERM_DECIMAL_DIVIDE,
    HS_TERM_DECIMAL_MIN, // They give `a` if either is not a number.
    HS_TERM_DECIMAL_MAX,
    // These give strings, which are numbers in `strings`. A long one has no value.
    HS_TERM_JOIN,
    HS_TERM_DIGITS, // Of a whole number.
} HsTermOp;

// Why a value is unknown.
typedef enum {
    HS_LARGE_NUMBER,
    HS_CONVERTED_TEXT,
    HS_CHANGING_QUESTION,
    HS_ILL_TYPED_ANSWER,
    HS_LARGE_PICK,
    HS_REPEATED_DRAW,
    HS_COMPUTED_EVENT,
} HsMystery;

typedef struct {
    HsTermOp op;
    uint32_t a, b;
} HsTermParts;

// The value of a term that depends on something unknown.
#define HS_NO_VALUE INT64_MIN
// Up to here, integers and decimals give the same results.
#define HS_EXACT_UP_TO (1 << 24)

typedef struct {
    HsTuples table;
    HsNames strings; // The first is "".
    uint32_t unknowns;
    bool has_large_number; // Some constant is past HS_EXACT_UP_TO, or some decimal soon may be.
    bool failed;           // Memory ran out, and the terms since then mean nothing.
    // What hs_term_value() has worked out since the values last changed.
    HS_ARRAY(struct HsTermMemo) memos;
    uint64_t version;
} HsTerms;

bool hs_terms_open(HsTerms *terms);
void hs_terms_close(HsTerms *terms);

HsTerm hs_constant(HsTerms *terms, int32_t value);
// Adds the string if it is new.
int32_t hs_string_number(HsTerms *terms, const char *text);
HsTerm hs_string_term(HsTerms *terms, const char *text);
HsTerm hs_variable_term(HsTerms *terms, uint32_t variable);
// Each call gives a different one.
HsTerm hs_unknown(HsTerms *terms, HsMystery why);
// Whether the value is other than 0.
HsTerm hs_truth(HsTerms *terms, HsTerm value);
// These three take conditions.
HsTerm hs_not(HsTerms *terms, HsTerm a);
HsTerm hs_and(HsTerms *terms, HsTerm a, HsTerm b);
HsTerm hs_or(HsTerms *terms, HsTerm a, HsTerm b);
// Any operator from HS_TERM_NOT on.
HsTerm hs_term(HsTerms *terms, HsTermOp op, HsTerm a, HsTerm b);

// Any operator from HS_TERM_NOT on that gives no string.
int32_t hs_apply(HsTermOp op, int32_t a, int32_t b);
// For those that do. It may give HS_NO_VALUE.
int64_t hs_make_string(HsTerms *terms, HsTermOp op, int32_t a, int32_t b);
// Call this whenever the `values` that the next function is given have changed.
void hs_forget_values(HsTerms *terms);
int64_t hs_term_value(HsTerms *terms, HsTerm term, const int32_t *values);

static inline HsTermParts hs_parts(const HsTerms *terms, HsTerm term)
{
    HsTuple tuple = terms->table.list.at[term];
    return (HsTermParts){(HsTermOp)tuple.a, tuple.b, tuple.c};
}

static inline bool hs_term_is(const HsTerms *terms, HsTerm term, HsTermOp op)
{
    return hs_parts(terms, term).op == op;
}

static inline int32_t hs_constant_value(const HsTerms *terms, HsTerm constant)
{
    return (int32_t)hs_parts(terms, constant).a;
}

static inline bool hs_is_condition(HsTermOp op)
{
    return op >= HS_TERM_NOT && op <= HS_TERM_LESS;
}

static inline bool hs_gives_string(HsTermOp op)
{
    return op >= HS_TERM_JOIN;
}

// Whether it compares a variable with a constant, in that order.
static inline bool hs_is_simple_test(const HsTerms *terms, HsTermParts parts)
{
    return (parts.op == HS_TERM_EQUAL || parts.op == HS_TERM_LESS) &&
           hs_term_is(terms, parts.a, HS_TERM_VARIABLE) &&
           hs_term_is(terms, parts.b, HS_TERM_CONSTANT);
}

#endif
