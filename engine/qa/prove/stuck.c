// A state in the sure closure of the way out is good, and one outside the possible closure is
// stuck. The search looks for a real state that has left the first. If it is still in the second,
// what its way out reads is revealed, and the two closures come nearer to each other.
#include "qa/prove/stuck.h"

#include "qa/explore/findings.h"
#include "qa/explore/shorten.h"
#include "qa/explore/traces.h"
#include "qa/prove/seek.h"

#include <string.h>

// Once there is one soft lock, the search for others gets little more work: they are much harder to
// rule out than they will be when it is mended.
enum { SAMPLES_A_ROUND = 4, WORK_FOR_MORE = 300000 };

typedef struct {
    HsProver *prover;
    HsProofGoal way_out;
    HsClosure sure, possible;
    HsNumbers visible;    // This question's own abstraction, which each search replaces.
    HsProofGoal culprits; // The exits that may yet turn out to lose the way out.
    HsBlame blame;
    HsPlan plan;
    bool found;
} Inquest;

static void close_inquest(Inquest *inquest)
{
    hs_closure_free(&inquest->sure);
    hs_closure_free(&inquest->possible);
    hs_blame_free(&inquest->blame);
    hs_plan_free(&inquest->plan);
    hs_free(NULL, inquest->way_out.steps.at);
    hs_free(NULL, inquest->culprits.steps.at);
    hs_free(NULL, inquest->visible.at);
}

static HsNumbers list_steps(HsProver *prover, HsFlowKind kind, HsFlowKind other, uint32_t first,
                            uint32_t end)
{
    HsNumbers steps = {0};
    for (uint32_t i = first; i < end; i++) {
        if (prover->model.steps.at[i].kind == kind || prover->model.steps.at[i].kind == other) {
            PUSH(prover->explorer, steps, i);
        }
    }
    return steps;
}

// Drops the exit `step`, and those whose node has such a fault already.
static void drop_known_culprits(HsProver *prover, HsProofGoal *culprits, HsFaultKind kind,
                                const char *rule, uint32_t step)
{
    uint32_t kept = 0;
    for (uint32_t i = 0; i < culprits->steps.count; i++) {
        HsNodeRef at = prover->model.steps.at[culprits->steps.at[i]].at;
        HsFault fault = {.kind = kind, .config = at.config, .node = at.node, .rule = rule};
        if (culprits->steps.at[i] != step &&
            (at.config == NULL || hs_fault_trace(prover->explorer, fault) == HS_NONE)) {
            culprits->steps.at[kept++] = culprits->steps.at[i];
        }
    }
    culprits->steps.count = kept;
}

// ---- Refining ----

static void restore_abstraction(Inquest *inquest)
{
    hs_hide_all(&inquest->prover->abstraction);
    for (uint32_t i = 0; i < inquest->visible.count; i++) {
        hs_reveal(&inquest->prover->abstraction, inquest->visible.at[i]);
    }
}

static void add_blame(Inquest *inquest, const HsBlame *more)
{
    for (uint32_t i = 0; i < more->suspects.count; i++) {
        PUSH(inquest->prover->explorer, inquest->blame.suspects, more->suspects.at[i]);
    }
    inquest->blame.unknown = more->unknown.config != NULL ? more->unknown : inquest->blame.unknown;
}

// For a state that is possible but not sure.
static void blame_doubt(Inquest *inquest, const int32_t *values, uint32_t step)
{
    HsPlan plan = {0};
    uint32_t known = inquest->blame.suspects.count;
    for (int narrowly = 0; narrowly < 2 && inquest->blame.suspects.count == known; narrowly++) {
        hs_make_plan(inquest->prover, &plan,
                     (HsPlanRequest){&inquest->possible, values, step, &inquest->sure, narrowly});
        add_blame(inquest, &plan.forced);
        add_blame(inquest, &plan.needed);
    }
    hs_plan_free(&plan);
}

