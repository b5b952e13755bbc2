// slices.h: splits a story into slices. A slice holds some actions and every action that writes
// what they read, so nothing outside can affect it: its routes work in the whole game, and whatever
// its actions do in the whole game they also do in the slice. Slices may overlap, as two side
// quests do that both wait for the same main quest.
#ifndef HS_EXPLORE_SLICES_H
#define HS_EXPLORE_SLICES_H

#include "qa/explore/explorer.h"

void hs_split_into_slices(HsExplorer *explorer);
// Adds the slice that holds all the actions that can end the story.
void hs_add_ending_slice(HsExplorer *explorer);

#endif
