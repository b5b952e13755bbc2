// tilesets.h: reads tilesets (sheets and collections, embedded or in files), and numbers the tiles
// that a map uses. A cell holds that number, so nothing after loading deals with global ids.
#ifndef HS_TILED_TILESETS_H
#define HS_TILED_TILESETS_H

#include "tiled/reader.h"

// Reads an entry of a map's `tilesets`, or a template's `tileset`.
TiledRange hs_tiled_range(TiledReader *reader, TiledFile *file, const cJSON *entry);
void hs_tiled_read_tilesets(TiledReader *reader, TiledFile *file);
// The cell that `gid` means among sorted ranges. `item` is where a warning points.
HsMapCell hs_tiled_cell(TiledReader *reader, const TiledRanges *ranges, uint32_t gid,
                        TiledFile *file, const cJSON *item);
// The tile of a template's object, whose id counts from the template's own tileset. Accepts NULL.
HsMapCell hs_tiled_template_cell(TiledReader *reader, TiledFile *file);

#endif
