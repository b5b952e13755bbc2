#include "qa/prove/simplify.h"

#include "qa/prove/decimals.h"
#include "qa/prove/differences.h"
#include "qa/prove/layout.h"
#include "qa/prove/sums.h"

#include <stdlib.h>
#include <string.h>

enum { MOST_FOLDINGS = 4, MOST_MODULUS = 64 };

// How the model uses a variable.
typedef struct {
    bool written, rises, falls, computed;
    HsTerm unknown;      // Some such term that it is given, or HS_NEVER.
    int32_t least, most; // Of its start and the constants that it is given.
    uint32_t stride;     // Divides every change.
    uint32_t last_write; // Plus 1. See `earlier_write`.
    bool beyond_one;     // Something can tell 1 from 2.
} Use;

typedef struct {
    HsModel *model;
    HsTerms *terms;
    uint32_t spot;
    uint32_t count; // Of the variables that were surveyed.
    Use *uses;
    uint32_t *earlier_write; // For each step, to the same variable, plus 1.
    bool *read;              // For each term.
    HsNumbers fresh;         // Variables that are used, and whose writes are yet to be read.
    uint32_t *twins;
} Pass;

// ---- The survey ----

static uint32_t common_divisor(uint32_t a, int64_t b)
{
    uint32_t rest = (uint32_t)llabs(b);
    return rest == 0 ? a : common_divisor(rest, a % rest);
}

static void note_constant(Use *use, int32_t start, int32_t value)
{
    use->least = value < use->least ? value : use->least;
    use->most = value > use->most ? value : use->most;
    use->stride = common_divisor(use->stride, (int64_t)value - start);
}

static void note_write(Pass *pass, uint32_t number)
{
    const HsFlowStep *step = &pass->model->steps.at[number];
    Use *use = &pass->uses[step->variable];
    int32_t start = pass->model->variables.at[step->variable].start;
    int32_t amount = hs_amount_added(pass->model, step);
    HsTermOp op = hs_parts(pass->terms, step->value).op;
    pass->earlier_write[number] = use->last_write;
    use->last_write = number + 1;
    use->written = true;
    use->rises |= amount > 0;
    use->falls |= amount < 0;
    use->unknown = op == HS_TERM_UNKNOWN ? step->value : use->unknown;
    use->stride = common_divisor(use->stride, amount);
    if (op == HS_TERM_CONSTANT) {
        note_constant(use, start, hs_constant_value(pass->terms, step->value));
    }
    if (step->kind == HS_FLOW_DRAW || hs_is_condition(op)) {
        use->computed = true;
        note_constant(use, start,
                      step->kind == HS_FLOW_DRAW ? hs_constant_value(pass->terms, step->most) : 0);
        note_constant(use, start, step->kind == HS_FLOW_DRAW ? start : 1);
    } else if (op != HS_TERM_CONSTANT && amount == 0) {
        use->computed = use->rises = use->falls = true;
    }
}

static void note_read(Pass *pass, HsTerm term)
{
    HsTermParts parts = hs_parts(pass->terms, term);
    if (pass->read[term] || parts.op == HS_TERM_CONSTANT || parts.op == HS_TERM_UNKNOWN) {
        return;
    }
    pass->read[term] = true;
    bool simple = hs_is_simple_test(pass->terms, parts);
    if (!simple && parts.op != HS_TERM_VARIABLE) {
        note_read(pass, parts.a);
        note_read(pass, parts.b);
        return;
    }
    uint32_t number = simple ? hs_parts(pass->terms, parts.a).a : parts.a;
    HsModelVariable *variable = &pass->model->variables.at[number];
    pass->uses[number].beyond_one |=
        !simple || hs_constant_value(pass->terms, parts.b) > (parts.op == HS_TERM_LESS);
    if (!variable->used) {
        variable->used = true;
        PUSH(pass->model->explorer, pass->fresh, number);
    }
}

