#include "qa/prove/blame.h"

typedef struct {
    HsProver *prover;
    HsTerms *terms;
    HsBlame *blame;
    uint32_t step;
    const int32_t *values;
    HsTuples met; // Terms.
} Inquiry;

void hs_blame_free(HsBlame *blame)
{
    hs_free(NULL, blame->suspects.at);
    *blame = (HsBlame){0};
}

// Whether the abstraction knows the condition's value in this state.
static bool is_settled(Inquiry *inquiry, HsTerm condition)
{
    HsAbstraction *abstraction = &inquiry->prover->abstraction;
    HsTruth truth = hs_truth_of(abstraction, condition);
    return !hs_state_in(abstraction, inquiry->values, truth.may_hold) ||
           !hs_state_in(abstraction, inquiry->values, truth.may_fail);
}

static bool is_false(Inquiry *inquiry, HsTerm condition)
{
    return hs_term_value(inquiry->terms, condition, inquiry->values) == 0;
}

// Roughly how much would have to be revealed. It looks only so deep.
static uint32_t cost_of(Inquiry *inquiry, HsTerm term, int depth)
{
    enum { COUNTER = 4, UNKNOWN = 100 };
    HsTermParts parts = hs_parts(inquiry->terms, term);
    if (parts.op <= HS_TERM_UNKNOWN) {
        return parts.op == HS_TERM_CONSTANT                                   ? 0
               : parts.op == HS_TERM_UNKNOWN                                  ? UNKNOWN
               : inquiry->prover->abstraction.partition.of[parts.a].is_number ? COUNTER
                                                                              : 1;
    }
    if (depth == 0 || (hs_is_condition(parts.op) && is_settled(inquiry, term))) {
        return depth == 0 ? COUNTER : 0;
    }
    uint32_t a = cost_of(inquiry, parts.a, depth - 1);
    uint32_t b = cost_of(inquiry, parts.b, depth - 1);
    if (parts.op != HS_TERM_AND || !is_false(inquiry, term)) {
        return a + b;
    }
    return is_false(inquiry, parts.a) && (a <= b || !is_false(inquiry, parts.b)) ? a : b;
}

static void add_suspect(Inquiry *inquiry, uint32_t variable, int leaning)
{
    const HsAbstraction *abstraction = &inquiry->prover->abstraction;
    int32_t value = inquiry->values[variable];
    HsRange range = hs_class_around(&abstraction->partition, variable, value);
    bool needless = abstraction->is_visible[variable] && range.low == range.high;
    for (uint32_t i = 0; !needless && i < inquiry->blame->suspects.count; i++) {
        needless = inquiry->blame->suspects.at[i].variable == variable;
    }
    if (!needless) {
        PUSH(inquiry->prover->explorer, inquiry->blame->suspects,
             (HsSuspect){variable, value, (int8_t)leaning});
    }
}

static void inquire(Inquiry *inquiry, HsTerm term)
{
    enum { DEPTH = 6 };
    HsTermParts parts = hs_parts(inquiry->terms, term);
    uint32_t known = inquiry->met.list.count;
    if (parts.op == HS_TERM_CONSTANT ||
        hs_explorer_number(inquiry->prover->explorer, &inquiry->met, (HsTuple){.a = term}) !=
            known ||
        (hs_is_condition(parts.op) && is_settled(inquiry, term))) {
        return;
    }
    if (parts.op == HS_TERM_UNKNOWN) {
        inquiry->blame->unknown = hs_node_near(&inquiry->prover->model, inquiry->step);
        inquiry->blame->why = (HsMystery)parts.b;
    } else if (parts.op == HS_TERM_VARIABLE) {
        add_suspect(inquiry, parts.a, 0);
    } else if (hs_is_simple_test(inquiry->terms, parts)) {
        uint32_t variable = hs_parts(inquiry->terms, parts.a).a;
        bool is_below = inquiry->values[variable] < hs_constant_value(inquiry->terms, parts.b);
        add_suspect(inquiry, variable, parts.op != HS_TERM_LESS ? 0 : is_below ? 1 : -1);
    } else if (parts.op == HS_TERM_AND && is_false(inquiry, term)) {
        // One false side is enough.
        bool left = is_false(inquiry, parts.a) &&
                    (!is_false(inquiry, parts.b) ||
                     cost_of(inquiry, parts.a, DEPTH) <= cost_of(inquiry, parts.b, DEPTH));
        inquire(inquiry, left ? parts.a : parts.b);
    } else {
        inquire(inquiry, parts.a);
        inquire(inquiry, parts.b);
    }
}

