#include "game/devtools/inspector/actions.h"

#include "base/json.h"
#include "base/system.h"
#include "base/text.h"
#include "game/devtools/inspector/trip.h"
#include "game/devtools/inspector/wording.h"
#include "program/print.h"
#include "story/directions.h"

#include <string.h>

// The tester takes over: from the title screen, from a route, or from a door half entered.
static void take_over(Inspector *inspector)
{
    Game *game = inspector->game;
    trip_cancel(inspector);
    route_player_stop(inspector->player);
    game->leaving_by = NULL;
    if (!game->playing) {
        game_start_new(game);
    }
    stage_halt(&game->stage);
    inspector->stale = true;
}

// A refusal is the inspector's to show, and no fault of the story's.
static bool carry_out(Inspector *inspector, HsStepResult result, HsProblems *problems)
{
    Game *game = inspector->game;
    if (problems->list.count > 0) {
        inspector_say(inspector, TONE_BAD, "%s", problems->list.at[0].message);
    }
    hs_problems_free(problems);
    if (result.ok) {
        HsBuffer selected = {0};
        reload_note_selection(game, &selected);
        if (result.moved || result.started || result.restored) {
            log_forget_talk(&inspector->log);
            screens_close_all(&game->screens);
        }
        recorder_show(inspector->recorder, result);
        reload_reopen_menu(game, result.started ? "" : hs_buffer_text(&selected));
        hs_buffer_free(&selected);
    }
    return result.ok;
}

static bool take_step(Inspector *inspector, HsStep step)
{
    HsProblems problems = {0};
    take_over(inspector);
    return carry_out(inspector, hs_run_step(&inspector->recorder->run, &step, &problems),
                     &problems);
}

// ---- Flags ----

static void set_flag(Inspector *inspector, const char *name, HearsayValue value)
{
    HsProblems problems = {0};
    take_over(inspector);
    inspector->status_ticks = 0;
    carry_out(inspector, hs_run_set_flag(&inspector->recorder->run, name, value, &problems),
              &problems);
}

static void finish_entry(Inspector *inspector)
{
    const char *text = hs_buffer_text(&inspector->entry);
    HearsayValue value = {inspector->entry_type, .string = text};
    bool is_decimal = value.type == HEARSAY_DECIMAL;
    double decimal = 0;
    if (is_decimal ? !hs_parse_number(text, &decimal)
                   : value.type == HEARSAY_INT && !hs_parse_int(text, &value.number)) {
        inspector_say(inspector, TONE_BAD, "'%s' is not a %s.", text,
                      is_decimal ? "number" : "whole number that fits in 32 bits");
        inspector->entry_is_fresh = true;
        return;
    }
    set_flag(inspector, hs_buffer_text(&inspector->edited),
             is_decimal ? hearsay_decimal(decimal) : value);
    hs_buffer_clear(&inspector->edited);
}

static void edit_flag(Inspector *inspector, const char *name, HearsayValue value, Button button)
{
    if (value.type == HEARSAY_BOOL) {
        value.number = !value.number;
        set_flag(inspector, name, value);
    } else if (button == BUTTON_FIRST) {
        set_text(&inspector->edited, name);
        set_text(&inspector->entry, value.string);
        if (value.type != HEARSAY_STRING) {
            hs_print_value(value, &inspector->entry);
        }
        inspector->entry_type = value.type;
        inspector->entry_is_fresh = true;
    } else {
        value.number +=
            button == BUTTON_THIRD ? value.number < INT32_MAX : -(value.number > INT32_MIN);
        set_flag(inspector, name, value);
    }
}

// ---- Going places ----

static void go_to_map(Inspector *inspector, const HsStoryMap *map, const HsActor *beside)
{
    if (take_step(inspector, (HsStep){.kind = HS_STEP_GOTO, .name = map->name})) {
        stage_stand_beside(&inspector->game->stage, beside);
        encounter_update_range(&inspector->game->encounter);
        if (beside != NULL) { // A `goto` step alone would leave the hero at the spawn.
            hs_record_world(&inspector->recorder->run, saves_write_extra(&inspector->game->saves));
        }
    }
}

// The map on which the entity speaks from this config, if that is not what a jump would find.
static const HsStoryMap *find_home(const HsStory *story, const HsBinding *binding)
{
    const HsActor *nearest = hs_find_character(story, binding->name);
    for (uint32_t i = 0; i < story->maps.count && nearest && nearest->config != binding->program;
         i++) {
        const HsActor *actor = hs_find_actor(story->maps.at[i], binding->name);
        if (actor != NULL && actor->config == binding->program) {
            return actor->map;
        }
    }
    return NULL;
}

