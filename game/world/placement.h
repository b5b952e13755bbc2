// placement.h: puts bodies back where a save had them, on a map that may have been edited since.
// If that is no longer a sound place, they get another, and there is a warning.
#ifndef GAME_PLACEMENT_H
#define GAME_PLACEMENT_H

#include "game/world/stage.h"

// Call it with the hero still at the spawn.
void place_hero(Stage *stage, HsMapPoint at, HsProblems *problems);
// `corner` is the top left of its box. Call it with the body still at home.
void place_body(const Stage *stage, Body *body, HsMapPoint corner, HsProblems *problems);

#endif
