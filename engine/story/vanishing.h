// vanishing.h: tells which `presentIf` rules, once false, stay false for the rest of a game.
#ifndef HS_VANISHING_H
#define HS_VANISHING_H

#include "story/state.h"

// For each of the world's cells, whether a command or the host may make it false. Free it with
// hs_free(). NULL when out of memory.
bool *hs_find_cleared_cells(const HsStory *story);
// In doubt it says no.
bool hs_stays_false(const HsStory *story, const bool *cleared, HsRule rule);

#endif
