#include "qa/explore/state_graph.h"

#include "qa/explore/actions.h"
#include "qa/explore/traces.h"
#include "story/regions.h"

// ---- Places ----

static uint32_t *find_place_slot(const HsStateGraph *graph, HsHeroPlace place)
{
    uint32_t hash =
        ((place.spot * 31 + place.speaker) * 1021 + 2 * place.menu.node + place.menu.fail);
    for (uint32_t i = (uint32_t)(hash * 0x9E3779B97F4A7C15U >> 32);; i++) {
        uint32_t *slot = &graph->place_slots[i & graph->place_mask];
        const HsHeroPlace *known = *slot != 0 ? &graph->places.at[*slot - 1] : NULL;
        if (known == NULL ||
            (known->menu.node == place.menu.node && known->spot == place.spot &&
             known->speaker == place.speaker && known->menu.fail == place.menu.fail)) {
            return slot;
        }
    }
}

static bool grow_places(HsStateGraph *graph)
{
    uint32_t size = 4 * (graph->place_mask + 1);
    uint32_t *slots = hs_alloc(NULL, size, sizeof *slots);
    if (slots == NULL || !HS_RESERVE(NULL, graph->places, size / 4)) {
        hs_free(NULL, slots);
        return false;
    }
    hs_free(NULL, graph->place_slots);
    graph->place_slots = slots;
    graph->place_mask = size - 1;
    for (uint32_t i = 0; i < graph->places.count; i++) {
        *find_place_slot(graph, graph->places.at[i]) = i + 1;
    }
    return true;
}

static uint32_t number_place(HsStateGraph *graph, HsHeroPlace place)
{
    if (4 * graph->places.count >= graph->place_mask && !grow_places(graph)) {
        return HS_NONE;
    }
    uint32_t *slot = find_place_slot(graph, place);
    if (*slot == 0) {
        graph->places.at[graph->places.count++] = place;
        *slot = graph->places.count;
    }
    return *slot - 1;
}

uint32_t hs_resting_place(HsStateGraph *graph, uint32_t spot)
{
    const HsReach *reach = spot != HS_NONE ? hs_reach(graph->explorer->story, spot) : NULL;
    if (spot != HS_NONE && reach == NULL) {
        return HS_NONE;
    }
    return number_place(
        graph, (HsHeroPlace){.spot = reach != NULL ? reach->region : HS_NONE, .speaker = HS_NONE});
}

// ---- Moves ----

// Passes the move just made by a hero at `spot` to the visitor, then undoes it.
static bool finish_move(HsStateGraph *graph, HsStop stop, uint32_t spot, uint32_t speaker,
                        HsEdgeVisitor *visitor)
{
    HsExplorer *explorer = graph->explorer;
    uint32_t place = 0;
    spot = speaker != HS_NONE ? hs_spot_after_talk(explorer, spot) : spot;
    if (stop == HS_AT_MENU) {
        place =
            number_place(graph, (HsHeroPlace){spot, speaker, hs_talk_info(explorer->world).menu});
    } else if (stop == HS_AT_REST) {
        place = hs_resting_place(graph, spot);
    }
    explorer->failed |= place == HS_NONE;
    bool goes_on = !explorer->failed && visitor(graph, stop, place);
    hs_machine_undo(explorer->world);
    return goes_on;
}

static bool play_action(HsStateGraph *graph, uint32_t number, uint32_t spot, HsEdgeVisitor *visitor)
{
    HsExplorer *explorer = graph->explorer;
    const HsStoryAction *action = &explorer->actions.at[number];
    if (action->kind == HS_ACTION_TALK) {
        return finish_move(graph, hs_start_action(explorer, number), spot, action->speaker,
                           visitor);
    }
    if (action->kind == HS_ACTION_NEAR) {
        hs_play_near_bark(explorer, action);
    }
    bool goes_on = true;
    if (action->kind == HS_ACTION_HOST) {
        const HsHostFlag *flag = &explorer->story->host_flags.at[action->node];
        for (uint32_t i = 0; goes_on && i < flag->values.count; i++) {
            hs_set_host_flag(explorer, flag, i);
            goes_on = finish_move(graph, HS_AT_REST, spot, HS_NONE, visitor);
        }
    }
    return goes_on;
}

