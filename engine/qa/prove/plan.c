#include "qa/prove/plan.h"

#include <string.h>

enum { MOST_DETOURS = 16 };

typedef struct {
    HsProver *prover;
    HsModel *model;
    HsPlan *plan;
    HsPlanRequest request;
    HsUnitSets possible, sure;
    uint32_t detours; // Left in this unit: real steps that lead no nearer to the goal.
} Planner;

void hs_plan_free(HsPlan *plan)
{
    hs_free(NULL, plan->itinerary.moves.at);
    hs_free(NULL, plan->values);
    hs_blame_free(&plan->forced);
    hs_blame_free(&plan->needed);
    *plan = (HsPlan){0};
}

static bool is_in(const Planner *planner, HsSet set)
{
    return hs_state_in(&planner->prover->abstraction, planner->plan->values, set);
}

// When the step's set came to hold the state, or HS_NONE. Lower is nearer to the goal.
static uint32_t distance_at(const Planner *planner, uint32_t step)
{
    const HsUnitSets *sets = &planner->possible;
    uint32_t distance = HS_NONE;
    for (uint32_t i = sets->latest.at[step - sets->first];
         i != 0 && is_in(planner, sets->history.at[i - 1].set);) {
        distance = i;
        i = sets->history.at[i - 1].earlier;
    }
    return distance;
}

static bool is_sure_at(const Planner *planner, uint32_t step)
{
    return is_in(planner, planner->sure.sets.at[step - planner->sure.first]);
}

static int64_t value_of(const Planner *planner, HsTerm term)
{
    return hs_term_value(&planner->model->terms, term, planner->plan->values);
}

static void set_value(Planner *planner, uint32_t variable, int32_t value)
{
    planner->plan->values[variable] = value;
    hs_forget_values(&planner->model->terms);
}

static void blame(Planner *planner, HsBlame *on, HsTerm term)
{
    hs_blame_term(planner->prover, on, planner->plan->step, term, planner->plan->values);
}

static bool may_go(Planner *planner, uint32_t distance, uint32_t here)
{
    if (distance == HS_NONE || (distance >= here && planner->detours == 0)) {
        return false;
    }
    planner->detours -= distance >= here;
    return true;
}

// ---- Each kind of step gives the edge to take, or NULL if the plan is lost ----

// Of the edges that lead nearer: one that is really open, then one without dice, then the nearest.
static const HsFlowEdge *best_edge(Planner *planner, uint32_t here)
{
    const HsFlowEdge *edges = hs_edges_of(planner->model, planner->plan->step);
    const HsFlowEdge *best = NULL;
    uint64_t least = UINT64_MAX;
    for (uint32_t i = 0; i < planner->model->steps.at[planner->plan->step].edges.count; i++) {
        uint32_t distance = distance_at(planner, edges[i].to);
        if (distance >= here ||
            !is_in(planner, hs_truth_of(&planner->prover->abstraction, edges[i].guard).may_hold)) {
            continue;
        }
        int64_t open = value_of(planner, edges[i].guard);
        uint64_t rank = (open == 0             ? 4U
                         : open == HS_NO_VALUE ? 2U
                                               : 0U) +
                        (edges[i].move.dice != HEARSAY_DICE_ROLL);
        if ((rank << 32 | distance) < least) {
            least = rank << 32 | distance;
            best = &edges[i];
        }
    }
    return best;
}

static const HsFlowEdge *pass_guard(Planner *planner, uint32_t here)
{
    HsPlan *plan = planner->plan;
    const HsFlowEdge *edges = hs_edges_of(planner->model, plan->step);
    bool branches = planner->model->steps.at[plan->step].kind == HS_FLOW_BRANCH;
    int64_t first = branches ? value_of(planner, edges->guard) : HS_NO_VALUE;
    const HsFlowEdge *edge =
        first != HS_NO_VALUE && may_go(planner, distance_at(planner, edges[!first].to), here)
            ? &edges[!first]
            : best_edge(planner, here);
    if (edge == NULL) {
        return NULL;
    }
    int64_t open = value_of(planner, edge->guard);
    plan->works &= open != 0;
    if (open != 1) {
        blame(planner, &plan->forced, edge->guard);
    }
    bool relies = planner->request.narrowly
                      ? !is_sure_at(planner, plan->step) && is_sure_at(planner, edge->to)
                      : !branches || distance_at(planner, edges[edge == edges].to) == HS_NONE;
    if (planner->request.sure != NULL && relies) {
        blame(planner, &plan->needed, edge->guard);
    }
    return edge;
}

