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

static void blame_all_in(HsInquest *inquest, HsTerm term)
{
    HsModel *model = &inquest->prover->model;
    HsNumbers variables = {0};
    hs_list_variables(model, term, &variables);
    for (uint32_t i = 0; i < variables.count; i++) {
        if (!inquest->prover->abstraction.is_visible[variables.at[i]]) {
            PUSH(model->explorer, inquest->blame.suspects,
                 (HsSuspect){.variable = variables.at[i]});
        }
    }
    hs_free(NULL, variables.at);
}

// Reveals what decides the writes to the visible variables: all that is read since the last menu.
static bool reveal_causes(HsInquest *inquest)
{
    HsModel *model = &inquest->prover->model;
    HsTuples steps = {0};
    hs_restore_abstraction(inquest);
    for (uint32_t i = 0; i < inquest->visible.count; i++) {
        const HsNumbers *writes = &model->variables.at[inquest->visible.at[i]].writes;
        for (uint32_t k = 0; k < writes->count; k++) {
            blame_all_in(inquest, model->steps.at[writes->at[k]].value);
            hs_explorer_number(model->explorer, &steps, (HsTuple){.a = writes->at[k]});
        }
    }
    for (uint32_t i = 0; i < steps.list.count; i++) {
        const HsFlowStep *step = &model->steps.at[steps.list.at[i].a];
        for (uint32_t k = 0; k < step->sources.count; k++) {
            HsFlowSource source = model->sources.at[step->sources.first + k];
            if (model->steps.at[source.step].kind != HS_FLOW_MENU) {
                blame_all_in(inquest, model->edges.at[source.edge].guard);
                hs_explorer_number(model->explorer, &steps, (HsTuple){.a = source.step});
            }
        }
    }
    hs_tuples_free(&steps);
    return inquest->blame.suspects.count > 0 && hs_refine_inquest(inquest);
}

HsVerdict hs_try_harder(HsInquest *inquest, HsVerdict verdict)
{
    if (verdict != HS_OPEN || !hs_in_time(inquest->prover)) {
        return verdict;
    }
    bool has_climbed = inquest->climbs;
    inquest->climbs = true;
    return !has_climbed || reveal_causes(inquest) ? HS_STALE : HS_OPEN;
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
