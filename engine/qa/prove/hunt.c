#include "qa/prove/hunt.h"

#include <stdlib.h>

enum {
    // A need that cannot be met at once is planned for by itself, to this depth.
    MOST_DEPTH = 2,
    TRIES_FOR_A_NEED = 3,
    MOST_IDLE = 3,
    MOST_SETBACKS = 6, // Before it starts again.
    MOST_STARTS = 200,
    STARTS_FOR_A_WISH = 3,
    MOVE_WEIGHT = 1,
    SPENDING_WEIGHT = 4,
    DICE_WEIGHT = 100000,
    PENALTY = 4 * DICE_WEIGHT,
};

typedef struct {
    HsProver *prover;
    HsWalker *walker;
    HsRelaxation *relaxation;
    const HsNumbers *goal;
    HsTerm wish; // If not HS_NONE, the goal is the relaxation's node for it.
    uint64_t deadline;
    HsNumbers troubles; // Steps that have lost the goal or could not be reached.
    uint32_t failed;    // The last step that could not be reached, or HS_NONE.
} Hunter;

static bool has_time(Hunter *hunter)
{
    return hs_in_time(hunter->prover) && hs_prover_work(hunter->prover) < hunter->deadline;
}

// The cheapest of the steps from where the walker stands, or HS_NONE.
static uint32_t find_nearest(Hunter *hunter, const HsNumbers *steps, bool weighted)
{
    HsProver *prover = hunter->prover;
    hs_relax(hunter->relaxation, (HsRelaxRequest){hunter->walker->values, hunter->walker->step,
                                                  prover->dead, weighted ? prover->weights : NULL});
    return hs_nearest_step(hunter->relaxation, steps);
}

// ---- Weights ----

// A way that needs no dice is more likely to be there for every player.
static void weigh_steps(HsProver *prover)
{
    const HsModel *model = &prover->model;
    for (uint32_t i = 0; i < model->steps.count; i++) {
        const HsFlowStep *step = &model->steps.at[i];
        bool spends =
            step->kind == HS_FLOW_ASSIGN && hs_amount_added(model, step) < 0 &&
            model->variables.at[step->variable].kind == HS_OF_CELL &&
            hs_cell_at(prover->explorer->world, model->variables.at[step->variable].source).flag !=
                0;
        prover->weights[i] = spends ? SPENDING_WEIGHT : 0;
    }
    for (uint32_t i = 0; i < model->edges.count; i++) {
        HsMove move = model->edges.at[i].move;
        if (move.kind != HS_MOVE_NONE) {
            prover->weights[model->edges.at[i].to] +=
                move.dice != HEARSAY_DICE_ROLL ? DICE_WEIGHT : MOVE_WEIGHT;
        }
    }
    prover->model.work += model->steps.count;
}

static void penalise(Hunter *hunter, uint32_t step)
{
    hunter->prover->weights[step] += PENALTY;
}

// The trouble may lie in anything that was done, so some of it is made dearer at random.
static void start_again(Hunter *hunter)
{
    HsProver *prover = hunter->prover;
    for (uint32_t i = 0; i < hunter->walker->taken; i++) {
        const HsFootstep *footstep = &hunter->walker->trail.at[i];
        if (footstep->old != footstep->value && hs_random_below(&prover->random, 4) == 0) {
            prover->weights[footstep->step] = 2 * prover->weights[footstep->step] + MOVE_WEIGHT;
        }
    }
    hs_retrace(hunter->walker, 0);
}

// ---- Needs ----

// How far the need's condition is from being as it should. 0 once it is.
static int64_t gap_of(Hunter *hunter, HsNeed need)
{
    HsTerms *terms = &hunter->prover->model.terms;
    HsTermParts parts = hs_parts(terms, need.condition);
    int64_t value = hs_term_value(terms, need.condition, hunter->walker->values);
    if (value == HS_NO_VALUE || (value != 0) == need.holds) {
        return value == HS_NO_VALUE;
    }
    return 1 + llabs(hs_term_value(terms, parts.a, hunter->walker->values) -
                     hs_term_value(terms, parts.b, hunter->walker->values));
}

