#include "tiled/tilesets.h"

#include "base/text.h"
#include "tiled/files.h"
#include "tiled/geometry.h"
#include "tiled/objects.h"
#include "tiled/picture_size.h"
#include "tiled/project.h"
#include "tiled/properties.h"
#include "tiled/solid.h"

#include <stdlib.h>

enum { MAX_ID = 0x0FFFFFFF };

// ---- Numbering tiles ----

static uint32_t *find_slot(const TiledReader *reader, const HsTileset *tileset, uint32_t id)
{
    uint32_t hash = (id + ((const TiledSet *)tileset)->number * 0x85EBCA6BU) * 0x9E3779B1U;
    for (uint32_t at = hash ^ (hash >> 15);; at++) {
        uint32_t *slot = &reader->tile_slots[at & (reader->tile_slot_count - 1)];
        const HsTile *tile = &reader->map->tiles.at[*slot];
        if (*slot == 0 || (tile->id == id && tile->tileset == tileset)) {
            return slot;
        }
    }
}

static bool keep_slots_spare(TiledReader *reader)
{
    const HsMap *map = reader->map;
    if (map->tiles.count * 2 < reader->tile_slot_count) {
        return true;
    }
    uint32_t count = reader->tile_slot_count > 0 ? reader->tile_slot_count * 2 : 256;
    uint32_t *slots = hs_alloc(NULL, count, sizeof *slots);
    if (slots == NULL) {
        return hs_out_of_memory(reader->problems);
    }
    hs_free(NULL, reader->tile_slots);
    reader->tile_slots = slots;
    reader->tile_slot_count = count;
    for (uint32_t i = 1; i < map->tiles.count; i++) {
        *find_slot(reader, map->tiles.at[i].tileset, map->tiles.at[i].id) = i;
    }
    return true;
}

// The tile's index in the map, new or old; 0 after an error.
static uint32_t tile_index(TiledReader *reader, const TiledSet *tileset, uint32_t id, HsPlace place)
{
    HsMap *map = reader->map;
    if (!keep_slots_spare(reader)) {
        return 0;
    }
    uint32_t *slot = find_slot(reader, &tileset->shown, id);
    if (*slot != 0) {
        return *slot;
    }
    HsTile tile = {.tileset = &tileset->shown,
                   .id = id,
                   .width = tileset->shown.tile_width,
                   .height = tileset->shown.tile_height,
                   .class_name = ""};
    if (map->tiles.count > HS_MAP_MAX_TILES) {
        if (!hs_tiled_failed(reader)) {
            hs_report(reader->problems, HS_ERROR, place,
                      "the map has too many different tiles: the limit is %u", HS_MAP_MAX_TILES);
        }
    } else if (HS_PUSH(NULL, map->tiles, tile)) {
        *slot = map->tiles.count - 1;
    } else {
        hs_out_of_memory(reader->problems);
    }
    return *slot;
}

static const TiledRange *find_range(const TiledRanges *ranges, uint32_t id)
{
    uint32_t after = HS_LOWER_BOUND(*ranges, first, id + 1);
    return after > 0 ? &ranges->at[after - 1] : NULL;
}

HsMapCell hs_tiled_cell(TiledReader *reader, const TiledRanges *ranges, uint32_t gid,
                        TiledFile *file, const cJSON *item)
{
    uint32_t id = HS_CELL_TILE(gid);
    if (id == 0) {
        return 0;
    }
    const TiledRange *range = find_range(ranges, id);
    HsPlace place = hs_json_place(&file->json, item);
    uint32_t index = range != NULL ? tile_index(reader, range->tileset, id - range->first, place)
                                   : tile_index(reader, reader->no_tileset, 0, place);
    if (index == 0) {
        return 0;
    }
    const HsTile *tile = &reader->map->tiles.at[index];
    int32_t sheet_tiles = ((const TiledSet *)tile->tileset)->sheet_tiles;
    bool on_sheet =
        tile->tileset->image.path != NULL && (sheet_tiles <= 0 || (int32_t)tile->id < sheet_tiles);
    bool has_image = tile->image.path != NULL || on_sheet;
    if (!has_image && tile->frame_count == 0 && !reader->warned_of_id) {
        reader->warned_of_id = true;
        hs_report(reader->problems, HS_WARNING, place,
                  "no tileset has an image for tile %u, so a stand-in is drawn", (unsigned)id);
    }
    return index | (gid & (HS_FLIP_X | HS_FLIP_Y | HS_FLIP_DIAGONAL));
}

