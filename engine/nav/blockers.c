#include "nav/blockers.h"

#include "nav/body.h"

#include <math.h>

typedef struct {
    const HsWalls *walls;
    HsSpan within, ring;    // The ring is the edge of its span.
    HS_ARRAY(HsSpan) fixed; // Entities on the ring that never leave.
} Surroundings;

static int ring_length(HsSpan ring)
{
    return 2 * (ring.right - ring.left + ring.bottom - ring.top);
}

// Clockwise from the top-left corner.
static HsPoint ring_point(HsSpan ring, int step)
{
    int width = ring.right - ring.left;
    int half = ring_length(ring) / 2;
    int along = step % half;
    int x = along < width ? along : width;
    return step < half ? (HsPoint){ring.left + x, ring.top + along - x}
                       : (HsPoint){ring.right - x, ring.bottom - (along - x)};
}

static bool is_free(const Surroundings *around, HsPoint point)
{
    for (uint32_t i = 0; i < around->fixed.count; i++) {
        if (hs_span_has(around->fixed.at[i], point)) {
            return false;
        }
    }
    return hs_fits(around->walls, point);
}

static int count_free_stretches(const Surroundings *around)
{
    int length = ring_length(around->ring);
    int stretches = 0;
    bool was_free = is_free(around, ring_point(around->ring, length - 1));
    for (int step = 0; step < length; step++) {
        bool now_free = is_free(around, ring_point(around->ring, step));
        stretches += now_free && !was_free;
        was_free = now_free;
    }
    return stretches;
}

// A step of the ring that is near the point.
static int step_near(HsSpan ring, HsPoint point)
{
    point = hs_span_nearest(ring, point);
    int along = point.x - ring.left + point.y - ring.top;
    bool is_top_right = ring.right - point.x < point.x - ring.left;
    if (ring.right - ring.left > ring.bottom - ring.top) {
        is_top_right = point.y - ring.top < ring.bottom - point.y;
    }
    return is_top_right ? along : ring_length(ring) - along;
}

static bool is_all_free(const Surroundings *around, HsSpan line)
{
    for (int y = line.top; y <= line.bottom; y++) {
        for (int x = line.left; x <= line.right; x++) {
            if (!is_free(around, (HsPoint){x, y})) {
                return false;
            }
        }
    }
    return true;
}

// Then each in the line can be talked to, and none can shut the hero in.
static bool has_a_free_side(const Surroundings *around, HsLineUp line_up)
{
    HsSpan near = around->within;
    HsSpan far = around->within;
    if (line_up == HS_IN_A_ROW) {
        near.top = near.bottom = around->ring.top;
        far.top = far.bottom = around->ring.bottom;
    } else {
        near.left = near.right = around->ring.left;
        far.left = far.right = around->ring.right;
    }
    return is_all_free(around, near) || is_all_free(around, far);
}

bool hs_may_be_in_range(const HsWalls *walls, HsSpan span, const HsNeighbour *other)
{
    HsMapPoint centre = hs_box_centre(other->box);
    HsMapPoint nearest = hs_unsnap(walls, hs_span_nearest(span, hs_snap(walls, centre)));
    return hypot(nearest.x - centre.x, nearest.y - centre.y) <= other->range ||
           hs_spans_overlap(hs_span_grow(span, 1, 1), hs_span_of(walls, other->box));
}

// Whether `other` may be in range from where the entity stands, yet from nowhere on the ring.
static bool may_screen(const Surroundings *around, const HsNeighbour *other)
{
    const HsWalls *walls = around->walls;
    HsMapPoint centre = hs_box_centre(other->box);
    bool screens = hs_may_be_in_range(walls, around->within, other);
    int first = step_near(around->ring, hs_snap(walls, centre));
    for (int step = 0; screens && step < ring_length(around->ring); step++) {
        HsPoint point = ring_point(around->ring, (first + step) % ring_length(around->ring));
        screens = !is_free(around, point) ||
                  !hs_is_in_range(walls, hs_unsnap(walls, point), other->box, other->range);
    }
    return screens;
}

bool hs_is_chokepoint(const HsWalls *walls, HsSpan span, HsLineUp line_up,
                      const HsNeighbour *others, size_t count)
{
    HsSpan within = hs_span_intersect(span, walls->inside);
    if (hs_span_is_empty(within)) {
        return false;
    }
    Surroundings around = {.walls = walls, .within = within, .ring = hs_span_grow(within, 1, 1)};
    bool bars = false;
    for (size_t i = 0; !bars && i < count; i++) {
        if (others[i].blocks != HS_BLOCKS_NEVER && hs_spans_overlap(around.ring, others[i].span)) {
            // With a changing neighbour, no one ring holds for every state of the world.
            bars = others[i].blocks == HS_BLOCKS_SOMETIMES ||
                   !HS_PUSH(NULL, around.fixed, others[i].span);
        }
    }
    bars = bars || count_free_stretches(&around) > 1 ||
           (line_up != HS_ALONE && !has_a_free_side(&around, line_up));
    for (size_t i = 0; !bars && i < count; i++) {
        bars = others[i].talks && may_screen(&around, &others[i]);
    }
    hs_free(NULL, around.fixed.at);
    return bars;
}

// Adds the middle of each free stretch of the line, which is one point wide or high.
static bool add_stretches(const HsWalls *walls, HsSpan line, HsPoints *points)
{
    line = hs_span_intersect(line, walls->inside);
    HsPoint step = {line.right > line.left, line.right == line.left};
    int length = hs_span_is_empty(line) ? 0 : line.right - line.left + line.bottom - line.top + 1;
    bool ok = true;
    for (int i = 0, first = 0; i <= length && ok; i++) {
        HsPoint point = {line.left + i * step.x, line.top + i * step.y};
        if (i == length || hs_is_obstructed(walls, point, UINT32_MAX) || !hs_fits(walls, point)) {
            int middle = (first + i) / 2;
            ok = first == i ||
                 HS_PUSH(NULL, *points,
                         (HsPoint){line.left + middle * step.x, line.top + middle * step.y});
            first = i + 1;
        }
    }
    return ok;
}

bool hs_points_around(const HsWalls *walls, HsSpan span, HsPoints *points)
{
    const HsSpan lines[] = {{span.left, span.top - 1, span.right, span.top - 1},
                            {span.left - 1, span.top, span.left - 1, span.bottom},
                            {span.right + 1, span.top, span.right + 1, span.bottom},
                            {span.left, span.bottom + 1, span.right, span.bottom + 1}};
    bool ok = true;
    for (size_t i = 0; i < HS_COUNT(lines) && ok; i++) {
        ok = add_stretches(walls, lines[i], points);
    }
    return ok;
}
