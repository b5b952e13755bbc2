// Decides whether an entity that comes and goes can change what the hero can reach.
//
// Any path through the place where it stands enters and leaves by the ring of points just outside.
// If the free points of that ring hang together, the path can follow the ring instead. So a monster
// in a field, or with its back to a wall, bars nothing, and the explorer need not tie quests to it.
#include "nav/floor.h"

#include <math.h>

typedef struct {
    const HsActor *actor;
    const HsWalls *walls;
    HsSpan within, ring;    // The ring is the edge of its span.
    HS_ARRAY(HsSpan) fixed; // Entities on the ring that never leave.
} Surroundings;

static bool spans_meet(HsSpan a, HsSpan b)
{
    return !hs_span_is_empty(hs_span_meet(a, b));
}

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
static bool may_screen(const Surroundings *around, const HsActor *other)
{
    const HsWalls *walls = around->walls;
    HsMapPoint centre = hs_box_centre(other->box);
    HsMapPoint nearest = hs_unsnap(walls, hs_span_nearest(around->within, hs_snap(walls, centre)));
    bool screens = hypot(nearest.x - centre.x, nearest.y - centre.y) <= other->range ||
                   spans_meet(around->ring, hs_span_of(walls, other->box));
    for (int step = 0; screens && step < ring_length(around->ring); step++) {
        HsPoint point = ring_point(around->ring, step);
        screens = !is_free(around, point) ||
                  !hs_is_in_range(other->map, hs_unsnap(walls, point), other->box, other->range);
    }
    return screens;
}

// Fills in `fixed`. Returns false if a door or another that comes and goes is on the ring, since
// then no one ring holds for every state of the world.
static bool list_neighbours(Surroundings *around)
{
    const HsStoryMap *map = around->actor->map;
    bool steady = true;
    for (uint32_t i = 0; steady && i < map->doors.count; i++) {
        steady = !spans_meet(around->ring, hs_span_of(map->walls, map->doors.at[i].box));
    }
    for (uint32_t i = 0; steady && i < map->actors.count; i++) {
        const HsActor *other = &map->actors.at[i];
        HsSpan span = hs_span_of(map->walls, other->box);
        if (other != around->actor && hs_actor_blocks(other) && spans_meet(around->ring, span)) {
            steady = other->present_if.number == HS_NONE && HS_PUSH(NULL, around->fixed, span);
        }
    }
    return steady;
}

bool hs_can_bar_the_way(const HsActor *actor)
{
    if (!hs_actor_blocks(actor) || actor->present_if.number == HS_NONE) {
        return false;
    }
    const HsStoryMap *map = actor->map;
    HsSpan within = hs_span_meet(hs_span_of(map->walls, actor->box), map->walls->inside);
    if (hs_span_is_empty(within)) {
        return false;
    }
    Surroundings around = {
        .actor = actor, .walls = map->walls, .within = within, .ring = hs_span_grow(within, 1, 1)};
    bool bars = !list_neighbours(&around) || count_free_stretches(&around) > 1;
    for (uint32_t i = 0; !bars && i < map->actors.count; i++) {
        const HsActor *other = &map->actors.at[i];
        bars = other != actor && other->config != NULL && may_screen(&around, other);
    }
    hs_free(NULL, around.fixed.at);
    return bars;
}
