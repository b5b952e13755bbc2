// random.h: plays at random, for stories too large to finish. It keeps no states, so it proves
// nothing, and finds only the faults that show at once: dead ends, errors and broken rules.
#ifndef HS_EXPLORE_RANDOM_H
#define HS_EXPLORE_RANDOM_H

#include "qa/explore/explorer.h"

void hs_play_at_random(HsExplorer *explorer, uint64_t choices, uint64_t seed);

#endif
