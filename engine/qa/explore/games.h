// games.h: plays guided games of several temperaments, until they stop finding anything.
#ifndef HS_EXPLORE_GAMES_H
#define HS_EXPLORE_GAMES_H

#include "qa/explore/player.h"

// Adds the trace of each game to `games`.
void hs_play_games(HsPlayer *player, HsNumbers *games, uint64_t most_moves);

#endif
