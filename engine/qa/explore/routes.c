#include "qa/explore/routes.h"

#include "qa/explore/findings.h"
#include "qa/explore/oracle.h"
#include "qa/explore/shorten.h"
#include "qa/explore/traces.h"
#include "replay/run.h"
#include "story/directions.h"

#include <string.h>

// Past this many steps in all, a route has only been played by the search that found it. A step
// through a very long list counts as several.
enum { MOST_REPLAYED_STEPS = 300000 };

// What a route is for: a fault, else an ending, else a node.
typedef struct {
    HsFault *fault;
    const char *ending;
    HsNodeRef at;
    uint32_t rule;
} Purpose;

void hs_borrow_world(HsExplorer *explorer, bool borrows)
{
    if (!borrows) {
        hs_machine_end(explorer->world);
    }
    hs_story_new_game(explorer->story, explorer->story->options.seed);
    hs_set_enter_hook(explorer->world, borrows ? hs_note_entry : NULL, explorer);
    hs_use_oracle(explorer, borrows);
    if (borrows) {
        hs_machine_begin(explorer->world, true);
    }
}

// ---- Shortening ----

static bool shows_purpose(HsPlayer *player, const void *user)
{
    const Purpose *purpose = user;
    const HsExplorer *explorer = player->explorer;
    if (purpose->fault == NULL) {
        return purpose->ending == NULL ? explorer->saw_watched
                                       : player->at.stop == HS_AT_ENDING &&
                                             strcmp(explorer->ending, purpose->ending) == 0;
    }
    HsFaultKind kind = purpose->fault->kind;
    return player->at.stop == HS_AT_REST && hs_same_node(player->at.last, purpose->at) &&
           (kind == HS_FAULT_BROKEN_RULE ? hs_just_broke(player, purpose->rule)
            : kind == HS_FAULT_DEAD_END  ? explorer->reason == HEARSAY_END_DEAD_END
                                         : explorer->reason == HEARSAY_END_ERROR);
}

static uint32_t shorten(HsExplorer *explorer, uint32_t trace, const Purpose *purpose)
{
    // The prover has shortened these, as only it can tell that they still show.
    bool is_done = purpose->fault != NULL && (purpose->fault->kind == HS_FAULT_TRAP ||
                                              purpose->fault->kind == HS_FAULT_SOFT_LOCK);
    if (is_done || !hs_may_shorten(explorer, trace)) {
        return trace;
    }
    HsPlayer player;
    hs_borrow_world(explorer, true);
    hs_player_open(&player, explorer);
    explorer->watched = purpose->fault == NULL ? purpose->at : (HsNodeRef){0};
    trace = hs_shorten(&player, trace, shows_purpose, purpose);
    explorer->watched.config = NULL;
    hs_player_close(&player);
    hs_borrow_world(explorer, false);
    return trace;
}

// ---- Replaying ----

typedef struct {
    HsExplorer *explorer;
    const Purpose *purpose;
    bool entered;
    uint64_t links; // In the lists of the nodes that were entered.
    HsNodeRef last, culprit;
} Replay;

// The runtime calls this before a node's commands run.
static void watch_entry(void *user, const HsBinding *binding, uint32_t node)
{
    Replay *replay = user;
    const HsFault *fault = replay->purpose->fault;
    const HsStory *story = replay->explorer->story;
    replay->last = (HsNodeRef){binding->program, node};
    replay->links += binding->program->nodes.at[node].next.count;
    replay->entered |= hs_same_node(replay->last, replay->purpose->at);
    if (fault != NULL && fault->rule != NULL &&
        hs_rule_holds(story, story->always.at[replay->purpose->rule])) {
        replay->culprit = replay->last;
    }
}

static bool take_step(Replay *replay, HsRun *run, const char *text, HsProblems *problems)
{
    HsRoute route;
    HsStep step;
    HsStepResult result = {0};
    if (hs_route_open_text(&route, "route", text, strlen(text), problems) &&
        hs_route_next(&route, &step, problems) == HS_ROUTE_STEP) {
        replay->culprit.config = step.kind == HS_STEP_DO ? NULL : replay->culprit.config;
        result = hs_run_step(run, &step, problems);
    }
    for (const HearsayBeat *beat;
         result.talk_on && (beat = hearsay_next(run->story->world)) != NULL;) {
        hs_story_follow(run->story, beat);
        result.talk_on = hs_run_menu(run) == NULL;
    }
    hs_route_close(&route);
    return result.ok;
}

// A bark shows outside the route, which only leads to where its event can happen.
static bool has_shown(const Replay *replay)
{
    const Purpose *purpose = replay->purpose;
    const HsExplorer *explorer = replay->explorer;
    const char *ending = hearsay_ending(explorer->world);
    HsTalkInfo talk = hs_talk_info(explorer->world);
    if (purpose->fault == NULL) {
        return purpose->ending != NULL
                   ? ending != NULL && strcmp(ending, purpose->ending) == 0
                   : replay->entered || explorer->barked[hs_node_index(explorer, purpose->at)];
    }
    bool at_rest = hearsay_talking_to(explorer->world) == NULL && ending == NULL;
    bool is_there = at_rest && hs_same_node(replay->last, purpose->at);
    switch (purpose->fault->kind) {
    case HS_FAULT_DEAD_END: return is_there && talk.reason == HEARSAY_END_DEAD_END;
    case HS_FAULT_ERROR:
        return (at_rest && talk.reason == HEARSAY_END_ERROR) ||
               explorer->barked[hs_node_index(explorer, purpose->at)];
    case HS_FAULT_TRAP: return talk.shown != NULL && talk.menu.node == purpose->at.node;
    case HS_FAULT_SOFT_LOCK: return is_there;
    default:
        return is_there &&
               !hs_rule_holds(explorer->story, explorer->story->always.at[purpose->rule]);
    }
}

