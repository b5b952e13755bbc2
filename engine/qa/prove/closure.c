#include "qa/prove/closure.h"

// ---- One unit ----

static void clear_unit_sets(HsUnitSets *unit_sets)
{
    while (unit_sets->sets.count > 0) {
        hs_set_keep(&unit_sets->sets.at[--unit_sets->sets.count], HS_EMPTY);
    }
    while (unit_sets->history.count > 0) {
        hs_set_keep(&unit_sets->history.at[--unit_sets->history.count].set, HS_EMPTY);
    }
}

void hs_unit_sets_free(HsUnitSets *unit_sets)
{
    clear_unit_sets(unit_sets);
    hs_free(NULL, unit_sets->sets.at);
    hs_free(NULL, unit_sets->stale.at);
    hs_free(NULL, unit_sets->history.at);
    hs_free(NULL, unit_sets->latest.at);
}

static HsSet before_branch(HsTruth truth, HsSet then, HsSet otherwise, bool sure)
{
    if (then == otherwise) {
        return then;
    }
    HsSet doubt = sure ? hs_intersect(then, otherwise) : hs_unite(then, otherwise);
    bool exact = hs_intersect(truth.may_hold, truth.may_fail) == HS_EMPTY;
    return hs_set_if(truth.may_hold, exact ? then : hs_set_if(truth.may_fail, doubt, then),
                     otherwise);
}

static HsSet before_choice(HsAbstraction *abstraction, const HsUnitSets *unit_sets, uint32_t step,
                           bool sure)
{
    const HsFlowEdge *edges = hs_edges_of(abstraction->model, step);
    uint32_t count = abstraction->model->steps.at[step].edges.count;
    HsSet old = unit_sets->sets.at[step - unit_sets->first];
    HsSet some = old;
    // A menu has some option, so it is also sure if all that it may have are.
    HsSet all =
        sure && abstraction->model->steps.at[step].kind == HS_FLOW_MENU ? HS_FULL : HS_EMPTY;
    HsSet any = HS_EMPTY;
    for (uint32_t i = 0; i < count && some != HS_FULL; i++) {
        HsSet after = unit_sets->sets.at[edges[i].to - unit_sets->first];
        if ((after == HS_EMPTY || after == old) && all == HS_EMPTY) {
            continue;
        }
        HsTruth truth = hs_truth_of(abstraction, edges[i].guard);
        some = hs_unite(some,
                        hs_intersect(sure ? hs_complement(truth.may_fail) : truth.may_hold, after));
        if (all != HS_EMPTY) {
            all = hs_set_if(truth.may_hold, hs_intersect(all, after), all);
            any = hs_unite(any, truth.may_hold);
        }
    }
    abstraction->work += count / 4;
    return hs_unite(some, hs_intersect(all, any));
}

static bool is_stage(const HsAbstraction *abstraction, uint32_t number)
{
    const HsModelVariable *variable = &abstraction->model->variables.at[number];
    return abstraction->is_visible[number] && variable->kind == HS_OF_CELL &&
           variable->stride != 0 && variable->low == variable->start && variable->writers.count > 1;
}

static bool is_progress(const HsModel *model, uint32_t step)
{
    return model->steps.at[step].kind == HS_FLOW_ASSIGN &&
           model->steps.at[step].times != HS_ENDLESS;
}

static HsSet before_assignment(HsAbstraction *abstraction, const HsUnitSets *unit_sets,
                               uint32_t step, bool sure)
{
    const HsBoosts *boosts = unit_sets->boosts;
    uint32_t variable = abstraction->model->steps.at[step].variable;
    HsSet known = boosts != NULL ? boosts->at[step] : HS_EMPTY;
    if ((unit_sets->holds_back && is_stage(abstraction, variable)) ||
        (boosts != NULL && boosts->frozen == variable)) {
        return known;
    }
    HsSet after = unit_sets->sets.at[hs_edges_of(abstraction->model, step)->to - unit_sets->first];
    return hs_unite(known, hs_before_write(abstraction, step, after, sure));
}