static bool approach(HsStateGraph *graph, HsReachedActor reached, HsEdgeVisitor *visitor)
{
    HsExplorer *explorer = graph->explorer;
    const HsSpeaker *speaker = &explorer->speakers.at[hs_speaker_of(explorer, reached.actor)];
    bool goes_on = true;
    for (uint32_t i = 0; goes_on && i < speaker->action_count; i++) {
        uint32_t action = speaker->first_action + i;
        goes_on = !explorer->actions.at[action].active ||
                  !hs_rule_holds(explorer->story, reached.actor->present_if) ||
                  play_action(graph, action, reached.spot, visitor);
    }
    return goes_on;
}

static bool walk_about(HsStateGraph *graph, uint32_t spot, HsEdgeVisitor *visitor)
{
    HsExplorer *explorer = graph->explorer;
    const HsReach *reach = hs_reach(explorer->story, spot);
    explorer->failed |= reach == NULL;
    bool goes_on = reach != NULL;
    for (uint32_t i = 0; goes_on && i < reach->actors.count; i++) {
        goes_on = approach(graph, reach->actors.at[i], visitor);
    }
    for (uint32_t i = 0; goes_on && i < reach->doors.count; i++) {
        explorer->move = (HsMove){.kind = HS_MOVE_DOOR, .subject = reach->doors.at[i].door};
        explorer->last.config = NULL;
        goes_on = finish_move(graph, HS_AT_REST, reach->doors.at[i].spot, HS_NONE, visitor);
    }
    return goes_on;
}

static bool answer_menu(HsStateGraph *graph, HsHeroPlace place, HsEdgeVisitor *visitor)
{
    HsExplorer *explorer = graph->explorer;
    const HsSpeaker *speaker = &explorer->speakers.at[place.speaker];
    hs_machine_open_menu(explorer->world, speaker->binding, place.menu);
    // It was a menu before, so only a lack of memory can make it anything else.
    explorer->failed |= hs_machine_next(explorer->world)->kind != HEARSAY_MENU ||
                        !hs_list_choices(explorer->world, &explorer->choices);
    bool goes_on = !explorer->failed;
    for (uint32_t i = 0; goes_on && i < explorer->choices.list.count; i++) {
        HsStop stop = hs_choose_option(explorer, speaker, i);
        goes_on = finish_move(graph, stop, place.spot, place.speaker, visitor);
    }
    return goes_on;
}

bool hs_expand(HsStateGraph *graph, uint32_t state, HsEdgeVisitor *visitor)
{
    HsHeroPlace place = graph->places.at[hs_state_place(&graph->states, state)];
    hs_load_state(&graph->states, state);
    graph->explorer->state = state;
    if (place.speaker != HS_NONE) {
        return answer_menu(graph, place, visitor);
    }
    bool goes_on = place.spot == HS_NONE || walk_about(graph, place.spot, visitor);
    for (uint32_t i = 0; goes_on && i < graph->anywhere.count; i++) {
        goes_on = play_action(graph, graph->anywhere.at[i], place.spot, visitor);
    }
    return goes_on;
}

// ---- Routes ----

static bool seek_state(HsStateGraph *graph, HsStop stop, uint32_t place)
{
    const uint32_t *wanted = graph->visitor_data;
    return stop == HS_AT_ENDING || hs_find_state(&graph->states, place) != *wanted;
}

uint32_t hs_extend_by_edge(HsStateGraph *graph, uint32_t trace, uint32_t from, uint32_t to)
{
    HsExplorer *explorer = graph->explorer;
    graph->visitor_data = &to;
    hs_expand(graph, from, seek_state);
    graph->visitor_data = NULL;
    return hs_extend_trace(explorer, trace, explorer->move, explorer->last);
}

uint32_t hs_trace_to(HsStateGraph *graph, uint32_t state)
{
    HsNumbers untraced = {0};
    for (; graph->traces[state] == 0; state = graph->parents.at[state]) {
        PUSH(graph->explorer, untraced, state);
    }
    while (untraced.count > 0 && !graph->explorer->failed) {
        uint32_t next = untraced.at[--untraced.count];
        graph->traces[next] = hs_extend_by_edge(graph, graph->traces[state] - 1, state, next) + 1;
        state = next;
    }
    hs_free(NULL, untraced.at);
    return graph->traces[state] - 1;
}
