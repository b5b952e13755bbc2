#include "qa/explore/state_graph.h"

#include "qa/explore/actions.h"
#include "qa/explore/oracle.h"
#include "qa/explore/traces.h"
#include "story/regions.h"

// ---- Places ----

static uint32_t number_place(HsStateGraph *graph, HsHeroPlace place)
{
    return hs_tuples_add(&graph->places, (HsTuple){place.spot, place.speaker, place.menu, 0});
}

uint32_t hs_resting_place(HsStateGraph *graph, uint32_t spot)
{
    HsExplorer *explorer = graph->explorer;
    uint32_t same = HS_NONE;
    if (spot != HS_NONE && explorer->gates_shut_from_afar) {
        same = hs_zone_of(explorer->story, spot);
    } else if (spot != HS_NONE) {
        const HsReach *reach = hs_reach(explorer->story, spot);
        same = reach != NULL ? reach->region : HS_NONE;
    }
    return spot != HS_NONE && same == HS_NONE
               ? HS_NONE
               : number_place(graph, (HsHeroPlace){.spot = same, .speaker = HS_NONE});
}

// ---- Moves ----

// Passes the move just made by a hero at `spot` to the visitor, then undoes it.
static bool finish_move(HsStateGraph *graph, HsStop stop, uint32_t spot, uint32_t speaker,
                        HsEdgeVisitor *visitor)
{
    HsExplorer *explorer = graph->explorer;
    uint32_t place = 0;
    explorer->move.script = explorer->oracle.said.count > 0 ? hs_script_so_far(explorer) : 0;
    spot = speaker != HS_NONE ? hs_spot_after_talk(explorer, spot) : spot;
    if (stop == HS_AT_MENU) {
        place = number_place(graph, (HsHeroPlace){spot, speaker, hs_note_menu(explorer)});
    } else if (stop == HS_AT_REST) {
        place = hs_resting_place(graph, spot);
    }
    explorer->failed |= place == HS_NONE;
    bool goes_on = !explorer->failed && visitor(graph, stop, place);
    hs_machine_undo(explorer->world, 0);
    return goes_on;
}

// What to try under every script of the oracle.
typedef struct {
    HsHeroPlace place;
    uint32_t number; // Of the action or the choice.
    HsEdgeVisitor *visitor;
} Attempt;

typedef bool Trial(HsStateGraph *graph, const Attempt *attempt);

static inline bool try_every_script(HsStateGraph *graph, Trial *trial, const Attempt *attempt)
{
    HsScripts scripts = hs_begin_scripts(graph->explorer);
    do {
        if (!trial(graph, attempt)) {
            hs_end_scripts(graph->explorer, &scripts);
            return false;
        }
    } while (hs_next_script(graph->explorer, &scripts));
    return true;
}

static bool play_action(HsStateGraph *graph, const Attempt *attempt)
{
    HsExplorer *explorer = graph->explorer;
    const HsStoryAction *action = &explorer->actions.at[attempt->number];
    uint32_t spot = attempt->place.spot;
    bool goes_on = true;
    if (action->kind == HS_ACTION_HOST) {
        const HsHostFlag *flag = &explorer->story->host_flags.at[action->node];
        for (uint32_t i = 0; goes_on && i < flag->values.count; i++) {
            hs_set_host_flag(explorer, flag, i);
            goes_on = finish_move(graph, HS_AT_REST, spot, HS_NONE, attempt->visitor);
        }
    } else if (hs_rule_holds(explorer->story,
                             explorer->speakers.at[action->speaker].actor->present_if)) {
        if (action->kind == HS_ACTION_TALK) {
            return finish_move(graph, hs_start_action(explorer, attempt->number), spot,
                               action->speaker, attempt->visitor);
        }
        hs_play_near_bark(explorer, action);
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
                  try_every_script(graph, play_action,
                                   &(Attempt){{.spot = reached.spot}, action, visitor});
    }
    return goes_on;
}

static bool walk_about(HsStateGraph *graph, const Attempt *attempt)
{
    HsExplorer *explorer = graph->explorer;
    const HsReach *reach = hs_reach(explorer->story, attempt->place.spot);
    explorer->failed |= reach == NULL;
    bool goes_on = reach != NULL;
    for (uint32_t i = 0; goes_on && i < reach->actors.count; i++) {
        goes_on = approach(graph, reach->actors.at[i], attempt->visitor);
    }
    for (uint32_t i = 0; goes_on && i < reach->doors.count; i++) {
        explorer->move = (HsMove){.kind = HS_MOVE_DOOR, .subject = reach->doors.at[i].door};
        explorer->last.config = NULL;
        goes_on =
            finish_move(graph, HS_AT_REST, reach->doors.at[i].spot, HS_NONE, attempt->visitor);
    }
    return goes_on;
}

static bool take_choice(HsStateGraph *graph, const Attempt *attempt)
{
    HsExplorer *explorer = graph->explorer;
    HsStop stop =
        hs_choose_option(explorer, &explorer->speakers.at[attempt->place.speaker], attempt->number);
    return finish_move(graph, stop, attempt->place.spot, attempt->place.speaker, attempt->visitor);
}

static bool answer_menu(HsStateGraph *graph, const Attempt *attempt)
{
    HsExplorer *explorer = graph->explorer;
    uint32_t count =
        hs_reopen_menu(explorer, attempt->place.menu) ? explorer->choices.list.count : 0;
    bool goes_on = !explorer->failed;
    for (uint32_t i = 0; goes_on && i < count; i++) {
        goes_on =
            try_every_script(graph, take_choice, &(Attempt){attempt->place, i, attempt->visitor});
    }
    return goes_on;
}

bool hs_expand(HsStateGraph *graph, uint32_t state, HsEdgeVisitor *visitor)
{
    Attempt attempt = {hs_place_of(graph, state), 0, visitor};
    hs_load_state(&graph->states, state);
    hs_follow_script(graph->explorer, 0);
    graph->explorer->state = state;
    if (attempt.place.speaker != HS_NONE) {
        return try_every_script(graph, answer_menu, &attempt);
    }
    bool goes_on = attempt.place.spot == HS_NONE || try_every_script(graph, walk_about, &attempt);
    for (uint32_t i = 0; goes_on && i < graph->anywhere.count; i++) {
        attempt.number = graph->anywhere.at[i];
        goes_on = try_every_script(graph, play_action, &attempt);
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
