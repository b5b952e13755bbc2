#include "qa/explore/actions.h"

#include "story/directions.h"

#include <math.h>
#include <string.h>

void hs_follow_links(HsExplorer *explorer, const HsProgram *config, uint32_t start,
                     HsNumbers *nodes)
{
    // No search is running, so `seen` serves as scratch space.
    uint8_t *listed =
        explorer->seen + explorer->first_node[hs_program_number(explorer->world, config)];
    uint32_t first = nodes->count;
    PUSH(explorer, *nodes, start);
    listed[start] = true;
    for (uint32_t i = first; i < nodes->count; i++) {
        for (int fail = 0; fail < 2; fail++) {
            HsList list = hs_named_list(config, (HsListName){nodes->at[i], fail});
            for (uint32_t k = list.first; k < list.first + list.count; k++) {
                if (!listed[config->links.at[k]]) {
                    listed[config->links.at[k]] = true;
                    PUSH(explorer, *nodes, config->links.at[k]);
                }
            }
        }
    }
    for (uint32_t i = first; i < nodes->count; i++) {
        listed[nodes->at[i]] = false;
    }
}

uint32_t hs_speaker_of(const HsExplorer *explorer, const HsActor *actor)
{
    const HsStory *story = explorer->story;
    const HsActor *first = actor->map != NULL ? actor->map->actors.at : story->unplaced.at;
    uint32_t map = actor->map != NULL ? actor->map->number : story->maps.count;
    return explorer->speaker_of.at[explorer->first_speaker[map] + (uint32_t)(actor - first)];
}

uint32_t hs_host_flag_cell(const HsExplorer *explorer, const HsHostFlag *flag)
{
    const HearsayWorld *world = explorer->world;
    return hs_flag_info(world, hs_find_flag(world, flag->name)).cell;
}

// ---- Actions ----

static void add_dialogue_action(HsExplorer *explorer, HsStoryActionKind kind, HsSpeaker *speaker,
                                uint32_t node)
{
    HsStoryAction action = {.kind = kind,
                            .speaker = explorer->speakers.count,
                            .node = node,
                            .walks = speaker->actor->map != NULL};
    if (HS_PUSH(NULL, explorer->actions, action)) {
        speaker->action_count++;
    } else {
        explorer->failed = true;
    }
}

void hs_find_action_nodes(HsExplorer *explorer)
{
    for (uint32_t i = 0; i < explorer->actions.count && !explorer->failed; i++) {
        HsStoryAction *action = &explorer->actions.at[i];
        if (action->kind != HS_ACTION_TALK && action->kind != HS_ACTION_NEAR) {
            continue;
        }
        const HsProgram *config = explorer->speakers.at[action->speaker].binding->program;
        hs_follow_links(explorer, config, action->node, &action->nodes);
        for (uint32_t k = 0; action->kind == HS_ACTION_TALK && k < action->nodes.count; k++) {
            action->may_end_story |=
                (config->nodes.at[action->nodes.at[k]].traits & HS_HAS_ENDING) != 0;
            action->may_move_hero |=
                hs_node_has_direction(config, action->nodes.at[k], HS_DIRECT_GOTO);
        }
    }
}

static void add_speaker(HsExplorer *explorer, const HsActor *actor)
{
    const HsProgram *config = actor->config;
    PUSH(explorer, explorer->speaker_of, config != NULL ? explorer->speakers.count : HS_NONE);
    if (config == NULL) {
        return;
    }
    HsSpeaker speaker = {.actor = actor,
                         .binding = hs_find_binding(explorer->world, actor->name, config->name),
                         .first_action = explorer->actions.count,
                         .was_absent = HS_NONE};
    if (actor->entry_node != HS_NONE) {
        add_dialogue_action(explorer, HS_ACTION_TALK, &speaker, actor->entry_node);
    }
    uint32_t start_count = 0;
    const uint32_t *starts = hs_further_starts(explorer->story, actor, &start_count);
    for (uint32_t i = 0; i < start_count; i++) {
        uint32_t node = starts[i];
        if (node != actor->entry_node) {
            add_dialogue_action(explorer, HS_ACTION_TALK, &speaker, node);
        }
    }
    uint32_t near = hs_find_bark(config, actor->entry, "near");
    if (near != HS_NONE) {
        add_dialogue_action(explorer, HS_ACTION_NEAR, &speaker, near);
    }
    PUSH(explorer, explorer->speakers, speaker);
}

// ---- Who overhears whom ----

static double reach_of(const HsActor *actor)
{
    HsMapBox body = hs_hero_body(actor->map->walls, (HsMapPoint){0});
    return fmax(actor->range, actor->box.width + actor->box.height + body.width + body.height);
}

