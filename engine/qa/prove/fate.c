#include "qa/prove/fate.h"

#include "qa/explore/findings.h"
#include "qa/explore/shorten.h"
#include "qa/explore/traces.h"
#include "qa/prove/hunt.h"
#include "qa/prove/seek.h"

#include <string.h>

bool hs_is_plainly_stuck(HsProver *prover, const HsProofGoal *endings, const int32_t *values)
{
    hs_relax(&prover->relaxation, (HsRelaxRequest){values, HS_NONE, prover->dead, NULL});
    return hs_nearest_step(&prover->relaxation, &endings->steps) == HS_NONE &&
           !prover->explorer->failed;
}

static bool has_ended(HsProver *prover, const void *user)
{
    (void)user;
    return prover->player->at.stop == HS_AT_ENDING;
}

static HsFate judge_origin(HsProver *prover, const HsProofGoal *endings)
{
    hs_rule_out_steps(prover, prover->dead);
    if (hs_nearest_step(&prover->relaxation, &endings->steps) == HS_NONE) {
        return HS_FATE_STUCK;
    }
    if (hs_hunt(prover, &endings->steps, hs_work_left(prover) / 8, has_ended, NULL)) {
        return HS_FATE_HUNTED;
    }
    HsPlan plan = {0};
    uint64_t deadline = hs_limit_work(prover, hs_work_left(prover) / 3);
    HsVerdict verdict = hs_seek(prover, endings, &plan, has_ended, NULL);
    prover->deadline = deadline;
    hs_plan_free(&plan);
    return verdict == HS_REFUTED     ? HS_FATE_STUCK
           : verdict == HS_WITNESSED ? HS_FATE_SOUGHT
                                     : HS_FATE_UNKNOWN;
}

HsFate hs_judge_trace(HsProver *prover, const HsProofGoal *endings, uint32_t trace)
{
    if (!hs_play_trace(prover->player, trace)) {
        return HS_FATE_UNKNOWN;
    }
    HsSample origin = prover->origin;
    bool *dead = prover->dead;
    HsFate fate = HS_FATE_UNKNOWN;
    prover->origin = hs_present_state(prover);
    prover->dead = hs_explorer_scratch(prover->explorer, prover->model.steps.count, sizeof *dead);
    if (prover->origin.values != NULL && prover->dead != NULL) {
        memcpy(prover->dead, dead, prover->model.steps.count * sizeof *dead);
        fate = judge_origin(prover, endings);
    }
    hs_free(NULL, prover->origin.values);
    hs_free(NULL, prover->dead);
    prover->origin = origin;
    prover->dead = dead;
    return prover->explorer->failed ? HS_FATE_UNKNOWN : fate;
}

// ---- The move that lost the endings ----

typedef struct {
    HsProver *prover;
    const HsProofGoal *endings;
    HsNodeRef last;
} Lock;

static bool is_player_stuck(const Lock *lock)
{
    HsSample state = hs_present_state(lock->prover);
    bool stuck =
        state.values != NULL && hs_is_plainly_stuck(lock->prover, lock->endings, state.values);
    hs_free(NULL, state.values);
    return stuck;
}

static bool shows_lock(HsPlayer *player, const void *user)
{
    const Lock *lock = user;
    return player->at.stop == HS_AT_REST && hs_same_node(player->at.last, lock->last) &&
           is_player_stuck(lock);
}

// The parts of the trace that end between talks, the empty one first.
static HsNumbers list_pauses(HsExplorer *explorer, uint32_t trace)
{
    HsNumbers pauses = {0};
    PUSH(explorer, pauses, trace);
    while (trace != 0) {
        trace = hs_last_pause(explorer, trace);
        PUSH(explorer, pauses, trace);
    }
    hs_sort_numbers(&pauses);
    return pauses;
}

// Returns the first pause that is known to be stuck, and whether the one before it is known not to
// be.
static uint32_t find_first_stuck(const Lock *lock, uint32_t trace, bool *is_first)
{
    HsProver *prover = lock->prover;
    HsNumbers pauses = list_pauses(prover->explorer, trace);
    if (pauses.count == 0) {
        return trace;
    }
    uint32_t stuck = pauses.count - 1;
    for (uint32_t low = 0; low < stuck;) {
        uint32_t middle = low + (stuck - low) / 2;
        bool is_stuck = hs_play_trace(prover->player, pauses.at[middle]) && is_player_stuck(lock);
        *(is_stuck ? &stuck : &low) = middle + !is_stuck;
    }
    // The quick test is mostly right, so the full one tries the pause just before that first.
    uint32_t low = 0;
    HsFate fate = HS_FATE_STUCK;
    for (uint32_t back = 1; low < stuck && fate != HS_FATE_UNKNOWN; back *= 2) {
        uint32_t middle = stuck - (back < (stuck - low + 1) / 2 ? back : (stuck - low + 1) / 2);
        fate = hs_judge_trace(prover, lock->endings, pauses.at[middle]);
        *(fate == HS_FATE_STUCK ? &stuck : &low) = middle + (fate != HS_FATE_STUCK);
    }
    *is_first = fate != HS_FATE_UNKNOWN;
    trace = pauses.at[stuck];
    hs_free(NULL, pauses.at);
    return trace;
}

uint32_t hs_add_soft_lock(HsProver *prover, const HsProofGoal *endings, uint32_t trace)
{
    HsExplorer *explorer = prover->explorer;
    Lock lock = {.prover = prover, .endings = endings};
    bool is_first = false;
    trace = find_first_stuck(&lock, trace, &is_first);
    if (!is_first) {
        return trace;
    }
    uint32_t known = explorer->result->faults.count;
    lock.last = explorer->traces.at[trace].last;
    hs_add_fault_after(explorer, HS_FAULT_SOFT_LOCK, NULL, trace);
    uint32_t shorter = explorer->result->faults.count > known
                           ? hs_shorten(prover->player, trace, shows_lock, &lock)
                           : trace;
    // The shorter route may lose the endings at some earlier move.
    if (shorter != trace) {
        shorter = find_first_stuck(&lock, shorter, &is_first);
        if (is_first) {
            hs_add_fault_after(explorer, HS_FAULT_SOFT_LOCK, NULL, shorter);
        }
    }
    return HS_NONE;
}