// If one wage matters to a purse, they all do. Finding them one by one would take a round each.
static void reveal_like_summands(Inquest *inquest)
{
    HsAbstraction *abstraction = &inquest->prover->abstraction;
    const HsModel *model = abstraction->model;
    for (uint32_t i = 0; i < model->sums.count; i++) {
        HsSum sum = model->sums.at[i];
        const HsSummand *summands = &model->summands.at[sum.summands.first];
        bool signs[2] = {false, false};
        for (uint32_t k = 0; abstraction->is_visible[sum.counter] && k < sum.summands.count; k++) {
            signs[summands[k].amount > 0] |= abstraction->is_visible[summands[k].bit];
        }
        for (uint32_t k = 0; k < sum.summands.count; k++) {
            if (signs[summands[k].amount > 0]) {
                hs_reveal(abstraction, summands[k].bit);
            }
        }
    }
}

static bool follows_a_roll(const HsModel *model, uint32_t step)
{
    while (model->steps.at[step].sources.count == 1) {
        uint32_t source = model->sources.at[model->steps.at[step].sources.first];
        const HsFlowEdge *edge = hs_edges_of(model, source);
        while (edge->to != step) {
            edge++;
        }
        if (edge->move.kind != HS_MOVE_NONE || source <= step) {
            return edge->move.dice != HEARSAY_DICE_ROLL;
        }
        step = source;
    }
    return false;
}

static bool needs_luck(const HsModel *model, uint32_t variable)
{
    const HsNumbers *writers = &model->variables.at[variable].writers;
    bool lucky = writers->count == 1;
    for (uint32_t i = lucky ? hs_first_step(model, writers->at[0]) : 0;
         lucky && i <= model->entries.at[writers->at[0]]; i++) {
        lucky = model->steps.at[i].kind != HS_FLOW_ASSIGN ||
                model->steps.at[i].variable != variable || follows_a_roll(model, i);
    }
    return lucky;
}

// A way out that needs no dice is more likely to be there for every player, so it is tried first.
static void spare_the_lucky(Inquest *inquest)
{
    const HsAbstraction *abstraction = &inquest->prover->abstraction;
    HsSuspect *suspects = inquest->blame.suspects.at;
    uint32_t kept = 0;
    for (uint32_t i = 0; i < inquest->blame.suspects.count; i++) {
        if (!abstraction->is_visible[suspects[i].variable] &&
            !needs_luck(abstraction->model, suspects[i].variable)) {
            suspects[kept++] = suspects[i];
        }
    }
    inquest->blame.suspects.count = kept > 0 ? kept : inquest->blame.suspects.count;
}

static bool refine(Inquest *inquest)
{
    spare_the_lucky(inquest);
    const HsAbstraction *abstraction = &inquest->prover->abstraction;
    bool changed = hs_in_time(inquest->prover) && hs_refine(inquest->prover, &inquest->blame);
    hs_blame_free(&inquest->blame);
    reveal_like_summands(inquest);
    inquest->visible.count = 0;
    for (uint32_t i = 0; i < abstraction->visible.count; i++) {
        PUSH(inquest->prover->explorer, inquest->visible, abstraction->visible.at[i]);
    }
    return changed;
}

// ---- Soft locks ----

typedef struct {
    const Inquest *inquest;
    HsNodeRef last;
    uint32_t menu; // For a trap.
    HsSet possible;
} Lock;

static bool shows_lock(HsPlayer *player, const void *user)
{
    const Lock *lock = user;
    bool is_there =
        lock->menu != HS_NONE
            ? player->at.stop == HS_AT_MENU && player->at.menu == lock->menu
            : player->at.stop == HS_AT_REST && hs_same_node(player->at.last, lock->last);
    return is_there &&
           !hs_world_in(&lock->inquest->prover->abstraction, player->at.spot, lock->possible);
}

typedef enum { ALL_POSSIBLE, LOCKED, DOUBTFUL } Judgement;