// ---- Reading tilesets ----

static int read_size(TiledFile *file, const cJSON *item, const char *key, int fallback)
{
    int size = hs_tiled_int(file, item, key, 0, -1, HS_MAP_MAX_TILE_SIZE); // -1 is "unknown".
    return size > 0 ? size : fallback;
}

static void read_tile_image(TiledReader *reader, TiledFile *file, const cJSON *item, HsTile *tile)
{
    tile->image = hs_tiled_image(reader, file, item);
    if (tile->image.path == NULL) {
        return;
    }
    int width = read_size(file, item, "imagewidth", 0);
    int height = read_size(file, item, "imageheight", 0);
    // Old files leave the size out, but walls and objects depend on it.
    if ((width > 0 && height > 0) || hs_picture_size(tile->image.path, &width, &height)) {
        tile->width = width < HS_MAP_MAX_TILE_SIZE ? width : HS_MAP_MAX_TILE_SIZE;
        tile->height = height < HS_MAP_MAX_TILE_SIZE ? height : HS_MAP_MAX_TILE_SIZE;
    }
    HsMapRect part = {read_size(file, item, "x", 0), read_size(file, item, "y", 0),
                      read_size(file, item, "width", 0), read_size(file, item, "height", 0)};
    if (part.width > 0 && part.height > 0) {
        tile->part = part;
        tile->width = part.width;
        tile->height = part.height;
    }
}

HsMapCell hs_tiled_template_cell(TiledReader *reader, TiledFile *file)
{
    if (file == NULL || file->has_cell) {
        return file != NULL ? file->cell : 0;
    }
    const cJSON *tileset = hs_json_get(file->json.root, "tileset");
    const cJSON *gid = hs_json_get(hs_json_get(file->json.root, "object"), "gid");
    hs_tiled_reenter(reader, file);
    TiledRange range = tileset != NULL ? hs_tiled_range(reader, file, tileset) : (TiledRange){0};
    hs_tiled_leave(reader, file);
    TiledRanges ranges = {.at = &range, .count = tileset != NULL};
    file->has_cell = true;
    file->cell = hs_tiled_cell(reader, &ranges, file->draft->gid, file, gid);
    return file->cell;
}

static void read_tile_shapes(TiledReader *reader, TiledFile *file, const cJSON *item, HsTile *tile)
{
    const cJSON *group = hs_json_get(item, "objectgroup");
    const cJSON *object = hs_tiled_list(file, group, "objects");
    HsShape *shapes =
        object != NULL
            ? hs_tiled_alloc(reader, (size_t)cJSON_GetArraySize(hs_json_get(group, "objects")),
                             sizeof *shapes)
            : NULL;
    tile->shapes = shapes;
    tile->shape_count = 0;
    for (; shapes != NULL && object != NULL; object = object->next) {
        if (hs_tiled_expect_object(file, object, "a collision shape")) {
            TiledDraft draft = hs_tiled_read_draft(reader, file, object);
            hs_tiled_template_cell(reader, draft.template_file); // Reports a cycle of files.
            HsMapBox box = (shapes[tile->shape_count] = hs_tiled_draft_shape(reader, &draft)).box;
            tile->shape_count += box.width > 0 || box.height > 0; // A point blocks nothing.
        }
    }
    for (uint32_t i = 0; i < tile->shape_count; i++) {
        tile->shape_bounds =
            i == 0 ? shapes[i].box : hs_box_union(tile->shape_bounds, shapes[i].box);
    }
}

static void read_tile_frames(TiledReader *reader, TiledFile *file, const cJSON *item, HsTile *tile)
{
    const cJSON *frame = hs_tiled_list(file, item, "animation");
    HsTileFrame *frames =
        frame != NULL
            ? hs_tiled_alloc(reader, (size_t)cJSON_GetArraySize(hs_json_get(item, "animation")),
                             sizeof *frames)
            : NULL;
    tile->frames = frames;
    tile->frame_count = 0;
    for (uint32_t end = 0; frames != NULL && frame != NULL; frame = frame->next) {
        uint32_t id = (uint32_t)hs_tiled_int(file, frame, "tileid", 0, 0, MAX_ID);
        uint32_t duration = (uint32_t)hs_tiled_int(file, frame, "duration", 0, 0, INT32_MAX);
        // As in Tiled, a frame with no duration is held for good.
        end = duration > 0 && duration < UINT32_MAX - end ? end + duration : UINT32_MAX;
        uint32_t index = tile_index(reader, (const TiledSet *)tile->tileset, id,
                                    hs_json_place(&file->json, frame));
        frames[tile->frame_count++] = (HsTileFrame){index, end};
    }
}

