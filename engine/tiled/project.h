// project.h: finds the Tiled project that a map belongs to, and reads its classes and enums. Tiled
// does not save a class's defaults in the map, so a wall may be written only here.
#ifndef HS_TILED_PROJECT_H
#define HS_TILED_PROJECT_H

#include "tiled/reader.h"

// Call it before any property is read. Having no project is no fault.
void hs_tiled_read_project(TiledReader *reader, const char *map_path);
// The members of the class, if it is for one of `uses`.
HsProperties hs_tiled_defaults(const TiledReader *reader, const char *class_name, unsigned uses);

#endif
