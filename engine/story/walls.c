// The hero's body against the map: moving it, placing it, and who is in its range.
#include "story/walls.h"

#include "nav/floor.h"

#include <math.h>

HsMapBox hs_hero_body(const HsStoryMap *map, HsMapPoint at)
{
    HsMapPoint body = map->walls->body;
    return (HsMapBox){at.x - body.x / 2, at.y - body.y / 2, body.x, body.y};
}

HsMapPoint hs_box_centre(HsMapBox box)
{
    return (HsMapPoint){box.x + box.width / 2, box.y + box.height / 2};
}

bool hs_boxes_overlap(HsMapBox a, HsMapBox b)
{
    return a.x < b.x + b.width && b.x < a.x + a.width && a.y < b.y + b.height &&
           b.y < a.y + a.height;
}

bool hs_hits_wall(const HsStoryMap *map, HsMapBox box)
{
    HsMapBox bounds = map->walls->bounds;
    return box.x < bounds.x || box.y < bounds.y || box.x + box.width > bounds.x + bounds.width ||
           box.y + box.height > bounds.y + bounds.height || hs_map_blocks(map->tiled, box);
}

bool hs_is_touching(const HsStoryMap *map, HsMapPoint hero, HsMapBox box)
{
    return hs_span_has(hs_span_grow(hs_span_of(map->walls, box), 1, 1), hs_snap(map->walls, hero));
}

bool hs_is_in_range(const HsStoryMap *map, HsMapPoint hero, HsMapBox box, double range)
{
    HsMapPoint from = hs_unsnap(map->walls, hs_snap(map->walls, hero));
    HsMapPoint to = hs_box_centre(box);
    double x = to.x - from.x;
    double y = to.y - from.y;
    return hs_is_touching(map, hero, box) ||
           (x * x + y * y <= range * range && !hs_map_blocks_line(map->tiled, from, to));
}

const HsDoor *hs_door_at(const HsStory *story, HsMapPoint hero)
{
    const HsStoryMap *map = story->map;
    for (uint32_t i = 0; map != NULL && i < map->doors.count; i++) {
        const HsDoor *door = &map->doors.at[i];
        if (hs_span_has(hs_span_of(map->walls, door->box), hs_snap(map->walls, hero)) &&
            hs_rule_holds(story, door->present_if)) {
            return door;
        }
    }
    return NULL;
}

static bool can_step_into(const HsWalls *walls, HsSpan span)
{
    span = hs_span_meet(span, walls->inside);
    bool can = false;
    for (int x = span.left; !can && x <= span.right && span.top <= span.bottom; x++) {
        can = hs_fits(walls, (HsPoint){x, span.top}) || hs_fits(walls, (HsPoint){x, span.bottom});
    }
    for (int y = span.top; !can && y <= span.bottom && span.left <= span.right; y++) {
        can = hs_fits(walls, (HsPoint){span.left, y}) || hs_fits(walls, (HsPoint){span.right, y});
    }
    return can;
}

HsMapBox hs_doorway(const HsStoryMap *map, HsMapBox box)
{
    bool stays = can_step_into(map->walls, hs_span_of(map->walls, box));
    // Jutting out would take it past a gate that is drawn on top of it.
    for (uint32_t i = 0; !stays && i < map->actors.count; i++) {
        stays = hs_actor_blocks(&map->actors.at[i]) && hs_boxes_overlap(map->actors.at[i].box, box);
    }
    HsMapPoint by = stays ? (HsMapPoint){0} : map->walls->step;
    return (HsMapBox){box.x - by.x, box.y - by.y, box.width + 2 * by.x, box.height + 2 * by.y};
}

// ---- Placing ----

typedef struct {
    HsPoint wanted, best;
    double distance;
} Nearest;

static void look_in_chunk(HsWalls *walls, int column, int row, Nearest *nearest)
{
    bool exists = column >= 0 && row >= 0 && column < walls->columns && row < walls->rows;
    const HsChunk *chunk = exists ? hs_chunk(walls, column, row) : NULL;
    for (uint32_t i = 0; chunk != NULL && i < chunk->count; i++) {
        HsPoint point = hs_span_nearest(chunk->pieces[i].span, nearest->wanted);
        double distance = hypot(point.x - nearest->wanted.x, point.y - nearest->wanted.y);
        if (distance < nearest->distance) {
            nearest->distance = distance;
            nearest->best = point;
        }
    }
}

// Looks through ever wider rings of chunks. On a map that is all wall, it stays where it is.
static HsMapPoint nearest_free(HsWalls *walls, HsMapPoint wanted, HsObstacles obstacles)
{
    HsPoint start = hs_span_nearest(walls->inside, hs_snap(walls, wanted));
    Nearest nearest = {start, start, INFINITY};
    int column = start.x / HS_CHUNK_SIZE;
    int row = start.y / HS_CHUNK_SIZE;
    int rings = walls->columns > walls->rows ? walls->columns : walls->rows;
    hs_set_obstacles(walls, obstacles);
    for (int ring = 0; ring < rings && (double)(ring - 1) * HS_CHUNK_SIZE < nearest.distance;
         ring++) {
        for (int y = hs_clamp(row - ring, 0, row); y <= row + ring && y < walls->rows; y++) {
            bool is_side = y != row - ring && y != row + ring;
            int x = is_side ? column - ring : hs_clamp(column - ring, 0, column);
            for (; x <= column + ring && x < walls->columns; x += is_side ? 2 * ring : 1) {
                look_in_chunk(walls, x, y, &nearest);
            }
        }
    }
    return hs_unsnap(walls, nearest.best);
}

