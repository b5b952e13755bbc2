// solid.h: decides whether a tile, an object or a layer is a wall.
#ifndef HS_TILED_SOLID_H
#define HS_TILED_SOLID_H

#include "tiled/reader.h"

typedef struct {
    const char *name, *class_name;
    const HsProperties *properties; // In rank, with its class's last.
    size_t count;
    bool inherited; // From its layer or group.
} TiledSolidity;

// The first to say wins: its `solid` property, the class `solid` or the story's `walls`, its
// class's default for `solid`, and what it inherits.
bool hs_tiled_is_solid(TiledReader *reader, TiledSolidity thing);

#endif
