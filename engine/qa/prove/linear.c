#include "qa/prove/linear.h"

#include <stdlib.h>
#include <string.h>

enum { MOST_FACTOR = 1 << 12, MOST_PARTS = 64 };

void hs_add_multiple(HsLinear *sum, uint32_t variable, int64_t factor)
{
    HsMultiple *place = sum->multiples;
    HsMultiple *end = place + sum->count;
    while (place < end && place->variable < variable) {
        place++;
    }
    if (place < end && place->variable == variable) {
        factor += place->factor;
        memmove(place, place + 1, (size_t)(--end - place) * sizeof *place);
        sum->count--;
    }
    sum->failed |= llabs(factor) > MOST_FACTOR || sum->count == HS_MOST_MULTIPLES;
    if (factor != 0 && !sum->failed) {
        memmove(place + 1, place, (size_t)(end - place) * sizeof *place);
        *place = (HsMultiple){variable, (int32_t)factor};
        sum->count++;
    }
}

static void add_parts(const HsTerms *terms, HsLinear *sum, HsTerm term, int64_t factor, int *left)
{
    HsTermParts parts = hs_parts(terms, term);
    sum->failed |= --*left < 0 || llabs(factor) > MOST_FACTOR;
    if (sum->failed) {
        return;
    }
    if (parts.op == HS_TERM_CONSTANT) {
        int64_t constant = sum->constant + factor * (int32_t)parts.a;
        sum->failed = llabs(constant) > HS_EXACT_UP_TO;
        sum->constant = sum->failed ? 0 : (int32_t)constant;
    } else if (parts.op == HS_TERM_VARIABLE) {
        hs_add_multiple(sum, parts.a, factor);
    } else if (parts.op == HS_TERM_ADD || parts.op == HS_TERM_SUBTRACT) {
        add_parts(terms, sum, parts.a, factor, left);
        add_parts(terms, sum, parts.b, parts.op == HS_TERM_ADD ? factor : -factor, left);
    } else if (parts.op == HS_TERM_MULTIPLY && hs_term_is(terms, parts.b, HS_TERM_CONSTANT)) {
        add_parts(terms, sum, parts.a, factor * hs_constant_value(terms, parts.b), left);
    } else {
        sum->failed = true;
    }
}

void hs_add_linear(const HsTerms *terms, HsLinear *sum, HsTerm term, int64_t factor)
{
    int left = MOST_PARTS;
    add_parts(terms, sum, term, factor, &left);
}

HsTerm hs_linear_term(HsTerms *terms, const HsLinear *sum)
{
    HsTerm term = HS_NEVER;
    for (uint32_t i = 0; i < sum->count; i++) {
        HsMultiple multiple = sum->multiples[i];
        HsTerm part = hs_variable_term(terms, multiple.variable);
        if (multiple.factor != 1) {
            part = hs_term(terms, HS_TERM_MULTIPLY, part, hs_constant(terms, multiple.factor));
        }
        term = hs_term(terms, HS_TERM_ADD, term, part);
    }
    return hs_term(terms, HS_TERM_ADD, term, hs_constant(terms, sum->constant));
}
