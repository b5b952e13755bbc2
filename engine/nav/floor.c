#include "nav/floor.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

// ---- The lattice ----

// Lattice numbers stay far enough inside an int to add a few together.
static int to_int(double value)
{
    return (int)fmax(-(1 << 28), fmin(1 << 28, value));
}

// A power of two, so that positions are exact, which gives a tile from 16 to 32 points.
static double step_for(int tile_size)
{
    double step = 1;
    while (tile_size / step > 32) {
        step *= 2;
    }
    while (tile_size / step < 16 && step > 1.0 / 16) {
        step /= 2;
    }
    return step;
}

// An infinite map with no tiles has no size, so it is given room around its objects.
static HsMapBox bounds_of(const HsMap *map)
{
    enum { MARGIN = 8, MOST_CELLS = 4096 };
    HsMapRect given = map->bounds;
    if (given.width > 0 && given.height > 0) {
        return (HsMapBox){given.x, given.y, given.width, given.height};
    }
    HsMapPoint low = {0, 0};
    HsMapPoint high = {0, 0};
    for (uint32_t i = 0; i < map->objects.count; i++) {
        HsMapBox box = map->objects.at[i].box;
        low = (HsMapPoint){fmin(low.x, box.x), fmin(low.y, box.y)};
        high = (HsMapPoint){fmax(high.x, box.x + box.width), fmax(high.y, box.y + box.height)};
    }
    double width = map->cell_width;
    double height = map->cell_height;
    double left = fmax(floor(low.x / width), -MOST_CELLS) - MARGIN;
    double top = fmax(floor(low.y / height), -MOST_CELLS) - MARGIN;
    double right = fmin(ceil(high.x / width), MOST_CELLS) + MARGIN;
    double bottom = fmin(ceil(high.y / height), MOST_CELLS) + MARGIN;
    return (HsMapBox){left * width, top * height, (right - left) * width, (bottom - top) * height};
}

HsWalls *hs_walls_create(const HsMap *map)
{
    HsWalls *walls = hs_alloc(NULL, 1, sizeof *walls);
    if (walls == NULL) {
        return NULL;
    }
    HsMapBox bounds = bounds_of(map);
    HsMapPoint step = {step_for(map->cell_width), step_for(map->cell_height)};
    HsMapPoint body = {map->cell_width * 10 / 16.0, map->cell_height * 8 / 16.0};
    HsSpan inside = {to_int(ceil(body.x / 2 / step.x)), to_int(ceil(body.y / 2 / step.y)),
                     to_int(floor((bounds.width - body.x / 2) / step.x)),
                     to_int(floor((bounds.height - body.y / 2) / step.y))};
    *walls = (HsWalls){.tiled = map,
                       .bounds = bounds,
                       .step = step,
                       .body = body,
                       .inside = inside,
                       .columns = inside.right / HS_CHUNK_SIZE + 1,
                       .rows = inside.bottom / HS_CHUNK_SIZE + 1};
    return walls;
}

void hs_walls_free(HsWalls *walls)
{
    if (walls == NULL) {
        return;
    }
    size_t count = walls->chunks != NULL ? (size_t)walls->columns * (size_t)walls->rows : 0;
    for (size_t i = 0; i < count; i++) {
        hs_free(NULL, walls->chunks[i]);
    }
    hs_free(NULL, walls->chunks);
    hs_free(NULL, walls->obstacles.at);
    hs_free(NULL, walls->bins.at);
    hs_free(NULL, walls);
}

HsPoint hs_snap(const HsWalls *walls, HsMapPoint at)
{
    return (HsPoint){to_int(floor((at.x - walls->bounds.x) / walls->step.x + 0.5)),
                     to_int(floor((at.y - walls->bounds.y) / walls->step.y + 0.5))};
}