// Plays the trace until a state between talks is stuck. It is LOCKED if the one before was good;
// else that one is blamed.
static Judgement play_until_stuck(Inquest *inquest, uint32_t trace, bool blames)
{
    HsProver *prover = inquest->prover;
    HsPlayer *player = prover->player;
    HsMoves moves = {0};
    hs_trace_moves(prover->explorer, trace, &moves);
    hs_player_rewind(player, player->start);
    HsPosition good = player->at;
    bool stuck = false;
    bool was_sure = hs_world_in(&prover->abstraction, player->at.spot, inquest->sure.all);
    for (uint32_t i = 0; i < moves.count && !stuck && hs_play_move(player, moves.at[i]); i++) {
        if (player->at.stop == HS_AT_REST) {
            stuck = !hs_world_in(&prover->abstraction, player->at.spot, inquest->possible.all);
            was_sure = stuck
                           ? was_sure
                           : hs_world_in(&prover->abstraction, player->at.spot, inquest->sure.all);
            good = stuck ? good : player->at;
        }
    }
    hs_free(NULL, moves.at);
    if (!was_sure && blames) {
        hs_player_rewind(player, good);
        hs_add_sample(prover, false);
        blame_doubt(inquest, prover->samples.at[prover->samples.count - 1].values, HS_NONE);
    }
    return !was_sure ? DOUBTFUL : stuck ? LOCKED : ALL_POSSIBLE;
}

static Judgement judge_trace(Inquest *inquest, uint32_t trace)
{
    HsProver *prover = inquest->prover;
    Judgement judgement = play_until_stuck(inquest, trace, true);
    Lock lock = {inquest, prover->player->at.last, HS_NONE, inquest->possible.all};
    HsFault fault = {
        .kind = HS_FAULT_SOFT_LOCK, .config = lock.last.config, .node = lock.last.node};
    if (judgement == LOCKED && hs_fault_trace(prover->explorer, fault) == HS_NONE &&
        hs_in_time(prover)) {
        hs_add_fault(prover->explorer, fault, hs_player_trace(prover->player));
        trace = hs_shorten(prover->player, hs_player_trace(prover->player), shows_lock, &lock);
        if (play_until_stuck(inquest, trace, false) == LOCKED &&
            hs_same_node(prover->player->at.last, lock.last)) {
            hs_add_fault(prover->explorer, fault, hs_player_trace(prover->player));
        }
    }
    if (judgement == LOCKED && !inquest->found) {
        uint64_t deadline = hs_prover_work(prover) + WORK_FOR_MORE;
        prover->deadline = deadline < prover->deadline ? deadline : prover->deadline;
        inquest->found = true;
    }
    return judgement;
}

// Returns whether any is in doubt. Real states are cheaper to test than new ones are to find.
static bool judge_samples(Inquest *inquest)
{
    HsProver *prover = inquest->prover;
    uint32_t doubts = 0;
    for (uint32_t i = 0, count = prover->samples.count;
         i < count && doubts < SAMPLES_A_ROUND && hs_in_time(prover); i++) {
        HsSample sample = prover->samples.at[i == 0 ? 0 : count - i];
        if (hs_state_in(&prover->abstraction, sample.values, inquest->sure.all)) {
            continue;
        }
        if (hs_state_in(&prover->abstraction, sample.values, inquest->possible.all)) {
            blame_doubt(inquest, sample.values, HS_NONE);
            doubts++;
        } else if (sample.finished || !inquest->found) {
            doubts += judge_trace(inquest, sample.trace) == DOUBTFUL;
        }
    }
    return doubts > 0;
}

// Looks for a move out of the sure closure. HS_STALE asks for another round.
static HsVerdict seek_culprits(Inquest *inquest)
{
    HsProver *prover = inquest->prover;
    HsProofGoal *culprits = &inquest->culprits;
    culprits->at_steps =
        hs_apply_invariants(&prover->abstraction, hs_complement(inquest->sure.all));
    for (uint32_t step = HS_NONE;; step = inquest->plan.step) {
        drop_known_culprits(prover, culprits, HS_FAULT_SOFT_LOCK, NULL, step);
        // Past a known culprit, a state may be good without being sure.
        culprits->before = inquest->found ? inquest->possible.all : inquest->sure.all;
        HsVerdict verdict = hs_seek(prover, culprits, &inquest->plan, NULL, NULL);
        if (verdict != HS_WITNESSED) {
            return verdict;
        }
        restore_abstraction(inquest);
        if (judge_trace(inquest, hs_player_trace(prover->player)) != LOCKED) {
            return refine(inquest) ? HS_STALE : HS_OPEN;
        }
    }
}

