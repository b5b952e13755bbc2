#include "qa/explore/explore.h"

#include "qa/explore/actions.h"
#include "qa/explore/assumptions.h"
#include "qa/explore/findings.h"
#include "qa/explore/games.h"
#include "qa/explore/random.h"
#include "qa/explore/rewards.h"
#include "qa/explore/routes.h"
#include "qa/explore/schedule.h"
#include "qa/explore/variables.h"
#include "qa/prove/prove.h"

#include <string.h>

// A state that the plain search may visit is worth this much of the prover's work, and guided play
// makes a move for every few such states.
enum { FIRST_SEARCH = 1200000, WORK_FOR_A_STATE = 50, STATES_FOR_A_MOVE = 4 };
// The routes to endings and faults share the first budget, and then those to nodes the second.
enum { MOVES_FOR_SHORTENING = 3000000, MOVES_FOR_NODES = 1200000 };

static HsExplorer *begin_exploring(HsStory *story, const HsExploreOptions *options,
                                   HsExploration *result)
{
    HsExplorer *explorer = hs_alloc(NULL, 1, sizeof *explorer);
    *result = (HsExploration){.explorer = explorer};
    if (explorer == NULL) {
        return NULL;
    }
    HearsayWorld *world = story->world;
    *explorer = (HsExplorer){
        .story = story, .world = world, .result = result, .shortening_left = MOVES_FOR_SHORTENING};
    explorer->options = options != NULL ? *options : explorer->options;
    explorer->first_node = hs_explorer_alloc(explorer, hs_program_count(world), sizeof(uint32_t));
    for (uint32_t i = 0; explorer->first_node != NULL && i < hs_program_count(world); i++) {
        explorer->first_node[i] = result->node_count;
        result->node_count += hs_program_at(world, i)->nodes.count;
        for (uint32_t node = 0; node < hs_program_at(world, i)->nodes.count; node++) {
            result->reached_count += hs_node_is(hs_program_at(world, i), node, HS_IS_IMPLIED);
        }
    }
    explorer->seen = hs_explorer_alloc(explorer, result->node_count, sizeof *explorer->seen);
    explorer->reached = hs_explorer_alloc(explorer, result->node_count, sizeof *explorer->reached);
    explorer->refuted = hs_explorer_alloc(explorer, result->node_count, sizeof *explorer->refuted);
    explorer->barked = hs_explorer_alloc(explorer, result->node_count, sizeof *explorer->barked);
    PUSH(explorer, explorer->traces, (HsTraceStep){0});
    if (!explorer->failed) {
        hs_list_actions(explorer);
    }
    hs_borrow_world(explorer, true);
    explorer->cell_count = hs_cell_count(world);
    return explorer;
}

static bool end_exploring(HsExplorer *explorer)
{
    HsExploration *result = explorer->result;
    hs_borrow_world(explorer, false);
    if (explorer->options.target == NULL) {
        hs_write_routes(explorer);
        explorer->shortening_left = MOVES_FOR_NODES;
    }
    for (uint32_t i = 0; explorer->options.target == NULL && i < explorer->story->always.count;
         i++) {
        if (!hs_can_test_rule(explorer, i)) {
            hs_add_undecided(explorer, hs_fault_name(HS_FAULT_BROKEN_RULE), (HsNodeRef){0},
                             explorer->story->always.at[i].text,
                             "it calls a host function, which may answer anything");
        }
    }
    hs_list_assumptions(explorer);
    result->limit = result->limit == NULL && result->undecided.count > 0 ? "states" : result->limit;
    result->limit = explorer->stopped ? "stopped" : result->limit;
    result->complete = result->limit == NULL && !explorer->failed;
    result->growing = result->complete ? NULL : result->growing;
    return !explorer->failed;
}

static bool is_settled(HsExplorer *explorer)
{
    return explorer->result->limit == NULL || hs_has_target(explorer) ||
           !hs_explorer_goes_on(explorer);
}

static void play_and_prove(HsExplorer *explorer, uint64_t states)
{
    HsExploration *result = explorer->result;
    HsPlayer player;
    HsNumbers games = {0};
    states = states < UINT32_MAX ? states : UINT32_MAX;
    result->by_prover = explorer->noting = true;
    hs_player_open(&player, explorer);
    if (explorer->options.method != HS_METHOD_UNGUIDED) {
        hs_play_games(&player, &games, states / STATES_FOR_A_MOVE);
    }
    if (!is_settled(explorer)) {
#ifdef HS_HAVE_BUDDY
        hs_prove(&player, &games, states * WORK_FOR_A_STATE);
#else
        hs_leave_undecided(explorer,
                           "this build has no prover; install libbdd-dev and build again");
#endif
        result->limit =
            result->undecided.count == 0 && !hs_has_target(explorer) ? NULL : result->limit;
    }
    hs_player_close(&player);
    explorer->noting = false;
    memset(explorer->seen, 0, result->node_count);
    hs_free(NULL, games.at);
}

