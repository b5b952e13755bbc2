// map_builder.h: small Tiled maps with 16 px cells. JSON is written as quoted() reads it, and
// the strings last until the test exits.
#ifndef TEST_MAP_BUILDER_H
#define TEST_MAP_BUILDER_H

#include "support/support.h"
#include "tiled/map.h"

#define PROPERTY(name, value) "{'name':'" name "','type':'string','value':'" value "'}"
#define FILE_PROPERTY(name, value) "{'name':'" name "','type':'file','value':'" value "'}"
// A file property if the value names a .json or .tmj file, else a string.
const char *property(const char *name, const char *value);

// In pixels. `properties` is "" or some properties joined by commas.
const char *object_at(const char *class_name, const char *name, HsMapBox box,
                      const char *properties);
// These are in cells.
const char *object(const char *class_name, const char *name, int column, int row,
                   const char *properties);
const char *wall(int x, int y, int width, int height);
// Writes NAME.json, and returns an npc who speaks from it. `more` properties may be NULL.
const char *npc(const char *name, int x, int y, const char *config, const char *more);

// Writes a scratch file and returns its path. The objects, each on its own line, end with NULL.
const char *write_sized_map(const char *name, int columns, int rows, ...);
// A map of 20 by 9 cells with a spawn at (2, 4). `objects` are joined by commas, or NULL.
const char *write_map(const char *name, const char *objects);

#endif