static HsVerdict soft_lock_round(Inquest *inquest)
{
    HsProver *prover = inquest->prover;
    restore_abstraction(inquest);
    if (!hs_close_backward(prover, &inquest->possible, &inquest->way_out, false, 0)) {
        return HS_OPEN;
    }
    if (!hs_state_in(&prover->abstraction, prover->samples.at[0].values, inquest->possible.all)) {
        hs_add_fault_after(prover->explorer, HS_FAULT_SOFT_LOCK, NULL, 0);
        return HS_REFUTED;
    }
    if (!hs_close_backward(prover, &inquest->sure, &inquest->way_out, true, 0)) {
        return HS_OPEN;
    }
    if (judge_samples(inquest)) {
        return refine(inquest) ? HS_STALE : HS_OPEN;
    }
    return hs_in_time(prover) ? seek_culprits(inquest) : HS_OPEN;
}

HsVerdict hs_find_soft_locks(HsProver *prover)
{
    uint32_t count = prover->model.steps.count;
    Inquest inquest = {
        .prover = prover,
        .way_out = {list_steps(prover, HS_FLOW_ENDING, HS_FLOW_ENDING, 0, count), HS_FULL, HS_FULL},
        .culprits.steps = list_steps(prover, HS_FLOW_EXIT, HS_FLOW_EXIT, 0, count)};
    for (uint32_t i = 0; i < prover->explorer->result->faults.count; i++) {
        inquest.found |= prover->explorer->result->faults.at[i].kind == HS_FAULT_SOFT_LOCK;
    }
    HsVerdict verdict = HS_STALE;
    for (uint32_t mark = hs_sets_mark(); verdict == HS_STALE; hs_sets_release(mark)) {
        verdict = soft_lock_round(&inquest);
    }
    close_inquest(&inquest);
    return verdict;
}

// ---- Traps ----

// The states at the menu from which the talk may end, whatever was drawn for it.
static HsSet may_leave(Inquest *inquest, uint32_t unit, uint32_t menu)
{
    HsProver *prover = inquest->prover;
    HsUnitSets sets = {0};
    hs_solve_unit(prover, &sets, unit, &inquest->way_out, HS_EMPTY, false);
    HsSet set = hs_in_time(prover) ? sets.sets.at[menu - sets.first] : HS_FULL;
    for (uint32_t i = sets.first; i <= prover->model.entries.at[unit]; i++) {
        if (prover->model.steps.at[i].kind == HS_FLOW_DRAW) {
            set = hs_before_write(&prover->abstraction, i, set, false);
        }
    }
    hs_closure_free(&inquest->possible);
    inquest->possible.goal = &inquest->way_out;
    hs_set_keep(&inquest->possible.all, set);
    PUSH(prover->explorer, inquest->possible.rings, (HsRing){HS_EMPTY, unit, true});
    hs_unit_sets_free(&sets);
    return inquest->possible.all;
}

// `sure` is the menu's set. HS_STALE asks for another round.
static HsVerdict seek_trap(Inquest *inquest, uint32_t menu, HsSet sure)
{
    HsProver *prover = inquest->prover;
    HsPlayer *player = prover->player;
    const HsFlowStep *step = &prover->model.steps.at[menu];
    HsProofGoal goal = {{&menu, 1, 1}, hs_complement(sure), HS_FULL};
    HsVerdict verdict = hs_seek(prover, &goal, &inquest->plan, NULL, NULL);
    restore_abstraction(inquest);
    if (verdict != HS_WITNESSED || player->at.stop != HS_AT_MENU) {
        return verdict == HS_WITNESSED ? HS_OPEN : verdict;
    }
    Lock lock = {inquest, step->at, player->at.menu, may_leave(inquest, step->unit, menu)};
    if (shows_lock(player, &lock) && hs_in_time(prover)) {
        hs_add_fault(
            prover->explorer,
            (HsFault){.kind = HS_FAULT_TRAP, .config = step->at.config, .node = step->at.node},
            hs_shorten(player, hs_player_trace(player), shows_lock, &lock));
        return HS_REFUTED;
    }
    hs_read_state(prover, inquest->plan.values);
    blame_doubt(inquest, inquest->plan.values, menu);
    return refine(inquest) ? HS_STALE : HS_OPEN;
}

