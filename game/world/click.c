#include "game/world/click.h"

#include <math.h>

// In tiles.
enum { TALLEST_PICTURE = 6, LONGEST_DOORWAY = 4, LONGEST_DETOUR = 5 };

static bool contains(HsMapBox box, HsMapPoint point, double margin_x, double margin_y)
{
    return point.x >= box.x - margin_x && point.x < box.x + box.width + margin_x &&
           point.y >= box.y - margin_y && point.y < box.y + box.height + margin_y;
}

static HsMapPoint path_end(const Stage *stage)
{
    return stage->path.count > 0 ? stage->path.at[stage->path.count - 1] : stage->hero;
}

// ---- People ----

const Body *click_body_at(const Scene *scene, HsMapPoint point)
{
    const Stage *stage = scene->stage;
    double margin = TALLEST_PICTURE * stage->tile;
    const Body *found = NULL;
    for (uint32_t i = 0; i < stage->bodies.count; i++) {
        const Body *body = &stage->bodies.at[i];
        if (body->present && body->actor->config != NULL &&
            contains(body->box, point, margin, margin) &&
            (contains(body->box, point, 0, 0) ||
             (found == NULL && contains(scene_body_bounds(scene, body), point, 0, 0)))) {
            found = body;
        }
    }
    return found;
}

static double path_length(const Stage *stage)
{
    double length = 0;
    for (uint32_t i = 1; i < stage->path.count; i++) {
        length += distance_between(stage->path.at[i - 1], stage->path.at[i]);
    }
    return length;
}

// The place at the body's left (-1) or right (1), with their feet level.
static HsMapPoint beside(const Stage *stage, const Body *body, int side)
{
    HsMapBox hero = hs_hero_body(stage->map->walls, stage->hero);
    double touching = (body->box.width + hero.width) / 2;
    double apart =
        SDL_clamp(body->actor->range - stage->tile / 8, touching, touching + stage->tile * 3 / 8);
    return (HsMapPoint){hs_box_centre(body->box).x + side * apart,
                        body->box.y + body->box.height - hero.height / 2};
}

static bool walk_beside(Stage *stage, const Body *body, int side, double longest)
{
    HsMapPoint place = beside(stage, body, side);
    return stage_plan_path(stage, (HsGoal){.point = place}, false) &&
           distance_between(path_end(stage), place) <= stage->tile * 3 / 8 &&
           path_length(stage) <= longest &&
           hs_is_in_range(stage->map->walls, path_end(stage), body->box, body->actor->range);
}

// Pictures are taller than footprints, so someone who stands above or below another hides them.
bool click_walk_to_body(Stage *stage, const Body *body)
{
    HsGoal goal = {.actor = body->actor};
    if (!stage_plan_path(stage, goal, false)) {
        return false;
    }
    double longest = path_length(stage) + LONGEST_DETOUR * stage->tile;
    int near_side = stage->hero.x <= hs_box_centre(body->box).x ? -1 : 1;
    return walk_beside(stage, body, near_side, longest) ||
           walk_beside(stage, body, -near_side, longest) || stage_plan_path(stage, goal, false);
}

// ---- Doors ----

static bool is_wall(const Stage *stage, double x, double y)
{
    return hs_hits_wall(stage->map->walls, (HsMapBox){x, y, 1, 1});
}

// Whether the point is in the wall straight behind the door, as seen from the floor in front of it.
static bool is_in_wall_behind(const Stage *stage, const HsDoor *door, HsMapPoint point)
{
    HsMapPoint edge = nearest_in_box(door->box, point);
    HsMapPoint centre = hs_box_centre(door->box);
    bool sideways = fabs(point.x - edge.x) > fabs(point.y - edge.y);
    HsMapPoint back = {sideways ? copysign(1, point.x - edge.x) : 0,
                       sideways ? 0 : copysign(1, point.y - edge.y)};
    double step = stage->tile / 4;
    double first = (sideways ? door->box.width : door->box.height) / 2 + 2 * step;
    double depth = sideways ? fabs(point.x - centre.x) : fabs(point.y - centre.y);
    for (int i = 0; first + i * step < depth; i++) {
        double along = first + i * step;
        if (!is_wall(stage, centre.x + back.x * along, centre.y + back.y * along)) {
            return false;
        }
    }
    return is_wall(stage, point.x, point.y) &&
           (depth < first + step ||
            !is_wall(stage, centre.x - back.x * first, centre.y - back.y * first));
}

// A door is the patch that the hero steps on. Its picture, such as an arch or a flight of stairs,
// goes on into the wall, or over floor that lies beyond it. `stop` is as near to the point as the
// hero can get without taking a door.
static bool is_picture_of(const Stage *stage, const HsDoor *door, HsMapPoint point, HsMapPoint stop)
{
    double tile = stage->tile;
    if (!contains(door->box, point, tile, LONGEST_DOORWAY * tile) &&
        !contains(door->box, point, LONGEST_DOORWAY * tile, tile)) {
        return false;
    }
    double from_door = distance_between(point, nearest_in_box(door->box, point));
    bool is_beyond = distance_between(point, stop) > fmax(from_door, tile / 2);
    return from_door <= tile / 4 || is_beyond || is_in_wall_behind(stage, door, point);
}

static const HsDoor *door_drawn_at(const Stage *stage, HsMapPoint point, HsMapPoint stop)
{
    const HsDoor *found = NULL;
    double least = INFINITY;
    for (uint32_t i = 0; i < stage->map->doors.count; i++) {
        const HsDoor *door = &stage->map->doors.at[i];
        double distance = distance_between(point, nearest_in_box(door->box, point));
        if (distance < least && is_picture_of(stage, door, point, stop) &&
            hs_rule_holds(stage->story, door->present_if)) {
            found = door;
            least = distance;
        }
    }
    return found;
}

const HsDoor *click_walk_to_point(Stage *stage, HsMapPoint point)
{
    stage_plan_path(stage, (HsGoal){.point = point}, false);
    const HsDoor *door = door_drawn_at(stage, point, path_end(stage));
    if (door == NULL || door == stage->threshold ||
        stage_plan_path(stage, (HsGoal){.door = door}, false)) {
        return door;
    }
    stage_plan_path(stage, (HsGoal){.point = point}, false);
    return NULL;
}
