#include "game/world/stage.h"

#include <math.h>

// In tiles a tick.
static const double HERO_SPEED = 1.5 / 16;
static const double RUN_SPEED = 2.5 / 16;
static const double WANDER_SPEED = 0.5 / 16;
static const double CHASE_SPEED = 0.9 / 16;

// In tiles.
enum { WANDER_REACH = 2, LEAST_SIGHT = 5, LEASH_BEYOND_SIGHT = 3, ALIVE_WITHIN = 24 };
// With the usual range, a chaser sees about as far as the player does.
enum { SIGHT_IN_RANGES = 6 };

// After pushing for this long at someone who moves, the hero squeezes past. The explorer counts on
// it: to a proof, only those who stand still are in the way.
enum { SQUEEZE_TICKS = 20 };

double distance_between(HsMapPoint a, HsMapPoint b)
{
    return hypot(a.x - b.x, a.y - b.y);
}

HsMapPoint nearest_in_box(HsMapBox box, HsMapPoint point)
{
    return (HsMapPoint){fmax(box.x, fmin(point.x, box.x + box.width)),
                        fmax(box.y, fmin(point.y, box.y + box.height))};
}

bool read_point(const cJSON *object, HsMapPoint *point)
{
    return hs_json_number(hs_json_get(object, "x"), &point->x) &&
           hs_json_number(hs_json_get(object, "y"), &point->y) &&
           fabs(point->x) < HS_MAP_MAX_PIXELS && fabs(point->y) < HS_MAP_MAX_PIXELS;
}

// The stage has dice of its own, so that a stroll never changes a roll in the story.
static uint32_t random_below(Stage *stage, uint32_t limit)
{
    stage->random = stage->random * 1664525U + 1013904223U;
    return (stage->random >> 16) % limit;
}

static Entity make_entity(const HsActor *actor, Body *body)
{
    return (Entity){
        .name = actor->name,
        .chat_config = actor->config != NULL ? actor->config->name : NULL,
        .entry = actor->entry,
        .trigger = actor->trigger == HS_TRIGGER_TOUCH   ? TRIGGER_TOUCH
                   : actor->trigger == HS_TRIGGER_RANGE ? TRIGGER_RANGE
                                                        : TRIGGER_USE,
        .body = body,
    };
}

static void free_figure(Figure *figure)
{
    hs_free(NULL, figure->path.at);
    hs_buffer_free(&figure->strip);
    hs_buffer_free(&figure->emote);
    *figure = (Figure){0};
}

static void clear_stage(Stage *stage)
{
    free_figure(&stage->figure);
    for (uint32_t i = 0; i < stage->bodies.count; i++) {
        free_figure(&stage->bodies.at[i].figure);
    }
    stage->bodies.count = 0;
}

bool stage_enter(Stage *stage, const HsStory *story, uint32_t seed)
{
    const HsStoryMap *map = story->map;
    stage_halt(stage);
    stage->story = story;
    stage->map = map;
    stage->tile = fmin(map->tiled->cell_width, map->tiled->cell_height);
    stage->random = seed + map->number;
    stage->hero = hs_arrival(map, story->spawn);
    stage->threshold = hs_door_at(story, stage->hero);
    stage->lean = stage->wanted_lean = 0;
    clear_stage(stage);
    stage->jumped = false;
    if (!HS_RESERVE(NULL, stage->bodies, map->actors.count) ||
        !HS_RESERVE(NULL, stage->obstacles, map->actors.count)) {
        return false;
    }
    for (uint32_t i = 0; i < map->actors.count; i++) {
        const HsActor *actor = &map->actors.at[i];
        stage->bodies.at[stage->bodies.count++] = (Body){
            .actor = actor,
            .entity = make_entity(actor, &stage->bodies.at[i]),
            .box = actor->box,
            .present = hs_rule_holds(story, actor->present_if),
            .goal = hs_box_centre(actor->box),
        };
    }
    return true;
}

void stage_free(Stage *stage)
{
    clear_stage(stage);
    hs_free(NULL, stage->bodies.at);
    hs_free(NULL, stage->obstacles.at);
    hs_free(NULL, stage->path.at);
    *stage = (Stage){0};
}

Body *stage_body(const Stage *stage, const HsActor *actor)
{
    bool here = actor != NULL && actor->map == stage->map && stage->bodies.count > 0;
    return here ? &stage->bodies.at[actor - stage->map->actors.at] : NULL;
}