HsVerdict hs_find_traps(HsProver *prover, uint32_t unit)
{
    uint32_t first = hs_first_step(&prover->model, unit);
    uint32_t end = prover->model.entries.at[unit] + 1;
    Inquest inquest = {.prover = prover,
                       .way_out = {list_steps(prover, HS_FLOW_EXIT, HS_FLOW_ENDING, first, end),
                                   HS_FULL, HS_FULL}};
    HsUnitSets sure = {0};
    HsVerdict verdict = HS_STALE;
    uint32_t mark = hs_sets_mark();
    for (uint32_t menu = first; menu < end && verdict != HS_OPEN; hs_sets_release(mark)) {
        const HsFlowStep *step = &prover->model.steps.at[menu];
        if (verdict == HS_STALE) {
            restore_abstraction(&inquest);
            hs_solve_unit(prover, &sure, unit, &inquest.way_out, HS_EMPTY, true);
        }
        HsFault trap = {.kind = HS_FAULT_TRAP, .config = step->at.config, .node = step->at.node};
        verdict = hs_in_time(prover) ? HS_REFUTED : HS_OPEN;
        if (verdict != HS_OPEN && step->is_menu && sure.sets.at[menu - first] != HS_FULL &&
            hs_fault_trace(prover->explorer, trap) == HS_NONE) {
            verdict = seek_trap(&inquest, menu, sure.sets.at[menu - first]);
        }
        menu += verdict == HS_REFUTED;
    }
    hs_unit_sets_free(&sure);
    close_inquest(&inquest);
    return verdict;
}

// ---- Broken rules ----

static bool has_just_broken(HsProver *prover, const void *user)
{
    return hs_just_broke(prover->player, *(const uint32_t *)user);
}

static void reveal_all_in(HsAbstraction *abstraction, HsTerm term)
{
    HsTermParts parts = hs_parts(&abstraction->model->terms, term);
    if (parts.op == HS_TERM_VARIABLE) {
        hs_reveal(abstraction, parts.a);
    } else if (parts.op > HS_TERM_UNKNOWN) {
        reveal_all_in(abstraction, parts.a);
        reveal_all_in(abstraction, parts.b);
    }
}

// A plan may end where the classes leave the rule in doubt, though it really holds.
static bool widen_for_rule(Inquest *inquest, HsTerm rule)
{
    HsProver *prover = inquest->prover;
    if (inquest->plan.values == NULL || !inquest->plan.works || !hs_in_time(prover)) {
        return false;
    }
    reveal_all_in(&prover->abstraction, rule);
    hs_forget_values(&prover->model.terms);
    hs_blame_term(prover, &inquest->blame, inquest->plan.step, rule, inquest->plan.values);
    return refine(inquest);
}

HsVerdict hs_find_rule_breakers(HsProver *prover, uint32_t rule)
{
    Inquest inquest = {.prover = prover,
                       .culprits.steps = list_steps(prover, HS_FLOW_EXIT, HS_FLOW_EXIT, 0,
                                                    prover->model.steps.count)};
    HsTerm term = prover->model.rules.at[rule];
    HsVerdict verdict = HS_STALE;
    HsProofGoal *culprits = &inquest.culprits;
    while (verdict == HS_STALE || verdict == HS_WITNESSED) {
        uint32_t mark = hs_sets_mark();
        drop_known_culprits(prover, culprits, HS_FAULT_BROKEN_RULE,
                            prover->explorer->story->always.at[rule].text,
                            verdict == HS_WITNESSED ? inquest.plan.step : HS_NONE);
        hs_hide_all(&prover->abstraction);
        reveal_all_in(&prover->abstraction, term);
        HsTruth truth = hs_truth_of(&prover->abstraction, term);
        hs_set_keep(&culprits->before, truth.may_hold);
        hs_set_keep(&culprits->at_steps, truth.may_fail);
        verdict = hs_seek(prover, culprits, &inquest.plan, has_just_broken, &rule);
        verdict = verdict == HS_OPEN && widen_for_rule(&inquest, term) ? HS_STALE : verdict;
        hs_sets_release(mark);
    }
    hs_set_keep(&culprits->before, HS_EMPTY);
    hs_set_keep(&culprits->at_steps, HS_EMPTY);
    close_inquest(&inquest);
    return verdict;
}
