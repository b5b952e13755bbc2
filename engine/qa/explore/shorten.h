// shorten.h: drops the talks and menu loops that a route does not need.
#ifndef HS_EXPLORE_SHORTEN_H
#define HS_EXPLORE_SHORTEN_H

#include "qa/explore/player.h"

// Whether the move just made shows what the route is for.
typedef bool HsShows(HsPlayer *player, const void *user);

// False if it is a shortest one already, or the budget for shortening is spent.
bool hs_may_shorten(const HsExplorer *explorer, uint32_t trace);
// Returns a trace that shows the same and is no longer. The player ends anywhere.
uint32_t hs_shorten(HsPlayer *player, uint32_t trace, HsShows *shows, const void *user);

#endif
