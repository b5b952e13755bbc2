#include "tiled/tiled.h"

#include "tiled/cells.h"
#include "tiled/files.h"
#include "tiled/layers.h"
#include "tiled/project.h"
#include "tiled/tilesets.h"

#include <math.h>

static bool check_orientation(TiledFile *file)
{
    const cJSON *root = file->json.root;
    const cJSON *item = hs_json_get(root, "orientation");
    if (item == NULL || hs_tiled_is(root, "orientation", "orthogonal")) {
        return true;
    }
    hs_json_report(&file->json, HS_UNREADABLE, item,
                   "this map is %s, and only orthogonal maps are supported: in Tiled, set "
                   "Orientation to Orthogonal under Map > Map Properties",
                   hs_json_string(item) != NULL ? item->valuestring : "of an unknown kind");
    return false;
}

static bool check_is_map(TiledFile *file)
{
    const cJSON *root = file->json.root;
    if (hs_json_get(root, "layers") == NULL) {
        bool is_world = hs_json_get(root, "patterns") != NULL ||
                        hs_tiled_is(root, "type", "world") ||
                        cJSON_IsObject(cJSON_GetArrayItem(hs_json_get(root, "maps"), 0));
        hs_json_report(&file->json, HS_UNREADABLE, root, "%s",
                       is_world ? HS_WORLD_REFUSAL : "this is not a Tiled map: it has no 'layers'");
        return false;
    }
    if (!check_orientation(file)) {
        return false;
    }
    if (hs_json_get(root, "tilewidth") == NULL || hs_json_get(root, "tileheight") == NULL) {
        hs_json_report(&file->json, HS_ERROR, root, "a map needs 'tilewidth' and 'tileheight'");
        return false;
    }
    return true;
}

// Tiled 1.8 subtracts the origin from the middle of the view, as its manual says. Today's editor
// adds it, and a map is made by what the editor shows.
static HsMapPoint read_parallax_origin(TiledFile *file)
{
    const cJSON *root = file->json.root;
    bool subtracts = hs_tiled_is(root, "version", "1.8") || hs_tiled_is(root, "version", "1.9");
    double sign = subtracts ? 1 : -1;
    return (HsMapPoint){sign * hs_tiled_number(file, root, "parallaxoriginx", 0),
                        sign * hs_tiled_number(file, root, "parallaxoriginy", 0)};
}

static void read_header(TiledReader *reader, TiledFile *file, bool infinite)
{
    HsMap *map = reader->map;
    const cJSON *root = file->json.root;
    map->cell_width = hs_tiled_int(file, root, "tilewidth", 1, 1, HS_MAP_MAX_TILE_SIZE);
    map->cell_height = hs_tiled_int(file, root, "tileheight", 1, 1, HS_MAP_MAX_TILE_SIZE);
    map->area.width = hs_tiled_int(file, root, "width", 0, 0, HS_MAP_MAX_PIXELS);
    map->area.height = hs_tiled_int(file, root, "height", 0, 0, HS_MAP_MAX_PIXELS);
    if (!infinite) {
        hs_tiled_check_area(map, file, hs_json_get(root, "width"), map->area);
    }
    map->background = hs_tiled_color(file, root, "backgroundcolor", (HsMapColor){0});
    map->parallax_origin = read_parallax_origin(file);
    bool left_up = hs_tiled_is(root, "renderorder", "left-up");
    map->leftward = left_up || hs_tiled_is(root, "renderorder", "left-down");
    map->upward = left_up || hs_tiled_is(root, "renderorder", "right-up");
    map->properties = hs_tiled_properties(reader, file, root, NULL);
    reader->no_tileset->shown = (HsTileset){.name = "",
                                            .tile_width = map->cell_width,
                                            .tile_height = map->cell_height,
                                            .anchor = {0, 1}};
}

static void settle_bounds(HsMap *map, TiledFile *file, bool infinite)
{
    HsMapRect covered = {0};
    for (uint32_t i = 0; i < map->layers.count; i++) {
        covered = hs_rect_union(covered, map->layers.at[i].area);
    }
    bool has_size = map->area.width > 0 && map->area.height > 0;
    if ((infinite || !has_size) && covered.width > 0 && covered.height > 0) {
        map->area = covered;
    } else if (!has_size && infinite) {
        map->area = (HsMapRect){0, 0, 1, 1};
    } else if (!has_size) {
        hs_json_report(&file->json, HS_ERROR, file->json.root,
                       "a map needs a 'width' and a 'height' of at least 1");
    }
    HsMapRect area = map->area;
    if (hs_tiled_check_area(map, file, file->json.root, area)) {
        map->bounds = (HsMapRect){area.x * map->cell_width, area.y * map->cell_height,
                                  area.width * map->cell_width, area.height * map->cell_height};
    }
}