static void jump(Inspector *inspector, const HsBinding *binding, const char *node)
{
    HearsayWorld *world = world_of(inspector);
    const HsStoryMap *home = find_home(inspector->game->story, binding);
    const char *reason = NULL;
    node = binding->is_callee ? items_text(inspector, "%s/%s", binding->program->name, node) : node;
    if (home != NULL) {
        go_to_map(inspector, home, NULL);
    }
    hearsay_why_hidden(world, binding->name, node, &reason);
    if (reason != NULL) {
        inspector_say(inspector, TONE_BAD, "%s is hidden: %s\nEdit its flags, or press F3.", node,
                      reason);
    }
    // The attempt puts the flags to blame on the Why tab. There it would only close the menu.
    if (reason != NULL && inspector->tab == TAB_WHY) {
        return;
    }
    take_step(inspector, (HsStep){.kind = HS_STEP_JUMP, .name = binding->name, .detail = node});
    if (reason != NULL) {
        inspector_show_tab(inspector, TAB_WHY);
    }
}

static void act_on_actor(Inspector *inspector, const Item *item, Button button)
{
    const HsActor *actor = item_actor(inspector, item);
    const HsBinding *binding = item_binding(inspector, item);
    if (binding == NULL) {
        go_to_map(inspector, actor->map, actor);
    } else if (button == BUTTON_THIRD) {
        set_text(&inspector->subject, binding->name);
        set_text(&inspector->subject_config, binding->program->name);
        hs_buffer_clear(&inspector->tabs[TAB_LINES].filter);
        inspector->tabs[TAB_LINES].selected = inspector->tabs[TAB_LINES].first = 0;
        inspector_show_tab(inspector, TAB_LINES);
    } else if (button == BUTTON_SECOND && actor->entry_node != HS_NONE) {
        trip_start(inspector, actor->config, actor->entry_node);
    } else {
        if (actor->map != NULL && hs_find_character(inspector->game->story, actor->name) != actor) {
            go_to_map(inspector, actor->map, NULL);
        }
        jump(inspector, binding, actor->entry);
    }
}

// ---- Going back ----

// Takes back steps until the route is no longer than `length`.
static void rewind_to(Inspector *inspector, size_t length)
{
    HsRun *run = &inspector->recorder->run;
    if (run->snapshots.count == 0) {
        inspector_say(inspector, TONE_PLAIN, "There is nothing to rewind.");
        return;
    }
    take_over(inspector);
    HsProblems problems = {0};
    HsStepResult result = {0};
    while (run->snapshots.count > 0 && problems.errors == 0 &&
           (!result.ok || run->route.length > length)) {
        const char *step =
            hs_buffer_text(&run->route) + run->snapshots.at[run->snapshots.count - 1].route_length;
        inspector_say(inspector, TONE_PLAIN, "Took back: %.*s",
                      (int)SDL_min(strcspn(step, "{\n"), 200), step);
        result = hs_run_back(run, &problems);
    }
    log_rewind(&inspector->log, run->route.length);
    carry_out(inspector, result, &problems);
}

static void turn_roll(Inspector *inspector)
{
    HearsayDiceMode *mode = &inspector->recorder->run.next_roll;
    *mode = *mode == HEARSAY_DICE_FAIL ? HEARSAY_DICE_ROLL : (HearsayDiceMode)(*mode + 1);
    if (*mode == HEARSAY_DICE_ROLL) {
        inspector_say(inspector, TONE_PLAIN, "The dice decide the next roll.");
    } else {
        inspector_say(inspector, TONE_PLAIN, "The next roll will %s, if its dice can.",
                      *mode == HEARSAY_DICE_PASS ? "pass" : "fail");
    }
}

// ---- Saving the run as a route, for a bug report or a regression test ----

static bool write_new_file(const HsRun *run, const char *folder, HsBuffer *path,
                           HsProblems *problems)
{
    unsigned number = 0;
    do {
        hs_buffer_clear(path);
        hs_buffer_format(path, "%srun-%u.txt", folder, ++number);
    } while (hs_file_stamp(hs_buffer_text(path)) != 0);
    return hs_run_write(run, hs_buffer_text(path), problems);
}