static bool meet_needs(Hunter *hunter, uint32_t step, int depth);

static bool reach(Hunter *hunter, uint32_t step, int depth)
{
    HsNumbers target = {&step, 1, 1};
    uint32_t unit = hunter->prover->model.steps.at[step].unit;
    for (int tries = 0; !hs_walk_to(hunter->walker, &target, unit); tries++) {
        uint32_t taken = hunter->walker->taken;
        if (depth == MOST_DEPTH || tries == TRIES_FOR_A_NEED || !has_time(hunter) ||
            find_nearest(hunter, &target, true) == HS_NONE ||
            !meet_needs(hunter, step, depth + 1) || hunter->walker->taken == taken) {
            hunter->failed = step;
            return false;
        }
    }
    return true;
}

// A write is repeated for as long as that narrows the gap, and a little longer for a remainder.
static bool meet_need(Hunter *hunter, HsNeed need, int depth)
{
    const HsModel *model = &hunter->prover->model;
    const HsFlowStep *write = &model->steps.at[need.step];
    uint32_t times = write->kind == HS_FLOW_DRAW                                 ? 0
                     : hs_term_is(&model->terms, write->value, HS_TERM_CONSTANT) ? 1
                                                                                 : write->times;
    int64_t least = gap_of(hunter, need);
    for (uint32_t i = 0, idle = 0; i < times && least > 0 && idle < MOST_IDLE && has_time(hunter);
         i++) {
        if (!reach(hunter, need.step, depth)) {
            return i > 0;
        }
        hs_walk_on(hunter->walker);
        int64_t gap = gap_of(hunter, need);
        idle = gap < least ? 0 : idle + 1;
        least = gap < least ? gap : least;
    }
    return true;
}

// The relaxation must be that of the walker's state. Stops at the first need that cannot be met.
static bool meet_needs(Hunter *hunter, uint32_t step, int depth)
{
    HsNeeds needs = {0};
    bool met = true;
    hs_list_needs(hunter->relaxation, step, &needs);
    for (uint32_t i = 0; i < needs.count && met; i++) {
        // A write that serves two conditions may be possible only once.
        bool is_repeat = i > 0 && needs.at[i].step == needs.at[i - 1].step;
        met = meet_need(hunter, needs.at[i], is_repeat ? MOST_DEPTH : depth) || is_repeat;
    }
    hs_free(NULL, needs.at);
    return met;
}

// ---- Rounds ----

// Returns how often the step has been in the way since the last start.
static uint32_t count_trouble(Hunter *hunter, uint32_t step)
{
    uint32_t count = 0;
    PUSH(hunter->prover->explorer, hunter->troubles, step);
    for (uint32_t i = 0; i < hunter->troubles.count; i++) {
        count += hunter->troubles.at[i] == step;
    }
    return count;
}

// The goal was in reach after `safe` footsteps, and no longer is. This penalises the step that lost
// it, and goes back to before that talk. Returns whether that step is a new one.
static bool take_back_loss(Hunter *hunter, uint32_t safe)
{
    HsWalker *walker = hunter->walker;
    uint32_t end = walker->taken;
    for (uint32_t lost = end; safe + 1 < lost;) {
        uint32_t middle = safe + (lost - safe) / 2;
        hs_retrace(walker, middle);
        *(find_nearest(hunter, hunter->goal, false) != HS_NONE ? &safe : &lost) = middle;
    }
    const HsFootstep *loss = &walker->trail.at[safe];
    uint32_t step = loss->old != loss->value ? loss->step : loss->to;
    bool is_new = count_trouble(hunter, step) == 1;
    penalise(hunter, step);
    // If the step could not be avoided, the need that it was taken for must be.
    for (uint32_t i = safe; !is_new && i < end; i++) {
        if (walker->trail.at[i].was_aim) {
            penalise(hunter, walker->trail.at[i].step);
            break;
        }
    }
    while (walker->trail.at[safe].edge != HS_NONE) {
        safe--;
    }
    hs_retrace(walker, safe);
    return is_new;
}

