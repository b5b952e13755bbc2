// search.h: a breadth-first search of one slice, so the first route to anything is a shortest one.
#ifndef HS_EXPLORE_SEARCH_H
#define HS_EXPLORE_SEARCH_H

#include "qa/explore/explorer.h"

// Explores the slice up to `limit` states, and keeps what it finds.
void hs_search_slice(HsExplorer *explorer, HsSlice *slice, uint64_t limit, bool impatient);

#endif