static HsSet before_step(HsProver *prover, const HsUnitSets *unit_sets, uint32_t step, HsSet exits,
                         bool sure)
{
    HsAbstraction *abstraction = &prover->abstraction;
    if (prover->dead[step]) {
        return sure ? HS_FULL : HS_EMPTY;
    }
    if (unit_sets->to_exits != NULL && is_progress(&prover->model, step)) {
        return unit_sets->to_exits->sets.at[step - unit_sets->first];
    }
    const HsFlowEdge *edges = hs_edges_of(abstraction->model, step);
    const HsSet *sets = unit_sets->sets.at;
    uint32_t first = unit_sets->first;
    switch (abstraction->model->steps.at[step].kind) {
    case HS_FLOW_CHOICE:
    case HS_FLOW_MENU: return before_choice(abstraction, unit_sets, step, sure);
    case HS_FLOW_BRANCH:
        return before_branch(hs_truth_of(abstraction, edges[0].guard), sets[edges[0].to - first],
                             sets[edges[1].to - first], sure);
    case HS_FLOW_ASSIGN: return before_assignment(abstraction, unit_sets, step, sure);
    case HS_FLOW_DRAW: return hs_before_write(abstraction, step, sets[edges->to - first], sure);
    case HS_FLOW_ENTER:
    case HS_FLOW_FAULT: return sets[edges->to - first];
    case HS_FLOW_EXIT: return exits;
    default: return HS_EMPTY;
    }
}

// Returns whether a step with a lower number has become stale.
static bool grow(HsProver *prover, HsUnitSets *unit_sets, uint32_t step, HsSet set)
{
    const HsModel *model = &prover->model;
    uint32_t index = step - unit_sets->first;
    hs_set_keep(&unit_sets->sets.at[index], set);
    if (unit_sets->has_history) {
        PUSH(prover->explorer, unit_sets->history,
             (HsGrowth){step, unit_sets->latest.at[index], HS_EMPTY});
        if (!prover->explorer->failed) {
            hs_set_keep(&unit_sets->history.at[unit_sets->history.count - 1].set, set);
            unit_sets->latest.at[index] = unit_sets->history.count;
        }
    }
    bool loops = false;
    HsList sources = model->steps.at[step].sources;
    for (uint32_t i = sources.first; i < sources.first + sources.count; i++) {
        unit_sets->stale.at[model->sources.at[i].step - unit_sets->first] = true;
        loops |= model->sources.at[i].step <= step;
    }
    return loops;
}

static bool begin_unit(HsProver *prover, HsUnitSets *unit_sets, uint32_t unit,
                       const HsProofGoal *goal)
{
    const HsModel *model = &prover->model;
    clear_unit_sets(unit_sets);
    unit_sets->first = hs_first_step(model, unit);
    uint32_t count = model->entries.at[unit] + 1 - unit_sets->first;
    if (!HS_RESERVE(NULL, unit_sets->sets, count) || !HS_RESERVE(NULL, unit_sets->stale, count) ||
        !HS_RESERVE(NULL, unit_sets->latest, count)) {
        prover->explorer->failed = true;
        return false;
    }
    unit_sets->sets.count = count;
    for (uint32_t i = 0; i < count; i++) {
        unit_sets->sets.at[i] = HS_EMPTY;
        unit_sets->latest.at[i] = 0;
        uint32_t step = unit_sets->first + i;
        unit_sets->stale.at[i] =
            model->steps.at[step].edges.count == 0 || prover->dead[step] ||
            (unit_sets->to_exits != NULL && is_progress(model, step)) ||
            (unit_sets->boosts != NULL && unit_sets->boosts->at[step] != HS_EMPTY);
    }
    for (uint32_t i = goal != NULL ? hs_count_below(&goal->steps, unit_sets->first) : 0;
         goal != NULL && i < goal->steps.count && goal->steps.at[i] - unit_sets->first < count;
         i++) {
        if (!prover->dead[goal->steps.at[i]]) {
            grow(prover, unit_sets, goal->steps.at[i], goal->at_steps);
        }
    }
    prover->abstraction.work += count / 8;
    return true;
}