static const HsFlowEdge *assign(Planner *planner, const HsFlowStep *step, uint32_t here)
{
    HsPlan *plan = planner->plan;
    const HsFlowEdge *edge = hs_edges_of(planner->model, plan->step);
    int32_t old = plan->values[step->variable];
    int64_t value = value_of(planner, step->value);
    bool was_sure = planner->request.narrowly && is_sure_at(planner, plan->step);
    // Only a condition or a long string can be unknown here. A wrong guess fails in playback.
    set_value(planner, step->variable, value != HS_NO_VALUE ? (int32_t)value : 0);
    if (value == HS_NO_VALUE && distance_at(planner, edge->to) >= here) {
        set_value(planner, step->variable, 1);
    }
    bool fits = may_go(planner, distance_at(planner, edge->to), here);
    bool relies = planner->request.narrowly && !was_sure && is_sure_at(planner, edge->to);
    int32_t now = plan->values[step->variable];
    if (!fits || relies || value == HS_NO_VALUE) {
        set_value(planner, step->variable, old);
        blame(planner, relies ? &plan->needed : &plan->forced, step->value);
        set_value(planner, step->variable, now);
    }
    return fits ? edge : NULL;
}

static const HsFlowEdge *draw(Planner *planner, const HsFlowStep *step, uint32_t here)
{
    HsPlan *plan = planner->plan;
    const HsPartition *partition = &planner->prover->abstraction.partition;
    const HsModelVariable *variable = &planner->model->variables.at[step->variable];
    const HsFlowEdge *edge = hs_edges_of(planner->model, plan->step);
    uint32_t count = partition->of[step->variable].cuts.count + 1;
    uint32_t first = hs_random_below(&planner->prover->random, count);
    first = variable->kind == HS_OF_ANSWER
                ? hs_class_of(partition, step->variable, plan->values[step->variable])
                : first;
    bool fits = false;
    for (uint32_t i = 0; i < count && !fits; i++) {
        set_value(planner, step->variable,
                  hs_class_range(partition, step->variable, (first + i) % count).low);
        fits = distance_at(planner, edge->to) < here;
    }
    return fits ? edge : NULL;
}

static const HsFlowEdge *take_step(Planner *planner)
{
    HsPlan *plan = planner->plan;
    const HsFlowStep *step = &planner->model->steps.at[plan->step];
    uint32_t here = distance_at(planner, plan->step);
    planner->prover->abstraction.work += 4;
    switch (step->kind) {
    case HS_FLOW_ASSIGN: return assign(planner, step, here);
    case HS_FLOW_DRAW: return draw(planner, step, here);
    default: return pass_guard(planner, here);
    }
}

// ---- Units ----

// Returns false if the plan is lost.
static bool follow_ring(Planner *planner, uint32_t number)
{
    HsPlan *plan = planner->plan;
    const HsClosure *closure = planner->request.possible;
    HsRing ring = closure->rings.at[number];
    const HsProofGoal *goal = ring.meets_goal ? closure->goal : NULL;
    hs_solve_unit(planner->prover, &planner->possible, ring.unit, goal,
                  goal != NULL ? HS_EMPTY : closure->rings.at[number - 1].set, false);
    if (planner->request.narrowly) {
        hs_solve_unit(planner->prover, &planner->sure, ring.unit, closure->goal,
                      planner->request.sure->all, true);
    }
    plan->step = plan->step != HS_NONE ? plan->step : planner->model->entries.at[ring.unit];
    planner->detours = MOST_DETOURS;
    while (hs_in_time(planner->prover)) {
        if (goal != NULL ? hs_has_number(&goal->steps, plan->step) && is_in(planner, goal->at_steps)
                         : planner->model->steps.at[plan->step].kind == HS_FLOW_EXIT) {
            return true;
        }
        const HsFlowEdge *edge = take_step(planner);
        if (edge == NULL) {
            return false;
        }
        const HsFlowStep *step = &planner->model->steps.at[plan->step];
        hs_extend_itinerary(planner->model, &plan->itinerary, plan->step, edge,
                            hs_writes(step) ? plan->values[step->variable] : 0);
        plan->step = edge->to;
    }
    return false;
}

void hs_make_plan(HsProver *prover, HsPlan *plan, HsPlanRequest request)
{
    Planner planner = {prover, &prover->model, plan, request, .possible.has_history = true};
    uint32_t mark = hs_sets_mark();
    hs_plan_free(plan);
    plan->values =
        hs_explorer_scratch(prover->explorer, prover->model.variables.count, sizeof(int32_t));
    if (plan->values == NULL) {
        return;
    }
    memcpy(plan->values, request.values, prover->model.variables.count * sizeof(int32_t));
    hs_forget_values(&prover->model.terms);
    plan->works = true;
    plan->step = request.step;
    bool arrived = false;
    uint32_t ring =
        request.step != HS_NONE ? 0 : hs_ring_of(prover, request.possible, plan->values);
    while (ring != HS_NONE && follow_ring(&planner, ring)) {
        arrived = request.possible->rings.at[ring].meets_goal;
        if (arrived || (request.sure != NULL && is_in(&planner, request.sure->all))) {
            break;
        }
        plan->step = HS_NONE;
        ring = hs_ring_of(prover, request.possible, plan->values);
    }
    plan->works &= arrived;
    hs_unit_sets_free(&planner.possible);
    hs_unit_sets_free(&planner.sure);
    hs_sets_release(mark);
}
