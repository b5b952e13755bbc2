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

// Where these lead depends on the menu that they were chosen from, or on the dice.
enum { UNREPEATABLE = HS_IS_FOOTNOTE | HS_HAS_CHECK | HS_CALLS | HS_UNWINDS };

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
    if (graph->memo_slot != HS_NONE && stop == HS_AT_MENU && explorer->move.script == 0 &&
        (explorer->traits & UNREPEATABLE) == 0) {
        graph->memo.outcomes.at[graph->memo_slot] = hs_find_state(&graph->states, place);
    }
    bool goes_on = !explorer->failed && visitor(graph, stop, place);
    hs_machine_undo(explorer->world, 0);
    return goes_on;
}

// What to try under every script of the oracle.
typedef struct {
    HsHeroPlace place;
    uint32_t number; // Of the action in the slice, or of the choice.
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

static const HsStoryAction *action_at(const HsStateGraph *graph, uint32_t index)
{
    return &graph->explorer->actions.at[graph->slice->actions.at[index]];
}

static bool play_action(HsStateGraph *graph, const Attempt *attempt)
{
    HsExplorer *explorer = graph->explorer;
    const HsStoryAction *action = action_at(graph, attempt->number);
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
            return finish_move(graph,
                               hs_start_action(explorer, graph->slice->actions.at[attempt->number]),
                               spot, action->speaker, attempt->visitor);
        }
        hs_play_near_bark(explorer, action);
    }
    return goes_on;
}

// Where the hero stands afterward must not matter either.
static bool can_sleep(const HsStateGraph *graph, const HsStoryAction *action)
{
    const HsExplorer *explorer = graph->explorer;
    return graph->slice->actions.count > 1 && !action->may_move_hero &&
           !(action->walks && explorer->gates_shut_from_afar) && !explorer->options.unreduced;
}

static bool try_action(HsStateGraph *graph, const Attempt *attempt)
{
    graph->way = attempt->number;
    if (graph->building && hs_may_sleep(&graph->sleep, attempt->number) &&
        can_sleep(graph, action_at(graph, attempt->number))) {
        PUSH(graph->explorer, graph->drowsy, attempt->number);
    }
    return try_every_script(graph, play_action, attempt);
}

// The first action to try from `index` on, or any number past the last.
static uint32_t next_action(const HsStateGraph *graph, uint32_t index, bool may_skip)
{
    if (graph->only_way != HS_NONE) {
        return graph->only_way >= index ? graph->only_way : HS_NONE;
    }
    return graph->building && may_skip ? hs_next_awake(&graph->sleep, index) : index;
}

// Actions and a reach's actors are both in the maps' order.
static bool approach_actors(HsStateGraph *graph, const HsReach *reach, HsEdgeVisitor *visitor)
{
    const HsExplorer *explorer = graph->explorer;
    const HsNumbers *actions = &graph->slice->actions;
    if (reach->actors.count == 0) {
        return true;
    }
    const HsSpeaker *first =
        &explorer->speakers.at[hs_speaker_of(explorer, reach->actors.at[0].actor)];
    bool goes_on = true;
    uint32_t cursor = 0;
    for (uint32_t i = hs_count_below(actions, first->first_action);
         goes_on && (i = next_action(graph, i, !reach->is_inside)) < graph->walker_count; i++) {
        const HsActor *actor = explorer->speakers.at[action_at(graph, i)->speaker].actor;
        if (actor->map != reach->map) {
            break;
        }
        uint32_t spot = hs_spot_for_actor(reach, actor, &cursor);
        goes_on = spot == HS_NONE || try_action(graph, &(Attempt){{.spot = spot}, i, visitor});
    }
    return goes_on;
}

