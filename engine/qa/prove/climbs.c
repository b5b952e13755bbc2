// A climb is a greatest fixed point. It first takes every step in its direction to be sure, and
// then keeps only those after which the goal, or another such step, is.
#include "qa/prove/climbs.h"

#include "qa/prove/decimals.h"

#include <float.h>
#include <math.h>
#include <stdlib.h>

typedef struct {
    HsProver *prover;
    const HsProofGoal *goal;
    HsClosure *closure; // NULL within one unit.
    uint32_t unit;
    HsUnitSets *unit_sets;
    HsBoosts boosts;
    HsClosure trial; // The closure, with the boosts as they are.
    // For each write to the variable in hand: what was sure before its climb, and what is now.
    HsSet *floors, *found;
} Climber;

typedef struct {
    uint32_t variable;
    int direction;
    HsSet room; // The states that have another class in that direction.
} Climb;

// Whether adding the decimal still changes one as large as the variable's furthest cut.
static bool stays_felt(const HsCuts *cuts, int32_t amount)
{
    int64_t furthest = cuts->count > 0 ? llabs(cuts->at[0]) : 0;
    furthest = cuts->count > 0 && cuts->at[cuts->count - 1] > furthest ? cuts->at[cuts->count - 1]
                                                                       : furthest;
    return fabsf(hs_key_decimal(amount)) > hs_key_decimal(hs_saturate(furthest)) * FLT_EPSILON;
}

// 1 if the write always raises its variable, -1 if it lowers it, and else 0.
static int direction_of(const HsAbstraction *abstraction, const HsFlowStep *write)
{
    const HsModel *model = abstraction->model;
    const HsTerms *terms = &model->terms;
    HsTermParts parts = hs_parts(terms, write->value);
    int32_t amount = hs_amount_added(model, write);
    if ((parts.op == HS_TERM_DECIMAL_ADD || parts.op == HS_TERM_DECIMAL_SUBTRACT) &&
        hs_term_is(terms, parts.a, HS_TERM_VARIABLE) &&
        hs_parts(terms, parts.a).a == write->variable &&
        hs_term_is(terms, parts.b, HS_TERM_CONSTANT) &&
        model->variables.at[write->variable].scale == HS_DECIMAL &&
        stays_felt(&abstraction->partition.of[write->variable].cuts,
                   hs_constant_value(terms, parts.b))) {
        amount = hs_constant_value(terms, parts.b) * (parts.op == HS_TERM_DECIMAL_ADD ? 1 : -1);
    }
    return (amount > 0) - (amount < 0);
}

static bool is_here(const Climber *climber, const HsFlowStep *write)
{
    return climber->closure != NULL || write->unit == climber->unit;
}

// Whether a step can be repeated, and there is a wide class to leave. If so, it fills in `room`.
static bool can_climb(const Climber *climber, Climb *climb)
{
    const HsAbstraction *abstraction = &climber->prover->abstraction;
    const HsModel *model = abstraction->model;
    const HsNumbers *writes = &model->variables.at[climb->variable].writes;
    const HsCuts *cuts = &abstraction->partition.of[climb->variable].cuts;
    bool repeats = false;
    bool is_wide = false;
    for (uint32_t i = 0; i < writes->count; i++) {
        const HsFlowStep *write = &model->steps.at[writes->at[i]];
        repeats |= is_here(climber, write) && write->times >= HS_MANY &&
                   direction_of(abstraction, write) == climb->direction;
    }
    for (uint32_t i = 0; i < cuts->count; i++) {
        HsRange range =
            hs_class_range(&abstraction->partition, climb->variable, i + (climb->direction < 0));
        is_wide |= range.low != range.high;
    }
    if (repeats && is_wide) {
        climb->room = climb->direction > 0
                          ? hs_set_of_range(abstraction, climb->variable, INT32_MIN,
                                            cuts->at[cuts->count - 1] - 1LL)
                          : hs_set_of_range(abstraction, climb->variable, cuts->at[0], INT32_MAX);
    }
    return repeats && is_wide;
}

// Brings `trial` and `found` into line with the boosts.
static void solve(Climber *climber, const HsNumbers *writes)
{
    HsProver *prover = climber->prover;
    const HsModel *model = &prover->model;
    HsUnitSets *sets = climber->unit_sets;
    if (climber->closure != NULL) {
        hs_set_keep(&climber->trial.all, climber->closure->all);
        hs_boost_closure(prover, &climber->trial, &climber->boosts);
    }
    for (uint32_t i = 0, unit = HS_NONE; i < writes->count && hs_in_time(prover); i++) {
        uint32_t step = writes->at[i];
        if (is_here(climber, &model->steps.at[step]) && model->steps.at[step].unit != unit) {
            unit = model->steps.at[step].unit;
            hs_solve_unit(prover, sets, unit, climber->goal, climber->trial.all, true);
        }
        if (model->steps.at[step].unit == unit && hs_in_time(prover)) {
            HsSet after = sets->sets.at[hs_edges_of(model, step)->to - sets->first];
            hs_set_keep(&climber->found[step],
                        hs_before_write(&prover->abstraction, step, after, true));
        }
    }
}