// An entry gives its tile's id in a field or, before Tiled 1.2, as its key. Returns 0 after an
// error.
static uint32_t tile_of_entry(TiledReader *reader, TiledFile *file, const TiledSet *tileset,
                              const cJSON *entry)
{
    int32_t id = -1;
    if (entry->string != NULL) {
        hs_parse_int(entry->string, &id);
    } else {
        hs_json_int(hs_json_get(entry, "id"), &id);
    }
    if (id < 0 || id > MAX_ID) {
        hs_json_report(&file->json, HS_ERROR, entry, "a tile needs an 'id' from 0 to %d", MAX_ID);
        return 0;
    }
    return tile_index(reader, tileset, (uint32_t)id, hs_json_place(&file->json, entry));
}

static void note_solid(TiledReader *reader, HsTile *tile)
{
    tile->defaults = hs_tiled_defaults(reader, tile->class_name, TILED_FOR_TILES);
    const HsProperties properties[] = {tile->properties, tile->defaults};
    tile->solid = hs_tiled_is_solid(
        reader, (TiledSolidity){"", tile->class_name, properties, HS_COUNT(properties), false});
}

static void read_tile(TiledReader *reader, TiledFile *file, const cJSON *item, uint32_t index)
{
    // A copy, since reading frames adds tiles and may move the array.
    HsTile tile = reader->map->tiles.at[index];
    tile.place = hs_json_place(&file->json, item);
    tile.class_name = hs_tiled_class(reader, item, "");
    tile.properties = hs_tiled_properties(reader, file, item, NULL);
    note_solid(reader, &tile);
    read_tile_image(reader, file, item, &tile);
    read_tile_shapes(reader, file, item, &tile);
    read_tile_frames(reader, file, item, &tile);
    reader->map->tiles.at[index] = tile;
}

static const cJSON *first_entry(const cJSON *tileset, const char *key)
{
    const cJSON *entries = hs_json_get(tileset, key);
    return entries != NULL ? entries->child : NULL;
}

static void read_tiles(TiledReader *reader, TiledFile *file, const cJSON *item,
                       const TiledSet *tileset)
{
    for (const cJSON *entry = first_entry(item, "tiles"); entry != NULL; entry = entry->next) {
        uint32_t index = tile_of_entry(reader, file, tileset, entry);
        if (index != 0) {
            read_tile(reader, file, entry, index);
        }
    }
    const cJSON *entry = first_entry(item, "tileproperties");
    for (; entry != NULL; entry = entry->next) {
        uint32_t index = tile_of_entry(reader, file, tileset, entry);
        if (index != 0) {
            HsTile *tile = &reader->map->tiles.at[index];
            tile->place = hs_json_place(&file->json, entry);
            tile->properties = hs_tiled_property_list(reader, file, entry, NULL);
            note_solid(reader, tile);
        }
    }
    for (entry = first_entry(item, "tilepropertytypes"); entry != NULL; entry = entry->next) {
        uint32_t index = tile_of_entry(reader, file, tileset, entry);
        hs_tiled_old_types(reader, file, reader->map->tiles.at[index].properties, entry);
    }
}

static HsMapPoint read_anchor(const cJSON *item)
{
    static const char *const names[3][3] = {{"topleft", "top", "topright"},
                                            {"left", "center", "right"},
                                            {"bottomleft", "bottom", "bottomright"}};
    for (int row = 0; row < 3; row++) {
        for (int column = 0; column < 3; column++) {
            if (hs_tiled_is(item, "objectalignment", names[row][column])) {
                return (HsMapPoint){column / 2.0, row / 2.0};
            }
        }
    }
    return (HsMapPoint){0, 1};
}

