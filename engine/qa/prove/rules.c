#include "qa/prove/rules.h"

#include "qa/prove/inquest.h"
#include "qa/prove/seek.h"

static bool has_just_broken(HsProver *prover, const void *user)
{
    return hs_just_broke(prover->player, *(const uint32_t *)user);
}

static void reveal_all_in(HsProver *prover, HsTerm term)
{
    HsNumbers variables = {0};
    hs_list_variables(&prover->model, term, &variables);
    for (uint32_t i = 0; i < variables.count; i++) {
        hs_reveal(&prover->abstraction, variables.at[i]);
    }
    hs_free(NULL, variables.at);
}

// A plan may end where the classes leave the rule in doubt, though it really holds.
static bool widen_for_rule(HsInquest *inquest, HsTerm rule)
{
    HsProver *prover = inquest->prover;
    if (inquest->plan.values == NULL || !inquest->plan.works || !hs_in_time(prover)) {
        return false;
    }
    reveal_all_in(prover, rule);
    hs_forget_values(&prover->model.terms);
    hs_blame_term(prover, &inquest->blame, inquest->plan.step, rule, inquest->plan.values);
    return hs_refine_inquest(inquest);
}

HsVerdict hs_find_rule_breakers(HsProver *prover, uint32_t rule)
{
    HsInquest inquest = {.prover = prover};
    HsProofGoal culprits = {.steps = hs_list_steps(&prover->model, HS_FLOW_EXIT, HS_FLOW_EXIT, 0,
                                                   prover->model.steps.count)};
    HsTerm term = prover->model.rules.at[rule];
    HsVerdict verdict = HS_STALE;
    while (verdict == HS_STALE || verdict == HS_WITNESSED) {
        uint32_t mark = hs_sets_mark();
        hs_drop_known_culprits(prover, &culprits.steps, HS_FAULT_BROKEN_RULE,
                               prover->explorer->story->always.at[rule].text,
                               verdict == HS_WITNESSED ? inquest.plan.step : HS_NONE);
        hs_hide_all(&prover->abstraction);
        reveal_all_in(prover, term);
        HsTruth truth = hs_truth_of(&prover->abstraction, term);
        hs_set_keep(&culprits.before, truth.may_hold);
        hs_set_keep(&culprits.at_steps, truth.may_fail);
        verdict = hs_seek(prover, &culprits, &inquest.plan, has_just_broken, &rule);
        verdict = verdict == HS_OPEN && widen_for_rule(&inquest, term) ? HS_STALE : verdict;
        hs_sets_release(mark);
    }
    hs_set_keep(&culprits.before, HS_EMPTY);
    hs_set_keep(&culprits.at_steps, HS_EMPTY);
    hs_free(NULL, culprits.steps.at);
    hs_inquest_free(&inquest);
    return verdict;
}