// Plays the file on the story as it is now. One that cannot be opened gets the benefit of the
// doubt.
static bool still_replays(const Game *game, const char *path)
{
    HsProblems problems = {0};
    HsRun run = {.story = game_open_story(&game->options, &problems)};
    HsRoute route = {0};
    bool ok = true;
    if (run.story != NULL && hs_route_open(&route, path, &problems)) {
        HsStep step;
        hs_run_new_game(&run, 0);
        while (ok && hs_route_next(&route, &step, &problems) == HS_ROUTE_STEP) {
            HsStepResult result = hs_run_step(&run, &step, &problems);
            ok = result.ok;
            for (const HearsayBeat *beat;
                 result.talk_on && (beat = hearsay_next(run.story->world)) != NULL;) {
                hs_story_follow(run.story, beat);
                result.talk_on = beat->kind != HEARSAY_MENU;
            }
        }
    }
    hs_route_close(&route);
    hs_story_close(run.story);
    hs_run_free(&run);
    hs_problems_free(&problems);
    return ok;
}

static bool write_world_alone(const HsRun *played, const char *path, HsProblems *problems)
{
    HsRun run = {.story = played->story, .records = true};
    hs_record_world(&run, hs_run_extra(played));
    bool written = hs_run_write(&run, path, problems);
    hs_run_free(&run);
    return written;
}

static void save_route(Inspector *inspector)
{
    Game *game = inspector->game;
    HsProblems problems = {0};
    HsBuffer path = {0};
    const char *remark = "";
    const char *spare = hs_buffer_text(&game->saves.folder);
    bool written = write_new_file(&inspector->recorder->run, "", &path, &problems) ||
                   (spare[0] != '\0' && hs_make_folders(spare) &&
                    write_new_file(&inspector->recorder->run, spare, &path, &problems));
    if (written && inspector->reload->count > 0 && !still_replays(game, path.text)) {
        written = write_world_alone(&inspector->recorder->run, path.text, &problems);
        remark = "\nEdits have changed what the steps do, so it holds only where they led.";
    }
    if (written) {
        hs_buffer_clear(&inspector->route_file);
        hs_real_path(path.text, &inspector->route_file);
        inspector_say(inspector, TONE_GOOD, "Saved %s%s", hs_buffer_text(&inspector->route_file),
                      remark);
    } else {
        inspector_say(inspector, TONE_BAD, "%s", hs_first_error(&problems));
    }
    inspector->stale = true;
    hs_buffer_free(&path);
    hs_problems_free(&problems);
}

// ---- Any button ----

static void act_on_item(Inspector *inspector, Item item, Button button)
{
    const HearsayWorld *world = world_of(inspector);
    const HsBinding *binding = item_binding(inspector, &item);
    if (item.kind == ITEM_FLAG || item.kind == ITEM_CHANGE) {
        const char *name = hs_flag_info(world, item.a).name;
        edit_flag(inspector, name, hearsay_get(world, name), button);
    } else if (item.kind == ITEM_NEW_FLAG) {
        edit_flag(inspector, item.text, (HearsayValue){(HearsayType)item.a, .string = ""}, button);
    } else if (item.kind == ITEM_ACTOR) {
        act_on_actor(inspector, &item, button);
    } else if (binding != NULL && button == BUTTON_FIRST) {
        jump(inspector, binding, hs_node_id(binding->program, item.b));
    } else if (binding != NULL) {
        trip_start(inspector, binding->program, item.b);
    } else if (item.kind == ITEM_MAP) {
        go_to_map(inspector, inspector->game->story->maps.at[item.a], NULL);
    } else if (item.kind == ITEM_STEP) {
        rewind_to(inspector, item.a);
    } else if (item.kind == ITEM_UNSEEN) {
        inspector->only_unseen = !inspector->only_unseen;
        inspector->stale = true;
    }
}

void action_press(Inspector *inspector, Button button)
{
    if (describe_button(inspector, button) == NULL) {
        return;
    }
    if (button == BUTTON_REWIND) {
        rewind_to(inspector, SIZE_MAX);
    } else if (button == BUTTON_ROLL) {
        turn_roll(inspector);
    } else if (button == BUTTON_SAVE) {
        save_route(inspector);
    } else if (trip_is_under_way(inspector)) {
        trip_cancel(inspector);
    } else if (inspector->edited.length > 0) {
        finish_entry(inspector);
    } else {
        act_on_item(inspector, *inspector_selection(inspector), button);
    }
}
