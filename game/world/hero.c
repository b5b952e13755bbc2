#include "game/world/hero.h"

// A click finds a path; holding the button for this long steers instead.
enum { DRAG_TICKS = 18 };
enum { AFTER_TALK_TICKS = 15 };

static bool contains(HsMapBox box, HsMapPoint point, double margin)
{
    return point.x >= box.x - margin && point.x < box.x + box.width + margin &&
           point.y >= box.y - margin && point.y < box.y + box.height + margin;
}

static HsGoal goal_at(const Hero *hero, HsMapPoint point)
{
    const Stage *stage = hero->stage;
    HsGoal goal = {.point = point};
    for (uint32_t i = 0; i < stage->bodies.count; i++) {
        const Body *body = &stage->bodies.at[i];
        if (body->present && body->actor->config != NULL &&
            contains(body->box, point, 6 * stage->tile) &&
            (contains(body->box, point, 0) ||
             (goal.actor == NULL && contains(scene_body_bounds(hero->scene, body), point, 0)))) {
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

// Returns the door, if the click was on the one that the hero stands in.
static const HsDoor *click(Hero *hero, SDL_Point at)
{
    HsGoal goal = goal_at(hero, scene_from_canvas(hero->scene, at));
    hero->dragged = goal.actor == NULL;
    hero->walking_to = goal.actor;
    if (goal.door != NULL && goal.door == hero->stage->threshold) {
        stage_halt(hero->stage);
        return goal.door;
    }
    if (!stage_plan_path(hero->stage, goal, false)) {
        hero->walking_to = NULL;
        stage_plan_path(hero->stage, (HsGoal){.point = goal.point}, false);
    }
    return NULL;
}

static void steer_to_pointer(Hero *hero, SDL_Point pointer)
{
    Stage *stage = hero->stage;
    HsMapPoint to = scene_from_canvas(hero->scene, pointer);
    double far = distance_between(stage->hero, to);
    stage->path.count = 0;
    if (far > stage->tile / 4) {
        stage_walk(stage, (to.x - stage->hero.x) / far, (to.y - stage->hero.y) / far);
    } else {
        stage_halt(stage);
    }
}

static void move(Hero *hero, const HsActions *actions)
{
    Stage *stage = hero->stage;
    hero->dragged = actions->pointer_held && hero->dragged > 0 ? hero->dragged + 1 : 0;
    if (actions->move_x != 0 || actions->move_y != 0) {
        stage->path.count = 0;
        hero->walking_to = NULL;
        stage_walk(stage, actions->move_x, actions->move_y);
    } else if (hero->dragged > DRAG_TICKS) {
        steer_to_pointer(hero, actions->pointer);
    } else if (stage->path.count == 0) {
        stage_halt(stage);
    } else if (stage_follow_path(stage) == PATH_BLOCKED) {
        hero->walking_to = NULL;
    }
}

// Returns whoever was clicked, once the walk is over. A wanderer may have moved on meanwhile.
static Body *arrive(Hero *hero)
{
    Body *body = stage_body(hero->stage, hero->walking_to);
    if (body == NULL || hero->stage->path.count > 0) {
        return NULL;
    }
    if (body->entity.registered ||
        !stage_plan_path(hero->stage, (HsGoal){.actor = body->actor}, false)) {
        hero->walking_to = NULL;
    }
    return body->entity.registered ? body : NULL;
}

static double distance_to_edge(HsMapPoint from, HsMapBox box)
{
    return distance_between(from, (HsMapPoint){SDL_clamp(from.x, box.x, box.x + box.width),
                                               SDL_clamp(from.y, box.y, box.y + box.height)});
}

Body *hero_nearest(const Hero *hero)
{
    // Distance is measured from a little ahead, so that turning to someone picks them, and to the
    // edge, so that something large is not passed over for a bystander.
    static const HsMapPoint ahead[] = {{0, 0.5}, {-0.5, 0}, {0.5, 0}, {0, -0.5}};
    const Stage *stage = hero->stage;
    HsMapPoint from = {stage->hero.x + ahead[stage->gait.facing].x * stage->tile,
                       stage->hero.y + ahead[stage->gait.facing].y * stage->tile};
    Body *nearest = NULL;
    for (uint32_t i = 0; i < stage->bodies.count; i++) {
        Body *body = &stage->bodies.at[i];
        if (body->entity.registered && body->actor->config != NULL &&
            (nearest == NULL ||
             distance_to_edge(from, body->box) < distance_to_edge(from, nearest->box))) {
            nearest = body;
        }
    }
    return nearest;
}

const Body *hero_cue(const Hero *hero, const HsActions *actions)
{
    const HsActor *pointed_at = NULL;
    if (actions->device == HS_MOUSE) {
        pointed_at = goal_at(hero, scene_from_canvas(hero->scene, actions->pointer)).actor;
    }
    return pointed_at != NULL ? stage_body(hero->stage, pointed_at) : hero_nearest(hero);
}

// Someone who drums through a talk needs a few presses to see that it is over, and those must not
// start it again.
static void wait_out_spare_presses(Hero *hero, HsPressKind press)
{
    hero->after_talk -= hero->after_talk > 0;
    bool pressed = press == HS_PRESS_CONFIRM || press == HS_PRESS_CLICK;
    if (pressed && hero->after_talk > 0 && hero->spare_presses > 0) {
        hero->spare_presses--;
        hero->after_talk = AFTER_TALK_TICKS;
    }
}

const HsDoor *hero_move(Hero *hero, const HsActions *actions)
{
    bool clicked = actions->press.kind == HS_PRESS_CLICK && hero->after_talk == 0;
    const HsDoor *clicked_door = clicked ? click(hero, actions->pointer) : NULL;
    move(hero, actions);
    const HsDoor *entered = stage_entered_door(hero->stage);
    return entered != NULL ? entered : clicked_door;
}

Entity *hero_wants_talk(Hero *hero, HsPressKind press)
{
    Body *body = arrive(hero);
    wait_out_spare_presses(hero, press);
    if (body == NULL && press == HS_PRESS_CONFIRM && hero->after_talk == 0) {
        body = hero_nearest(hero);
    }
    return body != NULL ? &body->entity : NULL;
}

void hero_stop(Hero *hero)
{
    hero->walking_to = NULL;
    hero->dragged = 0;
}

void hero_end_talk(Hero *hero)
{
    hero->after_talk = AFTER_TALK_TICKS;
    hero->spare_presses = 3;
}
