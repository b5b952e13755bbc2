#include "qa/explore/moves.h"

#include "qa/explore/actions.h"
#include "qa/explore/findings.h"
#include "qa/explore/oracle.h"
#include "story/directions.h"
#include "story/regions.h"

#include <string.h>

static void note_error(HsExplorer *explorer, HsNodeRef first, const char *message)
{
    explorer->failed |= hs_world_problems(explorer->world)->out_of_memory;
    // If the first node's own condition fails, that node is the one to look at.
    hs_note_finding(explorer, HS_FINDING_ERROR,
                    explorer->last.config != NULL ? explorer->last : first, message);
}

static void note_bark_error(HsExplorer *explorer, HsNodeRef bark, const char *error)
{
    HsBuffer text = {0};
    uint32_t number = 0;
    hs_buffer_format(&text, "%s in the bark '%s/%s', which then does not show", error,
                     bark.config->name, hs_node_id(bark.config, bark.node));
    explorer->barked[hs_node_index(explorer, bark)] = true;
    note_error(explorer, bark, hs_explorer_keep_text(explorer, &explorer->steps, &text, &number));
}

// A bark enters nodes only in a scratch world, and its draws are no part of the move.
static void try_bark(HsExplorer *explorer, const HsBinding *binding, uint32_t node)
{
    if (!explorer->noting && explorer->watched.config == NULL) {
        return;
    }
    HsNodeRef last = explorer->last;
    HsScripts scripts = hs_begin_scripts(explorer);
    explorer->oracle.in_bark = true;
    explorer->oracle.bark_began = scripts.first;
    do {
        explorer->last.config = NULL;
        const char *error = hs_machine_bark(explorer->world, binding, node);
        if (error != NULL) {
            note_bark_error(explorer, (HsNodeRef){binding->program, node}, error);
        }
    } while (hs_next_script(explorer, &scripts));
    explorer->oracle.in_bark = false;
    explorer->last = last;
}

void hs_play_near_bark(HsExplorer *explorer, const HsStoryAction *action)
{
    explorer->move = (HsMove){.kind = HS_MOVE_NONE};
    try_bark(explorer, explorer->speakers.at[action->speaker].binding, action->node);
}

// Notes who is there as a talk begins, and forgets it as the talk ends.
static void note_bystanders(HsExplorer *explorer, const HsSpeaker *talker, bool begins)
{
    for (uint32_t i = 0; i < talker->listeners.count; i++) {
        const HsSpeaker *bystander = &explorer->speakers.at[talker->listeners.at[i].speaker];
        if (bystander->was_absent != HS_NONE) {
            explorer->failed |= !hs_machine_write(
                explorer->world, bystander->was_absent,
                begins && !hs_rule_holds(explorer->story, bystander->actor->present_if));
        }
    }
}

static void overhear(HsExplorer *explorer, const HsSpeaker *talker, const char *event)
{
    const HearsayWorld *world = explorer->world;
    for (uint32_t i = 0; i < talker->listeners.count; i++) {
        HsListener listener = talker->listeners.at[i];
        const HsSpeaker *bystander = &explorer->speakers.at[listener.speaker];
        if (strcmp(listener.event, event) == 0 &&
            (bystander->was_absent == HS_NONE ||
             hs_cell_at(world, bystander->was_absent).value == 0)) {
            try_bark(explorer, bystander->binding, listener.node);
        }
    }
}

static void follow_goto(HsExplorer *explorer, const HearsayEvent *event)
{
    if (strcmp(event->name, "goto") != 0) {
        return;
    }
    HsDirection direction = hs_read_direction(event);
    HsDestination to = hs_destination(explorer->story, &direction);
    if (to.map != NULL) {
        explorer->sent_to = hs_spot_of_spawn(explorer->story, to.map, to.spawn);
        explorer->failed |= explorer->sent_to == HS_NONE;
    }
}

uint32_t hs_spot_after_talk(const HsExplorer *explorer, uint32_t spot)
{
    return spot != HS_NONE && explorer->sent_to != HS_NONE ? explorer->sent_to : spot;
}

