#include "tiled/cells.h"

#include "tiled/geometry.h"
#include "tiled/tilesets.h"
#include "tiled/unpack.h"

#include <string.h>

typedef struct {
    TiledReader *reader;
    TiledFile *file;
    const cJSON *item;
    HsLayer *layer;
} CellReader;

static uint64_t cell_count(HsMapRect area)
{
    return (uint64_t)area.width * (uint64_t)area.height;
}

static bool within_pixels(int start, int length, int cell_size)
{
    return (int64_t)start * cell_size >= -HS_MAP_MAX_PIXELS &&
           ((int64_t)start + length) * cell_size <= HS_MAP_MAX_PIXELS;
}

bool hs_tiled_check_area(const HsMap *map, TiledFile *file, const cJSON *item, HsMapRect area)
{
    if (cell_count(area) > HS_MAP_MAX_CELLS) {
        hs_json_report(&file->json, HS_UNREADABLE, item,
                       "the map is too large: it spans %d by %d cells, and the limit is %u cells "
                       "(8192 by 8192)",
                       area.width, area.height, HS_MAP_MAX_CELLS);
        return false;
    }
    if (!within_pixels(area.x, area.width, map->cell_width) ||
        !within_pixels(area.y, area.height, map->cell_height)) {
        hs_json_report(&file->json, HS_UNREADABLE, item,
                       "the map is too large: the limit is %d pixels from its origin",
                       HS_MAP_MAX_PIXELS);
        return false;
    }
    return true;
}

static bool spend_cells(CellReader *cells, uint64_t *total, HsMapRect area)
{
    *total += cell_count(area);
    if (*total > HS_MAP_MAX_TOTAL_CELLS) {
        hs_json_report(&cells->file->json, HS_UNREADABLE, cells->item,
                       "the map is too large: the limit is %u cells in all its layers together",
                       HS_MAP_MAX_TOTAL_CELLS);
    }
    return *total <= HS_MAP_MAX_TOTAL_CELLS;
}

static HsMapRect read_area(TiledFile *file, const cJSON *item, HsMapRect fallback)
{
    enum { MOST = HS_MAP_MAX_PIXELS };
    return (HsMapRect){hs_tiled_int(file, item, "x", 0, -MOST, MOST),
                       hs_tiled_int(file, item, "y", 0, -MOST, MOST),
                       hs_tiled_int(file, item, "width", fallback.width, 0, MOST),
                       hs_tiled_int(file, item, "height", fallback.height, 0, MOST)};
}

// ---- The three forms of data. Each fills in global ids, and returns how many it met. ----

static size_t read_packed(TiledFile *file, const cJSON *data, uint32_t *gids, size_t room)
{
    size_t count = 0;
    for (const char *at = data->valuestring; *at != '\0';) {
        if (*at < '0') {
            at++;
            continue;
        }
        const char *start = at;
        uint64_t gid = 0;
        for (; *at >= '0' && gid <= UINT32_MAX; at++) {
            gid = gid * 10 + (uint64_t)(*at - '0');
        }
        if (gid > UINT32_MAX) {
            hs_source_report(&file->source, file->json.problems, HS_ERROR,
                             hs_json_offset(data) + 1 + (size_t)(start - data->valuestring),
                             "a tile id must be a whole number from 0 to 4294967295");
            return room;
        }
        if (count < room) {
            gids[count] = (uint32_t)gid;
        }
        count++;
    }
    return count;
}

static size_t read_list(TiledFile *file, const cJSON *data, uint32_t *gids, size_t room)
{
    size_t count = 0;
    for (const cJSON *item = data->child; item != NULL; item = item->next, count++) {
        if (count < room && !hs_tiled_gid(file, item, &gids[count])) {
            return room;
        }
    }
    return count;
}

static size_t read_base64(CellReader *cells, const cJSON *data, uint32_t *gids, size_t room)
{
    const char *compression = hs_json_string(hs_json_get(cells->item, "compression"));
    const char *fault = hs_tiled_unpack(data->valuestring, compression != NULL ? compression : "",
                                        gids, room * sizeof *gids);
    if (fault != NULL) {
        hs_json_report(&cells->file->json, HS_UNREADABLE, data, "the data of layer '%s' %s",
                       cells->layer->name, fault);
    }
    for (size_t i = 0; fault == NULL && i < room; i++) {
        const unsigned char *b = (const unsigned char *)&gids[i];
        gids[i] = b[0] | (uint32_t)b[1] << 8 | (uint32_t)b[2] << 16 | (uint32_t)b[3] << 24;
    }
    return room;
}