Entity *stage_entity(Stage *stage, const HsActor *actor)
{
    Body *body = stage_body(stage, actor);
    if (body != NULL) {
        return &body->entity;
    }
    stage->visitor = make_entity(actor, NULL);
    return &stage->visitor;
}

void gait_turn(Gait *gait, double x, double y)
{
    // Going diagonally keeps whichever of the two facings it had, so the body does not flicker.
    bool sideways = gait->facing == FACE_LEFT || gait->facing == FACE_RIGHT;
    if (fabs(x) * (sideways ? 1.2 : 1) > fabs(y) * (sideways ? 1 : 1.2)) {
        gait->facing = x < 0 ? FACE_LEFT : FACE_RIGHT;
    } else if (y != 0) {
        gait->facing = y < 0 ? FACE_UP : FACE_DOWN;
    }
}

// ---- The hero ----

void stage_stand_beside(Stage *stage, const HsActor *actor)
{
    const Body *body = stage_body(stage, actor);
    if (body != NULL) {
        HsMapPoint below = {hs_box_centre(body->box).x,
                            body->box.y + body->box.height + stage->tile / 2};
        stage->hero = hs_free_position(stage->map, below);
        stage->jumped = true;
    }
}

static void gather_obstacles(Stage *stage, double within, bool still, bool moving)
{
    stage->obstacles.count = 0;
    for (uint32_t i = 0; i < stage->bodies.count; i++) {
        const Body *body = &stage->bodies.at[i];
        if (stage_is_within(stage, body, within) && body->present && body->actor->solid &&
            (body->actor->behaviour == HS_STILL ? still : moving)) {
            stage->obstacles.at[stage->obstacles.count++] = body->box;
        }
    }
}

// Where a step would take the hero.
static HsMapPoint try_step(Stage *stage, HsMapPoint by, bool through_movers)
{
    const HsMap *tiled = stage->map->tiled;
    gather_obstacles(stage, tiled->cell_width + tiled->cell_height, true, !through_movers);
    return hs_hero_move(stage->map->walls, stage->hero, by, stage->obstacles.at,
                        stage->obstacles.count);
}

static void move_hero(Stage *stage, HsMapPoint by, bool through_movers)
{
    HsMapPoint to = try_step(stage, by, true);
    if (!through_movers) {
        HsMapPoint around = try_step(stage, by, false);
        stage->pushing = around.x != to.x || around.y != to.y ? stage->pushing + 1 : 0;
        to = stage->pushing > SQUEEZE_TICKS ? to : around;
    }
    gait_turn(&stage->gait, by.x, by.y);
    stage->wanted_lean = 0;
    stage->gait.walked += distance_between(stage->hero, to) / stage->tile;
    stage->hero = to;
}

static double hero_step(const Stage *stage)
{
    return (stage->running ? RUN_SPEED : HERO_SPEED) * stage->tile;
}

void stage_walk(Stage *stage, double x, double y)
{
    double step = hero_step(stage);
    if (x == 0 && y == 0) {
        stage->gait.walked = 0;
    } else {
        move_hero(stage, (HsMapPoint){x * step, y * step}, false);
    }
}

// The shortest way brushes whoever it goes round, and a touch would start a talk. This swaps it for
// one that keeps a little off, if that leads to the same place.
static void add_clearance(Stage *stage, HsGoal goal)
{
    double clearance = stage->tile / 4;
    for (uint32_t i = 0; i < stage->bodies.count; i++) {
        const Body *body = &stage->bodies.at[i];
        const HsActor *actor = body->actor;
        HsMapBox box = body->box;
        if (body->present && actor != goal.actor && actor->config != NULL &&
            actor->trigger == HS_TRIGGER_TOUCH && hs_actor_blocks(actor) &&
            stage_is_within(stage, body, ALIVE_WITHIN * stage->tile)) {
            stage->obstacles.at[stage->obstacles.count++] =
                (HsMapBox){box.x - clearance, box.y - clearance, box.width + 2 * clearance,
                           box.height + 2 * clearance};
        }
    }
    if (stage->obstacles.count == goal.obstacle_count) {
        return;
    }
    goal.obstacle_count = stage->obstacles.count;
    HsPath wide = {0};
    HsMapPoint end = stage->path.at[stage->path.count - 1];
    if (hs_find_path(stage->story, stage->hero, &goal, &wide) && wide.count > 0 &&
        (goal.actor != NULL || goal.door != NULL ||
         distance_between(end, wide.at[wide.count - 1]) <= 2 * clearance)) {
        HsPath narrow = stage->path;
        stage->path = wide;
        wide = narrow;
    }
    hs_free(NULL, wide.at);
}