void hs_blame_term(HsProver *prover, HsBlame *blame, uint32_t step, HsTerm term,
                   const int32_t *values)
{
    Inquiry inquiry = {.prover = prover,
                       .terms = &prover->model.terms,
                       .blame = blame,
                       .step = step,
                       .values = values};
    inquire(&inquiry, term);
    hs_tuples_free(&inquiry.met);
}

// A suspect whose value shares its class with others, or HS_NONE.
static uint32_t find_vague_suspect(const HsProver *prover, const HsBlame *blame)
{
    const HsPartition *partition = &prover->abstraction.partition;
    for (uint32_t i = 0; i < blame->suspects.count; i++) {
        HsSuspect suspect = blame->suspects.at[i];
        HsRange range = hs_class_around(partition, suspect.variable, suspect.value);
        if (range.low != range.high) {
            return suspect.variable;
        }
    }
    return HS_NONE;
}

static void explain(HsProver *prover, const HsBlame *blame)
{
    static const char *const mysteries[] = {
        [HS_LARGE_NUMBER] = "a number that is too large to be exact",
        [HS_CONVERTED_TEXT] = "a conversion to or from text",
        [HS_CHANGING_QUESTION] = "a host function's answer to arguments that are worked out",
        [HS_ILL_TYPED_ANSWER] = "a host function's answer of the wrong type",
        [HS_REPEATED_DRAW] = "a random value that one look-ahead draws between two pairs of bounds",
        [HS_LARGE_PICK] = "a pick among more than 48 lines",
        [HS_COMPUTED_EVENT] = "an event whose name is worked out"};
    HsBuffer text = {0};
    uint32_t number = 0;
    uint32_t vague = find_vague_suspect(prover, blame);
    if (blame->unknown.config != NULL) {
        hs_buffer_format(&text, "it depends on %s near %s/%s, which the prover cannot follow",
                         mysteries[blame->why], blame->unknown.config->name,
                         hs_node_id(blame->unknown.config, blame->unknown.node));
    } else if (vague != HS_NONE) {
        HsBuffer name = {0};
        hs_name_variable(&prover->model, vague, &name);
        hs_buffer_format(&text, "it depends on more values of '%s' than the prover can tell apart",
                         hs_buffer_text(&name));
        prover->explorer->result->growing =
            hs_explorer_keep_text(prover->explorer, &prover->explorer->steps, &name, &number);
    } else {
        hs_buffer_put(&text, "the prover can neither rule it out nor find a way that plays");
    }
    prover->cause =
        hs_explorer_keep_text(prover->explorer, &prover->explorer->steps, &text, &number);
}

// If one wage matters to a purse, they all do. Finding them one by one would take a round each.
static void reveal_like_summands(HsAbstraction *abstraction)
{
    const HsModel *model = abstraction->model;
    for (uint32_t i = 0; i < model->sums.count; i++) {
        HsSum sum = model->sums.at[i];
        const HsSummand *summands = &model->summands.at[sum.summands.first];
        bool signs[2] = {false, false};
        for (uint32_t k = 0; abstraction->is_visible[sum.counter] && k < sum.summands.count; k++) {
            signs[summands[k].amount.high > 0] |= abstraction->is_visible[summands[k].variable];
        }
        for (uint32_t k = 0; k < sum.summands.count; k++) {
            if (signs[summands[k].amount.high > 0]) {
                hs_reveal(abstraction, summands[k].variable);
            }
        }
    }
}

static bool swings(const HsModel *model, uint32_t variable)
{
    return model->variables.at[variable].stride != 0 && !model->variables.at[variable].never_falls;
}

bool hs_refine(HsProver *prover, const HsBlame *blame, bool eager)
{
    HsAbstraction *abstraction = &prover->abstraction;
    bool changed = false;
    // A counter that goes both ways makes every set larger, so it waits until nothing else is left.
    for (uint32_t i = 0; i < blame->suspects.count; i++) {
        uint32_t variable = blame->suspects.at[i].variable;
        changed |= (eager || !swings(&prover->model, variable)) && hs_reveal(abstraction, variable);
    }
    for (uint32_t i = blame->suspects.count; i > 0 && !changed; i--) {
        changed = hs_reveal(abstraction, blame->suspects.at[i - 1].variable);
    }
    reveal_like_summands(abstraction);
    // Widening is dear, and may not be needed once the rest is visible.
    bool revealed = changed;
    for (uint32_t i = 0; i < blame->suspects.count && !revealed; i++) {
        changed |= hs_widen(&abstraction->partition, blame->suspects.at[i].variable,
                            blame->suspects.at[i].value);
    }
    hs_forget_sets(abstraction);
    if (!changed) {
        explain(prover, blame);
    }
    return changed;
}
