// schedule.h: shares the limit of states among the slices, and combines their results.
#ifndef HS_EXPLORE_SCHEDULE_H
#define HS_EXPLORE_SCHEDULE_H

#include "qa/explore/explorer.h"

void hs_search_story(HsExplorer *explorer, uint64_t most_states, bool impatient);

#endif
