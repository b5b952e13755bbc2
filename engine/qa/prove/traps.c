// A state at a menu is good if the talk is sure to end from it, and trapped if it cannot possibly.
// The search looks for a real state that is not sure. If that is still possible, what its way out
// reads is revealed, and the two sets come nearer to each other.
#include "qa/prove/traps.h"

#include "qa/explore/findings.h"
#include "qa/explore/shorten.h"
#include "qa/prove/climbs.h"
#include "qa/prove/inquest.h"
#include "qa/prove/seek.h"

typedef struct {
    HsProver *prover;
    HsInquest inquest;
    HsProofGoal way_out;
    HsClosure possible; // At the menu in hand.
    uint32_t menu;      // The same, as the player numbers it.
} Search;

static bool shows_trap(HsPlayer *player, const void *user)
{
    const Search *search = user;
    return player->at.stop == HS_AT_MENU && player->at.menu == search->menu &&
           !hs_world_in(&search->prover->abstraction, player->at.spot, search->possible.all);
}

// Finds the states at the menu from which the talk may end, whatever was drawn for it.
static void find_possible(Search *search, uint32_t unit, uint32_t menu)
{
    HsProver *prover = search->prover;
    HsUnitSets sets = {0};
    hs_solve_unit(prover, &sets, unit, &search->way_out, HS_EMPTY, false);
    HsSet set = hs_in_time(prover) ? sets.sets.at[menu - sets.first] : HS_FULL;
    for (uint32_t i = sets.first; i <= prover->model.entries.at[unit]; i++) {
        if (prover->model.steps.at[i].kind == HS_FLOW_DRAW) {
            set = hs_before_write(&prover->abstraction, i, set, false);
        }
    }
    hs_closure_free(&search->possible);
    search->possible.goal = &search->way_out;
    hs_set_keep(&search->possible.all, set);
    PUSH(prover->explorer, search->possible.rings, (HsRing){HS_EMPTY, unit, true});
    hs_unit_sets_free(&sets);
}

// For a state at the menu that is possible but not sure.
static void blame_doubt(Search *search, const int32_t *values, uint32_t menu)
{
    HsPlan plan = {0};
    HsClosure no_exits = {0};
    for (int narrowly = 0; narrowly < 2 && search->inquest.blame.suspects.count == 0; narrowly++) {
        hs_make_plan(search->prover, &plan,
                     (HsPlanRequest){&search->possible, values, menu, &no_exits, narrowly});
        hs_add_blame(&search->inquest, &plan.forced);
        hs_add_blame(&search->inquest, &plan.needed);
    }
    hs_plan_free(&plan);
}

// `sure` is the menu's set. HS_STALE asks for another round.
static HsVerdict seek_trap(Search *search, uint32_t menu, HsSet sure)
{
    HsProver *prover = search->prover;
    HsPlayer *player = prover->player;
    HsInquest *inquest = &search->inquest;
    const HsFlowStep *step = &prover->model.steps.at[menu];
    HsProofGoal goal = {.steps = {&menu, 1, 1}, .at_steps = hs_complement(sure), .before = HS_FULL};
    HsVerdict verdict = hs_seek(prover, &goal, &inquest->plan, NULL, NULL);
    hs_restore_abstraction(inquest);
    if (verdict != HS_WITNESSED || player->at.stop != HS_AT_MENU) {
        return verdict == HS_WITNESSED ? HS_OPEN : verdict;
    }
    search->menu = player->at.menu;
    find_possible(search, step->unit, menu);
    if (shows_trap(player, search) && hs_in_time(prover)) {
        hs_add_fault(
            prover->explorer,
            (HsFault){.kind = HS_FAULT_TRAP, .config = step->at.config, .node = step->at.node},
            hs_shorten(player, hs_player_trace(player), shows_trap, search));
        return HS_REFUTED;
    }
    hs_read_state(prover, inquest->plan.values);
    blame_doubt(search, inquest->plan.values, menu);
    return hs_refine_inquest(inquest) ? HS_STALE : HS_OPEN;
}

HsVerdict hs_find_traps(HsProver *prover, uint32_t unit)
{
    uint32_t first = hs_first_step(&prover->model, unit);
    uint32_t end = prover->model.entries.at[unit] + 1;
    Search search = {.prover = prover,
                     .inquest.prover = prover,
                     .way_out = {.steps = hs_list_steps(&prover->model, HS_FLOW_EXIT,
                                                        HS_FLOW_ENDING, first, end),
                                 .at_steps = HS_FULL,
                                 .before = HS_FULL}};
    HsUnitSets sure = {0};
    HsVerdict verdict = HS_STALE;
    uint32_t mark = hs_sets_mark();
    for (uint32_t menu = first; menu < end && verdict != HS_OPEN; hs_sets_release(mark)) {
        const HsFlowStep *step = &prover->model.steps.at[menu];
        if (verdict == HS_STALE) {
            hs_restore_abstraction(&search.inquest);
            hs_solve_unit(prover, &sure, unit, &search.way_out, HS_EMPTY, true);
        }
        if (verdict == HS_STALE && hs_should_climb(&search.inquest)) {
            hs_climb_unit(prover, &sure, unit, &search.way_out);
        }
        HsFault trap = {.kind = HS_FAULT_TRAP, .config = step->at.config, .node = step->at.node};
        verdict = hs_in_time(prover) ? HS_REFUTED : HS_OPEN;
        if (verdict != HS_OPEN && step->is_menu && sure.sets.at[menu - first] != HS_FULL &&
            hs_fault_trace(prover->explorer, trap) == HS_NONE) {
            verdict = seek_trap(&search, menu, sure.sets.at[menu - first]);
            verdict = hs_try_harder(&search.inquest, verdict);
        }
        menu += verdict == HS_REFUTED;
    }
    hs_unit_sets_free(&sure);
    hs_closure_free(&search.possible);
    hs_inquest_free(&search.inquest);
    hs_free(NULL, search.way_out.steps.at);
    return verdict;
}
