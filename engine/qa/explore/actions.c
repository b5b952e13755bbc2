#include "qa/explore/actions.h"

#include "story/directions.h"

#include <math.h>
#include <string.h>

static void add_node(HsExplorer *explorer, HsTuples *listed, HsBoundNodes *nodes, HsBoundNode node)
{
    uint32_t known = listed->list.count;
    if (hs_explorer_number(explorer, listed, (HsTuple){node.binding->number, node.node, 0, 0}) ==
        known) {
        PUSH(explorer, *nodes, node);
    }
}

void hs_follow_links(HsExplorer *explorer, HsBoundNode start, HsBoundNodes *nodes)
{
    HsTuples listed = {0};
    nodes->count = 0;
    add_node(explorer, &listed, nodes, start);
    for (uint32_t i = 0; i < nodes->count; i++) {
        HsBoundNode from = nodes->at[i];
        const HsProgram *config = from.binding->program;
        for (int fail = 0; fail < 2; fail++) {
            HsList list = hs_named_list(config, (HsListName){from.node, fail});
            for (uint32_t k = list.first; k < list.first + list.count; k++) {
                add_node(explorer, &listed, nodes,
                         (HsBoundNode){from.binding, config->links.at[k]});
            }
        }
        HsBoundNode callee = {0};
        bool calls = hs_node_is(config, from.node, HS_CALLS);
        if (calls && hs_call_target(explorer->world, from.binding, from.node, &callee.binding,
                                    &callee.node)) {
            add_node(explorer, &listed, nodes, callee);
        }
        // A target that is worked out as it runs may be any node.
        for (uint32_t k = 0;
             calls && hs_node_call(config, from.node) == NULL && k < config->nodes.count; k++) {
            add_node(explorer, &listed, nodes, (HsBoundNode){from.binding, k});
        }
    }
    hs_tuples_free(&listed);
}

bool hs_may_be_goto(const HsProgram *config, const HsCommand *command)
{
    const char *name =
        command->verb == HS_EMIT ? hs_program_string(config, (uint32_t)command->target) : NULL;
    return name != NULL && (name[0] == '\0' || hs_direction_kind(name) == HS_DIRECT_GOTO);
}

bool hs_can_test_rule(const HsExplorer *explorer, uint32_t rule)
{
    const HsBinding *code = explorer->story->always.at[rule].code;
    return code == NULL || !explorer->has_answers || code->program->function_uses.count == 0;
}

bool hs_story_has_ending(const HearsayWorld *world)
{
    for (uint32_t i = 0; i < hs_program_count(world); i++) {
        for (uint32_t k = 0; k < hs_program_at(world, i)->extras.count; k++) {
            if (hs_program_at(world, i)->extras.at[k].ending != 0) {
                return true;
            }
        }
    }
    return false;
}

void hs_name_cell(const HsExplorer *explorer, uint32_t cell, HsBuffer *out)
{
    const HearsayWorld *world = explorer->world;
    uint32_t flag = hs_cell_at(world, cell).flag;
    if (flag != 0) {
        hs_buffer_put(out, hs_flag_info(world, flag - 1).name);
    }
    for (uint32_t i = 0; flag == 0 && i < hs_binding_count(world); i++) {
        const HsBinding *binding = hs_binding_at(world, i);
        if (binding->node_cells == NULL &&
            cell - binding->first_cell < binding->program->nodes.count) {
            hs_buffer_format(out, "VISITS(%s/%s)", binding->name,
                             hs_node_id(binding->program, cell - binding->first_cell));
            return;
        }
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
        hs_follow_links(explorer,
                        (HsBoundNode){explorer->speakers.at[action->speaker].binding, action->node},
                        &action->nodes);
        for (uint32_t k = 0; action->kind == HS_ACTION_TALK && k < action->nodes.count; k++) {
            const HsProgram *config = action->nodes.at[k].binding->program;
            uint32_t node = action->nodes.at[k].node;
            action->may_end_story |= hs_node_is(config, node, HS_HAS_ENDING);
            for (uint32_t n = config->nodes.at[node].commands; n != HS_NONE;
                 n = config->code.commands.at[n].last ? HS_NONE : n + 1) {
                action->may_move_hero |= hs_may_be_goto(config, &config->code.commands.at[n]);
            }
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
        explorer->has_near_barks = true;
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

// Adds the names of all that the speaker's talks can emit. "" stands for any.
static void list_events(HsExplorer *explorer, const HsSpeaker *speaker, HsNames *events)
{
    HsBoundNodes nodes = {0};
    for (uint32_t i = speaker->first_action; i < speaker->first_action + speaker->action_count;
         i++) {
        hs_follow_links(explorer, (HsBoundNode){speaker->binding, explorer->actions.at[i].node},
                        &nodes);
        for (uint32_t k = 0; k < nodes.count; k++) {
            const HsProgram *config = nodes.at[k].binding->program;
            const HsCommand *commands = config->code.commands.at;
            for (uint32_t n = config->nodes.at[nodes.at[k].node].commands; n != HS_NONE;
                 n = commands[n].last ? HS_NONE : n + 1) {
                explorer->failed |=
                    commands[n].verb == HS_EMIT &&
                    hs_names_add(events, hs_program_string(config, (uint32_t)commands[n].target)) ==
                        HS_NONE;
            }
        }
    }
    hs_free(NULL, nodes.at);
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
    for (uint32_t i = 0; barks.count > 0 && i < explorer->speakers.count; i++) {
        HsSpeaker *talker = &explorer->speakers.at[i];
        HsNames events = {0};
        list_events(explorer, talker, &events);
        for (uint32_t k = 0; events.list.count > 0 && k < barks.count; k++) {
            if ((hs_names_find(&events, barks.at[k].event) != HS_NONE ||
                 hs_names_find(&events, "") != HS_NONE) &&
                can_overhear(talker->actor, explorer->speakers.at[barks.at[k].speaker].actor)) {
                add_listener(explorer, talker, barks.at[k]);
            }
        }
        hs_names_free(&events);
    }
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
    for (uint32_t i = 0; i < story->host_functions.count; i++) {
        explorer->has_answers |= story->host_functions.at[i].values.count > 1;
    }
    for (uint32_t i = 0; i < story->always.count; i++) {
        PUSH(explorer, explorer->actions, (HsStoryAction){.kind = HS_ACTION_RULE, .node = i});
    }
    if (!explorer->failed) {
        find_listeners(explorer);
    }
}