HsSet hs_solve_unit(HsProver *prover, HsUnitSets *unit_sets, uint32_t unit, const HsProofGoal *goal,
                    HsSet exits, bool sure)
{
    if (!begin_unit(prover, unit_sets, unit, goal) || unit_sets->sets.at == NULL) {
        return HS_EMPTY;
    }
    uint32_t mark = hs_sets_mark();
    for (bool again = true; again && hs_in_time(prover);) {
        again = false;
        for (uint32_t i = 0; i < unit_sets->sets.count; i++) {
            if (!unit_sets->stale.at[i]) {
                continue;
            }
            uint32_t step = unit_sets->first + i;
            HsSet old = unit_sets->sets.at[i];
            HsSet set = before_step(prover, unit_sets, step, exits, sure);
            set = old != HS_EMPTY && goal != NULL && hs_has_number(&goal->steps, step)
                      ? hs_unite(old, set)
                      : set;
            unit_sets->stale.at[i] = false;
            again |= set != old && grow(prover, unit_sets, step, set);
            prover->abstraction.work++;
            if (hs_sets_mark() > mark && !hs_in_time(prover)) {
                break;
            }
            hs_sets_release(mark);
        }
        prover->abstraction.work += unit_sets->sets.count / 32;
    }
    hs_sets_release(mark);
    return unit_sets->sets.at[unit_sets->sets.count - 1];
}

// ---- Between talks ----

void hs_closure_free(HsClosure *closure)
{
    for (uint32_t i = 0; i < closure->rings.count; i++) {
        hs_set_keep(&closure->rings.at[i].set, HS_EMPTY);
    }
    hs_set_keep(&closure->all, HS_EMPTY);
    hs_free(NULL, closure->rings.at);
    *closure = (HsClosure){0};
}

// Returns whether the closure has grown.
static bool add_ring(HsProver *prover, HsClosure *closure, HsRing ring, bool sure)
{
    HsSet all = hs_unite(closure->all, ring.set);
    bool grew = all != closure->all;
    hs_set_keep(&closure->all, all);
    if (grew && !sure) {
        PUSH(prover->explorer, closure->rings, (HsRing){HS_EMPTY, ring.unit, ring.meets_goal});
    }
    if (grew && !sure && !prover->explorer->failed) {
        hs_set_keep(&closure->rings.at[closure->rings.count - 1].set, all);
    }
    return grew;
}

// Those that write something visible. The others cannot add a state.
static HsNumbers list_writers(HsProver *prover)
{
    HsNumbers units = {0};
    for (uint32_t i = 0; i < prover->abstraction.visible.count; i++) {
        const HsNumbers *writers =
            &prover->model.variables.at[prover->abstraction.visible.at[i]].writers;
        for (uint32_t k = 0; k < writers->count; k++) {
            PUSH(prover->explorer, units, writers->at[k]);
        }
    }
    hs_sort_numbers(&units);
    return units;
}

// Adds the states from which one talk is sure to make progress, or to come to the goal.
static void add_progress(HsProver *prover, HsClosure *closure)
{
    HsNumbers units = list_writers(prover);
    HsUnitSets to_exits = {0};
    HsUnitSets unit_sets = {.to_exits = &to_exits};
    uint32_t mark = hs_sets_mark();
    for (uint32_t i = 0; i < units.count && hs_in_time(prover); i++) {
        hs_solve_unit(prover, &to_exits, units.at[i], closure->goal, HS_FULL, true);
        if (hs_in_time(prover)) {
            HsSet set =
                hs_solve_unit(prover, &unit_sets, units.at[i], closure->goal, HS_EMPTY, true);
            add_ring(prover, closure, (HsRing){set, units.at[i], true}, true);
        }
        hs_sets_release(mark);
    }
    hs_free(NULL, units.at);
    hs_unit_sets_free(&to_exits);
    hs_unit_sets_free(&unit_sets);
}

