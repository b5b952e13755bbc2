#include "qa/prove/differences.h"

#include "qa/prove/linear.h"

// The classes of two counters that are no wider than this can tell which is above.
enum { WIDE = 300 };

// Adds the term, with the variable of a difference spelt out.
static void add_term(const HsModel *model, HsLinear *sum, HsTerm term, int64_t factor)
{
    HsLinear parts = {0};
    hs_add_linear(&model->terms, &parts, term, factor);
    sum->failed |= parts.failed;
    sum->constant += parts.constant;
    for (uint32_t i = 0; i < parts.count; i++) {
        HsMultiple multiple = parts.multiples[i];
        const HsModelVariable *variable = &model->variables.at[multiple.variable];
        if (variable->kind == HS_OF_DIFFERENCE) {
            hs_add_linear(&model->terms, sum, variable->source, multiple.factor);
        } else {
            sum->failed |=
                variable->kind != HS_OF_CELL || variable->is_string || variable->scale != HS_WHOLE;
            hs_add_multiple(sum, multiple.variable, multiple.factor);
        }
    }
}

// For a test, its left side less its right.
static HsLinear sum_of(const HsModel *model, HsTermParts parts)
{
    HsLinear sum = {0};
    add_term(model, &sum, parts.a, 1);
    add_term(model, &sum, parts.b, parts.op == HS_TERM_ADD ? 1 : -1);
    return sum;
}

static bool tests_wide_counters(const HsModel *model, HsTermParts parts)
{
    if ((parts.op != HS_TERM_EQUAL && parts.op != HS_TERM_LESS) ||
        hs_is_simple_test(&model->terms, parts)) {
        return false;
    }
    HsLinear sum = sum_of(model, parts);
    uint32_t count = 0;
    for (uint32_t i = 0; i < sum.count && !sum.failed; i++) {
        count +=
            model->lessons->cells[model->variables.at[sum.multiples[i].variable].source].is_wide;
    }
    return count >= 2;
}

void hs_learn_wide_counters(HsModel *model)
{
    HsLessons *lessons = model->lessons;
    for (uint32_t i = 0; i < model->variables.count && !lessons->knows_widths; i++) {
        const HsModelVariable *variable = &model->variables.at[i];
        // A pick compares each member's visits with all the others', which would be too many pairs.
        if (variable->kind == HS_OF_CELL &&
            !model->explorer->variables[hs_variable(variable->source, false)].ranked) {
            lessons->cells[variable->source].is_wide =
                (int64_t)variable->high - variable->low > WIDE;
        }
    }
    for (HsTerm i = 0; i < model->terms.table.list.count && !lessons->knows_widths; i++) {
        lessons->are_new |= tests_wide_counters(model, hs_parts(&model->terms, i));
    }
    lessons->knows_widths = true;
}

// ---- Rewriting ----

// Splits the sum into its constant and `*sign` times the term that is returned.
static HsTerm normal_form(HsModel *model, HsLinear sum, int32_t *sign)
{
    *sign = sum.multiples[0].factor < 0 ? -1 : 1;
    for (uint32_t i = 0; i < sum.count; i++) {
        sum.multiples[i].factor *= *sign;
    }
    sum.constant = 0;
    return hs_linear_term(&model->terms, &sum);
}

HsTerm hs_test_difference(HsModel *model, HsTermParts parts)
{
    HsTerms *terms = &model->terms;
    if (!tests_wide_counters(model, parts)) {
        return HS_NONE;
    }
    int32_t sign = 0;
    HsLinear sum = sum_of(model, parts);
    HsTerm difference = hs_variable_term(
        terms, hs_model_variable(model, HS_OF_DIFFERENCE, normal_form(model, sum, &sign), 0));
    HsTerm limit = hs_constant(terms, -sign * sum.constant);
    model->explorer->counts_stay_exact = true;
    return sign > 0 ? hs_term(terms, parts.op, difference, limit)
                    : hs_term(terms, parts.op, limit, difference);
}

HsTerm hs_use_difference(HsModel *model, HsTermParts parts)
{
    HsTerms *terms = &model->terms;
    HsLinear sum = parts.op == HS_TERM_ADD || parts.op == HS_TERM_SUBTRACT ? sum_of(model, parts)
                                                                           : (HsLinear){0};
    if (sum.failed || sum.count < 2) {
        return HS_NONE;
    }
    int32_t sign = 0;
    HsTuple key = {HS_OF_DIFFERENCE, normal_form(model, sum, &sign), 0, 0};
    uint32_t variable = hs_tuples_find(&model->variable_keys, key);
    return variable == HS_NONE
               ? HS_NONE
               : hs_linear_term(terms, &(HsLinear){{{variable, sign}}, 1, sum.constant, false});
}

// What the difference is after the write, or HS_NONE if that leaves it alone.
static HsTerm value_after(HsModel *model, uint32_t difference, const HsFlowStep *write)
{
    HsTerms *terms = &model->terms;
    HsTerm form = model->variables.at[difference].source;
    HsLinear sum = {0};
    int32_t factor = 0;
    hs_add_linear(terms, &sum, form, 1);
    for (uint32_t i = 0; i < sum.count; i++) {
        factor += sum.multiples[i].variable == write->variable ? sum.multiples[i].factor : 0;
    }
    if (factor == 0) {
        return HS_NONE;
    }
    int32_t sign = 0;
    hs_add_multiple(&sum, write->variable, -factor);
    add_term(model, &sum, write->value, factor);
    if (!sum.failed && sum.count == 0) {
        return hs_constant(terms, sum.constant);
    }
    return !sum.failed && normal_form(model, sum, &sign) == form && sign > 0
               ? hs_linear_term(terms, &(HsLinear){{{difference, 1}}, 1, sum.constant, false})
               : form;
}

void hs_write_differences(HsModel *model, uint32_t first)
{
    for (uint32_t i = 0, count = model->steps.count; i < count; i++) {
        for (uint32_t k = first; model->steps.at[i].kind == HS_FLOW_ASSIGN &&
                                 k < model->variables.count && hs_model_is_sound(model);
             k++) {
            HsTerm value = value_after(model, k, &model->steps.at[i]);
            if (value != HS_NONE) {
                uint32_t added = hs_add_assignment(model, k, value, hs_edges_of(model, i)->to);
                hs_edges_of(model, i)->to = added;
            }
        }
    }
}
