// A story has no soft lock if, wherever the player is, they are sure to be able to end it or to
// make progress: to take a step that cannot be repeated for ever. The states that can do neither
// are few and simple, since all that could be done in them has been. The search looks for a real
// one. If that has a way to an ending after all, what the way reads is revealed.
//
// Once there is one soft lock, any other must be a move from a state that can possibly end to one
// that is not sure to. Those sets are much larger, so that search gets little work.
#include "qa/prove/locks.h"

#include "qa/explore/findings.h"
#include "qa/explore/traces.h"
#include "qa/prove/climbs.h"
#include "qa/prove/fate.h"
#include "qa/prove/hunt.h"
#include "qa/prove/inquest.h"
#include "qa/prove/invariants.h"
#include "qa/prove/seek.h"

enum { SAMPLES_A_ROUND = 4, WORK_FOR_GAMES = 1000000, WORK_FOR_MORE = 300000 };

typedef struct {
    HsProver *prover;
    HsInquest inquest;
    HsProofGoal endings;
    HsProofGoal culprits; // The exits that may yet turn out to lose the endings.
    HsClosure sure, possible;
    uint32_t stuck;
    bool found;
} Search;

// Returns whether it is at a new node.
static bool add_soft_lock(Search *search, uint32_t trace)
{
    HsExplorer *explorer = search->prover->explorer;
    uint32_t known = explorer->result->faults.count;
    uint32_t stuck = hs_add_soft_lock(search->prover, &search->endings, trace);
    search->stuck = stuck != HS_NONE ? stuck : search->stuck;
    search->found = hs_has_fault(explorer, HS_FAULT_SOFT_LOCK);
    return explorer->result->faults.count > known;
}

// Most soft locks show in the games that have been played already.
static void test_finished_games(Search *search)
{
    HsProver *prover = search->prover;
    uint64_t deadline = prover->deadline;
    for (uint32_t i = 0, count = prover->samples.count; i < count && hs_in_time(prover); i++) {
        HsSample sample = prover->samples.at[i == 0 ? 0 : count - i];
        if ((sample.finished || i == 0) &&
            hs_is_plainly_stuck(prover, &search->endings, sample.values) &&
            add_soft_lock(search, sample.trace)) {
            hs_limit_work(prover, WORK_FOR_GAMES);
        }
    }
    prover->deadline = deadline;
}

// ---- Refining ----

// Blames the conditions that the walker's way relies on. With `all`, it blames all that is read on
// the way, up to the end of the first talk that the sure closure should have taken to be enough.
static void blame_trail(Search *search, bool all)
{
    HsProver *prover = search->prover;
    HsWalker *walker = &prover->walker;
    HsBlame *blame = &search->inquest.blame;
    bool progressed = false;
    for (uint32_t i = 0; i < walker->trail.count; i++) {
        HsFootstep footstep = walker->trail.at[i];
        if (footstep.edge == HS_NONE && all && progressed) {
            break;
        }
        if (footstep.edge == HS_NONE || !(all || footstep.relied)) {
            continue;
        }
        const HsFlowStep *step = &prover->model.steps.at[footstep.step];
        hs_retrace(walker, i);
        hs_blame_term(prover, blame, footstep.step, prover->model.edges.at[footstep.edge].guard,
                      walker->values);
        if (all && step->kind == HS_FLOW_ASSIGN && prover->abstraction.is_visible[step->variable]) {
            hs_blame_term(prover, blame, footstep.step, step->value, walker->values);
            progressed |= !search->found && step->times != HS_ENDLESS;
        }
    }
}

// For a state that is stuck, though the possible closure holds it.
static void blame_false_hope(Search *search, uint32_t trace)
{
    HsProver *prover = search->prover;
    hs_play_trace(prover->player, trace);
    HsSample state = hs_present_state(prover);
    HsPlan plan = {0};
    if (state.values != NULL) {
        hs_make_plan(prover, &plan,
                     (HsPlanRequest){
                         .possible = &search->possible, .values = state.values, .step = HS_NONE});
    }
    hs_add_blame(&search->inquest, &plan.forced);
    hs_plan_free(&plan);
    hs_free(NULL, state.values);
}

// Learns from a real state outside the sure closure. Returns whether there is anything new.
static bool examine(Search *search, uint32_t trace)
{
    HsProver *prover = search->prover;
    HsInquest *inquest = &search->inquest;
    uint64_t version = prover->abstraction.partition.version;
    HsFate fate = hs_judge_trace(prover, &search->endings, trace);
    for (uint32_t i = 0; fate == HS_FATE_SOUGHT && i < prover->abstraction.visible.count; i++) {
        uint32_t variable = prover->abstraction.visible.at[i];
        PUSH(prover->explorer, inquest->blame.suspects,
             (HsSuspect){variable, prover->model.variables.at[variable].start, 0});
    }
    bool is_new = fate == HS_FATE_STUCK && add_soft_lock(search, trace);
    hs_restore_abstraction(inquest);
    if (is_new || version != prover->abstraction.partition.version) {
        hs_refine_inquest(inquest);
        return true;
    }
    if (fate == HS_FATE_STUCK && search->found) {
        blame_false_hope(search, hs_last_pause(prover->explorer, trace));
    }
    for (int all = 0; fate == HS_FATE_HUNTED && all < 2; all++) {
        blame_trail(search, all);
        if (hs_refine_inquest(inquest)) {
            return true;
        }
    }
    return fate != HS_FATE_UNKNOWN && fate != HS_FATE_HUNTED && hs_refine_inquest(inquest);
}

