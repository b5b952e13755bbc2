// layers.h: flattens the tree of layers, each with the settings of the groups around it, and puts
// their objects on the map.
#ifndef HS_TILED_LAYERS_H
#define HS_TILED_LAYERS_H

#include "tiled/reader.h"

void hs_tiled_read_layers(TiledReader *reader, TiledFile *file);

#endif
