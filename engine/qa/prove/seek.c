#include "qa/prove/seek.h"

#include "qa/explore/guided.h"

#include <stdlib.h>

enum {
    CANDIDATES = 3,
    PATIENCE = 1000000,
    ROUNDS_BEFORE_CHORES = 2,
    MOST_CHORE_WORK = 400000,
    RETRIES = 3
};

typedef struct {
    HsProver *prover;
    HsPlan *plan;
    HsGoalTest *is_met;
    const void *user;
    HsClosure closure;
    int8_t *leanings; // For each cell; NULL until a counter has stood in the way.
    HsBlame blame;    // Of the plan that came nearest in this round.
    bool has_blame;
} Seeker;

static bool try_sample(Seeker *seeker, HsSample sample)
{
    HsProver *prover = seeker->prover;
    HsPlan *plan = seeker->plan;
    hs_make_plan(
        prover, plan,
        (HsPlanRequest){.possible = &seeker->closure, .values = sample.values, .step = HS_NONE});
    if (plan->works && hs_play_trace(prover->player, sample.trace) &&
        hs_play_itinerary(prover, &plan->itinerary, seeker->is_met, seeker->user)) {
        return true;
    }
    uint32_t count = plan->forced.suspects.count;
    if (!seeker->has_blame || seeker->blame.suspects.count == 0 ||
        (count > 0 && count < seeker->blame.suspects.count)) {
        hs_blame_free(&seeker->blame);
        seeker->blame = plan->forced;
        seeker->has_blame = true;
        plan->forced = (HsBlame){0};
    }
    return false;
}

// Tries the finished games that are nearest to the goal, the newest first. Counts them in `tried`.
static bool try_finished_games(Seeker *seeker, uint32_t *tried)
{
    HsProver *prover = seeker->prover;
    uint64_t best[CANDIDATES];
    *tried = 0;
    // They all follow a new game, but no other origin.
    for (uint32_t i = 0; i < prover->samples.count && prover->origin.trace == 0; i++) {
        uint32_t ring = prover->samples.at[i].finished
                            ? hs_ring_of(prover, &seeker->closure, prover->samples.at[i].values)
                            : HS_NONE;
        uint64_t rank = (uint64_t)ring << 32 | (uint32_t)~i;
        for (uint32_t k = 0; ring != HS_NONE && k < *tried; k++) {
            uint64_t other = best[k];
            best[k] = rank < other ? rank : other;
            rank = rank < other ? other : rank;
        }
        if (ring != HS_NONE && *tried < CANDIDATES) {
            best[(*tried)++] = rank;
        }
    }
    for (uint32_t k = 0; k < *tried; k++) {
        if (try_sample(seeker, prover->samples.at[~(uint32_t)best[k]])) {
            return true;
        }
    }
    return false;
}

// ---- Chores ----

static bool stays_in_closure(void *user)
{
    const Seeker *seeker = user;
    return hs_world_in(&seeker->prover->abstraction, seeker->prover->player->at.spot,
                       seeker->closure.all);
}

// Plays a whole game without leaving the closure. That does all the hidden things that the goal
// needs, so that only those which can be spoilt have to be revealed.
static bool try_chores(Seeker *seeker)
{
    HsProver *prover = seeker->prover;
    HsGuide guide = {.seed = hs_random(&prover->random),
                     .leanings = seeker->leanings,
                     .allows = stays_in_closure,
                     .user = seeker,
                     .most_work = MOST_CHORE_WORK};
    hs_play_trace(prover->player, prover->origin.trace);
    hs_play_guided(prover->player, &guide);
    hs_add_sample(prover, true);
    seeker->has_blame = false;
    return hs_in_time(prover) && try_sample(seeker, prover->samples.at[prover->samples.count - 1]);
}