static bool walk_about(HsStateGraph *graph, const Attempt *attempt)
{
    HsExplorer *explorer = graph->explorer;
    const HsReach *reach = hs_reach(explorer->story, attempt->place.spot);
    explorer->failed |= reach == NULL;
    bool goes_on = reach != NULL && approach_actors(graph, reach, attempt->visitor);
    graph->way = HS_BY_WALKING;
    for (uint32_t i = 0; goes_on && i < reach->doors.count; i++) {
        explorer->move = (HsMove){.kind = HS_MOVE_DOOR, .subject = reach->doors.at[i].door};
        explorer->last.config = NULL;
        goes_on =
            finish_move(graph, HS_AT_REST, reach->doors.at[i].spot, HS_NONE, attempt->visitor);
    }
    bool roams = goes_on && hs_sides_matter(reach, explorer->gates_shut_from_afar);
    for (uint32_t i = 0; roams && goes_on && i < reach->sides.count; i++) {
        explorer->move = (HsMove){.kind = HS_MOVE_WALK, .index = reach->sides.at[i]};
        explorer->last.config = NULL;
        goes_on = finish_move(graph, HS_AT_REST, reach->sides.at[i], HS_NONE, attempt->visitor);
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

static bool uses_memo(HsStateGraph *graph, HsHeroPlace place)
{
    const HsExplorer *explorer = graph->explorer;
    HsTuple menu = hs_menu_tuple(explorer, place.menu);
    return graph->building && hs_memo_applies(&graph->memo, &graph->states, explorer->state,
                                              (HsTuple){place.spot, place.speaker, menu.a, menu.d});
}

static bool answer_menu(HsStateGraph *graph, const Attempt *attempt)
{
    HsExplorer *explorer = graph->explorer;
    uint32_t count =
        hs_reopen_menu(explorer, attempt->place.menu) ? explorer->choices.list.count : 0;
    bool remembers = count > 0 && uses_memo(graph, attempt->place);
    bool goes_on = !explorer->failed;
    for (uint32_t i = 0; goes_on && (i = next_action(graph, i, false)) < count; i++) {
        graph->way = i;
        graph->memo_slot = remembers ? hs_memo_slot(&graph->memo, &explorer->choices, i) : HS_NONE;
        uint32_t known =
            graph->memo_slot != HS_NONE ? graph->memo.outcomes.at[graph->memo_slot] : HS_NONE;
        explorer->traits = 0;
        goes_on = known != HS_NONE
                      ? hs_queue_known_state(&graph->states, known, explorer->state, i)
                      : try_every_script(graph, take_choice,
                                         &(Attempt){attempt->place, i, attempt->visitor});
    }
    graph->memo_slot = HS_NONE;
    return goes_on;
}

// ---- Actions that change nothing ----

typedef struct {
    HsNumbers menus; // Places, in the order found.
    uint32_t moves;
    bool wrote;
} IdleTest;

static bool changes_nothing(HsStateGraph *graph, HsStop stop, uint32_t place)
{
    enum { MOST_MOVES = 200 };
    IdleTest *test = graph->visitor_data;
    HsEffect effect = hs_effect_of_writes(&graph->states);
    test->wrote |= effect == HS_WROTE_THE_SAME;
    bool is_new = stop == HS_AT_MENU;
    for (uint32_t i = 0; is_new && i < test->menus.count; i++) {
        is_new = test->menus.at[i] != place;
    }
    if (is_new) {
        PUSH(graph->explorer, test->menus, place);
    }
    return effect != HS_CHANGED && stop != HS_AT_ENDING && ++test->moves < MOST_MOVES;
}

// Plays the whole talk from the state that is loaded, up to the first move that changes it.
static void test_for_sleep(HsStateGraph *graph, uint32_t index)
{
    HsExplorer *explorer = graph->explorer;
    IdleTest test = {0};
    Attempt attempt = {{.spot = HS_NONE}, index, changes_nothing};
    graph->visitor_data = &test;
    graph->building = explorer->noting = false;
    hs_follow_script(explorer, 0);
    bool is_idle = try_every_script(graph, play_action, &attempt);
    for (uint32_t i = 0; is_idle && i < test.menus.count; i++) {
        HsTuple place = graph->places.list.at[test.menus.at[i]];
        attempt.place = (HsHeroPlace){place.a, place.b, place.c};
        is_idle = try_every_script(graph, answer_menu, &attempt);
    }
    if (is_idle && !explorer->oracle.skipped) {
        hs_put_to_sleep(&graph->sleep, index, test.wrote);
    }
    graph->building = explorer->noting = true;
    graph->visitor_data = NULL;
    hs_free(NULL, test.menus.at);
}

// ---- States ----

bool hs_expand(HsStateGraph *graph, uint32_t state, HsEdgeVisitor *visitor)
{
    Attempt attempt = {hs_place_of(graph, state), 0, visitor};
    hs_load_state(&graph->states, state);
    hs_follow_script(graph->explorer, 0);
    graph->explorer->state = state;
    if (attempt.place.speaker != HS_NONE) {
        return try_every_script(graph, answer_menu, &attempt);
    }
    if (graph->building) {
        hs_wake_for(&graph->sleep, state);
    }
    bool goes_on = attempt.place.spot == HS_NONE || try_every_script(graph, walk_about, &attempt);
    for (uint32_t i = graph->walker_count;
         goes_on && (i = next_action(graph, i, true)) < graph->mover_count; i++) {
        attempt.number = i;
        goes_on = try_action(graph, &attempt);
    }
    for (uint32_t i = 0; goes_on && i < graph->drowsy.count; i++) {
        test_for_sleep(graph, graph->drowsy.at[i]);
    }
    graph->drowsy.count = 0;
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

static uint32_t extend_from_parent(HsStateGraph *graph, uint32_t trace, uint32_t state)
{
    if (state < graph->moves.count) {
        HsKeptMove kept = graph->moves.at[state];
        return hs_extend_trace(graph->explorer, trace, kept.move, kept.last);
    }
    graph->only_way = graph->parents.at[state].way;
    trace = hs_extend_by_edge(graph, trace, graph->parents.at[state].state, state);
    graph->only_way = HS_NONE;
    return trace;
}

uint32_t hs_trace_to(HsStateGraph *graph, uint32_t state)
{
    HsNumbers untraced = {0};
    for (; graph->traces[state] == 0; state = graph->parents.at[state].state) {
        PUSH(graph->explorer, untraced, state);
    }
    while (untraced.count > 0 && !graph->explorer->failed) {
        uint32_t next = untraced.at[--untraced.count];
        graph->traces[next] = extend_from_parent(graph, graph->traces[state] - 1, next) + 1;
        state = next;
    }
    hs_free(NULL, untraced.at);
    return graph->traces[state] - 1;
}