static void doubt_route(HsExplorer *explorer, const Purpose *purpose, const HsProblems *problems)
{
    HsBuffer text = {0};
    uint32_t number = 0;
    const HsFault *fault = purpose->fault;
    hs_buffer_format(&text, "a way there was found, but no route can say it: %s",
                     problems->errors > 0 ? hs_first_error(problems)
                                          : "it leads elsewhere when it is played");
    hs_add_undecided(explorer,
                     fault != NULL             ? hs_fault_name(fault->kind)
                     : purpose->ending != NULL ? "ending"
                                               : "node",
                     purpose->at, fault != NULL ? fault->rule : NULL,
                     hs_explorer_keep_text(explorer, &explorer->steps, &text, &number));
}

static bool replays(HsExplorer *explorer, HsSteps route, const Purpose *purpose)
{
    Replay replay = {.explorer = explorer, .purpose = purpose};
    HsRun run = {.story = explorer->story};
    HsProblems problems = {0};
    bool ok = true;
    hs_run_new_game(&run, explorer->story->options.seed);
    hs_set_enter_hook(explorer->world, watch_entry, &replay);
    for (uint32_t i = 0; ok && i < route.count; i++) {
        ok = take_step(&replay, &run, route.steps[i], &problems);
    }
    hs_set_enter_hook(explorer->world, NULL, NULL);
    ok = ok && has_shown(&replay);
    if (!ok) {
        doubt_route(explorer, purpose, &problems);
    } else if (purpose->fault != NULL) {
        purpose->fault->culprit_config = replay.culprit.config;
        purpose->fault->culprit = replay.culprit.node;
    }
    explorer->failed |= problems.out_of_memory;
    explorer->replayed_steps += route.count + (hs_cell_count(explorer->world) + replay.links) / 256;
    hs_problems_free(&problems);
    hs_run_free(&run);
    hs_story_new_game(explorer->story, explorer->story->options.seed);
    return ok;
}

static bool write_route(HsExplorer *explorer, uint32_t *trace, const Purpose *purpose,
                        HsSteps *route)
{
    *trace = shorten(explorer, *trace, purpose);
    *route = hs_trace_steps(explorer, *trace);
    bool ok = !explorer->failed && (explorer->replayed_steps > MOST_REPLAYED_STEPS ||
                                    replays(explorer, *route, purpose));
    const char **kept = ok && purpose->fault == NULL
                            ? hs_explorer_alloc(explorer, route->count + 1, sizeof *kept)
                            : NULL;
    for (uint32_t i = 0; kept != NULL && i < route->count; i++) {
        kept[i] = route->steps[i];
    }
    route->steps = kept;
    return ok && !explorer->failed;
}

void hs_write_routes(HsExplorer *explorer)
{
    HsExploration *result = explorer->result;
    uint32_t kept = 0;
    for (uint32_t i = 0; i < result->endings.count && !explorer->failed; i++) {
        HsEndingRoute *ending = &result->endings.at[i];
        uint32_t *trace = &explorer->ending_traces.at[i];
        if (write_route(explorer, trace,
                        &(Purpose){.ending = ending->name, .at = explorer->traces.at[*trace].last},
                        &ending->route)) {
            result->endings.at[kept++] = *ending;
        }
    }
    result->endings.count = kept;
    kept = 0;
    for (uint32_t i = 0; i < result->faults.count && !explorer->failed; i++) {
        HsFault *fault = &result->faults.at[i];
        Purpose purpose = {
            fault, NULL, {fault->config, fault->node}, explorer->fault_keys.list.at[i].c};
        if (write_route(explorer, &explorer->fault_traces.at[i], &purpose, &fault->route)) {
            explorer->fault_traces.at[kept] = explorer->fault_traces.at[i];
            result->faults.at[kept++] = *fault;
        }
    }
    result->faults.count = kept;
}

HsSteps hs_fault_route(const HsExploration *result, const HsFault *fault)
{
    HsExplorer *explorer = result->explorer;
    return hs_trace_steps(explorer, explorer->fault_traces.at[fault - result->faults.at]);
}

bool hs_write_route_to(HsExplorer *explorer, HsNodeRef node, HsSteps *route)
{
    uint32_t *reached = &explorer->reached[hs_node_index(explorer, node)];
    uint32_t trace = *reached - 1;
    *route = (HsSteps){0};
    if (*reached == 0 || !write_route(explorer, &trace, &(Purpose){.at = node}, route)) {
        return false;
    }
    *reached = trace + 1;
    return true;
}