static void find_used(Pass *pass)
{
    HsModel *model = pass->model;
    for (uint32_t i = 0; i < model->edges.count; i++) {
        note_read(pass, model->edges.at[i].guard);
    }
    for (uint32_t i = 0; i < model->rules.count; i++) {
        note_read(pass, model->rules.at[i]);
    }
    while (pass->fresh.count > 0) {
        uint32_t variable = pass->fresh.at[--pass->fresh.count];
        for (uint32_t i = pass->uses[variable].last_write; i != 0; i = pass->earlier_write[i - 1]) {
            if (hs_amount_added(model, &model->steps.at[i - 1]) == 0) {
                note_read(pass, model->steps.at[i - 1].value);
            }
        }
    }
}

static void forget_survey(Pass *pass)
{
    hs_free(NULL, pass->uses);
    hs_free(NULL, pass->earlier_write);
    hs_free(NULL, pass->read);
}

// Finds how each variable is written and whether it is used. Returns false if the model has failed.
static bool survey(Pass *pass)
{
    HsModel *model = pass->model;
    forget_survey(pass);
    pass->count = model->variables.count;
    pass->uses = hs_explorer_scratch(model->explorer, pass->count, sizeof *pass->uses);
    pass->earlier_write =
        hs_explorer_scratch(model->explorer, model->steps.count, sizeof(uint32_t));
    pass->read = hs_explorer_scratch(model->explorer, pass->terms->table.list.count, sizeof(bool));
    if (!hs_model_is_sound(model)) {
        return false;
    }
    for (uint32_t i = 0; i < pass->count; i++) {
        HsModelVariable *variable = &model->variables.at[i];
        variable->used = false;
        variable->start = hs_read_variable(model, i, pass->spot);
        pass->uses[i] = (Use){.least = variable->start, .most = variable->start};
    }
    for (uint32_t i = 0; i < model->steps.count; i++) {
        if (hs_writes(&model->steps.at[i])) {
            note_write(pass, i);
        }
    }
    find_used(pass);
    return hs_model_is_sound(model);
}

// ---- Rewriting ----

// Gives the term that takes the place of one whose operands have been rewritten, or HS_NONE.
typedef HsTerm Rule(Pass *pass, HsTermParts parts);

// Returns whether anything that the model reads has changed.
static bool rewrite(Pass *pass, Rule *rule)
{
    HsModel *model = pass->model;
    uint32_t count = pass->terms->table.list.count;
    HsTerm *to = hs_explorer_scratch(model->explorer, count, sizeof *to);
    bool changed = false;
    if (to == NULL) {
        return false;
    }
    for (HsTerm i = 0; i < count; i++) {
        HsTermParts old = hs_parts(pass->terms, i);
        HsTermParts parts =
            old.op > HS_TERM_UNKNOWN ? (HsTermParts){old.op, to[old.a], to[old.b]} : old;
        to[i] = rule(pass, parts);
        if (to[i] == HS_NONE) {
            to[i] = parts.a != old.a || parts.b != old.b
                        ? hs_term(pass->terms, parts.op, parts.a, parts.b)
                        : i;
        }
        changed |= to[i] != i && pass->read[i];
    }
    for (uint32_t i = 0; i < model->edges.count; i++) {
        model->edges.at[i].guard = to[model->edges.at[i].guard];
    }
    for (uint32_t i = 0; i < model->steps.count; i++) {
        model->steps.at[i].value = to[model->steps.at[i].value];
    }
    for (uint32_t i = 0; i < model->rules.count; i++) {
        model->rules.at[i] = to[model->rules.at[i]];
    }
    hs_free(NULL, to);
    return changed;
}

static HsTerm hide_unknown(Pass *pass, HsTermParts parts)
{
    HsTerm unknown = parts.op == HS_TERM_VARIABLE ? pass->uses[parts.a].unknown : HS_NEVER;
    return unknown != HS_NEVER ? hs_unknown(pass->terms, hs_parts(pass->terms, unknown).b)
                               : HS_NONE;
}