static HsStop note_end(HsExplorer *explorer, const HsSpeaker *speaker, HearsayEnd end)
{
    HearsayWorld *world = explorer->world;
    note_bystanders(explorer, speaker, false);
    explorer->reason = end.reason;
    explorer->ending = end.ending;
    if (end.reason == HEARSAY_END_ENDING) {
        hs_note_finding(explorer, HS_FINDING_ENDING, explorer->last, end.ending);
        return HS_AT_ENDING;
    }
    if (end.reason == HEARSAY_END_DEAD_END) {
        hs_note_finding(explorer, HS_FINDING_DEAD_END, explorer->last, NULL);
    } else if (end.reason == HEARSAY_END_ERROR) {
        HearsayProblem problem;
        hearsay_problem(world, 0, &problem);
        note_error(explorer, (HsNodeRef){speaker->binding->program, hs_talk_info(world).error_node},
                   problem.message);
    }
    return HS_AT_REST;
}

static void settle_rotation(HsExplorer *explorer, const HsRotation *rotation)
{
    bool all_ahead = true;
    for (uint32_t i = 0; i < rotation->cells.count; i++) {
        all_ahead &= hs_cell_at(explorer->world, rotation->cells.at[i]).value > rotation->floor;
    }
    for (uint32_t i = 0; all_ahead && i < rotation->cells.count; i++) {
        uint32_t cell = rotation->cells.at[i];
        explorer->failed |=
            !hs_machine_write(explorer->world, cell, hs_cell_at(explorer->world, cell).value - 1);
    }
}

// Takes a visit off every member of a pick that has gone all the way round, so that states repeat.
static void settle_rotations(HsExplorer *explorer, uint32_t first_write)
{
    uint32_t count = 0;
    hs_machine_log(explorer->world, &count);
    for (uint32_t i = first_write, later = 0; i < count; i++) {
        uint32_t cell = hs_machine_log(explorer->world, &later)[i].cell;
        uint32_t rotation = explorer->variables[hs_variable(cell, false)].rotation;
        if (rotation != 0) {
            settle_rotation(explorer, &explorer->rotations.at[rotation - 1]);
        }
    }
}

static HsStop play_on(HsExplorer *explorer, const HsSpeaker *speaker)
{
    uint32_t first_write = 0;
    hs_machine_log(explorer->world, &first_write);
    explorer->last.config = NULL;
    explorer->sent_to = HS_NONE;
    explorer->signature = 0;
    const HearsayBeat *beat = hs_machine_next(explorer->world);
    for (; beat->kind == HEARSAY_EVENT; beat = hs_machine_next(explorer->world)) {
        overhear(explorer, speaker, beat->event.name);
        follow_goto(explorer, &beat->event);
    }
    // A call may bind a config late, and nothing is known of its cells.
    explorer->failed |= hs_cell_count(explorer->world) != explorer->cell_count;
    if (explorer->rotations.count > 0 && !explorer->failed) {
        settle_rotations(explorer, first_write);
    }
    return beat->kind == HEARSAY_MENU ? HS_AT_MENU : note_end(explorer, speaker, beat->end);
}

HsStop hs_start_action(HsExplorer *explorer, uint32_t action)
{
    const HsSpeaker *speaker = &explorer->speakers.at[explorer->actions.at[action].speaker];
    explorer->move = (HsMove){.kind = HS_MOVE_TALK, .index = action};
    note_bystanders(explorer, speaker, true);
    hs_machine_start(explorer->world, speaker->binding, explorer->actions.at[action].node);
    return play_on(explorer, speaker);
}

// A menu is a chain of tuples: its draws, then its frames, then its own list. Each tuple ends with
// the one before it, plus 1.
#define A_DRAW HS_NONE
// Most menus are just a node's `nextItems`. Such a menu's number spells out its tuple, which spares
// a look-up: this bit, the binding, and then the node.
#define SPELLED_OUT 0x80000000U
enum { NODE_BITS = 21 };
_Static_assert(HS_MAX_NODES < 1U << NODE_BITS, "a node's number must fit");

static uint32_t number_menu(HsExplorer *explorer, HsTuple menu)
{
    bool fits =
        menu.a < SPELLED_OUT >> NODE_BITS && menu.b < HS_MAX_NODES && menu.c == 0 && menu.d == 0;
    return fits ? SPELLED_OUT | menu.a << NODE_BITS | menu.b
                : hs_explorer_number(explorer, &explorer->menus, menu);
}