static HsMapPoint clear_of_walls(HsWalls *walls, HsMapPoint wanted)
{
    HsPoint point = hs_snap(walls, wanted);
    return hs_fits(walls, point) ? hs_unsnap(walls, point)
                                 : nearest_free(walls, wanted, (HsObstacles){0});
}

HsMapPoint hs_free_position(const HsStoryMap *map, HsMapPoint wanted)
{
    // Short of memory it avoids fewer of them, and the hero can walk out of the others.
    HsObstacles all = {0};
    bool ok = true;
    for (uint32_t i = 0; i < map->actors.count && ok; i++) {
        const HsActor *actor = &map->actors.at[i];
        ok = !actor->solid ||
             HS_PUSH(NULL, all, (HsObstacle){hs_span_of(map->walls, actor->box), NULL});
    }
    for (uint32_t i = 0; i < map->doors.count && ok; i++) {
        const HsDoor *door = &map->doors.at[i];
        ok = HS_PUSH(NULL, all, (HsObstacle){hs_span_of(map->walls, door->box), door});
    }
    return nearest_free(map->walls, wanted, all);
}

HsMapPoint hs_arrival(const HsStoryMap *map, const HsSpawn *spawn)
{
    if (spawn != NULL) {
        return clear_of_walls(map->walls, hs_box_centre(spawn->box));
    }
    HsMapBox bounds = map->walls->bounds;
    double width = map->tiled->cell_width;
    double height = map->tiled->cell_height;
    HsMapPoint middle_cell = {bounds.x + (floor(bounds.width / width / 2) + 0.5) * width,
                              bounds.y + (floor(bounds.height / height / 2) + 0.5) * height};
    return hs_free_position(map, middle_cell);
}

// ---- Moving ----

typedef struct {
    const HsWalls *walls;
    const HsMapBox *obstacles;
    size_t count;
} Way;

static bool can_step(const Way *way, HsPoint from, HsPoint step)
{
    HsPoint to = {from.x + step.x, from.y + step.y};
    for (size_t i = 0; i < way->count; i++) {
        HsSpan span = hs_span_of(way->walls, way->obstacles[i]);
        if (hs_span_has(span, to) && !hs_span_has(span, from)) {
            return false;
        }
    }
    return hs_fits(way->walls, to);
}

// Moves along one axis. Against a wall it stops on the lattice, so that it does not tremble.
static HsMapPoint slide(const Way *way, HsMapPoint at, HsMapPoint by)
{
    HsPoint step = {(by.x > 0) - (by.x < 0), (by.y > 0) - (by.y < 0)};
    HsMapPoint wanted = {at.x + by.x, at.y + by.y};
    HsPoint point = hs_snap(way->walls, at);
    HsPoint goal = hs_snap(way->walls, wanted);
    if (step.x == 0 && step.y == 0) {
        return at;
    }
    while (can_step(way, point, step)) {
        if (point.x == goal.x && point.y == goal.y) {
            return wanted;
        }
        point = (HsPoint){point.x + step.x, point.y + step.y};
    }
    HsMapPoint limit = hs_unsnap(way->walls, point);
    if (step.x != 0) {
        wanted.x = step.x > 0 ? fmin(wanted.x, limit.x) : fmax(wanted.x, limit.x);
    } else {
        wanted.y = step.y > 0 ? fmin(wanted.y, limit.y) : fmax(wanted.y, limit.y);
    }
    return wanted;
}

// Walking straight into a corner's very edge, or a slanted wall, steers the hero round it.
static HsMapPoint round_corner(const Way *way, HsMapPoint at, HsMapPoint by)
{
    enum { MOST_STEPS = 4 };
    HsPoint ahead = {(by.x > 0) - (by.x < 0), (by.y > 0) - (by.y < 0)};
    HsPoint point = hs_snap(way->walls, at);
    if (hs_fits(way->walls, (HsPoint){point.x + ahead.x, point.y + ahead.y})) {
        return at; // Someone is in the way, and bumping into them is meant.
    }
    for (int steps = 1; steps <= MOST_STEPS; steps++) {
        for (int sign = -1; sign <= 1; sign += 2) {
            HsPoint side = {ahead.x == 0 ? sign * steps : 0, ahead.y == 0 ? sign * steps : 0};
            if (can_step(way, point, side) &&
                can_step(way, (HsPoint){point.x + side.x, point.y + side.y}, ahead)) {
                double most = fabs(by.x + by.y);
                return slide(way, at,
                             (HsMapPoint){fmax(-most, fmin(most, side.x * way->walls->step.x)),
                                          fmax(-most, fmin(most, side.y * way->walls->step.y))});
            }
        }
    }
    return at;
}

HsMapPoint hs_hero_move(const HsStoryMap *map, HsMapPoint at, HsMapPoint by,
                        const HsMapBox *obstacles, size_t count)
{
    Way way = {map->walls, obstacles, count};
    if (!hs_fits(map->walls, hs_snap(map->walls, at))) {
        return clear_of_walls(map->walls, at); // The map was edited under the hero's feet.
    }
    HsMapPoint to = slide(&way, slide(&way, at, (HsMapPoint){by.x, 0}), (HsMapPoint){0, by.y});
    bool straight = (by.x == 0) != (by.y == 0);
    return straight && to.x == at.x && to.y == at.y ? round_corner(&way, at, by) : to;
}