static double furthest_wall_overhang(const HsMap *map)
{
    double furthest = 0;
    for (uint32_t i = 1; i < map->tiles.count; i++) {
        const HsTile *tile = &map->tiles.at[i];
        for (uint32_t flips = 0; tile->in_layer && tile->shape_count > 0 && flips < 8; flips++) {
            HsTransform transform =
                hs_cell_transform(map, i | flips * HS_FLIP_DIAGONAL, tile->width, tile->height);
            HsMapBox box = hs_transform_box(&transform, tile->shape_bounds);
            furthest = fmax(furthest, hs_cell_overhang(map, box));
        }
    }
    return furthest;
}

static void read_map(TiledReader *reader, TiledFile *file)
{
    HsMap *map = reader->map;
    bool infinite = hs_tiled_bool(file, file->json.root, "infinite", false);
    map->file = map->files.at[0];
    read_header(reader, file, infinite);
    HsTile no_tile = {.tileset = NULL, .class_name = ""};
    if (hs_tiled_failed(reader) ||
        !(HS_PUSH(NULL, map->tiles, no_tile) || hs_out_of_memory(reader->problems))) {
        return;
    }
    hs_tiled_read_tilesets(reader, file);
    hs_tiled_read_layers(reader, file);
    if (!hs_tiled_failed(reader)) {
        settle_bounds(map, file, infinite);
    }
    if (!hs_tiled_failed(reader) && !hs_tiled_build_grid(map)) {
        hs_out_of_memory(reader->problems);
    }
    map->private_part->wall_overhang = furthest_wall_overhang(map);
}

static HsMap *load_map(const char *path, const char *bytes, size_t length, HsMapOptions *options,
                       HsProblems *problems)
{
    HsMap *map = hs_alloc(NULL, 1, sizeof *map);
    struct HsMapPrivate *own = map != NULL ? hs_alloc(NULL, 1, sizeof *own) : NULL;
    if (own == NULL) {
        hs_free(NULL, map);
        hs_out_of_memory(problems);
        return NULL;
    }
    map->private_part = own;
    TiledReader reader = {.options = options,
                          .map = map,
                          .arena = &own->arena,
                          .problems = problems,
                          .errors_before = problems->errors,
                          .no_tileset = &own->no_tileset};
    TiledFile *file = hs_tiled_open_map(&reader, path, bytes, length);
    if (file != NULL && check_is_map(file)) {
        if (bytes == NULL) {
            hs_tiled_read_project(&reader, path);
        }
        read_map(&reader, file);
    }
    for (uint32_t i = 0; i < own->files.count; i++) {
        hs_json_close(&own->files.at[i]->json);
    }
    hs_names_free(&reader.paths);
    hs_names_free(&reader.type_names);
    hs_free(NULL, reader.types.at);
    hs_free(NULL, reader.ranges.at);
    hs_free(NULL, reader.tile_slots);
    if (hs_tiled_failed(&reader)) {
        hs_map_free(map);
        return NULL;
    }
    return map;
}

HsMap *hs_map_read(const char *path, HsProblems *problems)
{
    HsMapOptions options = {0};
    HsMap *map = hs_map_read_with(path, &options, problems);
    hs_map_options_free(&options);
    return map;
}

HsMap *hs_map_read_with(const char *path, HsMapOptions *options, HsProblems *problems)
{
    return load_map(path, NULL, 0, options, problems);
}

HsMap *hs_map_parse(const char *path, const char *bytes, size_t length, HsProblems *problems)
{
    return load_map(path, bytes != NULL ? bytes : "", length, &(HsMapOptions){0}, problems);
}

void hs_map_options_free(HsMapOptions *options)
{
    hs_free(NULL, options->walls.at);
    hs_free(NULL, options->projects.at);
    hs_names_free(&options->folders);
    *options = (HsMapOptions){0};
}

void hs_map_free(HsMap *map)
{
    if (map == NULL) {
        return;
    }
    struct HsMapPrivate *own = map->private_part;
    for (uint32_t i = 0; i < map->layers.count; i++) {
        hs_free(NULL, map->layers.at[i].cells);
    }
    for (uint32_t i = 0; i < own->files.count; i++) {
        hs_source_close(&own->files.at[i]->source);
    }
    hs_free(NULL, map->layers.at);
    hs_free(NULL, map->objects.at);
    hs_free(NULL, map->tiles.at);
    hs_free(NULL, map->files.at);
    hs_free(NULL, own->files.at);
    hs_arena_free(&own->arena);
    hs_free(NULL, own);
    hs_free(NULL, map);
}