// The last unit goes first, as stories tend to be written in the order that they are played. Sets
// stay small if all else has settled before they go back by another chapter.
static void add_writers(HsProver *prover, HsClosure *closure, const HsBoosts *boosts, bool sure,
                        uint64_t until)
{
    HsNumbers units = list_writers(prover);
    uint32_t mark = hs_sets_mark();
    bool has_stages = false;
    for (uint32_t i = 0; i < prover->abstraction.visible.count; i++) {
        has_stages |= is_stage(&prover->abstraction, prover->abstraction.visible.at[i]);
    }
    HsUnitSets unit_sets = {.holds_back = has_stages, .boosts = boosts};
    for (uint32_t turn = 0, quiet = 0;
         quiet < units.count && closure->all != HS_FULL && hs_in_time(prover); turn++) {
        uint32_t unit = units.at[units.count - 1 - turn % units.count];
        HsSet set = hs_solve_unit(prover, &unit_sets, unit, boosts != NULL ? closure->goal : NULL,
                                  closure->all, sure);
        bool grew = add_ring(prover, closure, (HsRing){set, unit, false}, sure);
        quiet = grew ? 0 : quiet + 1;
        if (unit_sets.holds_back ? quiet == units.count : grew) {
            unit_sets.holds_back = has_stages && grew;
            quiet = 0;
        }
        hs_sets_release(mark);
        if (hs_prover_work(prover) > until &&
            hs_state_in(&prover->abstraction, prover->origin.values, closure->all)) {
            break;
        }
    }
    hs_free(NULL, units.at);
    hs_unit_sets_free(&unit_sets);
}

bool hs_close_backward(HsProver *prover, HsClosure *closure, const HsProofGoal *goal, bool sure,
                       uint64_t patience)
{
    HsUnitSets unit_sets = {0};
    uint32_t mark = hs_sets_mark();
    uint64_t until = patience != 0 ? hs_prover_work(prover) + patience : UINT64_MAX;
    hs_closure_free(closure);
    closure->goal = goal;
    for (uint32_t i = 0, unit = HS_NONE; i < goal->steps.count && hs_in_time(prover); i++) {
        if (prover->model.steps.at[goal->steps.at[i]].unit != unit) {
            unit = prover->model.steps.at[goal->steps.at[i]].unit;
            HsSet set = hs_intersect(goal->before,
                                     hs_solve_unit(prover, &unit_sets, unit, goal, HS_EMPTY, sure));
            add_ring(prover, closure, (HsRing){set, unit, true}, sure);
            hs_sets_release(mark);
        }
    }
    hs_unit_sets_free(&unit_sets);
    if (goal->or_progress) {
        add_progress(prover, closure);
    }
    if (closure->all != HS_EMPTY) {
        add_writers(prover, closure, NULL, sure, until);
    }
    return hs_in_time(prover);
}

void hs_boost_closure(HsProver *prover, HsClosure *closure, const HsBoosts *boosts)
{
    add_writers(prover, closure, boosts, true, UINT64_MAX);
}

uint32_t hs_ring_of(const HsProver *prover, const HsClosure *closure, const int32_t *values)
{
    if (!hs_state_in(&prover->abstraction, values, closure->all)) {
        return HS_NONE;
    }
    uint32_t low = 0;
    for (uint32_t high = closure->rings.count - 1; low < high;) {
        uint32_t middle = (low + high) / 2;
        bool holds = hs_state_in(&prover->abstraction, values, closure->rings.at[middle].set);
        *(holds ? &high : &low) = middle + !holds;
    }
    return low;
}
