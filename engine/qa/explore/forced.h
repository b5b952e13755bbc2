// forced.h: picks the touch triggers whose talks the search makes the hero go through.
#ifndef HS_EXPLORE_FORCED_H
#define HS_EXPLORE_FORCED_H

#include "qa/explore/explorer.h"

// Sets each speaker's `touch`, and tells the story's regions. The actions' nodes must be known. If
// their reads and writes are too, it leaves out the talks that can make no difference.
void hs_find_forced_talks(HsExplorer *explorer);

#endif
