// floor.h: the positions at which the hero's body fits, as rectangles.
//
// Growing every wall by half a body turns the hero into a point on a lattice. The lattice is cut
// into square chunks, and the free points of a chunk into rectangles, called pieces. That is exact
// for any gap, yet open ground is one piece a chunk. A chunk is worked out when a search first
// reaches it, so a short walk on a huge map is cheap.
#ifndef HS_FLOOR_H
#define HS_FLOOR_H

#include "tiled/tiled.h"

enum { HS_CHUNK_SIZE = 128 };

typedef struct {
    int x, y;
} HsPoint;

typedef HS_ARRAY(HsPoint) HsPoints;

// Lattice points, both ends included. It is empty if `left` > `right` or `top` > `bottom`.
typedef struct {
    int left, top, right, bottom;
} HsSpan;

typedef struct {
    HsSpan span;
    uint32_t visit; // The search's visit to it, if that visit points back here.
} HsFloorPiece;

typedef struct {
    uint32_t count;
    HsFloorPiece pieces[]; // By their top rows.
} HsChunk;

typedef struct {
    HsSpan span;
    uint32_t door; // Doors are numbered from 1, and the lower of two that overlap wins. Else 0.
} HsObstacle;

typedef HS_ARRAY(HsObstacle) HsObstacles;

typedef struct {
    uint32_t chunk, obstacle;
} HsBin;

typedef struct HsWalls {
    const HsMap *tiled;
    HsMapBox bounds;
    HsMapPoint step, body; // In pixels: between lattice points, and the hero's size.
    HsSpan inside;         // Where the body is within the bounds.
    int columns, rows;     // Of chunks.
    HsChunk **chunks;      // NULL until the first is needed.
    HsObstacles obstacles;
    HS_ARRAY(HsBin) bins; // Which obstacles reach into which chunks, sorted.
} HsWalls;

// The map must outlive it. NULL when out of memory.
HsWalls *hs_walls_create(const HsMap *map);
void hs_walls_free(HsWalls *walls);

// ---- The lattice ----

HsPoint hs_snap(const HsWalls *walls, HsMapPoint at);
HsMapPoint hs_unsnap(const HsWalls *walls, HsPoint point);
// The points at which the body overlaps the box.
HsSpan hs_span_of(const HsWalls *walls, HsMapBox box);
// Whether the body is clear of the walls and the map's edge.
bool hs_fits(const HsWalls *walls, HsPoint point);

static inline int hs_clamp(int value, int low, int high)
{
    return value < low ? low : value > high ? high : value;
}

static inline bool hs_span_is_empty(HsSpan span)
{
    return span.left > span.right || span.top > span.bottom;
}

static inline bool hs_span_has(HsSpan span, HsPoint point)
{
    return point.x >= span.left && point.x <= span.right && point.y >= span.top &&
           point.y <= span.bottom;
}

static inline bool hs_span_has_any(HsSpan span, const HsPoints *points)
{
    for (uint32_t i = 0; i < points->count; i++) {
        if (hs_span_has(span, points->at[i])) {
            return true;
        }
    }
    return false;
}

static inline HsSpan hs_span_intersect(HsSpan a, HsSpan b)
{
    return (HsSpan){a.left > b.left ? a.left : b.left, a.top > b.top ? a.top : b.top,
                    a.right < b.right ? a.right : b.right,
                    a.bottom < b.bottom ? a.bottom : b.bottom};
}

static inline HsSpan hs_span_union(HsSpan a, HsSpan b)
{
    return (HsSpan){a.left < b.left ? a.left : b.left, a.top < b.top ? a.top : b.top,
                    a.right > b.right ? a.right : b.right,
                    a.bottom > b.bottom ? a.bottom : b.bottom};
}

static inline bool hs_spans_overlap(HsSpan a, HsSpan b)
{
    return !hs_span_is_empty(hs_span_intersect(a, b));
}

static inline HsSpan hs_span_grow(HsSpan span, int x, int y)
{
    return (HsSpan){span.left - x, span.top - y, span.right + x, span.bottom + y};
}

static inline HsPoint hs_span_nearest(HsSpan span, HsPoint point)
{
    return (HsPoint){hs_clamp(point.x, span.left, span.right),
                     hs_clamp(point.y, span.top, span.bottom)};
}

// ---- Chunks ----

// The chunks that hold the span's points, as a span of columns and rows.
HsSpan hs_chunks_of(const HsWalls *walls, HsSpan span);
// Works the chunk out if need be. NULL when out of memory.
HsChunk *hs_chunk(HsWalls *walls, int column, int row);
// The same, but NULL if no search has needed it yet.
const HsChunk *hs_built_chunk(const HsWalls *walls, int column, int row);

// ---- Obstacles: boxes that block the way besides the map's walls ----

// Returns false when out of memory.
bool hs_add_obstacle(const HsWalls *walls, HsObstacles *obstacles, HsMapBox box, uint32_t door);
// Takes over the list, and forgets the chunks that it changes. Returns false when out of memory.
bool hs_set_obstacles(HsWalls *walls, HsObstacles obstacles);
// Whether a body, or a door that wins over `door`, is at the point.
bool hs_is_obstructed(const HsWalls *walls, HsPoint point, uint32_t door);

#endif