HsMapPoint hs_unsnap(const HsWalls *walls, HsPoint point)
{
    return (HsMapPoint){walls->bounds.x + point.x * walls->step.x,
                        walls->bounds.y + point.y * walls->step.y};
}

HsSpan hs_span_of(const HsWalls *walls, HsMapBox box)
{
    double left = box.x - walls->bounds.x - walls->body.x / 2;
    double top = box.y - walls->bounds.y - walls->body.y / 2;
    return (HsSpan){to_int(floor(left / walls->step.x)) + 1, to_int(floor(top / walls->step.y)) + 1,
                    to_int(ceil((left + box.width + walls->body.x) / walls->step.x)) - 1,
                    to_int(ceil((top + box.height + walls->body.y) / walls->step.y)) - 1};
}

// All that the body covers at any of the span's points. Given the span with its corners swapped,
// it is what the body covers at every one of them.
static HsMapBox swept_box(const HsWalls *walls, HsSpan span)
{
    HsMapPoint first = hs_unsnap(walls, (HsPoint){span.left, span.top});
    HsMapPoint last = hs_unsnap(walls, (HsPoint){span.right, span.bottom});
    return (HsMapBox){first.x - walls->body.x / 2, first.y - walls->body.y / 2,
                      last.x - first.x + walls->body.x, last.y - first.y + walls->body.y};
}

static bool is_plain_box(const HsShape *wall)
{
    return wall->kind == HS_SHAPE_BOX && wall->box.width > 0 && wall->box.height > 0;
}

typedef struct {
    const HsWalls *walls;
    HsPoint point;
    HsMapBox body;
} Probe;

static bool misses_wall(void *user, const HsShape *wall)
{
    const Probe *probe = user;
    return !hs_span_has(hs_span_of(probe->walls, wall->box), probe->point) ||
           !(is_plain_box(wall) || hs_shape_overlaps(wall, probe->body));
}

bool hs_fits(const HsWalls *walls, HsPoint point)
{
    Probe probe = {walls, point, swept_box(walls, (HsSpan){point.x, point.y, point.x, point.y})};
    return hs_span_has(walls->inside, point) &&
           hs_map_each_wall(walls->tiled, probe.body, misses_wall, &probe);
}

// ---- Obstacles ----

HsSpan hs_chunks_of(const HsWalls *walls, HsSpan span)
{
    span = hs_span_intersect(span, walls->inside);
    if (hs_span_is_empty(span)) {
        return (HsSpan){0, 0, -1, -1};
    }
    return (HsSpan){span.left / HS_CHUNK_SIZE, span.top / HS_CHUNK_SIZE, span.right / HS_CHUNK_SIZE,
                    span.bottom / HS_CHUNK_SIZE};
}

static uint32_t chunk_number(const HsWalls *walls, int column, int row)
{
    return (uint32_t)row * (uint32_t)walls->columns + (uint32_t)column;
}

static int compare_bins(const void *a, const void *b)
{
    uint32_t first = ((const HsBin *)a)->chunk;
    uint32_t second = ((const HsBin *)b)->chunk;
    return (first > second) - (first < second);
}

static void forget_binned_chunks(HsWalls *walls)
{
    for (uint32_t i = 0; i < walls->bins.count && walls->chunks != NULL; i++) {
        hs_free(NULL, walls->chunks[walls->bins.at[i].chunk]);
        walls->chunks[walls->bins.at[i].chunk] = NULL;
    }
}

static bool bin_obstacle(HsWalls *walls, uint32_t obstacle)
{
    HsSpan chunks = hs_chunks_of(walls, walls->obstacles.at[obstacle].span);
    for (int row = chunks.top; row <= chunks.bottom; row++) {
        for (int column = chunks.left; column <= chunks.right; column++) {
            if (!HS_PUSH(NULL, walls->bins, (HsBin){chunk_number(walls, column, row), obstacle})) {
                return false;
            }
        }
    }
    return true;
}

