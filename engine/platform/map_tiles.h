// map_tiles.h: finds each tile's picture, and says how to paint a cell or a tile object with it.
#ifndef HS_MAP_TILES_H
#define HS_MAP_TILES_H

#include "platform/images.h"
#include "platform/map_paint.h"

typedef struct {
    const HsMap *map;
    struct HsTilePicture *pictures; // By tile.
    double overhang;                // The furthest that a tile of a layer sticks out of its cell.
} HsTilePictures;

// Returns false when out of memory. Free `pictures` with hs_free().
bool hs_tile_pictures_load(HsTilePictures *tiles, const HsMap *map, HsImages *images);
const HsImage *hs_map_image(HsImages *images, const HsMapImage *image);

// A painting in the layer's tint and opacity, at `place`, with no picture yet.
HsPainting hs_layer_painting(const HsLayer *layer, HsMapPoint place);
// These are placed from the cell's corner, without the layer's offset, and from the map's origin.
HsPainting hs_cell_painting(const HsTilePictures *tiles, const HsLayer *layer, HsMapCell cell,
                            uint32_t time);
HsPainting hs_object_painting(const HsTilePictures *tiles, const HsMapObject *object,
                              uint32_t time);

#endif
