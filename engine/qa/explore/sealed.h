// sealed.h: finds the parts of the maps that the hero never comes to, and what keeps them shut.
#ifndef HS_EXPLORE_SEALED_H
#define HS_EXPLORE_SEALED_H

#include "qa/explore/explorer.h"
#include "story/regions.h"

typedef struct {
    const HsStoryMap *map;
    // The entity that the hero never gets past, or the door that is never there. With neither,
    // walls are in the way, or no door leads to the map.
    const HsActor *actor;
    const HsDoor *door;
    HsActors behind; // Those with dialogue. At least one.
} HsSealedRegion;

typedef HS_ARRAY(HsSealedRegion) HsSealedRegions;

// It goes by where the exploration has taken the hero. Running out of memory sets `failed`.
void hs_find_sealed_regions(HsExplorer *explorer, HsSealedRegions *regions);
void hs_sealed_regions_free(HsSealedRegions *regions);

#endif