HsTuple hs_menu_tuple(const HsExplorer *explorer, uint32_t number)
{
    return number < SPELLED_OUT
               ? explorer->menus.list.at[number]
               : (HsTuple){(number - SPELLED_OUT) >> NODE_BITS, number % (1U << NODE_BITS), 0, 0};
}

static uint32_t list_code(HsListName list)
{
    return list.node != HS_NONE ? 2 * list.node + list.fail : HS_NONE;
}

static HsListName list_of_code(uint32_t code)
{
    return code != HS_NONE ? (HsListName){code / 2, code % 2} : (HsListName){.node = HS_NONE};
}

uint32_t hs_note_menu(HsExplorer *explorer)
{
    HsMenuState *menu = &explorer->menu_state;
    uint32_t chain = 0;
    explorer->failed |= !hs_get_menu_state(explorer->world, menu);
    for (uint32_t i = menu->draws.count; i-- > 0;) {
        HsDraw draw = menu->draws.at[i];
        chain = 1 + hs_explorer_number(
                        explorer, &explorer->menus,
                        (HsTuple){A_DRAW, (uint32_t)draw.site, (uint32_t)draw.value, chain});
    }
    for (uint32_t i = menu->frames.count; i-- > 0;) {
        HsFrame frame = menu->frames.at[i];
        chain = 1 + hs_explorer_number(
                        explorer, &explorer->menus,
                        (HsTuple){frame.binding->number, frame.node, list_code(frame.menu), chain});
    }
    return number_menu(explorer,
                       (HsTuple){menu->binding->number, menu->list.node, menu->list.fail, chain});
}

HsNodeRef hs_menu_node(const HsExplorer *explorer, uint32_t menu)
{
    HsTuple tuple = hs_menu_tuple(explorer, menu);
    return (HsNodeRef){hs_binding_at(explorer->world, tuple.a)->program, tuple.b};
}

bool hs_reopen_menu(HsExplorer *explorer, uint32_t menu)
{
    HearsayWorld *world = explorer->world;
    HsMenuState *state = &explorer->menu_state;
    HsTuple tuple = hs_menu_tuple(explorer, menu);
    state->binding = hs_binding_at(world, tuple.a);
    state->list = (HsListName){tuple.b, tuple.c};
    state->frames.count = state->draws.count = 0;
    while (tuple.d != 0) {
        tuple = explorer->menus.list.at[tuple.d - 1];
        if (tuple.a == A_DRAW) {
            PUSH(explorer, state->draws, (HsDraw){(int32_t)tuple.b, (int32_t)tuple.c});
        } else {
            PUSH(explorer, state->frames,
                 (HsFrame){hs_binding_at(world, tuple.a), tuple.b, list_of_code(tuple.c)});
        }
    }
    bool is_menu = hs_machine_open_menu(world, state);
    explorer->failed |=
        is_menu ? !hs_list_choices(world, &explorer->choices) : !explorer->has_answers;
    return is_menu && !explorer->failed;
}

HsMove hs_choice_move(const HsExplorer *explorer, uint32_t index)
{
    const HsChoice *choice = &explorer->choices.list.at[index];
    return (HsMove){.kind = HS_MOVE_CHOOSE,
                    .dice = (uint8_t)choice->dice,
                    .index = choice->node,
                    .subject = explorer->choices.menu.binding->program};
}

HsStop hs_choose_option(HsExplorer *explorer, const HsSpeaker *speaker, uint32_t index)
{
    explorer->move = hs_choice_move(explorer, index);
    hs_take_choice(explorer->world, &explorer->choices, index);
    return play_on(explorer, speaker);
}

void hs_set_host_flag(HsExplorer *explorer, const HsHostFlag *flag, uint32_t value)
{
    explorer->move = (HsMove){.kind = HS_MOVE_SET, .index = value, .subject = flag};
    explorer->last.config = NULL;
    explorer->failed |=
        !hs_machine_set(explorer->world, hs_host_flag_cell(explorer, flag), flag->values.at[value]);
}
