#include "qa/prove/inquest.h"

#include "qa/explore/findings.h"

void hs_inquest_free(HsInquest *inquest)
{
    hs_blame_free(&inquest->blame);
    hs_plan_free(&inquest->plan);
    hs_free(NULL, inquest->visible.at);
}

void hs_restore_abstraction(HsInquest *inquest)
{
    hs_hide_all(&inquest->prover->abstraction);
    for (uint32_t i = 0; i < inquest->visible.count; i++) {
        hs_reveal(&inquest->prover->abstraction, inquest->visible.at[i]);
    }
}

void hs_add_blame(HsInquest *inquest, HsBlame *more)
{
    for (uint32_t i = 0; i < more->suspects.count; i++) {
        PUSH(inquest->prover->explorer, inquest->blame.suspects, more->suspects.at[i]);
    }
    if (more->unknown.config != NULL) {
        inquest->blame.unknown = more->unknown;
        inquest->blame.why = more->why;
    }
    hs_blame_free(more);
}

bool hs_refine_inquest(HsInquest *inquest)
{
    const HsAbstraction *abstraction = &inquest->prover->abstraction;
    bool changed = hs_in_time(inquest->prover) && hs_refine(inquest->prover, &inquest->blame, true);
    hs_blame_free(&inquest->blame);
    inquest->visible.count = 0;
    for (uint32_t i = 0; i < abstraction->visible.count; i++) {
        PUSH(inquest->prover->explorer, inquest->visible, abstraction->visible.at[i]);
    }
    return changed;
}

bool hs_should_climb(HsInquest *inquest)
{
    inquest->climbs |= inquest->prover->abstraction.partition.widened.count > 0;
    return inquest->climbs;
}

HsVerdict hs_retry_with_climbs(HsInquest *inquest, HsVerdict verdict)
{
    if (verdict != HS_OPEN || inquest->climbs || !hs_in_time(inquest->prover)) {
        return verdict;
    }
    inquest->climbs = true;
    return HS_STALE;
}

void hs_drop_known_culprits(HsProver *prover, HsNumbers *exits, HsFaultKind kind, const char *rule,
                            uint32_t step)
{
    uint32_t kept = 0;
    for (uint32_t i = 0; i < exits->count; i++) {
        HsNodeRef at = prover->model.steps.at[exits->at[i]].at;
        HsFault fault = {.kind = kind, .config = at.config, .node = at.node, .rule = rule};
        if (exits->at[i] != step &&
            (at.config == NULL || hs_fault_trace(prover->explorer, fault) == HS_NONE)) {
            exits->at[kept++] = exits->at[i];
        }
    }
    exits->count = kept;
}