static const TiledSet *read_embedded(TiledReader *reader, TiledFile *file, const cJSON *item)
{
    TiledSet *tileset = hs_tiled_alloc(reader, 1, sizeof *tileset);
    if (tileset == NULL) {
        return reader->no_tileset;
    }
    const cJSON *offset = hs_json_get(item, "tileoffset");
    tileset->number = ++reader->tileset_count;
    hs_json_int(hs_json_get(item, "tilecount"), &tileset->sheet_tiles);
    tileset->shown = (HsTileset){
        .name = hs_tiled_text(reader, item, "name", ""),
        .image = hs_tiled_image(reader, file, item),
        .tile_width = read_size(file, item, "tilewidth", reader->map->cell_width),
        .tile_height = read_size(file, item, "tileheight", reader->map->cell_height),
        .margin = read_size(file, item, "margin", 0),
        .spacing = read_size(file, item, "spacing", 0),
        .offset = {hs_tiled_number(file, offset, "x", 0), hs_tiled_number(file, offset, "y", 0)},
        .anchor = read_anchor(item),
        .fits_grid = hs_tiled_is(item, "tilerendersize", "grid"),
        .keeps_aspect = hs_tiled_is(item, "fillmode", "preserve-aspect-fit"),
        .properties = hs_tiled_properties(reader, file, item, NULL),
    };
    read_tiles(reader, file, item, tileset);
    return tileset;
}

static bool is_tileset(const cJSON *root)
{
    static const char *const keys[] = {"tilewidth", "image", "tiles", "source"};
    bool has_key = false;
    for (size_t i = 0; i < HS_COUNT(keys); i++) {
        has_key = has_key || hs_json_get(root, keys[i]) != NULL;
    }
    return has_key && hs_json_get(root, "layers") == NULL && !hs_tiled_is(root, "type", "map");
}

static const TiledSet *read_tileset(TiledReader *reader, TiledFile *file, const cJSON *item)
{
    const cJSON *source = hs_json_get(item, "source");
    const char *name = hs_json_string(source);
    if (source == NULL || (name != NULL && *name == '\0')) {
        return read_embedded(reader, file, item);
    }
    // The editor's own tileset for automapping is built into it, and is no file.
    if (name != NULL && (hs_begins_with_word(name, ":/") || hs_begins_with_word(name, "qrc:/"))) {
        return reader->no_tileset;
    }
    TiledFile *inner = hs_tiled_enter(reader, file, source, "tileset");
    if (inner == NULL) {
        return reader->no_tileset;
    }
    if (inner->tileset == NULL && is_tileset(inner->json.root)) {
        inner->tileset = read_tileset(reader, inner, inner->json.root);
    } else if (inner->tileset == NULL) {
        hs_json_report(&file->json, HS_ERROR, source, "'%s' is not a Tiled tileset",
                       inner->source.file);
        inner->tileset = reader->no_tileset;
    }
    hs_tiled_leave(reader, inner);
    return inner->tileset;
}

TiledRange hs_tiled_range(TiledReader *reader, TiledFile *file, const cJSON *entry)
{
    if (!hs_tiled_expect_object(file, entry, "a tileset")) {
        return (TiledRange){1, reader->no_tileset};
    }
    uint32_t first = (uint32_t)hs_tiled_int(file, entry, "firstgid", 1, 0, MAX_ID);
    return (TiledRange){first, read_tileset(reader, file, entry)};
}

// An empty tileset shares its first id with the next one, which must win.
static int compare_ranges(const void *left, const void *right)
{
    const TiledRange *a = left;
    const TiledRange *b = right;
    if (a->first != b->first) {
        return a->first < b->first ? -1 : 1;
    }
    return (a->tileset->number > b->tileset->number) - (a->tileset->number < b->tileset->number);
}

void hs_tiled_read_tilesets(TiledReader *reader, TiledFile *file)
{
    const cJSON *entry = hs_tiled_list(file, file->json.root, "tilesets");
    for (; entry != NULL; entry = entry->next) {
        TiledRange range = hs_tiled_range(reader, file, entry);
        hs_check_memory(reader->problems, HS_PUSH(NULL, reader->ranges, range));
    }
    if (reader->ranges.count > 1) {
        qsort(reader->ranges.at, reader->ranges.count, sizeof(TiledRange), compare_ranges);
    }
}