static void decide(HsExplorer *explorer)
{
    HsExploration *result = explorer->result;
    HsMethod method = explorer->options.method;
    uint64_t most = explorer->options.max_states;
    result->limit = "states";
    if (method <= HS_METHOD_PLAIN) {
        bool is_brief = method == HS_METHOD_AUTO;
        hs_search_story(explorer, is_brief && most > FIRST_SEARCH ? FIRST_SEARCH : most, is_brief);
    }
    uint64_t left = method == HS_METHOD_SHORTEST ? most : most - result->states;
    if (!is_settled(explorer) && method != HS_METHOD_PLAIN && left > 0) {
        play_and_prove(explorer, left);
    }
    if (!is_settled(explorer) && method == HS_METHOD_AUTO && left > 0 &&
        !explorer->cannot_try_all) {
        hs_search_story(explorer, most, false);
        if (result->limit == NULL) {
            result->by_prover = result->lock_may_be_late = false;
            result->undecided.count = 0;
            memset(result->may_have_more, false, sizeof result->may_have_more);
        }
    }
}

bool hs_explore(struct HsStory *story, const HsExploreOptions *options, HsExploration *result)
{
    HsExplorer *explorer = begin_exploring(story, options, result);
    if (explorer == NULL) {
        return false;
    }
    if (explorer->options.max_states == 0) {
        explorer->options.max_states = HS_DEFAULT_MAX_STATES;
    }
    void (*const stages[])(HsExplorer *) = {hs_find_action_nodes, hs_find_variables, decide};
    for (size_t i = 0; i < HS_COUNT(stages) && !explorer->failed; i++) {
        stages[i](explorer);
    }
    if (explorer->options.target == NULL && !explorer->failed && !explorer->stopped) {
        hs_find_rewards(explorer);
    }
    return end_exploring(explorer);
}

bool hs_explore_at_random(struct HsStory *story, uint64_t choices, uint64_t seed,
                          HsExploration *result)
{
    HsExplorer *explorer = begin_exploring(story, NULL, result);
    if (explorer == NULL) {
        return false;
    }
    if (!explorer->failed) {
        hs_play_at_random(explorer, choices, seed);
    }
    return end_exploring(explorer);
}

void hs_exploration_free(HsExploration *result)
{
    if (result->explorer != NULL) {
        hs_explorer_free(result->explorer);
    }
    hs_free(NULL, (void *)result->assumes.at);
    hs_free(NULL, result->endings.at);
    hs_free(NULL, result->faults.at);
    hs_free(NULL, result->undecided.at);
    hs_free(NULL, result->rewards.at);
    *result = (HsExploration){0};
}

bool hs_was_reached(const HsExploration *result, const HsProgram *config, uint32_t node)
{
    const HsExplorer *explorer = result->explorer;
    // Nobody wrote an implied node, so it is never missed.
    return hs_node_is(config, node, HS_IS_IMPLIED) ||
           explorer->reached[hs_node_index(explorer, (HsNodeRef){config, node})] != 0;
}

bool hs_is_unreachable(const HsExploration *result, const HsProgram *config, uint32_t node)
{
    const HsExplorer *explorer = result->explorer;
    return !hs_was_reached(result, config, node) &&
           (result->complete ||
            explorer->refuted[hs_node_index(explorer, (HsNodeRef){config, node})]);
}

bool hs_route_stays_long(const HsExploration *result, const HsProgram *config, uint32_t node)
{
    enum { LONG_ROUTE = 100 };
    const HsExplorer *explorer = result->explorer;
    uint32_t reached = explorer->reached[hs_node_index(explorer, (HsNodeRef){config, node})];
    return reached != 0 && explorer->shortening_left <= 0 &&
           explorer->traces.at[reached - 1].played &&
           explorer->traces.at[reached - 1].length > LONG_ROUTE;
}

bool hs_route_to(HsExploration *result, const HsProgram *config, uint32_t node, HsSteps *route)
{
    return hs_write_route_to(result->explorer, (HsNodeRef){config, node}, route);
}

const char *hs_question_text(const HsUndecided *question)
{
    static const char *const texts[][2] = {
        {"node", "whether a player can reach"},
        {"ending", "whether the story can end at"},
        {"dead-end", "whether a talk can break off at"},
        {"error", "whether a talk can stop with an error at"},
        {"trap", "whether a player can be trapped in the talk of"},
        {"soft-lock", "whether a player can lose all the endings"},
        {"broken-rule", "whether a rule can be broken"}};
    for (size_t i = 0; i < HS_COUNT(texts); i++) {
        if (strcmp(texts[i][0], question->kind) == 0) {
            return texts[i][1];
        }
    }
    return "whether there are more faults";
}
