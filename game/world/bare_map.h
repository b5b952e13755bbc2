// bare_map.h: stand-in floor, walls and doors, so that a map is playable before it has any art.
#ifndef GAME_BARE_MAP_H
#define GAME_BARE_MAP_H

#include "game/world/scene.h"

void bare_map_draw(const Scene *scene);

#endif