static HsTerm fold_unwritten(Pass *pass, HsTermParts parts)
{
    return parts.op == HS_TERM_VARIABLE && !pass->uses[parts.a].written
               ? hs_constant(pass->terms, pass->model->variables.at[parts.a].start)
               : HS_NONE;
}

static HsTerm test_difference(Pass *pass, HsTermParts parts)
{
    return hs_test_difference(pass->model, parts);
}

static HsTerm use_difference(Pass *pass, HsTermParts parts)
{
    return hs_use_difference(pass->model, parts);
}

static void add_differences(Pass *pass)
{
    uint32_t first = pass->model->variables.count;
    if (rewrite(pass, test_difference) && survey(pass)) {
        rewrite(pass, use_difference);
        hs_write_differences(pass->model, first);
    }
}

static bool only_counts_up(const Pass *pass, uint32_t variable)
{
    const Use *use = &pass->uses[variable];
    return variable < pass->count && pass->model->variables.at[variable].kind == HS_OF_CELL &&
           use->rises && !use->falls && !use->computed && use->least >= 0;
}

// In `(count + k) % m`, only the count's own remainder matters.
static HsTerm use_remainder(Pass *pass, HsTermParts parts)
{
    HsTerms *terms = pass->terms;
    if (parts.op != HS_TERM_REMAINDER || !hs_term_is(terms, parts.b, HS_TERM_CONSTANT)) {
        return HS_NONE;
    }
    int32_t modulus = hs_constant_value(terms, parts.b);
    HsTermParts sum = hs_parts(terms, parts.a);
    bool adds = sum.op == HS_TERM_ADD && hs_term_is(terms, sum.b, HS_TERM_CONSTANT) &&
                hs_constant_value(terms, sum.b) > 0;
    HsTermParts count = adds ? hs_parts(terms, sum.a) : sum;
    if (count.op != HS_TERM_VARIABLE || !only_counts_up(pass, count.a) || modulus < 2 ||
        modulus > MOST_MODULUS) {
        return HS_NONE;
    }
    HsTerm rest = hs_variable_term(
        terms, hs_model_variable(pass->model, HS_OF_REMAINDER,
                                 pass->model->variables.at[count.a].source, (uint32_t)modulus));
    return adds ? hs_term(terms, HS_TERM_REMAINDER, hs_term(terms, HS_TERM_ADD, rest, sum.b),
                          parts.b)
                : rest;
}

// Has each write to a count write its new remainders too.
static void write_remainders(Pass *pass)
{
    HsModel *model = pass->model;
    HsTerms *terms = pass->terms;
    for (uint32_t rest = pass->count; rest < model->variables.count && hs_model_is_sound(model);
         rest++) {
        HsTerm modulus = hs_constant(terms, (int32_t)model->variables.at[rest].detail);
        uint32_t count = hs_model_variable(model, HS_OF_CELL, model->variables.at[rest].source, 0);
        model->explorer->counts_wrap = true;
        for (uint32_t i = pass->uses[count].last_write; i != 0; i = pass->earlier_write[i - 1]) {
            int32_t amount = hs_amount_added(model, &model->steps.at[i - 1]);
            HsTerm value = amount == 0 ? model->steps.at[i - 1].value
                                       : hs_term(terms, HS_TERM_ADD, hs_variable_term(terms, rest),
                                                 hs_constant(terms, amount));
            uint32_t added =
                hs_add_assignment(model, rest, hs_term(terms, HS_TERM_REMAINDER, value, modulus),
                                  hs_edges_of(model, i - 1)->to);
            hs_edges_of(model, i - 1)->to = added;
        }
    }
}

// A count of which only "any or none" is asked becomes a bool.
static void cap_counts(Pass *pass)
{
    HsModel *model = pass->model;
    for (uint32_t variable = 0; variable < pass->count; variable++) {
        if (!only_counts_up(pass, variable) || pass->uses[variable].beyond_one) {
            continue;
        }
        model->variables.at[variable].capped = true;
        for (uint32_t i = pass->uses[variable].last_write; i != 0; i = pass->earlier_write[i - 1]) {
            model->steps.at[i - 1].value = model->steps.at[i - 1].value != HS_NEVER;
        }
    }
}

