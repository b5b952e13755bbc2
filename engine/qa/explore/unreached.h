// unreached.h: says why no player can reach a node, once for each stretch that is cut off.
#ifndef HS_EXPLORE_UNREACHED_H
#define HS_EXPLORE_UNREACHED_H

#include "qa/explore/explore.h"

// The first node of such a stretch.
typedef struct {
    const HsProgram *config;
    uint32_t node;
    uint32_t behind; // How many more lie behind it.
    HsPlace place;   // Of the node, or of the gate on a map that keeps players from it.
    // Both last as long as the result. The hint, which may be "", names flags that never change.
    const char *why, *hint;
} HsCutOff;

typedef HS_ARRAY(HsCutOff) HsCutOffs;

// Returns false when out of memory. Free `list->at` either way.
bool hs_list_cut_offs(const HsExploration *result, HsCutOffs *list);

#endif
