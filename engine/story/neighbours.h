// neighbours.h: finds the entities and doors that are near a place on a map.
//
// A thing is one of the map's actors, or one of its doors, which are numbered after them.
#ifndef HS_NEIGHBOURS_H
#define HS_NEIGHBOURS_H

#include "nav/blockers.h"
#include "story/state.h"

// Set `map`, and zero the rest.
typedef struct {
    const HsStoryMap *map;
    HS_ARRAY(uint32_t) near; // The last answer.
    bool failed;             // Memory ran out.

    uint32_t *first; // For each chunk, in `entries`, plus 1: the things that have an effect there.
    HS_ARRAY(struct HsNeighbourEntry) entries;
    uint32_t *listed_in; // For each thing, the last answer that it was in.
    uint32_t answers;
} HsNeighbours;

// Fills in `near` with the things that the hero may touch or be in range of from the span, and
// perhaps others.
void hs_list_neighbours(HsNeighbours *neighbours, HsSpan span);
void hs_neighbours_free(HsNeighbours *neighbours);

HsNeighbour hs_describe_thing(const HsStoryMap *map, uint32_t thing);
// The hero touches the actor when overlapping this box.
HsMapBox hs_touch_box(const HsActor *actor);

// Whether the hero can walk into it, and starts its talk by doing so.
static inline bool hs_is_stepped_on(const HsActor *actor)
{
    return actor->trigger == HS_TRIGGER_TOUCH && actor->config != NULL && !hs_actor_blocks(actor);
}

// Whether it stays in one place, and is in the way only at times.
static inline bool hs_is_changing(const HsActor *actor)
{
    return hs_actor_blocks(actor) ? actor->present_if.code != NULL
                                  : hs_is_stepped_on(actor) && actor->behaviour == HS_STILL;
}

#endif
