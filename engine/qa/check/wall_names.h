// wall_names.h: finds what a map made for another game meant as walls, and says how to make it so.
#ifndef HS_CHECK_WALL_NAMES_H
#define HS_CHECK_WALL_NAMES_H

#include "tiled/map.h"

// Warns once for each name.
void hs_check_wall_names(const HsMap *map, HsProblems *problems);

#endif
