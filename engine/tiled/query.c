#include "tiled/query.h"

#include "tiled/geometry.h"
#include "tiled/reader.h"

#include <math.h>

// ---- Objects are sorted into squares. One beyond the edge counts as in the nearest ----

// An object that covers more squares is kept apart, and looked at by every search.
enum { MOST_SQUARES = 64 };

typedef struct {
    int left, top, right, bottom; // Inclusive.
} Squares;

static int square_at(double pixels, double side, int count)
{
    double square = floor(pixels / side);
    return square >= count ? count - 1 : square > 0 ? (int)square : 0;
}

static Squares squares_under(const HsMap *map, HsMapBox box)
{
    const TiledGrid *grid = &map->private_part->grid;
    double x = box.x - map->bounds.x;
    double y = box.y - map->bounds.y;
    return (Squares){square_at(x, grid->side, grid->columns), square_at(y, grid->side, grid->rows),
                     square_at(x + box.width, grid->side, grid->columns),
                     square_at(y + box.height, grid->side, grid->rows)};
}

// The squares that list an object. The large ones share one, in a row of its own.
static Squares home_squares(const HsMap *map, uint32_t object)
{
    const TiledGrid *grid = &map->private_part->grid;
    Squares under = squares_under(map, grid->reach[object]);
    bool large = (under.right - under.left + 1) * (under.bottom - under.top + 1) > MOST_SQUARES;
    return large ? (Squares){0, grid->rows, 0, grid->rows} : under;
}

static HsMapBox object_reach(const HsMap *map, const HsMapObject *object)
{
    const HsTile *tile = &map->tiles.at[HS_CELL_TILE(object->cell)];
    if (tile->shape_count == 0) {
        return object->box;
    }
    HsTransform transform = hs_object_transform(map, object, tile->width, tile->height);
    return hs_box_union(object->box, hs_transform_box(&transform, tile->shape_bounds));
}

static void choose_squares(const HsMap *map, TiledGrid *grid)
{
    grid->side = 4 * fmax(map->cell_width, map->cell_height);
    for (;;) {
        grid->columns = (int)ceil(map->bounds.width / grid->side);
        grid->rows = (int)ceil(map->bounds.height / grid->side);
        if ((double)grid->columns * grid->rows <= 1024 + 8.0 * map->objects.count) {
            return;
        }
        grid->side *= 2;
    }
}

// Without `members`, counts each square's objects. With them, fills each list from its end.
static void visit_homes(const HsMap *map, TiledGrid *grid)
{
    for (uint32_t i = map->objects.count; i-- > 0;) {
        Squares home = home_squares(map, i);
        for (int y = home.top; y <= home.bottom; y++) {
            for (int x = home.left; x <= home.right; x++) {
                uint32_t *start = &grid->starts[y * grid->columns + x];
                if (grid->members == NULL) {
                    ++*start;
                } else {
                    grid->members[--*start] = i;
                }
            }
        }
    }
}

bool hs_tiled_build_grid(HsMap *map)
{
    HsArena *arena = &map->private_part->arena;
    TiledGrid *grid = &map->private_part->grid;
    choose_squares(map, grid);
    size_t lists = (size_t)grid->columns * (size_t)grid->rows + 1;
    grid->reach = hs_arena_alloc(arena, map->objects.count + 1, sizeof *grid->reach);
    grid->starts = hs_arena_alloc(arena, lists + 1, sizeof *grid->starts);
    if (grid->reach == NULL || grid->starts == NULL) {
        return false;
    }
    for (uint32_t i = 0; i < map->objects.count; i++) {
        grid->reach[i] = object_reach(map, &map->objects.at[i]);
    }
    visit_homes(map, grid);
    for (size_t i = 1; i <= lists; i++) {
        grid->starts[i] += grid->starts[i - 1];
    }
    grid->members = hs_arena_alloc(arena, grid->starts[lists] + 1, sizeof *grid->members);
    if (grid->members != NULL) {
        visit_homes(map, grid);
    }
    return grid->members != NULL;
}

typedef struct {
    const HsMap *map;
    HsMapBox area;
    Squares squares;
    HsObjectVisitor *visit;
    void *user;
} ObjectSearch;

static bool search_square(const ObjectSearch *search, int x, int y)
{
    const TiledGrid *grid = &search->map->private_part->grid;
    const uint32_t *start = &grid->starts[y * grid->columns + x];
    for (uint32_t i = start[0]; i < start[1]; i++) {
        uint32_t object = grid->members[i];
        if (!hs_boxes_meet(grid->reach[object], search->area)) {
            continue;
        }
        // An object in several squares is visited from the first one that the search shares.
        Squares home = home_squares(search->map, object);
        bool first = (x == home.left || x == search->squares.left) &&
                     (y == home.top || y == search->squares.top);
        if (first && !search->visit(search->user, &search->map->objects.at[object])) {
            return false;
        }
    }
    return true;
}

bool hs_map_each_object(const HsMap *map, HsMapBox area, HsObjectVisitor *visit, void *user)
{
    ObjectSearch search = {map, area, squares_under(map, area), visit, user};
    for (int y = search.squares.top; y <= search.squares.bottom; y++) {
        for (int x = search.squares.left; x <= search.squares.right; x++) {
            if (!search_square(&search, x, y)) {
                return false;
            }
        }
    }
    return search_square(&search, 0, map->private_part->grid.rows);
}

// ---- Walls are computed from the cells on demand, so a large map keeps no list of them ----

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
    bool has_size = object->box.width > 0 || object->box.height > 0;
    if (object->solid && has_size && !search->visit(search->user, &object->shape)) {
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
