// Numbers the tiles that a map uses. A cell then holds that number, and nothing after loading needs
// to know about global ids, or which tileset a template meant.
#include "tiled/reader.h"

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

uint32_t hs_tiled_tile(TiledReader *reader, const TiledSet *tileset, uint32_t id, HsPlace place)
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
    uint32_t low = 0;
    for (uint32_t high = ranges->count; low < high;) {
        uint32_t middle = low + (high - low) / 2;
        if (ranges->at[middle].first <= id) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low > 0 ? &ranges->at[low - 1] : NULL;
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
    uint32_t index = range != NULL ? hs_tiled_tile(reader, range->tileset, id - range->first, place)
                                   : hs_tiled_tile(reader, reader->no_tileset, 0, place);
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