bool hs_add_obstacle(const HsWalls *walls, HsObstacles *obstacles, HsMapBox box, uint32_t door)
{
    return HS_PUSH(NULL, *obstacles, (HsObstacle){hs_span_of(walls, box), door});
}

bool hs_set_obstacles(HsWalls *walls, HsObstacles obstacles)
{
    bool same = obstacles.count == walls->obstacles.count &&
                (obstacles.count == 0 || memcmp(obstacles.at, walls->obstacles.at,
                                                obstacles.count * sizeof *obstacles.at) == 0);
    hs_free(NULL, walls->obstacles.at);
    walls->obstacles = obstacles;
    if (same) {
        return true;
    }
    forget_binned_chunks(walls);
    walls->bins.count = 0;
    for (uint32_t i = 0; i < obstacles.count; i++) {
        if (!bin_obstacle(walls, i)) {
            walls->bins.count = walls->obstacles.count = 0;
            return false;
        }
    }
    if (walls->bins.count > 0) {
        qsort(walls->bins.at, walls->bins.count, sizeof *walls->bins.at, compare_bins);
    }
    forget_binned_chunks(walls);
    return true;
}

bool hs_is_obstructed(const HsWalls *walls, HsPoint point, uint32_t door)
{
    uint32_t chunk = chunk_number(walls, point.x / HS_CHUNK_SIZE, point.y / HS_CHUNK_SIZE);
    for (uint32_t i = HS_LOWER_BOUND(walls->bins, chunk, chunk);
         i < walls->bins.count && walls->bins.at[i].chunk == chunk; i++) {
        const HsObstacle *obstacle = &walls->obstacles.at[walls->bins.at[i].obstacle];
        if (hs_span_has(obstacle->span, point) && obstacle->door < door) {
            return true;
        }
    }
    return false;
}

// ---- Chunks ----

typedef struct {
    const HsWalls *walls;
    HsSpan span;
    uint8_t blocked[HS_CHUNK_SIZE][HS_CHUNK_SIZE]; // From the span's top-left corner.
} Bitmap;

static void paint_span(Bitmap *bitmap, HsSpan span)
{
    span = hs_span_intersect(span, bitmap->span);
    for (int y = span.top; y <= span.bottom && span.left <= span.right; y++) {
        memset(&bitmap->blocked[y - bitmap->span.top][span.left - bitmap->span.left], 1,
               (size_t)span.right - (size_t)span.left + 1);
    }
}

// Halves the span until a part is all clear or all blocked.
static void paint_shape(Bitmap *bitmap, const HsShape *shape, HsSpan span)
{
    if (hs_span_is_empty(span) || !hs_shape_overlaps(shape, swept_box(bitmap->walls, span))) {
        return;
    }
    HsMapBox core =
        swept_box(bitmap->walls, (HsSpan){span.right, span.bottom, span.left, span.top});
    if (core.width > 0 && core.height > 0 && hs_shape_overlaps(shape, core)) {
        paint_span(bitmap, span);
        return;
    }
    HsSpan other = span;
    if (span.right - span.left > span.bottom - span.top) {
        span.right = (span.left + span.right) / 2;
        other.left = span.right + 1;
    } else {
        span.bottom = (span.top + span.bottom) / 2;
        other.top = span.bottom + 1;
    }
    paint_shape(bitmap, shape, span);
    paint_shape(bitmap, shape, other);
}

static bool paint_wall(void *user, const HsShape *wall)
{
    Bitmap *bitmap = user;
    HsSpan span = hs_span_intersect(hs_span_of(bitmap->walls, wall->box), bitmap->span);
    if (is_plain_box(wall)) {
        paint_span(bitmap, span);
    } else {
        paint_shape(bitmap, wall, span);
    }
    return true;
}

typedef HS_ARRAY(HsFloorPiece) Pieces;

