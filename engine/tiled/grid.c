// Sorts objects into squares, so that finding those in one place does not read them all.
// An object beyond the map's edge counts as in the nearest square.
#include "tiled/reader.h"

#include <math.h>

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