static HsTerm use_twin(Pass *pass, HsTermParts parts)
{
    return parts.op == HS_TERM_VARIABLE ? hs_variable_term(pass->terms, pass->twins[parts.a])
                                        : HS_NONE;
}

static bool is_plain(const Pass *pass, uint32_t variable)
{
    const Use *use = &pass->uses[variable];
    return pass->model->variables.at[variable].used &&
           pass->model->variables.at[variable].kind <= HS_OF_PASSED && !use->rises && !use->falls &&
           !use->computed;
}

static void merge_twins(Pass *pass)
{
    bool *plain = hs_explorer_scratch(pass->model->explorer, pass->count, sizeof *plain);
    pass->twins = hs_explorer_scratch(pass->model->explorer, pass->count, sizeof *pass->twins);
    if (plain != NULL && pass->twins != NULL) {
        for (uint32_t i = 0; i < pass->count; i++) {
            plain[i] = is_plain(pass, i);
        }
        hs_find_twins(pass->model, plain, pass->twins);
        rewrite(pass, use_twin);
    }
    hs_free(NULL, plain);
    hs_free(NULL, pass->twins);
}

// ---- The result ----

static void describe_variables(Pass *pass)
{
    HsModel *model = pass->model;
    for (uint32_t i = 0; i < pass->count; i++) {
        HsModelVariable *variable = &model->variables.at[i];
        const Use *use = &pass->uses[i];
        bool wraps = variable->kind == HS_OF_REMAINDER;
        variable->low = wraps ? 0 : use->falls ? INT32_MIN : use->least;
        variable->high = wraps ? (int32_t)variable->detail - 1 : use->rises ? INT32_MAX : use->most;
        if (variable->scale != HS_WHOLE && use->rises) {
            variable->low = variable->scale == HS_DECIMAL ? -HS_INFINITY_KEY : HS_NAN_KEY;
            variable->high = HS_INFINITY_KEY;
        }
        variable->is_computed = use->computed && use->rises;
        variable->stride = !use->rises && !use->falls ? 0 : use->computed ? 1 : use->stride;
        for (uint32_t k = use->last_write; k != 0; k = pass->earlier_write[k - 1]) {
            PUSH(model->explorer, variable->writers, model->steps.at[k - 1].unit);
            PUSH(model->explorer, variable->writes, k - 1);
        }
        hs_sort_numbers(&variable->writers);
        hs_sort_numbers(&variable->writes);
    }
}

// Drops what the last rewriting has made needless.
static bool tidy(Pass *pass)
{
    if (survey(pass)) {
        hs_lay_out(pass->model);
    }
    return survey(pass);
}

void hs_simplify(HsModel *model, uint32_t spot)
{
    Pass pass = {.model = model, .terms = &model->terms, .spot = spot};
    while (tidy(&pass) && rewrite(&pass, hide_unknown)) {
    }
    for (int i = 0; i < MOST_FOLDINGS && tidy(&pass) && rewrite(&pass, fold_unwritten); i++) {
    }
    // Folding may give a number too large to be exact.
    while (tidy(&pass) && rewrite(&pass, hide_unknown)) {
    }
    if (model->lessons->knows_widths && tidy(&pass)) {
        add_differences(&pass);
    }
    if (tidy(&pass)) {
        rewrite(&pass, use_remainder);
        write_remainders(&pass);
    }
    if (tidy(&pass)) {
        cap_counts(&pass);
    }
    if (survey(&pass)) {
        merge_twins(&pass);
    }
    if (tidy(&pass)) {
        hs_count_laps(model);
    }
    if (tidy(&pass)) {
        describe_variables(&pass);
    }
    forget_survey(&pass);
    hs_free(NULL, pass.fresh.at);
}
