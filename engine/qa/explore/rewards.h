// rewards.h: finds nodes that raise a flag and can be repeated for ever at no cost.
#ifndef HS_EXPLORE_REWARDS_H
#define HS_EXPLORE_REWARDS_H

#include "qa/explore/explorer.h"

// Tries to repeat the last menu or talk on the route to each such node. Fills in `rewards`.
void hs_find_rewards(HsExplorer *explorer);

#endif