// Returns whether any has changed.
static bool set_boosts(Climber *climber, Climb climb, const HsNumbers *writes)
{
    const HsModel *model = &climber->prover->model;
    bool changed = false;
    for (uint32_t i = 0; i < writes->count; i++) {
        uint32_t step = writes->at[i];
        bool climbs =
            direction_of(&climber->prover->abstraction, &model->steps.at[step]) == climb.direction;
        HsSet set = hs_unite(climber->floors[step],
                             climbs ? hs_intersect(climb.room, climber->found[step]) : HS_EMPTY);
        changed |= set != climber->boosts.at[step];
        hs_set_keep(&climber->boosts.at[step], set);
    }
    return changed;
}

// Returns whether it has made anything sure.
static bool make_climb(Climber *climber, Climb climb)
{
    const HsModelVariable *counter = &climber->prover->model.variables.at[climb.variable];
    const HsNumbers *writes = &counter->writes;
    solve(climber, writes);
    for (uint32_t i = 0; i < writes->count; i++) {
        uint32_t step = writes->at[i];
        hs_set_keep(&climber->floors[step],
                    hs_unite(climber->found[step], climber->boosts.at[step]));
        hs_set_keep(&climber->found[step], HS_FULL);
    }
    climber->boosts.frozen = climb.variable;
    for (set_boosts(climber, climb, writes); hs_in_time(climber->prover);) {
        solve(climber, writes);
        if (!set_boosts(climber, climb, writes)) {
            break;
        }
    }
    climber->boosts.frozen = HS_NONE;
    bool gained = false;
    for (uint32_t i = 0; i < writes->count; i++) {
        uint32_t step = writes->at[i];
        gained |= is_here(climber, &climber->prover->model.steps.at[step]) &&
                  climber->boosts.at[step] != climber->floors[step];
    }
    // Far enough out, a step no longer changes a decimal, and every number in Yarn is one.
    climber->prover->explorer->counts_stay_exact |=
        gained && llabs(climb.direction > 0 ? counter->low : counter->high) > HS_EXACT_UP_TO;
    if (climber->closure != NULL) {
        hs_set_keep(&climber->closure->all, climber->trial.all);
    }
    return gained;
}

// One climb may make room for another, so they take turns until none gains.
static void make_climbs(Climber *climber)
{
    const HsNumbers *visible = &climber->prover->abstraction.visible;
    for (uint32_t turn = 0, quiet = 0;
         quiet < 2 * visible->count && climber->trial.all != HS_FULL && hs_in_time(climber->prover);
         turn++) {
        uint32_t mark = hs_sets_mark();
        Climb climb = {visible->at[turn / 2 % visible->count], turn % 2 == 0 ? 1 : -1, HS_EMPTY};
        quiet = can_climb(climber, &climb) && make_climb(climber, climb) ? 1 : quiet + 1;
        hs_sets_release(mark);
    }
}

static void climb_all(Climber *climber)
{
    size_t count = climber->prover->model.steps.count;
    HsSet *sets = hs_explorer_scratch(climber->prover->explorer, 3 * count, sizeof *sets);
    if (sets == NULL) {
        return;
    }
    climber->boosts = (HsBoosts){sets, HS_NONE};
    climber->floors = sets + count;
    climber->found = sets + 2 * count;
    climber->trial.goal = climber->goal;
    climber->unit_sets->boosts = &climber->boosts;
    make_climbs(climber);
    climber->unit_sets->boosts = NULL;
    for (size_t i = 0; i < 3 * count; i++) {
        hs_set_keep(&sets[i], HS_EMPTY);
    }
    hs_closure_free(&climber->trial);
    hs_free(NULL, sets);
}

bool hs_climb_closure(HsProver *prover, HsClosure *closure)
{
    HsUnitSets unit_sets = {0};
    climb_all(&(Climber){
        .prover = prover, .goal = closure->goal, .closure = closure, .unit_sets = &unit_sets});
    hs_unit_sets_free(&unit_sets);
    return hs_in_time(prover);
}

void hs_climb_unit(HsProver *prover, HsUnitSets *unit_sets, uint32_t unit, const HsProofGoal *goal)
{
    climb_all(&(Climber){.prover = prover, .goal = goal, .unit = unit, .unit_sets = unit_sets});
}
