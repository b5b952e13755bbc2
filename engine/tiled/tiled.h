// tiled.h: reads an orthogonal map from the Tiled editor's JSON, with its tilesets and templates.
#ifndef HS_TILED_H
#define HS_TILED_H

#include "base/json.h"
#include "tiled/geometry.h"
#include "tiled/properties.h"
#include "tiled/query.h"

// Both return NULL after reporting an error. What merely cannot be drawn is a warning.
// The second takes the map's own text from `bytes`, unless that is NULL.
HsMap *hs_map_read(const char *path, HsProblems *problems);
HsMap *hs_map_parse(const char *path, const char *bytes, size_t length, HsProblems *problems);
void hs_map_free(HsMap *map);

#endif
