// hero.h: what the player's actions mean on the map: walk, click to walk, talk, take a door.
#ifndef GAME_HERO_H
#define GAME_HERO_H

#include "game/game.h"

// Whom the confirm key would talk to, or NULL.
const Body *hero_nearest(const Game *game);
// Whom the mouse points at, or else the nearest.
const Body *hero_cue(const Game *game);
// One tick between talks. Points in `actions` are in canvas pixels.
void hero_update(Game *game, const HsActions *actions);

#endif