// Makes a piece of each run of free points, as tall as the same run repeats. `open` holds the
// latest piece to begin in each column.
static bool cut_rows(const Bitmap *bitmap, int top, int bottom, uint32_t *open, Pieces *pieces)
{
    HsSpan all = bitmap->span;
    const uint8_t *row = bitmap->blocked[top - all.top];
    size_t width = (size_t)all.right - (size_t)all.left + 1;
    for (const uint8_t *start = memchr(row, 0, width); start != NULL;) {
        size_t first = (size_t)(start - row);
        const uint8_t *wall = memchr(start, 1, width - first);
        size_t end = wall != NULL ? (size_t)(wall - row) : width;
        HsSpan run = {all.left + (int)first, top, all.left + (int)end - 1, bottom};
        HsSpan *above = open[first] < pieces->count ? &pieces->at[open[first]].span : NULL;
        if (above != NULL && above->bottom == top - 1 && above->right == run.right) {
            above->bottom = bottom;
        } else {
            open[first] = pieces->count;
            if (!HS_PUSH(NULL, *pieces, (HsFloorPiece){run, HS_NONE})) {
                return false;
            }
        }
        start = memchr(row + end, 0, width - end);
    }
    return true;
}

static HsChunk *cut_bitmap(const Bitmap *bitmap)
{
    Pieces pieces = {0};
    uint32_t open[HS_CHUNK_SIZE];
    memset(open, 0xFF, sizeof open);
    int height = bitmap->span.bottom - bitmap->span.top + 1;
    bool ok = true;
    for (int y = 0, end = 0; y < height && ok; y = end) {
        for (end = y + 1; end < height &&
                          memcmp(bitmap->blocked[y], bitmap->blocked[end], HS_CHUNK_SIZE) == 0;) {
            end++;
        }
        ok = cut_rows(bitmap, bitmap->span.top + y, bitmap->span.top + end - 1, open, &pieces);
    }
    size_t size = pieces.count * sizeof *pieces.at;
    HsChunk *chunk = ok ? hs_alloc(NULL, 1, sizeof *chunk + size) : NULL;
    if (chunk != NULL && pieces.count > 0) {
        chunk->count = pieces.count;
        memcpy(chunk->pieces, pieces.at, size);
    }
    hs_free(NULL, pieces.at);
    return chunk;
}

static HsChunk *build_chunk(const HsWalls *walls, int column, int row)
{
    HsSpan square = {column * HS_CHUNK_SIZE, row * HS_CHUNK_SIZE, (column + 1) * HS_CHUNK_SIZE - 1,
                     (row + 1) * HS_CHUNK_SIZE - 1};
    Bitmap bitmap = {.walls = walls, .span = hs_span_intersect(square, walls->inside)};
    hs_map_each_wall(walls->tiled, swept_box(walls, bitmap.span), paint_wall, &bitmap);
    uint32_t number = chunk_number(walls, column, row);
    for (uint32_t i = HS_LOWER_BOUND(walls->bins, chunk, number);
         i < walls->bins.count && walls->bins.at[i].chunk == number; i++) {
        paint_span(&bitmap, walls->obstacles.at[walls->bins.at[i].obstacle].span);
    }
    return cut_bitmap(&bitmap);
}

HsChunk *hs_chunk(HsWalls *walls, int column, int row)
{
    if (walls->chunks == NULL) {
        walls->chunks =
            hs_alloc(NULL, (size_t)walls->columns * (size_t)walls->rows, sizeof *walls->chunks);
    }
    if (walls->chunks == NULL) {
        return NULL;
    }
    HsChunk **chunk = &walls->chunks[chunk_number(walls, column, row)];
    if (*chunk == NULL) {
        *chunk = build_chunk(walls, column, row);
    }
    return *chunk;
}

const HsChunk *hs_built_chunk(const HsWalls *walls, int column, int row)
{
    return walls->chunks != NULL ? walls->chunks[chunk_number(walls, column, row)] : NULL;
}
