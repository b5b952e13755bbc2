#include "qa/explore/explore.h"

#include "qa/explore/actions.h"
#include "qa/explore/findings.h"
#include "qa/explore/random.h"
#include "qa/explore/schedule.h"
#include "qa/explore/traces.h"

static void assume(HsExplorer *explorer, const char *before, const char *name, const char *after)
{
    HsBuffer text = {0};
    hs_buffer_format(&text, "%s '%s'%s", before, name, after);
    uint32_t known = explorer->steps.list.count;
    uint32_t number = 0;
    const char *kept = hs_explorer_keep_text(explorer, &explorer->steps, &text, &number);
    if (number == known) {
        PUSH(explorer, explorer->result->assumes, kept);
    }
}

static void list_assumptions(HsExplorer *explorer)
{
    for (uint32_t i = 0; i < explorer->speakers.count; i++) {
        const HsActor *actor = explorer->speakers.at[i].actor;
        if (actor->map != NULL && actor->trigger == HS_TRIGGER_RANGE) {
            assume(explorer, "the hero can avoid the range trigger of", actor->name, "");
        }
        if (actor->map != NULL && actor->behaviour == HS_CHASE) {
            assume(explorer, "the hero can avoid", actor->name, ", who gives chase");
        }
    }
    for (uint32_t i = 0; i < explorer->story->host_flags.count; i++) {
        assume(explorer, "the host sets", explorer->story->host_flags.at[i].name,
               " of hostFlags when needed");
    }
}

static HsExplorer *begin_exploring(HsStory *story, const HsExploreOptions *options,
                                   HsExploration *result)
{
    HsExplorer *explorer = hs_alloc(NULL, 1, sizeof *explorer);
    *result = (HsExploration){.explorer = explorer};
    if (explorer == NULL) {
        return NULL;
    }
    HearsayWorld *world = story->world;
    *explorer = (HsExplorer){.story = story, .world = world, .result = result};
    explorer->options = options != NULL ? *options : explorer->options;
    hs_story_new_game(story, story->options.seed);
    hs_set_enter_hook(world, hs_note_entry, explorer);
    explorer->first_node = hs_explorer_alloc(explorer, hs_program_count(world), sizeof(uint32_t));
    for (uint32_t i = 0; explorer->first_node != NULL && i < hs_program_count(world); i++) {
        explorer->first_node[i] = result->node_count;
        result->node_count += hs_program_at(world, i)->nodes.count;
    }
    explorer->seen = hs_explorer_alloc(explorer, result->node_count, sizeof *explorer->seen);
    explorer->reached = hs_explorer_alloc(explorer, result->node_count, sizeof *explorer->reached);
    PUSH(explorer, explorer->traces, (HsTraceStep){0});
    if (!explorer->failed) {
        hs_list_actions(explorer);
        list_assumptions(explorer);
    }
    return explorer;
}

static bool end_exploring(HsExplorer *explorer)
{
    hs_set_enter_hook(explorer->world, NULL, NULL);
    hs_machine_end(explorer->world);
    hs_story_new_game(explorer->story, explorer->story->options.seed);
    return !explorer->failed;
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
    hs_machine_begin(story->world, true);
    hs_search_story(explorer);
    return end_exploring(explorer);
}

bool hs_explore_at_random(struct HsStory *story, uint64_t choices, uint64_t seed,
                          HsExploration *result)
{
    HsExplorer *explorer = begin_exploring(story, NULL, result);
    if (explorer == NULL) {
        return false;
    }
    hs_machine_begin(story->world, false);
    hs_play_at_random(explorer, choices, seed);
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
    *result = (HsExploration){0};
}

bool hs_was_reached(const HsExploration *result, const HsProgram *config, uint32_t node)
{
    const HsExplorer *explorer = result->explorer;
    return explorer->reached[hs_node_index(explorer, (HsNodeRef){config, node})] != 0;
}

bool hs_route_to(HsExploration *result, const HsProgram *config, uint32_t node, HsSteps *route)
{
    HsExplorer *explorer = result->explorer;
    uint32_t reached = explorer->reached[hs_node_index(explorer, (HsNodeRef){config, node})];
    *route = reached != 0 ? hs_trace_steps(explorer, reached - 1) : (HsSteps){0};
    return route->steps != NULL;
}

const char *hs_fault_name(HsFaultKind kind)
{
    static const char *const names[] = {"dead-end", "error", "trap", "soft-lock", "broken-rule"};
    return names[kind];
}

const char *hs_fault_meaning(HsFaultKind kind)
{
    static const char *const meanings[] = {
        "The talk breaks off: everything that could follow is hidden or disabled.",
        "The talk stops with an error.",
        "Whatever the player picks from this menu, the talk never ends.",
        "From here on, no ending can be reached.", "An 'always' rule is false after this."};
    return meanings[kind];
}
