#include "game/follower.h"

#include "cli/console.h"
#include "game/encounter.h"

#include <string.h>

// How long a watcher gets to see the menu, and then the option that the route picks.
enum { POINTING_TICKS = 50 };

void follower_stop(Follower *follower)
{
    if (follower->active) {
        hs_route_close(&follower->route);
    }
    *follower = (Follower){.exit_code = follower->exit_code};
}

static bool fail(Game *game, int exit_code)
{
    game->follower.exit_code = exit_code;
    follower_stop(&game->follower);
    stage_halt(&game->stage);
    return false;
}

bool follower_start_file(Game *game, const char *path)
{
    follower_stop(&game->follower);
    game->follower.active = true;
    return hs_route_open(&game->follower.route, path, &game->problems) ||
           fail(game, HS_EXIT_UNUSABLE);
}

bool follower_start_text(Game *game, const char *name, const char *text)
{
    follower_stop(&game->follower);
    game->follower.active = true;
    return hs_route_open_text(&game->follower.route, name, text, strlen(text), &game->problems) ||
           fail(game, HS_EXIT_UNUSABLE);
}

static void take_step(Game *game)
{
    Follower *follower = &game->follower;
    follower->phase = FOLLOWER_READING;
    if (follower->step.kind == HS_STEP_DOOR) {
        game_leave_by(game, follower->door);
    } else if (!game_step(game, &follower->step)) {
        fail(game, HS_EXIT_FAULTS);
    }
}

static void report_no_way(Game *game)
{
    const HsStep *step = &game->follower.step;
    hs_report(&game->problems, HS_ERROR, step->place,
              "the hero cannot walk to %s'%s' from (%.0f, %.0f): a wall or someone solid is in "
              "the way",
              step->kind == HS_STEP_DOOR ? "the door " : "", step->name, game->stage.hero.x,
              game->stage.hero.y);
    fail(game, HS_EXIT_FAULTS);
}

static void set_out_for_talk(Game *game)
{
    const HsActor *actor = hs_run_check_talk(&game->run, &game->follower.step, &game->problems);
    const Figure *figure = stage_figure(&game->stage, actor);
    if (actor == NULL) {
        fail(game, HS_EXIT_FAULTS);
    } else if (figure == NULL) {
        take_step(game);
    } else if (stage_plan_path(&game->stage, (HsGoal){.actor = actor}, true)) {
        game->follower.phase = FOLLOWER_WALKING;
    } else {
        report_no_way(game);
    }
}

static void set_out_for_door(Game *game)
{
    const HsDoor *door = hs_run_check_door(&game->run, &game->follower.step, &game->problems);
    if (door == NULL) {
        fail(game, HS_EXIT_FAULTS);
    } else if (stage_plan_path(&game->stage, (HsGoal){.door = door}, true)) {
        game->follower.door = door;
        game->follower.phase = FOLLOWER_WALKING;
    } else {
        report_no_way(game);
    }
}

static void read_step(Game *game)
{
    Follower *follower = &game->follower;
    HsRouteStatus status = hs_route_next(&follower->route, &follower->step, &game->problems);
    if (status == HS_ROUTE_ERROR) {
        fail(game, HS_EXIT_UNUSABLE);
    } else if (status == HS_ROUTE_END) {
        follower_stop(follower);
    } else if (follower->step.kind == HS_STEP_TALK) {
        set_out_for_talk(game);
    } else if (follower->step.kind == HS_STEP_DOOR) {
        set_out_for_door(game);
    } else if (follower->step.kind == HS_STEP_CHOOSE && !game->options.hurried) {
        follower->phase = FOLLOWER_POINTING;
        follower->wait = POINTING_TICKS;
    } else {
        take_step(game);
    }
}

static void point_at_option(Game *game)
{
    Choices *choices = &game->box.choices;
    for (uint32_t i = 0; i < choices->list.count; i++) {
        if (strcmp(choices->list.at[i].node, game->follower.step.name) == 0) {
            choices_select(choices, i);
        }
    }
}

static void walk(Game *game)
{
    PathState state = stage_follow_path(&game->stage);
    encounter_update_range(game);
    // Only the entity that a step names may start a talk.
    encounter_update_triggers(game, false);
    stage_entered_door(&game->stage);
    if (state == PATH_ARRIVED) {
        take_step(game);
    } else if (state == PATH_BLOCKED) {
        report_no_way(game);
    }
}

void follower_update(Game *game)
{
    Follower *follower = &game->follower;
    if (game->box.open && !box_is_asking(&game->box)) {
        return;
    }
    if (follower->phase == FOLLOWER_WALKING) {
        walk(game);
    } else if (follower->phase == FOLLOWER_READING) {
        encounter_update_triggers(game, false);
        read_step(game);
    } else if (--follower->wait == POINTING_TICKS / 2) {
        point_at_option(game);
    } else if (follower->wait <= 0) {
        take_step(game);
    }
}
