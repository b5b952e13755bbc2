#include "game/world/hero.h"

#include "game/world/click.h"

// A click finds a path; holding the button for this long steers instead.
enum { DRAG_TICKS = 18 };
enum { AFTER_TALK_TICKS = 15 };

// Returns the door, if the click was on the one that the hero stands in.
static const HsDoor *click(Hero *hero, const HsActions *actions)
{
    Stage *stage = hero->stage;
    HsMapPoint point = scene_from_canvas(hero->scene, actions->pointer);
    const Body *body = click_body_at(hero->scene, point);
    hero->dragged = body == NULL;
    hero->hurrying = actions->press.number > 1;
    hero->walking_to = body != NULL && click_walk_to_body(stage, body) ? body->actor : NULL;
    const HsDoor *door = hero->walking_to == NULL ? click_walk_to_point(stage, point) : NULL;
    return door == stage->threshold ? door : NULL;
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

// Where two maps' doors face the same way, the key that led through one would lead straight back
// through the other. So until it is let go, the hero stops short of any door to the last map.
static void walk_by_keys(Hero *hero, HsMapPoint way)
{
    Stage *stage = hero->stage;
    HsMapPoint before = stage->hero;
    stage_walk(stage, way.x, way.y);
    const HsDoor *door = hero->held_from != NULL ? hs_door_at(stage->story, stage->hero) : NULL;
    if (door != NULL && door != stage->threshold && door->to == hero->held_from) {
        stage->hero = before;
        stage_halt(stage);
    }
}

static void move(Hero *hero, const HsActions *actions)
{
    Stage *stage = hero->stage;
    hero->dragged = actions->pointer_held && hero->dragged > 0 ? hero->dragged + 1 : 0;
    HsMapPoint way = {actions->move_x, actions->move_y};
    if (way.x * hero->held_way.x + way.y * hero->held_way.y <= 0) {
        hero->held_from = NULL;
    }
    hero->hurrying = hero->hurrying && way.x == 0 && way.y == 0;
    stage->running = hero->hurrying || actions->run != hero->always_runs;
    if (way.x != 0 || way.y != 0) {
        stage->path.count = 0;
        hero->walking_to = NULL;
        walk_by_keys(hero, way);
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
    if (body->entity.registered || !click_walk_to_body(hero->stage, body)) {
        hero->walking_to = NULL;
    }
    return body->entity.registered ? body : NULL;
}

static double distance_to_edge(HsMapPoint from, HsMapBox box)
{
    return distance_between(from, nearest_in_box(box, from));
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
    HsMapPoint point = scene_from_canvas(hero->scene, actions->pointer);
    const Body *pointed_at = actions->device == HS_MOUSE ? click_body_at(hero->scene, point) : NULL;
    return pointed_at != NULL ? pointed_at : hero_nearest(hero);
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
    const HsDoor *clicked_door = clicked ? click(hero, actions) : NULL;
    move(hero, actions);
    const HsDoor *entered = stage_entered_door(hero->stage);
    if (entered != NULL) {
        hero->held_from = hero->stage->map;
        hero->held_way = (HsMapPoint){actions->move_x, actions->move_y};
    }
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
    hero->hurrying = hero->stage->running = false;
}

void hero_end_talk(Hero *hero)
{
    hero->after_talk = AFTER_TALK_TICKS;
    hero->spare_presses = 3;
}
