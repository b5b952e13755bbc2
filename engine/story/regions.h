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
    const uint64_t *touched; // For each gate, how many points beside it or in it were reached.
} HsReach;

// What the hero can reach from a spot, as the world's flags stand. After a talk, ask again from
// the talk's spot, or from `region` after anything else. Answers are kept until the story closes,
// so asking again costs only a test of the map's blockers' rules. NULL when out of memory.
const HsReach *hs_reach(HsStory *story, uint32_t spot);

// A spot that stands for all those from which the hero can reach the same, whichever gates are
// present. Unlike a region, it still says where the hero is if one shuts. HS_NONE when out of
// memory.
uint32_t hs_zone_of(HsStory *story, uint32_t spot);
// How far the spot is from the actor's centre. Of two spots for a talk, the hero takes the nearer.
double hs_spot_distance(const HsStory *story, uint32_t spot, const HsActor *actor);

// ---- For any state of the world ----

// An entity or a door whose coming or going can change what the hero can reach.
typedef struct {
    HsRule present_if;
    HsMapBox box;
    const HsActor *actor; // One of these two.
    const HsDoor *door;
} HsGate;

typedef struct {
    const HsStoryMap *map;
    const HsGate *at;
    uint32_t count;
} HsGates;

// The gates of the spot's map, once anything has been asked about that spot.
HsGates hs_gates_at(const HsStory *story, uint32_t spot);
// As hs_reach(), where `layout` has a '1' for each gate that is present and a '0' for the others.
const HsReach *hs_reach_with(HsStory *story, uint32_t spot, const char *layout);

// Roughly the bytes that the kept answers take.
size_t hs_regions_size(const HsStory *story);
void hs_regions_free(struct HsRegions *regions);

#endif