// Returns whether it is worth going on in the same way.
static bool pursue(Hunter *hunter, uint32_t step)
{
    enum { MOST_FAILURES = 3 };
    uint32_t began = hunter->walker->taken;
    hunter->failed = step;
    meet_needs(hunter, step, 0);
    bool stalls = hunter->walker->taken == began ||
                  count_trouble(hunter, hunter->failed) % MOST_FAILURES == 0;
    if (stalls && hunter->failed != step) {
        penalise(hunter, hunter->failed);
    }
    return !stalls;
}

static bool arrive(Hunter *hunter, uint32_t nearest)
{
    HsWalker *walker = hunter->walker;
    if (hunter->wish == HS_NONE) {
        return hs_walk_to(walker, hunter->goal, walker->model->steps.at[nearest].unit);
    }
    uint32_t taken = walker->taken;
    if (hs_walk_out(walker) &&
        hs_term_value(&walker->model->terms, hunter->wish, walker->values) == 1) {
        return true;
    }
    hs_retrace(walker, taken);
    return false;
}

// Returns whether the walker has come to the goal.
static bool hunt_once(Hunter *hunter)
{
    HsWalker *walker = hunter->walker;
    uint32_t safe = 0;
    hunter->troubles.count = 0;
    for (uint32_t setbacks = 0; setbacks < MOST_SETBACKS && has_time(hunter);) {
        uint32_t nearest = find_nearest(hunter, hunter->goal, true);
        if (nearest == HS_NONE && walker->taken == 0) {
            hunter->deadline = 0;
        } else if (nearest == HS_NONE) {
            setbacks += !take_back_loss(hunter, safe);
            safe = 0;
        } else if (arrive(hunter, nearest)) {
            return true;
        } else {
            safe = walker->taken;
            setbacks += !pursue(hunter, nearest);
        }
    }
    return false;
}

static bool play_trail(HsProver *prover, HsGoalTest *is_met, const void *user)
{
    HsItinerary itinerary = {0};
    for (uint32_t i = 0; i < prover->walker.taken; i++) {
        const HsFootstep *footstep = &prover->walker.trail.at[i];
        if (footstep->edge != HS_NONE) {
            hs_extend_itinerary(&prover->model, &itinerary, footstep->step,
                                &prover->model.edges.at[footstep->edge], footstep->value);
        }
    }
    bool met = hs_play_trace(prover->player, prover->origin.trace) &&
               hs_play_itinerary(prover, &itinerary, is_met, user);
    hs_free(NULL, itinerary.moves.at);
    return met;
}

static bool hunt(Hunter *hunter, uint64_t most_work, HsGoalTest *is_met, const void *user)
{
    HsProver *prover = hunter->prover;
    int most_starts = hunter->wish != HS_NONE ? STARTS_FOR_A_WISH : MOST_STARTS;
    bool found = false;
    hunter->walker = &prover->walker;
    hunter->deadline = hs_prover_work(prover) + most_work;
    weigh_steps(prover);
    hs_start_walk(&prover->walker, prover->origin.values);
    for (int starts = 0; !found && starts < most_starts && has_time(hunter); starts++) {
        start_again(hunter);
        found = hunt_once(hunter) && play_trail(prover, is_met, user);
    }
    hs_free(NULL, hunter->troubles.at);
    return found;
}

bool hs_hunt(HsProver *prover, const HsNumbers *steps, uint64_t most_work, HsGoalTest *is_met,
             const void *user)
{
    Hunter hunter = {
        .prover = prover, .relaxation = &prover->relaxation, .goal = steps, .wish = HS_NONE};
    return hunt(&hunter, most_work, is_met, user);
}

bool hs_hunt_state(HsProver *prover, HsTerm wish, uint64_t most_work)
{
    HsRelaxation relaxation;
    bool found = hs_relaxation_open(&relaxation, &prover->model, wish);
    uint32_t node = hs_wish_node(&relaxation);
    Hunter hunter = {.prover = prover,
                     .relaxation = &relaxation,
                     .goal = &(HsNumbers){&node, 1, 1},
                     .wish = wish};
    found = found && hunt(&hunter, most_work, NULL, NULL);
    hs_relaxation_close(&relaxation);
    return found;
}
