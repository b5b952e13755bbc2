// files.h: opens the map and the files that it names, each once, as JSON or XML.
#ifndef HS_TILED_FILES_H
#define HS_TILED_FILES_H

#include "tiled/reader.h"

// Reads the map itself: from `bytes` if they are given, else from the disk.
TiledFile *hs_tiled_open_map(TiledReader *reader, const char *path, const char *bytes,
                             size_t length);
// Opens a file that the map can do without. If it cannot, a warning ends with `loss`.
TiledFile *hs_tiled_open_optional(TiledReader *reader, const char *path, const char *loss);
// Opens the file that `name` names, once. Unless it returns NULL, call hs_tiled_leave() after.
TiledFile *hs_tiled_enter(TiledReader *reader, TiledFile *from, const cJSON *name,
                          const char *what);
// The same for a file that was entered before.
void hs_tiled_reenter(TiledReader *reader, TiledFile *file);
void hs_tiled_leave(TiledReader *reader, TiledFile *file);

#endif