// Tries a grid of places for the hero to stand, over the square where the two ranges overlap.
static bool can_stand_near_both(const HsActor *a, const HsActor *b)
{
    enum { SAMPLES = 128 };
    HsMapPoint one = hs_box_centre(a->box);
    HsMapPoint two = hs_box_centre(b->box);
    double left = fmax(one.x - reach_of(a), two.x - reach_of(b));
    double top = fmax(one.y - reach_of(a), two.y - reach_of(b));
    double width = fmin(one.x + reach_of(a), two.x + reach_of(b)) - left;
    double height = fmin(one.y + reach_of(a), two.y + reach_of(b)) - top;
    for (int i = 0; width >= 0 && height >= 0 && i < SAMPLES * SAMPLES; i++) {
        int row = i / SAMPLES;
        HsMapPoint at = {left + width * (i % SAMPLES) / SAMPLES, top + height * row / SAMPLES};
        if (hs_is_in_range(a->map->walls, at, a->box, a->range) &&
            hs_is_in_range(a->map->walls, at, b->box, b->range) &&
            !hs_hits_wall(a->map->walls, hs_hero_body(a->map->walls, at))) {
            return true;
        }
    }
    return false;
}

static bool can_overhear(const HsActor *talker, const HsActor *bystander)
{
    if (strcmp(talker->name, bystander->name) == 0) {
        return false;
    }
    if (talker->map == NULL || bystander->map == NULL) {
        return true;
    }
    return talker->map == bystander->map &&
           (talker->behaviour != HS_STILL || bystander->behaviour != HS_STILL ||
            can_stand_near_both(talker, bystander));
}

// The names, in `strings`, of all that the config can emit.
static void list_events(HsExplorer *explorer, const HsProgram *config, HsNumbers *events)
{
    events->count = 0;
    for (uint32_t i = 0; i < config->code.commands.count; i++) {
        if (config->code.commands.at[i].verb == HS_EMIT) {
            PUSH(explorer, *events, (uint32_t)config->code.commands.at[i].target);
        }
    }
    hs_sort_numbers(events);
}

static void add_listener(HsExplorer *explorer, HsSpeaker *talker, HsListener bark)
{
    HsSpeaker *bystander = &explorer->speakers.at[bark.speaker];
    if (bystander->was_absent == HS_NONE && bystander->actor->present_if.code != NULL) {
        bystander->was_absent = hs_machine_add_cell(explorer->world);
        explorer->failed |= bystander->was_absent == HS_NONE;
    }
    PUSH(explorer, talker->listeners, bark);
}

static void find_listeners(HsExplorer *explorer)
{
    HS_ARRAY(HsListener) barks = {0};
    for (uint32_t i = 0; i < explorer->speakers.count; i++) {
        const HsProgram *config = explorer->speakers.at[i].binding->program;
        for (uint32_t node = 0; config->has_barks && node < config->nodes.count; node++) {
            const char *event = hs_bark_event(config, node, explorer->speakers.at[i].actor->entry);
            if (event != NULL) {
                PUSH(explorer, barks, (HsListener){event, i, node});
            }
        }
    }
    HsNumbers events = {0};
    for (uint32_t i = 0; barks.count > 0 && i < explorer->speakers.count; i++) {
        HsSpeaker *talker = &explorer->speakers.at[i];
        list_events(explorer, talker->binding->program, &events);
        for (uint32_t k = 0; events.count > 0 && k < barks.count; k++) {
            if (hs_has_number(&events, hs_names_find(&talker->binding->program->strings,
                                                     barks.at[k].event)) &&
                can_overhear(talker->actor, explorer->speakers.at[barks.at[k].speaker].actor)) {
                add_listener(explorer, talker, barks.at[k]);
            }
        }
    }
    hs_free(NULL, events.at);
    hs_free(NULL, barks.at);
}

void hs_list_actions(HsExplorer *explorer)
{
    const HsStory *story = explorer->story;
    explorer->first_speaker = hs_explorer_alloc(explorer, story->maps.count + 1, sizeof(uint32_t));
    for (uint32_t map = 0; map <= story->maps.count && !explorer->failed; map++) {
        bool placed = map < story->maps.count;
        const HsActor *actors = placed ? story->maps.at[map]->actors.at : story->unplaced.at;
        uint32_t count = placed ? story->maps.at[map]->actors.count : story->unplaced.count;
        explorer->first_speaker[map] = explorer->speaker_of.count;
        for (uint32_t i = 0; i < count; i++) {
            add_speaker(explorer, &actors[i]);
        }
    }
    for (uint32_t i = 0; i < story->host_flags.count; i++) {
        PUSH(explorer, explorer->actions, (HsStoryAction){.kind = HS_ACTION_HOST, .node = i});
    }
    for (uint32_t i = 0; i < story->always.count; i++) {
        PUSH(explorer, explorer->actions, (HsStoryAction){.kind = HS_ACTION_RULE, .node = i});
    }
    if (!explorer->failed) {
        find_listeners(explorer);
    }
}
