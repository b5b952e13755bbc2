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

// Whether `other` may be in range from where the entity stands, yet from nowhere on the ring.
static bool may_screen(const Surroundings *around, const HsNeighbour *other)
{
    const HsWalls *walls = around->walls;
    HsMapPoint centre = hs_box_centre(other->box);
    HsMapPoint nearest = hs_unsnap(walls, hs_span_nearest(around->within, hs_snap(walls, centre)));
    bool screens = hypot(nearest.x - centre.x, nearest.y - centre.y) <= other->range ||
                   hs_spans_overlap(around->ring, hs_span_of(walls, other->box));
    for (int step = 0; screens && step < ring_length(around->ring); step++) {
        HsPoint point = ring_point(around->ring, step);
        screens = !is_free(around, point) ||
                  !hs_is_in_range(walls, hs_unsnap(walls, point), other->box, other->range);
    }
    return screens;
}

bool hs_is_chokepoint(const HsWalls *walls, HsMapBox box, const HsNeighbour *others, size_t count)
{
    HsSpan within = hs_span_intersect(hs_span_of(walls, box), walls->inside);
    if (hs_span_is_empty(within)) {
        return false;
    }
    Surroundings around = {.walls = walls, .within = within, .ring = hs_span_grow(within, 1, 1)};
    bool bars = false;
    for (size_t i = 0; !bars && i < count; i++) {
        HsSpan span = hs_span_of(walls, others[i].box);
        if (others[i].blocks != HS_BLOCKS_NEVER && hs_spans_overlap(around.ring, span)) {
            // With a changing neighbour, no one ring holds for every state of the world.
            bars = others[i].blocks == HS_BLOCKS_SOMETIMES || !HS_PUSH(NULL, around.fixed, span);
        }
    }
    bars = bars || count_free_stretches(&around) > 1;
    for (size_t i = 0; !bars && i < count; i++) {
        bars = others[i].talks && may_screen(&around, &others[i]);
    }
    hs_free(NULL, around.fixed.at);
    return bars;
}