static void read_data(CellReader *cells, const cJSON *owner, HsMapRect area, uint32_t *gids)
{
    TiledFile *file = cells->file;
    const cJSON *data = hs_json_get(owner, "data");
    size_t wanted = (size_t)cell_count(area);
    size_t count = wanted;
    if (cJSON_IsRaw(data)) {
        count = read_packed(file, data, gids, wanted);
    } else if (cJSON_IsArray(data)) {
        count = read_list(file, data, gids, wanted);
    } else if (cJSON_IsString(data)) {
        count = read_base64(cells, data, gids, wanted);
    } else {
        hs_json_report(&file->json, HS_ERROR, data != NULL ? data : owner,
                       "layer '%s' needs 'data': a list of tile ids, or base64 text",
                       cells->layer->name);
    }
    if (count != wanted) {
        hs_json_report(&file->json, HS_ERROR, data,
                       "the data of layer '%s' has %zu cells, but %d by %d needs %zu",
                       cells->layer->name, count, area.width, area.height, wanted);
    }
}

static void read_chunk(CellReader *cells, const cJSON *chunk)
{
    HsMapRect all = cells->layer->area;
    HsMapRect area = read_area(cells->file, chunk, (HsMapRect){0});
    if (!spend_cells(cells, &cells->reader->cells_read, area)) {
        return;
    }
    uint32_t *gids = hs_alloc(NULL, (size_t)cell_count(area) + 1, sizeof *gids);
    if (gids == NULL) {
        hs_out_of_memory(cells->reader->problems);
        return;
    }
    read_data(cells, chunk, area, gids);
    for (int y = 0; area.width > 0 && y < area.height; y++) {
        memcpy(&cells->layer->cells[(area.y - all.y + y) * all.width + area.x - all.x],
               &gids[y * area.width], (size_t)area.width * sizeof *gids);
    }
    hs_free(NULL, gids);
}

// Turns global ids into cells. A layer repeats few ids many times, so answers are remembered.
static void resolve_cells(CellReader *cells)
{
    struct {
        uint32_t gid;
        HsMapCell cell;
    } known[1021] = {0};
    TiledReader *reader = cells->reader;
    HsLayer *layer = cells->layer;
    size_t count = (size_t)cell_count(layer->area);
    for (size_t i = 0; i < count; i++) {
        uint32_t gid = layer->cells[i];
        size_t slot = gid % HS_COUNT(known);
        if (gid != 0 && known[slot].gid != gid) {
            known[slot].gid = gid;
            known[slot].cell =
                hs_tiled_cell(reader, &reader->ranges, gid, cells->file, cells->item);
            HsTile *tile = &reader->map->tiles.at[HS_CELL_TILE(known[slot].cell)];
            tile->in_layer = known[slot].cell != 0;
            tile->in_open_layer |= tile->in_layer && !layer->solid;
            layer->has_walls |= layer->solid || tile->solid || tile->shape_count > 0;
            count = hs_tiled_failed(reader) ? 0 : count;
        }
        if (gid != 0) { // Empty cells stay unwritten, so a sparse layer takes little real memory.
            layer->cells[i] = known[slot].cell;
        }
    }
}

void hs_tiled_read_cells(TiledReader *reader, TiledFile *file, const cJSON *item, HsLayer *layer)
{
    CellReader cells = {reader, file, item, layer};
    const cJSON *chunks = hs_tiled_list(file, item, "chunks");
    // An infinite map's empty layer has an empty list of chunks, or neither chunks nor data.
    bool chunked = chunks != NULL || (hs_json_get(item, "data") == NULL &&
                                      (hs_json_get(item, "chunks") != NULL ||
                                       hs_tiled_bool(file, file->json.root, "infinite", false)));
    HsMapRect area = chunked ? (HsMapRect){0} : read_area(file, item, reader->map->area);
    for (const cJSON *chunk = chunks; chunk != NULL; chunk = chunk->next) {
        area = hs_rect_union(area, read_area(file, chunk, (HsMapRect){0}));
    }
    if (hs_tiled_failed(reader) || !hs_tiled_check_area(reader->map, file, item, area) ||
        !spend_cells(&cells, &reader->cells_kept, area)) {
        return;
    }
    layer->cells = hs_alloc(NULL, (size_t)cell_count(area) + 1, sizeof *layer->cells);
    if (layer->cells == NULL) {
        hs_out_of_memory(reader->problems);
        return;
    }
    layer->area = area;
    if (!chunked) {
        read_data(&cells, item, area, layer->cells);
    }
    for (const cJSON *chunk = chunks; chunk != NULL && !hs_tiled_failed(reader);) {
        read_chunk(&cells, chunk);
        chunk = chunk->next;
    }
    if (!hs_tiled_failed(reader)) {
        resolve_cells(&cells);
    }
}
