#include "qa/prove/invariants.h"

#include "qa/prove/repeats.h"

#include <string.h>

// An invariant is only a help, so one that needs more nodes than this is left out.
enum { MOST_NODES = 200000 };

static HsSet restrict_to(HsSet set, HsSet invariant)
{
    HsSet smaller = hs_intersect(set, invariant);
    return smaller == set || hs_set_size(smaller) <= MOST_NODES ? smaller : set;
}

// ---- Sums ----

typedef struct {
    HsAbstraction *abstraction;
    uint32_t counter;
    HS_ARRAY(HsSummand) visible;
    HsTuples keys; // Numbered like `known`.
    HS_ARRAY(HsSet) known;
} SumQuery;

// The states whose counter is within the bound that `total` and the visible summands from `first`
// on give it.
static HsSet within_bound(SumQuery *query, bool is_floor, uint32_t first, int32_t total)
{
    HsAbstraction *abstraction = query->abstraction;
    HsTuple key = {is_floor, first, (uint32_t)total, 0};
    uint32_t number = hs_tuples_find(&query->keys, key);
    if (number < query->known.count) {
        return query->known.at[number];
    }
    if (query->known.count > MOST_NODES || total > HS_EXACT_UP_TO || total < -HS_EXACT_UP_TO ||
        abstraction->model->explorer->failed) {
        return HS_FULL;
    }
    if (first == query->visible.count) {
        return hs_set_of_range(abstraction, query->counter, is_floor ? total : INT32_MIN,
                               is_floor ? INT32_MAX : total);
    }
    HsSummand summand = query->visible.at[first];
    int64_t amount = hs_stretch(is_floor ? summand.amount.low : summand.amount.high);
    HsSet with = within_bound(query, is_floor, first + 1, hs_saturate(total + amount));
    HsSet without = within_bound(query, is_floor, first + 1, total);
    HsSet above =
        hs_set_of_range(abstraction, summand.variable, summand.threshold + 1LL, INT32_MAX);
    HsSet below = hs_set_of_range(abstraction, summand.variable, INT32_MIN, summand.threshold);
    HsSet set = hs_unite(hs_intersect(above, with), hs_intersect(below, without));
    hs_explorer_number(abstraction->model->explorer, &query->keys, key);
    PUSH(abstraction->model->explorer, query->known, set);
    return set;
}

static HsSet apply_sum(HsAbstraction *abstraction, HsSum sum, HsSet set)
{
    const HsModel *model = abstraction->model;
    SumQuery query = {.abstraction = abstraction, .counter = sum.counter};
    for (uint32_t i = 0; i < sum.summands.count; i++) {
        HsSummand summand = model->summands.at[sum.summands.first + i];
        if (abstraction->is_visible[summand.variable]) {
            PUSH(model->explorer, query.visible, summand);
        } else {
            sum.rest =
                hs_apply_to_ranges(HS_TERM_ADD, sum.rest, hs_hull(summand.amount, (HsRange){0, 0}));
        }
    }
    set = restrict_to(set, within_bound(&query, true, 0, sum.rest.low));
    if (set != HS_EMPTY) {
        set = restrict_to(set, within_bound(&query, false, 0, sum.rest.high));
    }
    hs_tuples_free(&query.keys);
    hs_free(NULL, query.visible.at);
    hs_free(NULL, query.known.at);
    return set;
}

static HsSet apply_sums(HsAbstraction *abstraction, HsSet set)
{
    const HsModel *model = abstraction->model;
    for (uint32_t i = 0; i < model->sums.count && set != HS_EMPTY; i++) {
        if (abstraction->is_visible[model->sums.at[i].counter]) {
            set = apply_sum(abstraction, model->sums.at[i], set);
        }
    }
    return set;
}

static void reveal_summands(HsAbstraction *abstraction)
{
    const HsModel *model = abstraction->model;
    for (uint32_t i = 0; i < model->sums.count; i++) {
        HsSum sum = model->sums.at[i];
        for (uint32_t k = 0; abstraction->is_visible[sum.counter] && k < sum.summands.count; k++) {
            hs_reveal(abstraction, model->summands.at[sum.summands.first + k].variable);
        }
    }
}

// ---- Landmarks ----

// While a variable that never falls is at most `most`, no write has put it higher. So the others
// can only be as the relaxation has them without those writes. `banned` is scratch space.
static HsSet landmark(HsProver *prover, uint32_t variable, int32_t most, bool *banned)
{
    HsModel *model = &prover->model;
    HsAbstraction *abstraction = &prover->abstraction;
    const HsNumbers *writes = &model->variables.at[variable].writes;
    memcpy(banned, prover->dead, model->steps.count * sizeof *banned);
    for (uint32_t i = 0; i < writes->count; i++) {
        banned[writes->at[i]] |= hs_range_after(model, &model->steps.at[writes->at[i]]).low > most;
    }
    hs_relax(&prover->relaxation, (HsRelaxRequest){prover->origin.values, HS_NONE, banned, NULL});
    HsSet so_far = HS_FULL;
    for (uint32_t i = 0; i < abstraction->visible.count; i++) {
        HsRange range = hs_variable_range(&prover->relaxation.gains, abstraction->visible.at[i]);
        so_far = hs_intersect(
            hs_set_of_range(abstraction, abstraction->visible.at[i], range.low, range.high),
            so_far);
    }
    return hs_unite(hs_set_of_range(abstraction, variable, most + 1LL, INT32_MAX), so_far);
}

// For the first `count` of the visible variables.
static HsSet apply_landmarks(HsProver *prover, uint32_t count, HsSet set)
{
    HsAbstraction *abstraction = &prover->abstraction;
    bool *banned = hs_explorer_scratch(prover->explorer, prover->model.steps.count, sizeof *banned);
    for (uint32_t i = 0; banned != NULL && i < count; i++) {
        uint32_t variable = abstraction->visible.at[i];
        const HsCuts *cuts = &abstraction->partition.of[variable].cuts;
        for (uint32_t k = 0; prover->model.variables.at[variable].never_falls && k < cuts->count &&
                             set != HS_EMPTY && hs_in_time(prover);
             k++) {
            set = restrict_to(set, landmark(prover, variable, cuts->at[k] - 1, banned));
        }
    }
    hs_free(NULL, banned);
    return set;
}

HsSet hs_apply_invariants(HsProver *prover, HsSet set)
{
    HsAbstraction *abstraction = &prover->abstraction;
    uint32_t count = abstraction->visible.count;
    set = apply_landmarks(prover, count, apply_sums(abstraction, set));
    if (set != HS_EMPTY) {
        reveal_summands(abstraction);
    }
    if (abstraction->visible.count > count) {
        set = apply_sums(abstraction, apply_landmarks(prover, count, set));
    }
    return set;
}
