#include "game/world/hero.h"

#include "game/encounter.h"

// A click finds a path; holding the button for this long steers instead.
enum { DRAG_TICKS = 18 };

static bool contains(HsMapBox box, HsMapPoint point, double margin)
{
    return point.x >= box.x - margin && point.x < box.x + box.width + margin &&
           point.y >= box.y - margin && point.y < box.y + box.height + margin;
}

static HsGoal goal_at(const Game *game, HsMapPoint point)
{
    const Stage *stage = &game->stage;
    HsGoal goal = {.point = point};
    for (uint32_t i = 0; i < stage->bodies.count; i++) {
        const Body *body = &stage->bodies.at[i];
        if (body->present && body->actor->config != NULL &&
            contains(body->box, point, 6 * stage->tile) &&
            (contains(body->box, point, 0) ||
             (goal.actor == NULL && contains(scene_body_bounds(&game->scene, body), point, 0)))) {
            goal.actor = body->actor;
        }
    }
    // A door's picture is usually larger than the patch that the hero has to step on.
    for (uint32_t i = 0; i < stage->map->doors.count && goal.actor == NULL; i++) {
        const HsDoor *door = &stage->map->doors.at[i];
        bool on_wall = hs_hits_wall(stage->map->walls, (HsMapBox){point.x, point.y, 1, 1});
        if (contains(door->box, point, on_wall ? 1.25 * stage->tile : 0) &&
            hs_rule_holds(stage->story, door->present_if)) {
            goal.door = door;
        }
    }
    return goal;
}

static void click(Game *game, SDL_Point at)
{
    if (game->after_talk > 0) {
        return;
    }
    HsGoal goal = goal_at(game, scene_from_canvas(&game->scene, at));
    game->dragged = goal.actor == NULL;
    game->walking_to = goal.actor;
    if (goal.door != NULL && goal.door == game->stage.threshold) {
        game_leave_by(game, goal.door);
    } else if (!stage_plan_path(&game->stage, goal, false)) {
        game->walking_to = NULL;
        stage_plan_path(&game->stage, (HsGoal){.point = goal.point}, false);
    }
}

static void steer_to_pointer(Game *game, SDL_Point pointer)
{
    Stage *stage = &game->stage;
    HsMapPoint to = scene_from_canvas(&game->scene, pointer);
    double far = distance_between(stage->hero, to);
    stage->path.count = 0;
    if (far > stage->tile / 4) {
        stage_walk(stage, (to.x - stage->hero.x) / far, (to.y - stage->hero.y) / far);
    } else {
        stage_halt(stage);
    }
}

static void move(Game *game, const HsActions *actions)
{
    Stage *stage = &game->stage;
    game->dragged = actions->pointer_held && game->dragged > 0 ? game->dragged + 1 : 0;
    if (actions->move_x != 0 || actions->move_y != 0) {
        stage->path.count = 0;
        game->walking_to = NULL;
        stage_walk(stage, actions->move_x, actions->move_y);
    } else if (game->dragged > DRAG_TICKS) {
        steer_to_pointer(game, actions->pointer);
    } else if (stage->path.count == 0) {
        stage_halt(stage);
    } else if (stage_follow_path(stage) == PATH_BLOCKED) {
        game->walking_to = NULL;
    }
}

// Talks to whoever was clicked, once the walk is over. A wanderer may have moved on meanwhile.
static void arrive(Game *game)
{
    const Body *body = stage_body(&game->stage, game->walking_to);
    if (body == NULL || game->stage.path.count > 0) {
        return;
    }
    if (body->registered) {
        encounter_talk_to(game, body->actor);
        game->walking_to = NULL;
    } else if (!stage_plan_path(&game->stage, (HsGoal){.actor = body->actor}, false)) {
        game->walking_to = NULL;
    }
}

static double distance_to_edge(HsMapPoint from, HsMapBox box)
{
    return distance_between(from, (HsMapPoint){SDL_clamp(from.x, box.x, box.x + box.width),
                                               SDL_clamp(from.y, box.y, box.y + box.height)});
}

const Body *hero_nearest(const Game *game)
{
    // Distance is measured from a little ahead, so that turning to someone picks them, and to the
    // edge, so that something large is not passed over for a bystander.
    static const HsMapPoint ahead[] = {{0, 0.5}, {-0.5, 0}, {0.5, 0}, {0, -0.5}};
    const Stage *stage = &game->stage;
    HsMapPoint from = {stage->hero.x + ahead[stage->gait.facing].x * stage->tile,
                       stage->hero.y + ahead[stage->gait.facing].y * stage->tile};
    const Body *nearest = NULL;
    for (uint32_t i = 0; i < stage->bodies.count; i++) {
        const Body *body = &stage->bodies.at[i];
        if (body->registered && body->actor->config != NULL &&
            (nearest == NULL ||
             distance_to_edge(from, body->box) < distance_to_edge(from, nearest->box))) {
            nearest = body;
        }
    }
    return nearest;
}

const Body *hero_cue(const Game *game)
{
    const HsActor *pointed_at = NULL;
    if (game->device == HS_MOUSE) {
        pointed_at = goal_at(game, scene_from_canvas(&game->scene, game->pointer)).actor;
    }
    return pointed_at != NULL ? stage_body(&game->stage, pointed_at) : hero_nearest(game);
}

// Someone who drums through a talk needs a few presses to see that it is over, and those must not
// start it again.
static void wait_out_spare_presses(Game *game, HsPressKind press)
{
    game->after_talk -= game->after_talk > 0;
    bool pressed = press == HS_PRESS_CONFIRM || press == HS_PRESS_CLICK;
    if (pressed && game->after_talk > 0 && game->spare_presses > 0) {
        game->spare_presses--;
        game->after_talk = AFTER_TALK_TICKS;
    }
}

void hero_update(Game *game, const HsActions *actions)
{
    if (actions->press.kind == HS_PRESS_CLICK) {
        click(game, actions->pointer);
    }
    move(game, actions);
    stage_move_bodies(&game->stage);
    encounter_update_range(game);

    const HsDoor *door = stage_entered_door(&game->stage);
    if (door != NULL) {
        game_leave_by(game, door);
    }
    if (game->leaving_by != NULL) {
        return;
    }
    encounter_update_triggers(game, true);
    arrive(game);

    wait_out_spare_presses(game, actions->press.kind);
    if (actions->press.kind == HS_PRESS_CONFIRM && !game->box.open && game->after_talk == 0) {
        const Body *body = hero_nearest(game);
        if (body != NULL) {
            encounter_talk_to(game, body->actor);
        }
    }
}
