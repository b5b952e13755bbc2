// ways.h: finds, for each zone of the maps, what the hero can reach from it and which gates must be
// away for that.
#ifndef HS_PROVE_WAYS_H
#define HS_PROVE_WAYS_H

#include "qa/prove/model.h"

typedef struct {
    uint32_t speaker;   // HS_NONE for a door, or for a walk to one side of a barrier.
    const HsDoor *door; // Or NULL.
    HsTerm guard;       // On the hero's zone and on the gates.
    uint32_t spot;      // Where the hero is then.
    double distance;    // Of the ways to one speaker that are open, the hero takes the nearest.
} HsWay;

typedef HS_ARRAY(HsWay) HsWays;

// Sorted by speaker and distance, and then by door or side.
void hs_find_ways(HsModel *model, HsWays *ways);

#endif
