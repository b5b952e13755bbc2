// barriers.h: what stands in the hero's way on one map, as the explorer sees it.
#ifndef HS_BARRIERS_H
#define HS_BARRIERS_H

#include "nav/floor.h"
#include "story/state.h"

// An entity or a door whose coming or going can change what the hero can reach.
typedef struct {
    HsRule present_if;
    HsSpan span;
    uint32_t door;        // As in HsObstacle.
    const HsActor *actor; // NULL for a door.
} HsGate;

// An entity whose talk the hero cannot avoid: it starts on arrival, or on the way through.
typedef struct {
    const HsActor *actor;
    HsSpan span;   // Where the hero touches it.
    uint32_t door; // Its number as an obstacle, after the doors. 0 if it is solid.
    uint32_t gate; // HS_NONE if it is always there.
} HsForcedTalk;

// What is known of a map before its barriers are.
typedef struct {
    bool *fills, *forced; // For each actor. The first is from hs_find_passages().
    HsPoints arrivals;    // Where a hero who comes onto the map may appear.
} HsSurvey;

// Zeroed is empty.
typedef struct {
    HS_ARRAY(HsGate) gates;
    // Those whose presence makes no difference count as always there, so that one answer serves.
    HsObstacles fixed;
    HS_ARRAY(HsForcedTalk) forced; // In the map's order.
    uint32_t *door_gates;          // For each door, its gate or HS_NONE.
    // A point in each stretch of floor that a gate, a forced talk, or something that the hero
    // arrives in, parts from the rest.
    HsPoints sides;
} HsBarriers;

// Both return false when out of memory. Free the result either way.
bool hs_survey_map(const HsStory *story, const HsStoryMap *map, HsSurvey *survey);
bool hs_list_barriers(const HsStoryMap *map, const HsSurvey *survey, HsBarriers *barriers);
void hs_survey_free(HsSurvey *survey);
void hs_barriers_free(HsBarriers *barriers);

// `layout` has a '1' for each gate that is present; NULL means all are. False when out of memory.
bool hs_list_obstacles(const HsBarriers *barriers, const char *layout, HsObstacles *obstacles);

static inline bool hs_gate_is_there(const char *layout, uint32_t gate)
{
    return gate == HS_NONE || layout[gate] == '1';
}

#endif