// How far from the goal the path ends. A path to someone or to a door ends there, or is not found.
static double find_path(Stage *stage, const HsGoal *goal)
{
    if (!hs_find_path(stage->story, stage->hero, goal, &stage->path)) {
        return INFINITY;
    }
    bool to_point = goal->actor == NULL && goal->door == NULL && stage->path.count > 0;
    return to_point ? distance_between(stage->path.at[stage->path.count - 1], goal->point) : 0;
}

bool stage_plan_path(Stage *stage, HsGoal goal, bool may_brush)
{
    const Body *target = stage_body(stage, goal.actor);
    gather_obstacles(stage, ALIVE_WITHIN * stage->tile, false, true);
    goal.actor_box = target != NULL ? &target->box : NULL;
    goal.obstacles = stage->obstacles.at;
    goal.obstacle_count = stage->obstacles.count;
    stage->corner = 0;
    stage->path_target = target;
    // It goes round those who move, unless they bar the only way.
    double short_by = find_path(stage, &goal);
    if (short_by > (may_brush ? 0 : stage->tile) && goal.obstacle_count > 0) {
        goal.obstacle_count = stage->obstacles.count = 0;
        short_by = find_path(stage, &goal);
    }
    if (isinf(short_by) || stage->path.count == 0) {
        stage_halt(stage);
        return !isinf(short_by);
    }
    stage->hero = stage->path.at[0];
    if (!may_brush) {
        add_clearance(stage, goal);
    }
    return true;
}

static bool rest_of_path_meets(const Stage *stage, HsMapBox box)
{
    HsMapBox from = hs_hero_body(stage->map->walls, stage->hero);
    for (uint32_t i = stage->corner; i < stage->path.count; i++) {
        HsMapBox to = hs_hero_body(stage->map->walls, stage->path.at[i]);
        HsMapBox swept = {fmin(from.x, to.x) - 1, fmin(from.y, to.y) - 1,
                          fabs(to.x - from.x) + to.width + 2, fabs(to.y - from.y) + to.height + 2};
        if (hs_boxes_overlap(swept, box)) {
            return true;
        }
        from = to;
    }
    return false;
}

// A path ends where the explorer would stand, which may be on the far side of someone. Stopping at
// a speaking distance comes to the same, unless the talk could put something in between.
static bool is_near_enough(const Stage *stage)
{
    const Body *target = stage->path_target;
    if (target == NULL || !stage_is_within(stage, target, 0.85 * stage->tile) ||
        !hs_is_in_range(stage->map->walls, stage->hero, target->box, target->actor->range)) {
        return false;
    }
    for (uint32_t i = 0; i < stage->bodies.count; i++) {
        const Body *other = &stage->bodies.at[i];
        if (!other->present && hs_actor_blocks(other->actor) &&
            rest_of_path_meets(stage, other->box)) {
            return false;
        }
    }
    for (uint32_t i = 0; i < stage->map->doors.count; i++) {
        if (rest_of_path_meets(stage, stage->map->doors.at[i].box)) {
            return false;
        }
    }
    return true;
}

PathState stage_follow_path(Stage *stage)
{
    const double tiny = 1e-6;
    double budget = hero_step(stage);
    while (stage->corner < stage->path.count && budget > tiny) {
        HsMapPoint to = stage->path.at[stage->corner];
        double left = distance_between(stage->hero, to);
        if (left < tiny) {
            stage->hero = to;
            stage->corner++;
            continue;
        }
        double step = fmin(budget, left);
        HsMapPoint by = {(to.x - stage->hero.x) * step / left,
                         (to.y - stage->hero.y) * step / left};
        move_hero(stage, by, true);
        if (distance_between(stage->hero, to) > left - step / 2) {
            stage_halt(stage);
            return PATH_BLOCKED;
        }
        budget -= step;
    }
    if (stage->corner < stage->path.count && !is_near_enough(stage)) {
        return PATH_WALKING;
    }
    stage_halt(stage);
    return PATH_ARRIVED;
}

void stage_halt(Stage *stage)
{
    stage->path.count = stage->corner = 0;
    stage->gait.walked = 0;
}

const HsDoor *stage_entered_door(Stage *stage)
{
    const HsDoor *before = stage->threshold;
    stage->threshold = hs_door_at(stage->story, stage->hero);
    return stage->threshold != before ? stage->threshold : NULL;
}

// ---- The others ----

HsMapBox body_feet(HsMapBox box)
{
    return (HsMapBox){box.x + box.width / 4, box.y + box.height / 4, box.width / 2, box.height / 2};
}

