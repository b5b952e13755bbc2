// Finds the walls in one part of a map, and tests boxes and lines against them. Walls are worked
// out from the cells when asked for, so a large map keeps no list of them.
#include "tiled/reader.h"

#include <math.h>

typedef struct {
    const HsMap *map;
    HsMapBox area;
    HsWallVisitor *visit;
    void *user;
} WallSearch;

static bool visit_box(const WallSearch *search, HsMapBox box)
{
    return search->visit(search->user, &(HsShape){.kind = HS_SHAPE_BOX, .box = box});
}

static bool visit_transformed(const WallSearch *search, const HsTransform *transform,
                              const HsShape *shape)
{
    HsMapBox bounds = hs_transform_box(transform, shape->box);
    if (!hs_boxes_meet(bounds, search->area)) {
        return true;
    }
    HsMapPoint few[64];
    uint32_t count = hs_transformed_points(transform, shape);
    HsMapPoint *points = count <= HS_COUNT(few) ? few : hs_alloc(NULL, count, sizeof *points);
    if (count == 0 || points == NULL) { // Out of memory, too much wall is better than none.
        return visit_box(search, bounds);
    }
    HsShape wall = hs_transform_shape(transform, shape, points);
    bool go_on = search->visit(search->user, &wall);
    if (points != few) {
        hs_free(NULL, points);
    }
    return go_on;
}

static bool visit_tile_shapes(const WallSearch *search, const HsTile *tile, HsTransform transform)
{
    for (uint32_t i = 0; i < tile->shape_count; i++) {
        if (!visit_transformed(search, &transform, &tile->shapes[i])) {
            return false;
        }
    }
    return true;
}

static bool is_solid_cell(const HsMap *map, const HsLayer *layer, HsMapCell cell)
{
    return cell != 0 && (layer->solid || map->tiles.at[HS_CELL_TILE(cell)].solid);
}

static bool visit_row(const WallSearch *search, const HsLayer *layer, HsMapRect near, int y)
{
    const HsMap *map = search->map;
    const HsMapCell *row =
        &layer->cells[(y - layer->area.y) * layer->area.width + near.x - layer->area.x];
    HsMapBox box = {0, layer->offset.y + y * map->cell_height, 0, map->cell_height};
    for (int i = 0, run = 0; i < near.width; i++) {
        const HsTile *tile = &map->tiles.at[HS_CELL_TILE(row[i])];
        double x = layer->offset.x + (near.x + i) * map->cell_width;
        if (tile->shape_count > 0) {
            HsTransform transform = hs_cell_transform(map, row[i], tile->width, tile->height);
            transform.origin.x += x;
            transform.origin.y += box.y;
            if (!visit_tile_shapes(search, tile, transform)) {
                return false;
            }
        }
        run = is_solid_cell(map, layer, row[i]) ? run + 1 : 0;
        if (run > 0 && (i + 1 == near.width || !is_solid_cell(map, layer, row[i + 1]))) {
            box.x = x - (run - 1) * map->cell_width;
            box.width = run * map->cell_width;
            if (hs_boxes_meet(box, search->area) && !visit_box(search, box)) {
                return false;
            }
        }
    }
    return true;
}

static bool visit_object_walls(void *user, const HsMapObject *object)
{
    const WallSearch *search = user;
    const HsMap *map = search->map;
    if (object->role != HS_ROLE_NONE && object->role != HS_ROLE_SOLID) {
        return true;
    }
    bool whole = object->role == HS_ROLE_SOLID || map->layers.at[object->layer].solid;
    if (object->role == HS_ROLE_NONE) {
        hs_property_bool(hs_object_property(object, "solid"), &whole);
    }
    bool has_size = object->box.width > 0 || object->box.height > 0;
    if (whole && has_size && !search->visit(search->user, &object->shape)) {
        return false;
    }
    const HsTile *tile = &map->tiles.at[HS_CELL_TILE(object->cell)];
    return tile->shape_count == 0 ||
           visit_tile_shapes(search, tile,
                             hs_object_transform(map, object, tile->width, tile->height));
}

bool hs_map_each_wall(const HsMap *map, HsMapBox area, HsWallVisitor *visit, void *user)
{
    WallSearch search = {map, area, visit, user};
    for (uint32_t i = 0; i < map->layers.count; i++) {
        const HsLayer *layer = &map->layers.at[i];
        if (!layer->has_walls) {
            continue;
        }
        HsMapRect near = hs_layer_cells_near(map, layer, area, map->private_part->wall_overhang);
        for (int y = near.y; y < near.y + near.height; y++) {
            if (!visit_row(&search, layer, near, y)) {
                return false;
            }
        }
    }
    return hs_map_each_object(map, area, visit_object_walls, &search);
}