// ---- Rounds ----

// Real states are cheaper to test than new ones are to find. A new game comes first.
static bool learn_from_samples(Search *search)
{
    HsProver *prover = search->prover;
    for (uint32_t i = 0, count = prover->samples.count, tried = 0;
         i < count && tried < SAMPLES_A_ROUND && hs_in_time(prover); i++) {
        HsSample sample = prover->samples.at[i == 0 ? 0 : count - i];
        if (hs_state_in(&prover->abstraction, sample.values, search->sure.all) ||
            (search->found &&
             !hs_state_in(&prover->abstraction, sample.values, search->possible.all))) {
            continue;
        }
        if (examine(search, sample.trace)) {
            return true;
        }
        tried++;
    }
    return false;
}

// Hunts for parts of the set, first for that which is nearest to a new game.
static bool hunt_in_set(HsProver *prover, HsSet set)
{
    enum { MOST_PARTS = 40 };
    uint64_t deadline = hs_limit_work(prover, hs_work_left(prover) / 4);
    uint64_t share = hs_work_left(prover) / 8;
    bool found = false;
    for (uint32_t i = 0; i < MOST_PARTS && !found && hs_in_time(prover); i++) {
        HsTerm wish = hs_pick_condition(&prover->abstraction, set, prover->origin.values,
                                        i == 0 ? UINT32_MAX : 1 + i % 3, &prover->random);
        found = hs_hunt_state(prover, wish, share);
    }
    prover->deadline = deadline;
    return found;
}

static HsVerdict find_bad_state(Search *search)
{
    HsProver *prover = search->prover;
    const HsProofGoal *goal = &search->culprits;
    HsVerdict verdict = hs_seek_briefly(prover, goal, &search->inquest.plan, NULL, NULL);
    if (verdict != HS_OPEN) {
        return verdict;
    }
    if (!search->found && hunt_in_set(prover, goal->at_steps)) {
        return HS_WITNESSED;
    }
    return prover->cause == NULL ? hs_seek(prover, goal, &search->inquest.plan, NULL, NULL)
                                 : HS_OPEN;
}

// HS_STALE asks for another round.
static HsVerdict do_round(Search *search)
{
    HsProver *prover = search->prover;
    HsProofGoal *culprits = &search->culprits;
    HsProofGoal way_on = search->endings;
    way_on.or_progress = !search->found;
    hs_restore_abstraction(&search->inquest);
    if (!hs_close_backward(prover, &search->sure, &way_on, true, 0) ||
        (search->found &&
         !hs_close_backward(prover, &search->possible, &search->endings, false, 0))) {
        return HS_OPEN;
    }
    if (hs_should_climb(&search->inquest) && !hs_climb_closure(prover, &search->sure)) {
        return HS_OPEN;
    }
    if (learn_from_samples(search)) {
        return HS_STALE;
    }
    if (!search->found &&
        !hs_state_in(&prover->abstraction, prover->origin.values, search->sure.all)) {
        return HS_OPEN;
    }
    hs_drop_known_culprits(prover, &culprits->steps, HS_FAULT_SOFT_LOCK, NULL, HS_NONE);
    culprits->at_steps = hs_apply_invariants(prover, hs_complement(search->sure.all));
    culprits->before = search->found ? search->possible.all : HS_FULL;
    HsVerdict verdict = find_bad_state(search);
    if (verdict != HS_WITNESSED) {
        return verdict;
    }
    return examine(search, hs_player_trace(prover->player)) ? HS_STALE : HS_OPEN;
}

HsVerdict hs_find_soft_locks(HsProver *prover, uint32_t *stuck)
{
    HsModel *model = &prover->model;
    uint32_t count = model->steps.count;
    Search search = {
        .prover = prover,
        .inquest.prover = prover,
        .endings = {.steps = hs_list_steps(model, HS_FLOW_ENDING, HS_FLOW_ENDING, 0, count),
                    .at_steps = HS_FULL,
                    .before = HS_FULL},
        .culprits.steps = hs_list_steps(model, HS_FLOW_EXIT, HS_FLOW_EXIT, 0, count),
        .stuck = *stuck,
        .found = hs_has_fault(prover->explorer, HS_FAULT_SOFT_LOCK)};
    HsFault from_start = {.kind = HS_FAULT_SOFT_LOCK};
    HsVerdict verdict = HS_STALE;
    test_finished_games(&search);
    for (uint32_t mark = hs_sets_mark(); verdict == HS_STALE; hs_sets_release(mark)) {
        if (search.found) {
            hs_limit_work(prover, WORK_FOR_MORE);
        }
        verdict =
            hs_fault_trace(prover->explorer, from_start) == 0 ? HS_REFUTED : do_round(&search);
        verdict = hs_try_harder(&search.inquest, verdict);
    }
    *stuck = search.stuck;
    hs_closure_free(&search.sure);
    hs_closure_free(&search.possible);
    hs_inquest_free(&search.inquest);
    hs_free(NULL, search.endings.steps.at);
    hs_free(NULL, search.culprits.steps.at);
    return verdict;
}
