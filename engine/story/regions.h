// regions.h: what the hero can reach from a place, for the explorer. Each region is flooded once
// for each set of blockers, and the answer is cached.
#ifndef HS_REGIONS_H
#define HS_REGIONS_H

#include "story/state.h"

// A spot is a number that stands for one position on one map, for as long as the story is open.
// Returns HS_NONE when out of memory.
uint32_t hs_spot_of_spawn(HsStory *story, const HsStoryMap *map, const HsSpawn *spawn);

typedef struct {
    const HsActor *actor;
    uint32_t spot; // Where the hero stands for the talk.
} HsReachedActor;

typedef struct {
    const HsDoor *door;
    uint32_t spot; // Where the hero arrives.
} HsReachedDoor;

typedef struct {
    const HsStoryMap *map;
    uint32_t region; // A spot: the same one from anywhere in the region.
    // Those with a config, in the map's order; one that moves counts from its home. The caller
    // tests `present_if`, since only the presence of what blocks the way is known here.
    HS_ARRAY(HsReachedActor) actors;
    HS_ARRAY(HsReachedDoor) doors; // All present.
} HsReach;

// What the hero can reach from a spot, as the world's flags stand. After a talk, ask again from
// the talk's spot, or from `region` after anything else. Answers are kept until the story closes,
// so asking again costs only a test of the map's blockers' rules. NULL when out of memory.
const HsReach *hs_reach(HsStory *story, uint32_t spot);

// Roughly the bytes that the kept answers take.
size_t hs_regions_size(const HsStory *story);
void hs_regions_free(struct HsRegions *regions);

#endif
