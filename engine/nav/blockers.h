// blockers.h: decides whether an entity that comes and goes can change what the hero can reach.
//
// Any path through the place where it stands enters and leaves by the ring of points just outside.
// If the free points of that ring hang together, the path can follow the ring instead. So a monster
// in a field, or with its back to a wall, bars nothing, and the explorer need not tie quests to it.
#ifndef HS_BLOCKERS_H
#define HS_BLOCKERS_H

#include "nav/floor.h"

// Another entity or a door on the same map.
typedef struct {
    HsMapBox box;
    HsSpan span; // Where it keeps the hero out, if it blocks.
    enum { HS_BLOCKS_NEVER, HS_BLOCKS_ALWAYS, HS_BLOCKS_SOMETIMES } blocks;
    bool talks;
    double range;
} HsNeighbour;

// The span may hold a line of entities, each of which comes and goes on its own.
typedef enum { HS_ALONE, HS_IN_A_ROW, HS_IN_A_COLUMN } HsLineUp;

// In doubt it says yes.
bool hs_is_chokepoint(const HsWalls *walls, HsSpan span, HsLineUp line_up,
                      const HsNeighbour *others, size_t count);
// Whether the hero may be in range of `other` from somewhere in the span.
bool hs_may_be_in_range(const HsWalls *walls, HsSpan span, const HsNeighbour *other);
// Adds a point of each stretch beside the span that is free of walls and of the walls' obstacles.
// Returns false when out of memory.
bool hs_points_around(const HsWalls *walls, HsSpan span, HsPoints *points);

#endif
