#include "game/devtools/route_player.h"

#include "cli/arguments.h"
#include "replay/refusals.h"

#include <string.h>

// How long a watcher gets to see the menu, and then the option that the route picks.
enum { POINTING_TICKS = 50 };

void route_player_stop(RoutePlayer *player)
{
    hs_route_close(&player->route);
    *player = (RoutePlayer){.game = player->game, .recorder = player->recorder};
    player->game->autopilot = false;
}

static bool fail(RoutePlayer *player, int exit_code)
{
    player->game->exit_code = exit_code;
    route_player_stop(player);
    stage_halt(&player->game->stage);
    return false;
}

bool route_player_start_file(RoutePlayer *player, const char *path)
{
    route_player_stop(player);
    player->game->autopilot = true;
    return hs_route_open(&player->route, path, &player->game->problems) ||
           fail(player, HS_EXIT_UNUSABLE);
}

bool route_player_start_text(RoutePlayer *player, const char *name, const char *text)
{
    route_player_stop(player);
    player->game->autopilot = true;
    return hs_route_open_text(&player->route, name, text, strlen(text), &player->game->problems) ||
           fail(player, HS_EXIT_UNUSABLE);
}

static void take_step(RoutePlayer *player)
{
    player->phase = ROUTE_READING;
    if (player->step.kind == HS_STEP_DOOR) {
        game_leave_by(player->game, player->door);
    } else if (!recorder_step(player->recorder, &player->step)) {
        fail(player, HS_EXIT_FAULTS);
    }
}

static void report_no_way(RoutePlayer *player)
{
    const HsStep *step = &player->step;
    HsBuffer goal = {0};
    if (step->kind == HS_STEP_STAND) {
        hs_buffer_format(&goal, "(%s, %s)", step->name, step->detail);
    } else {
        hs_buffer_format(&goal, "%s'%s'", step->kind == HS_STEP_DOOR ? "the door " : "",
                         step->name);
    }
    hs_report(&player->game->problems, HS_ERROR, step->place,
              "the hero cannot walk to %s from (%.0f, %.0f): a wall or someone solid is in the way",
              hs_buffer_text(&goal), player->game->stage.hero.x, player->game->stage.hero.y);
    hs_buffer_free(&goal);
    fail(player, HS_EXIT_FAULTS);
}

// A path to a point ends as near as it can, which for a route must be the point itself.
static void set_out_for_point(RoutePlayer *player)
{
    Stage *stage = &player->game->stage;
    HsGoal goal = {0};
    if (!hs_run_check_stand(&player->recorder->run, &player->step, &player->game->problems,
                            &goal.point)) {
        fail(player, HS_EXIT_FAULTS);
    } else if (stage_plan_path(stage, goal, true) && stage->path.count > 0 &&
               distance_between(stage->path.at[stage->path.count - 1], goal.point) <=
                   stage->tile / 16) {
        player->phase = ROUTE_WALKING;
    } else {
        report_no_way(player);
    }
}

// Starts walking to the entity or the door that the step names.
static void set_out(RoutePlayer *player)
{
    const HsRun *run = &player->recorder->run;
    HsGoal goal = {0};
    if (player->step.kind == HS_STEP_TALK) {
        goal.actor = hs_run_check_talk(run, &player->step, &player->game->problems);
    } else {
        goal.door = player->door = hs_run_check_door(run, &player->step, &player->game->problems);
    }
    if (goal.actor == NULL && goal.door == NULL) {
        fail(player, HS_EXIT_FAULTS);
    } else if (goal.actor != NULL && stage_body(&player->game->stage, goal.actor) == NULL) {
        take_step(player);
    } else if (stage_plan_path(&player->game->stage, goal, true)) {
        player->phase = ROUTE_WALKING;
    } else {
        report_no_way(player);
    }
}

static void read_step(RoutePlayer *player)
{
    HsRouteStatus status = hs_route_next(&player->route, &player->step, &player->game->problems);
    if (status == HS_ROUTE_ERROR) {
        fail(player, HS_EXIT_UNUSABLE);
    } else if (status == HS_ROUTE_END) {
        route_player_stop(player);
    } else if (player->step.kind == HS_STEP_TALK || player->step.kind == HS_STEP_DOOR) {
        set_out(player);
    } else if (player->step.kind == HS_STEP_STAND) {
        set_out_for_point(player);
    } else if (player->step.kind == HS_STEP_CHOOSE && !player->game->options.headless) {
        player->phase = ROUTE_POINTING;
        player->wait = POINTING_TICKS;
    } else {
        take_step(player);
    }
}

static void walk(RoutePlayer *player)
{
    PathState state = stage_follow_path(&player->game->stage);
    encounter_update_range(&player->game->encounter);
    // Only the entity that a step names may start a talk.
    encounter_skip_triggers(&player->game->encounter);
    stage_entered_door(&player->game->stage);
    if (state == PATH_ARRIVED) {
        take_step(player);
    } else if (state == PATH_BLOCKED) {
        report_no_way(player);
    }
}

void route_player_update(RoutePlayer *player)
{
    if (player->game->box.open && !box_is_asking(&player->game->box)) {
        return;
    }
    if (player->phase == ROUTE_WALKING) {
        walk(player);
    } else if (player->phase == ROUTE_READING) {
        encounter_skip_triggers(&player->game->encounter);
        read_step(player);
    } else if (--player->wait == POINTING_TICKS / 2) {
        Choices *choices = &player->game->box.choices;
        choices_select(choices, choices_find(choices, player->step.name));
    } else if (player->wait <= 0) {
        take_step(player);
    }
}