// Has the chores push each counter that stood in the way, which is cheaper than revealing it.
// Returns whether any is new.
static bool lean_on_counters(Seeker *seeker)
{
    HsExplorer *explorer = seeker->prover->explorer;
    bool any = false;
    for (uint32_t i = 0; i < seeker->blame.suspects.count; i++) {
        HsSuspect suspect = seeker->blame.suspects.at[i];
        const HsModelVariable *counter = &seeker->prover->model.variables.at[suspect.variable];
        if (suspect.leaning == 0 || counter->kind != HS_OF_CELL || counter->stride == 0) {
            continue;
        }
        if (seeker->leanings == NULL) {
            seeker->leanings = hs_explorer_scratch(explorer, hs_cell_count(explorer->world), 1);
        }
        if (seeker->leanings != NULL && seeker->leanings[counter->source] == 0) {
            seeker->leanings[counter->source] = suspect.leaning;
            any = true;
        }
    }
    return any;
}

// ---- Rounds ----

static bool find_witness(Seeker *seeker, uint32_t round)
{
    uint32_t tried = 0;
    seeker->has_blame = false;
    if (try_sample(seeker, seeker->prover->origin)) {
        return true;
    }
    HsBlame from_start = seeker->blame;
    seeker->blame = (HsBlame){0};
    bool found = try_finished_games(seeker, &tried);
    if (!found && round >= ROUNDS_BEFORE_CHORES && (tried == 0 || lean_on_counters(seeker))) {
        found = try_chores(seeker) || (lean_on_counters(seeker) && try_chores(seeker));
    }
    if (seeker->blame.suspects.count == 0 ||
        (from_start.suspects.count > 0 &&
         from_start.suspects.count < seeker->blame.suspects.count)) {
        HsBlame worse = seeker->blame;
        seeker->blame = from_start;
        from_start = worse;
    }
    hs_blame_free(&from_start);
    return found;
}

static HsVerdict refine_until_decided(Seeker *seeker, const HsProofGoal *goal)
{
    HsProver *prover = seeker->prover;
    HsAbstraction *abstraction = &prover->abstraction;
    uint64_t version = abstraction->partition.version;
    for (uint32_t round = 0, stuck = 0; stuck < RETRIES; round++) {
        prover->cause = NULL;
        if (!hs_close_backward(prover, &seeker->closure, goal, false, PATIENCE)) {
            return HS_OPEN;
        }
        if (!hs_state_in(abstraction, prover->origin.values, seeker->closure.all)) {
            return HS_REFUTED;
        }
        if (find_witness(seeker, round)) {
            return HS_WITNESSED;
        }
        if (!hs_in_time(prover)) {
            return HS_OPEN;
        }
        stuck += !hs_refine(prover, &seeker->blame, false);
        if (version != abstraction->partition.version &&
            (goal->at_steps > HS_FULL || goal->before > HS_FULL)) {
            return HS_STALE;
        }
    }
    return HS_OPEN;
}

HsVerdict hs_seek(HsProver *prover, const HsProofGoal *goal, HsPlan *plan, HsGoalTest *is_met,
                  const void *user)
{
    Seeker seeker = {.prover = prover, .plan = plan, .is_met = is_met, .user = user};
    hs_hide_all(&prover->abstraction);
    hs_reveal_support(&prover->abstraction, goal->at_steps);
    hs_reveal_support(&prover->abstraction, goal->before);
    HsVerdict verdict = refine_until_decided(&seeker, goal);
    hs_closure_free(&seeker.closure);
    hs_blame_free(&seeker.blame);
    hs_free(NULL, seeker.leanings);
    return verdict;
}

HsVerdict hs_seek_briefly(HsProver *prover, const HsProofGoal *goal, HsPlan *plan,
                          HsGoalTest *is_met, const void *user)
{
    enum { LEAST_WORK = 50000, WORK_FOR_A_STEP = 50 };
    uint64_t deadline =
        hs_limit_work(prover, LEAST_WORK + (uint64_t)WORK_FOR_A_STEP * prover->model.steps.count);
    HsVerdict verdict = hs_seek(prover, goal, plan, is_met, user);
    prover->cause = hs_in_time(prover) ? prover->cause : NULL;
    prover->deadline = deadline;
    return verdict;
}
