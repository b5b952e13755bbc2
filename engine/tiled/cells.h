// cells.h: reads a tile layer's cells, whole or in chunks, into one rectangle.
#ifndef HS_TILED_CELLS_H
#define HS_TILED_CELLS_H

#include "tiled/reader.h"

void hs_tiled_read_cells(TiledReader *reader, TiledFile *file, const cJSON *item, HsLayer *layer);
// Reports an error unless an area of cells is within the limits.
bool hs_tiled_check_area(const HsMap *map, TiledFile *file, const cJSON *item, HsMapRect area);

#endif