static double sight_of(const Stage *stage, const Body *body)
{
    return fmax(LEAST_SIGHT * stage->tile, SIGHT_IN_RANGES * body->actor->range);
}

double body_roaming(const Stage *stage, const Body *body)
{
    // It moves an axis at a time, so walls can take it to the corner of a square.
    return 1.5 * (body->actor->behaviour == HS_CHASE
                      ? sight_of(stage, body) + LEASH_BEYOND_SIGHT * stage->tile
                      : WANDER_REACH * stage->tile);
}

static bool is_free_for(const Stage *stage, const Body *body, HsMapBox box)
{
    HsMapBox feet = body_feet(box);
    if (hs_hits_wall(stage->map->walls, feet)) {
        return false;
    }
    for (uint32_t i = 0; i < stage->map->doors.count; i++) {
        if (hs_boxes_overlap(box, stage->map->doors.at[i].box)) {
            return false;
        }
    }
    for (uint32_t i = 0; i < stage->bodies.count; i++) {
        const Body *other = &stage->bodies.at[i];
        if (fabs(other->box.x - box.x) < other->box.width + box.width && other != body &&
            other->present && other->actor->solid && hs_boxes_overlap(other->box, feet)) {
            return false;
        }
    }
    return true;
}

// Returns false once it is there, or can get no nearer.
static bool step_toward(Stage *stage, Body *body, HsMapPoint goal, double speed)
{
    HsMapPoint at = hs_box_centre(body->box);
    double left = distance_between(at, goal);
    double step = speed * stage->tile;
    bool moved = false;
    for (int axis = 0; axis < 2 && left > step; axis++) {
        HsMapBox next = body->box;
        double by = (axis == 0 ? goal.x - at.x : goal.y - at.y) * step / left;
        *(axis == 0 ? &next.x : &next.y) += by;
        // A wanderer never starts a talk by blundering into the hero.
        bool bumps = body->actor->behaviour == HS_WANDER &&
                     hs_is_touching(stage->map->walls, stage->hero, next);
        if (!bumps && is_free_for(stage, body, next)) {
            body->box = next;
            moved = moved || fabs(by) > step / 4;
        }
    }
    if (moved) {
        gait_turn(&body->gait, goal.x - at.x, goal.y - at.y);
    }
    body->gait.walked = moved ? body->gait.walked + speed : 0;
    return moved;
}

static void wander(Stage *stage, Body *body)
{
    if (step_toward(stage, body, body->goal, WANDER_SPEED)) {
        return;
    }
    HsMapPoint home = hs_box_centre(body->actor->box);
    body->goal.x =
        home.x + ((int)random_below(stage, 201) - 100) * WANDER_REACH * stage->tile / 100;
    body->goal.y =
        home.y + ((int)random_below(stage, 201) - 100) * WANDER_REACH * stage->tile / 100;
    body->resting = 40 + (int)random_below(stage, body->entity.registered ? 240 : 100);
}

static void chase(Stage *stage, Body *body)
{
    HsMapPoint at = hs_box_centre(body->box);
    HsMapPoint home = hs_box_centre(body->actor->box);
    double sight = sight_of(stage, body);
    bool sees = !body->entity.fired && distance_between(at, stage->hero) <= sight &&
                distance_between(home, stage->hero) <= sight + LEASH_BEYOND_SIGHT * stage->tile &&
                !hs_map_blocks_line(stage->map->tiled, at, stage->hero);
    if (hs_is_touching(stage->map->walls, stage->hero, body->box)) {
        body->gait.walked = 0;
    } else {
        step_toward(stage, body, sees ? stage->hero : home, sees ? CHASE_SPEED : WANDER_SPEED);
    }
}

void stage_move_bodies(Stage *stage)
{
    for (uint32_t i = 0; i < stage->bodies.count; i++) {
        Body *body = &stage->bodies.at[i];
        if (!stage_is_within(stage, body, ALIVE_WITHIN * stage->tile) || !body->present ||
            body->figure.path.count > 0) {
            continue;
        }
        if (body->resting > 0) {
            if (--body->resting == 0 && body->actor->behaviour == HS_STILL &&
                !body->figure.is_set) {
                body->gait.facing = FACE_DOWN;
            }
        } else if (body->actor->behaviour == HS_WANDER) {
            wander(stage, body);
        } else if (body->actor->behaviour == HS_CHASE) {
            chase(stage, body);
        }
    }
}

void stage_animate(Stage *stage)
{
    stage->lean += (stage->wanted_lean - stage->lean) / 4;
}
