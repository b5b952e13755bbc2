#include "nav/body.h"

#include <math.h>

HsMapBox hs_hero_body(const HsWalls *walls, HsMapPoint at)
{
    HsMapPoint body = walls->body;
    return (HsMapBox){at.x - body.x / 2, at.y - body.y / 2, body.x, body.y};
}

bool hs_hits_wall(const HsWalls *walls, HsMapBox box)
{
    HsMapBox bounds = walls->bounds;
    return box.x < bounds.x || box.y < bounds.y || box.x + box.width > bounds.x + bounds.width ||
           box.y + box.height > bounds.y + bounds.height || hs_map_blocks(walls->tiled, box);
}

bool hs_is_touching(const HsWalls *walls, HsMapPoint hero, HsMapBox box)
{
    return hs_span_has(hs_span_grow(hs_span_of(walls, box), 1, 1), hs_snap(walls, hero));
}

bool hs_is_in_range(const HsWalls *walls, HsMapPoint hero, HsMapBox box, double range)
{
    HsMapPoint from = hs_unsnap(walls, hs_snap(walls, hero));
    HsMapPoint to = hs_box_centre(box);
    double x = to.x - from.x;
    double y = to.y - from.y;
    return hs_is_touching(walls, hero, box) ||
           (x * x + y * y <= range * range && !hs_map_blocks_line(walls->tiled, from, to));
}

bool hs_can_step_into(const HsWalls *walls, HsMapBox box)
{
    HsSpan span = hs_span_intersect(hs_span_of(walls, box), walls->inside);
    bool can = false;
    for (int x = span.left; !can && x <= span.right && span.top <= span.bottom; x++) {
        can = hs_fits(walls, (HsPoint){x, span.top}) || hs_fits(walls, (HsPoint){x, span.bottom});
    }
    for (int y = span.top; !can && y <= span.bottom && span.left <= span.right; y++) {
        can = hs_fits(walls, (HsPoint){span.left, y}) || hs_fits(walls, (HsPoint){span.right, y});
    }
    return can;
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
HsMapPoint hs_nearest_free(HsWalls *walls, HsMapPoint wanted, HsObstacles obstacles)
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

HsMapPoint hs_clear_of_walls(HsWalls *walls, HsMapPoint wanted)
{
    HsPoint point = hs_snap(walls, wanted);
    return hs_fits(walls, point) ? hs_unsnap(walls, point)
                                 : hs_nearest_free(walls, wanted, (HsObstacles){0});
}

// ---- Moving ----

typedef struct {
    const HsWalls *walls;
    const HsMapBox *obstacles;
    size_t count;
} Mover;

static bool can_step(const Mover *mover, HsPoint from, HsPoint step)
{
    HsPoint to = {from.x + step.x, from.y + step.y};
    for (size_t i = 0; i < mover->count; i++) {
        HsSpan span = hs_span_of(mover->walls, mover->obstacles[i]);
        if (hs_span_has(span, to) && !hs_span_has(span, from)) {
            return false;
        }
    }
    return hs_fits(mover->walls, to);
}

// Moves along one axis. Against a wall it stops on the lattice, so that it does not tremble.
static HsMapPoint slide(const Mover *mover, HsMapPoint at, HsMapPoint by)
{
    HsPoint step = {(by.x > 0) - (by.x < 0), (by.y > 0) - (by.y < 0)};
    HsMapPoint wanted = {at.x + by.x, at.y + by.y};
    HsPoint point = hs_snap(mover->walls, at);
    HsPoint goal = hs_snap(mover->walls, wanted);
    if (step.x == 0 && step.y == 0) {
        return at;
    }
    while (can_step(mover, point, step)) {
        if (point.x == goal.x && point.y == goal.y) {
            return wanted;
        }
        point = (HsPoint){point.x + step.x, point.y + step.y};
    }
    HsMapPoint limit = hs_unsnap(mover->walls, point);
    if (step.x != 0) {
        wanted.x = step.x > 0 ? fmin(wanted.x, limit.x) : fmax(wanted.x, limit.x);
    } else {
        wanted.y = step.y > 0 ? fmin(wanted.y, limit.y) : fmax(wanted.y, limit.y);
    }
    return wanted;
}

// Walking straight into a corner's very edge, or a slanted wall, steers the hero round it.
static HsMapPoint round_corner(const Mover *mover, HsMapPoint at, HsMapPoint by)
{
    enum { MOST_STEPS = 4 };
    HsPoint ahead = {(by.x > 0) - (by.x < 0), (by.y > 0) - (by.y < 0)};
    HsPoint point = hs_snap(mover->walls, at);
    if (hs_fits(mover->walls, (HsPoint){point.x + ahead.x, point.y + ahead.y})) {
        return at; // Someone is in the way, and bumping into them is meant.
    }
    for (int steps = 1; steps <= MOST_STEPS; steps++) {
        for (int sign = -1; sign <= 1; sign += 2) {
            HsPoint side = {ahead.x == 0 ? sign * steps : 0, ahead.y == 0 ? sign * steps : 0};
            if (can_step(mover, point, side) &&
                can_step(mover, (HsPoint){point.x + side.x, point.y + side.y}, ahead)) {
                double most = fabs(by.x + by.y);
                return slide(mover, at,
                             (HsMapPoint){fmax(-most, fmin(most, side.x * mover->walls->step.x)),
                                          fmax(-most, fmin(most, side.y * mover->walls->step.y))});
            }
        }
    }
    return at;
}

HsMapPoint hs_hero_move(HsWalls *walls, HsMapPoint at, HsMapPoint by, const HsMapBox *obstacles,
                        size_t count)
{
    Mover mover = {walls, obstacles, count};
    if (!hs_fits(walls, hs_snap(walls, at))) {
        return hs_clear_of_walls(walls, at); // The map was edited under the hero's feet.
    }
    HsMapPoint to = slide(&mover, slide(&mover, at, (HsMapPoint){by.x, 0}), (HsMapPoint){0, by.y});
    bool straight = (by.x == 0) != (by.y == 0);
    return straight && to.x == at.x && to.y == at.y ? round_corner(&mover, at, by) : to;
}
