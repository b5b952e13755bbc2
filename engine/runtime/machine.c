#include "runtime/machine.h"

#include "runtime/beats.h"
#include "runtime/builtins.h"
#include "runtime/dry_run.h"
#include "runtime/lookahead.h"
#include "runtime/talk.h"

void hs_machine_begin(HearsayWorld *world, bool log)
{
    world->keep_undo = log;
    world->talk.silent = true;
}

void hs_machine_end(HearsayWorld *world)
{
    world->keep_undo = world->talk.silent = false;
}

void hs_set_draw_hook(HearsayWorld *world, HsDrawHook *hook, void *user)
{
    world->draw_hook = hook;
    world->draw_user = user;
}

// ---- Built-in functions ----

double hs_machine_builtin(HsBuiltin builtin, double a, double b)
{
    return hs_work_out_builtin(builtin, a, b);
}

bool hs_machine_can_format(HearsayWorld *world, const char *pattern)
{
    HearsayValue values[] = {{HEARSAY_STRING, 0, pattern}, {HEARSAY_INT, 0, ""}};
    HearsayValue result = {HEARSAY_STRING, 0, ""};
    return hs_call_builtin(world, HS_FORMAT, values, HS_COUNT(values), &result) == NULL;
}

// ---- The state ----

HsCell *hs_machine_cells(HearsayWorld *world)
{
    return world->cells.at;
}

uint32_t hs_machine_add_cell(HearsayWorld *world)
{
    return hs_add_cells(world, 1);
}

static bool write_cell(HearsayWorld *world, uint32_t cell, int32_t raw, bool is_decimal)
{
    if (!HS_RESERVE(&world->allocator, world->undo, world->undo.count + 1)) {
        return false;
    }
    if (world->cells.at[cell].value != raw || world->cells.at[cell].is_decimal != is_decimal) {
        HsCell *written = hs_write(world, cell);
        written->value = raw;
        written->is_decimal = is_decimal;
        hs_commit(world, 0, NULL, HS_NONE);
    }
    return true;
}

bool hs_machine_write(HearsayWorld *world, uint32_t cell, int32_t raw)
{
    return write_cell(world, cell, raw, false);
}

bool hs_machine_set(HearsayWorld *world, uint32_t cell, HearsayValue value)
{
    int32_t raw = 0;
    return hs_raw_value(world, &value, &raw) &&
           write_cell(world, cell, raw, value.type == HEARSAY_DECIMAL);
}

const HsUndo *hs_machine_log(const HearsayWorld *world, uint32_t *count)
{
    *count = world->undo.count;
    return world->undo.at;
}

void hs_machine_undo(HearsayWorld *world, uint32_t count)
{
    hs_undo_to(world, count);
}

// ---- Moves ----

void hs_machine_start(HearsayWorld *world, const HsBinding *binding, uint32_t node)
{
    hs_talk_start(&world->talk, binding, node);
}

bool hs_get_menu_state(const HearsayWorld *world, HsMenuState *menu)
{
    const HsTalk *talk = &world->talk;
    menu->binding = talk->binding;
    menu->list = talk->menu;
    menu->frames.count = menu->draws.count = 0;
    bool good = true;
    for (uint32_t i = 0; good && i < talk->frames.count; i++) {
        good = HS_PUSH(NULL, menu->frames, talk->frames.at[i]);
    }
    for (uint32_t i = 0; good && i < talk->draws.count; i++) {
        good = HS_PUSH(NULL, menu->draws, talk->draws.at[i]);
    }
    return good;
}

void hs_menu_state_free(HsMenuState *menu)
{
    hs_free(NULL, menu->frames.at);
    hs_free(NULL, menu->draws.at);
}

// The talk has held the state before, so it has the room.
static void return_to_menu(HsTalk *talk, const HsMenuState *menu)
{
    hs_talk_wait_at(talk, menu->binding, menu->list);
    for (; talk->frames.count < menu->frames.count; talk->frames.count++) {
        talk->frames.at[talk->frames.count] = menu->frames.at[talk->frames.count];
    }
    for (; talk->draws.count < menu->draws.count; talk->draws.count++) {
        talk->draws.at[talk->draws.count] = menu->draws.at[talk->draws.count];
    }
}

bool hs_machine_open_menu(HearsayWorld *world, const HsMenuState *menu)
{
    return_to_menu(&world->talk, menu);
    return hs_decide(world, &world->talk, menu->list, false) == HS_FOUND_MENU;
}

const HearsayBeat *hs_machine_next(HearsayWorld *world)
{
    const HearsayBeat *beat = NULL;
    do {
        beat = hs_talk_next(world, &world->talk);
    } while (beat->kind == HEARSAY_LINE || beat->kind == HEARSAY_ROLL);
    world->ending = beat->kind == HEARSAY_END ? 0 : world->ending;
    return beat;
}

static bool add_choices(const HearsayWorld *world, const HsCandidate *option, HsChoices *choices)
{
    const HsTalk *talk = &world->talk;
    if (!HS_RESERVE(NULL, choices->list, choices->list.count + 2) ||
        !HS_RESERVE(NULL, choices->paths, choices->paths.count + talk->path.capacity)) {
        return false;
    }
    HsList path = {choices->paths.count, hs_write_path(talk, option->node, option->pass,
                                                       choices->paths.at + choices->paths.count)};
    choices->paths.count += path.count;
    HsChoice choice = {option->node, HEARSAY_DICE_ROLL, option->bonus, option->difficulty, path};
    bool rolls = hs_node_is(talk->binding->program, option->node, HS_HAS_CHECK);
    double chance = rolls ? hs_describe_check(world, talk->binding, option).chance : 1;
    if (chance > 0) {
        choice.dice = rolls ? HEARSAY_DICE_PASS : HEARSAY_DICE_ROLL;
        choices->list.at[choices->list.count++] = choice;
    }
    if (chance < 1) {
        choice.dice = HEARSAY_DICE_FAIL;
        choices->list.at[choices->list.count++] = choice;
    }
    return true;
}

bool hs_list_choices(const HearsayWorld *world, HsChoices *choices)
{
    const HsTalk *talk = &world->talk;
    choices->list.count = choices->paths.count = 0;
    bool good = hs_get_menu_state(world, &choices->menu);
    for (uint32_t i = 0; good && i < talk->candidates.count; i++) {
        good =
            !talk->candidates.at[i].enabled || add_choices(world, &talk->candidates.at[i], choices);
    }
    return good;
}

void hs_take_choice(HearsayWorld *world, const HsChoices *choices, uint32_t index)
{
    HsTalk *talk = &world->talk;
    const HsChoice *choice = &choices->list.at[index];
    return_to_menu(talk, &choices->menu);
    for (; talk->path.count < choice->path.count; talk->path.count++) {
        talk->path.at[talk->path.count] = choices->paths.at[choice->path.first + talk->path.count];
    }
    HsCandidate option = {
        .node = choice->node, .bonus = choice->bonus, .difficulty = choice->difficulty};
    hs_talk_choose_path(world, talk, &option, (HearsayDice){.mode = choice->dice});
}

void hs_choices_free(HsChoices *choices)
{
    hs_menu_state_free(&choices->menu);
    hs_free(NULL, choices->list.at);
    hs_free(NULL, choices->paths.at);
}

const char *hs_machine_bark(HearsayWorld *world, const HsBinding *binding, uint32_t node)
{
    const HsTalk *bark = &world->dry_run;
    hs_bark(world, binding, node);
    return bark->phase == HS_IDLE && bark->reason == HEARSAY_END_ERROR ? bark->error : NULL;
}
