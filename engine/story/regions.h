// regions.h: what the hero can reach from a place, for the explorer. Each region is flooded once
// for each set of blockers, and the answer is cached.
#ifndef HS_REGIONS_H
#define HS_REGIONS_H

#include "story/barriers.h"

typedef HS_ARRAY(const HsActor *) HsActors;

// The first is as in hs_find_passages(). In doubt both say yes.
bool hs_fills_a_passage(HsStory *story, const HsActor *actor);
bool hs_touches_an_arrival(HsStory *story, const HsActor *actor);
// From now on, a hero who touches one of these can only talk to it, and gets past it only so. If
// they are not the same as before, all spots and answers are forgotten. False when out of memory.
bool hs_force_talks(HsStory *story, const HsActors *actors);

// A spot is a number that stands for one position on one map.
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
    bool is_inside;  // The hero stands in an obstacle, and cannot come back after leaving it.
    // Those with a config, in the map's order; one that moves counts from its home. The caller
    // tests `present_if`, since only the presence of what blocks the way is known here.
    HS_ARRAY(HsReachedActor) actors;
    HS_ARRAY(HsReachedDoor) doors; // All present.
    HS_ARRAY(uint32_t) sides;      // Spots: those of the barriers' `sides` that can be walked to.
    bool may_step_off;             // It is inside, and it may matter which way the hero leaves.
    const char *layout;            // As for hs_reach_with().
    bool was_visited;              // hs_reach() has given it, so a real game has come to it.
    const uint64_t *touched; // For each gate, how many points beside it or in it were reached.
} HsReach;

// What the hero can reach from a spot, as the world's flags stand. After a talk, ask again from
// the talk's spot, or from `region` after anything else. Answers are kept,
// so asking again costs only a test of the map's blockers' rules. NULL when out of memory.
const HsReach *hs_reach(HsStory *story, uint32_t spot);
// Steps through the answers that hs_reach() has given, up to a NULL. `cursor` starts at 0.
const HsReach *hs_next_visited(const HsStory *story, uint32_t *cursor);

// Where the hero stands to talk to the actor, or HS_NONE. To ask about several in the map's order,
// keep `cursor` between calls. It starts at 0.
uint32_t hs_spot_for_actor(const HsReach *reach, const HsActor *actor, uint32_t *cursor);

// A spot that stands for all those from which the hero can reach the same, whichever gates are
// present. Unlike a region, it still says where the hero is if one shuts. HS_NONE when out of
// memory.
uint32_t hs_zone_of(HsStory *story, uint32_t spot);
// How far the spot is from the actor's centre. Of two spots for a talk, the hero takes the nearer.
double hs_spot_distance(const HsStory *story, uint32_t spot, const HsActor *actor);
HsMapPoint hs_spot_position(const HsStory *story, uint32_t spot);

// Whether a walk to one of the `sides`, with no talk at its end, can make a difference.
static inline bool hs_sides_matter(const HsReach *reach, bool gates_shut_from_afar)
{
    return reach->may_step_off || (gates_shut_from_afar && reach->sides.count > 1);
}

// ---- For any state of the world ----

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
