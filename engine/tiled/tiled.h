// tiled.h: reads an orthogonal map from the Tiled editor's XML or JSON, with its tilesets,
// its templates and the classes of its project.
#ifndef HS_TILED_H
#define HS_TILED_H

#include "base/json.h"
#include "tiled/geometry.h"
#include "tiled/properties.h"
#include "tiled/query.h"

#define HS_WORLD_REFUSAL                                                                           \
    "this is a Tiled world, which is not read; give one of its maps, and join them with doors"

// These return NULL after reporting an error. What merely cannot be drawn is a warning.
HsMap *hs_map_read(const char *path, HsProblems *problems);
HsMap *hs_map_read_with(const char *path, HsMapOptions *options, HsProblems *problems);
// Takes the map's own text from `bytes`, and looks for no project.
HsMap *hs_map_parse(const char *path, const char *bytes, size_t length, HsProblems *problems);
void hs_map_free(HsMap *map);
void hs_map_options_free(HsMapOptions *options);

#endif
