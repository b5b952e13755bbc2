#include "game/devtools/route_player.h"

#include "cli/arguments.h"
#include "game/encounter.h"

#include <string.h>

// How long a watcher gets to see the menu, and then the option that the route picks.
enum { POINTING_TICKS = 50 };

void route_player_stop(RoutePlayer *player)
{
    if (player->active) {
        hs_route_close(&player->route);
    }
    *player = (RoutePlayer){.exit_code = player->exit_code};
}

static bool fail(Game *game, int exit_code)
{
    game->player.exit_code = exit_code;
    route_player_stop(&game->player);
    stage_halt(&game->stage);
    return false;
}

bool route_player_start_file(Game *game, const char *path)
{
    route_player_stop(&game->player);
    game->player.active = true;
    return hs_route_open(&game->player.route, path, &game->problems) ||
           fail(game, HS_EXIT_UNUSABLE);
}

bool route_player_start_text(Game *game, const char *name, const char *text)
{
    route_player_stop(&game->player);
    game->player.active = true;
    return hs_route_open_text(&game->player.route, name, text, strlen(text), &game->problems) ||
           fail(game, HS_EXIT_UNUSABLE);
}

static void take_step(Game *game)
{
    RoutePlayer *player = &game->player;
    player->phase = ROUTE_READING;
    if (player->step.kind == HS_STEP_DOOR) {
        game_leave_by(game, player->door);
    } else if (!game_step(game, &player->step)) {
        fail(game, HS_EXIT_FAULTS);
    }
}

static void report_no_way(Game *game)
{
    const HsStep *step = &game->player.step;
    hs_report(&game->problems, HS_ERROR, step->place,
              "the hero cannot walk to %s'%s' from (%.0f, %.0f): a wall or someone solid is in "
              "the way",
              step->kind == HS_STEP_DOOR ? "the door " : "", step->name, game->stage.hero.x,
              game->stage.hero.y);
    fail(game, HS_EXIT_FAULTS);
}

static void set_out_for_talk(Game *game)
{
    const HsActor *actor = hs_run_check_talk(&game->run, &game->player.step, &game->problems);
    const Body *body = stage_body(&game->stage, actor);
    if (actor == NULL) {
        fail(game, HS_EXIT_FAULTS);
    } else if (body == NULL) {
        take_step(game);
    } else if (stage_plan_path(&game->stage, (HsGoal){.actor = actor}, true)) {
        game->player.phase = ROUTE_WALKING;
    } else {
        report_no_way(game);
    }
}

static void set_out_for_door(Game *game)
{
    const HsDoor *door = hs_run_check_door(&game->run, &game->player.step, &game->problems);
    if (door == NULL) {
        fail(game, HS_EXIT_FAULTS);
    } else if (stage_plan_path(&game->stage, (HsGoal){.door = door}, true)) {
        game->player.door = door;
        game->player.phase = ROUTE_WALKING;
    } else {
        report_no_way(game);
    }
}

static void read_step(Game *game)
{
    RoutePlayer *player = &game->player;
    HsRouteStatus status = hs_route_next(&player->route, &player->step, &game->problems);
    if (status == HS_ROUTE_ERROR) {
        fail(game, HS_EXIT_UNUSABLE);
    } else if (status == HS_ROUTE_END) {
        route_player_stop(player);
    } else if (player->step.kind == HS_STEP_TALK) {
        set_out_for_talk(game);
    } else if (player->step.kind == HS_STEP_DOOR) {
        set_out_for_door(game);
    } else if (player->step.kind == HS_STEP_CHOOSE && !game->options.headless) {
        player->phase = ROUTE_POINTING;
        player->wait = POINTING_TICKS;
    } else {
        take_step(game);
    }
}

static void point_at_option(Game *game)
{
    Choices *choices = &game->box.choices;
    for (uint32_t i = 0; i < choices->list.count; i++) {
        if (strcmp(choices->list.at[i].node, game->player.step.name) == 0) {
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

void route_player_update(Game *game)
{
    RoutePlayer *player = &game->player;
    if (game->box.open && !box_is_asking(&game->box)) {
        return;
    }
    if (player->phase == ROUTE_WALKING) {
        walk(game);
    } else if (player->phase == ROUTE_READING) {
        encounter_update_triggers(game, false);
        read_step(game);
    } else if (--player->wait == POINTING_TICKS / 2) {
        point_at_option(game);
    } else if (player->wait <= 0) {
        take_step(game);
    }
}