// ---- Tests against one shape ----

// Narrows [*enter, *leave], a part of a line, to where it is strictly between `low` and `high`.
static bool clip_to_band(double from, double step, double low, double high, double *enter,
                         double *leave)
{
    if (step == 0) {
        return from > low && from < high;
    }
    double a = (low - from) / step;
    double b = (high - from) / step;
    *enter = fmax(*enter, fmin(a, b));
    *leave = fmin(*leave, fmax(a, b));
    return *enter < *leave;
}

static bool line_enters_box(HsMapPoint from, HsMapPoint to, HsMapBox box)
{
    double enter = 0;
    double leave = 1;
    return clip_to_band(from.x, to.x - from.x, box.x, box.x + box.width, &enter, &leave) &&
           clip_to_band(from.y, to.y - from.y, box.y, box.y + box.height, &enter, &leave);
}

// Positive on one side of the line through a and b, and negative on the other.
static double side_of(HsMapPoint a, HsMapPoint b, HsMapPoint point)
{
    return (b.x - a.x) * (point.y - a.y) - (b.y - a.y) * (point.x - a.x);
}

// A corner that lies on the line counts as on one side, so the line cannot slip through it.
static bool line_cuts_edge(HsMapPoint from, HsMapPoint to, HsMapPoint a, HsMapPoint b)
{
    return (side_of(from, to, a) > 0) != (side_of(from, to, b) > 0) &&
           side_of(a, b, from) * side_of(a, b, to) < 0;
}

static uint32_t edge_count(const HsShape *shape)
{
    return shape->point_count - (shape->kind == HS_SHAPE_LINE && shape->point_count > 0);
}

static HsMapPoint edge_end(const HsShape *shape, uint32_t edge)
{
    return shape->points[edge + 1 < shape->point_count ? edge + 1 : 0];
}

static bool polygon_holds(const HsShape *shape, HsMapPoint point)
{
    bool inside = false;
    for (uint32_t i = 0; shape->kind == HS_SHAPE_POLYGON && i < shape->point_count; i++) {
        HsMapPoint a = shape->points[i];
        HsMapPoint b = edge_end(shape, i);
        inside ^= (a.y > point.y) != (b.y > point.y) && (side_of(a, b, point) > 0) == (b.y > a.y);
    }
    return inside;
}

bool hs_shape_overlaps(const HsShape *shape, HsMapBox box)
{
    HsMapBox bounds = shape->box;
    if (bounds.x >= box.x + box.width || box.x >= bounds.x + bounds.width ||
        bounds.y >= box.y + box.height || box.y >= bounds.y + bounds.height) {
        return false;
    }
    for (uint32_t i = 0; i < edge_count(shape); i++) {
        if (line_enters_box(shape->points[i], edge_end(shape, i), box)) {
            return true;
        }
    }
    return shape->kind == HS_SHAPE_BOX ||
           polygon_holds(shape, (HsMapPoint){box.x + box.width / 2, box.y + box.height / 2});
}

bool hs_shape_crosses(const HsShape *shape, HsMapPoint from, HsMapPoint to)
{
    if (shape->kind == HS_SHAPE_BOX) {
        // Moved by a hair, a line along the seam between two boxes is inside one of them.
        const double hair = 1.0 / 4096;
        HsMapBox box = {shape->box.x - hair, shape->box.y - hair, fmax(shape->box.width, hair),
                        fmax(shape->box.height, hair)};
        return line_enters_box(from, to, box);
    }
    for (uint32_t i = 0; i < edge_count(shape); i++) {
        if (line_cuts_edge(from, to, shape->points[i], edge_end(shape, i))) {
            return true;
        }
    }
    return polygon_holds(shape, (HsMapPoint){(from.x + to.x) / 2, (from.y + to.y) / 2});
}

static bool misses_box(void *box, const HsShape *wall)
{
    return !hs_shape_overlaps(wall, *(const HsMapBox *)box);
}

bool hs_map_blocks(const HsMap *map, HsMapBox box)
{
    return !hs_map_each_wall(map, box, misses_box, &box);
}

static bool misses_line(void *user, const HsShape *wall)
{
    const HsMapPoint *ends = user;
    return !hs_shape_crosses(wall, ends[0], ends[1]);
}

bool hs_map_blocks_line(const HsMap *map, HsMapPoint from, HsMapPoint to)
{
    HsMapPoint ends[] = {from, to};
    return !hs_map_each_wall(map, hs_points_bounds(ends, 2), misses_line, ends);
}
