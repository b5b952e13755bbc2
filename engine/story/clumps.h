// clumps.h: takes a second look at solid entities that vanish for good, such as a heap of coins.
//
// They cannot shut the hero in. So whatever their shape, they make no difference if they border on
// only one stretch of floor, from which all who are near them can be talked to.
#ifndef HS_CLUMPS_H
#define HS_CLUMPS_H

#include "story/neighbours.h"

// Clears `fills`, as hs_find_passages() gave it with `groups`, for each such group. `arrivals` are
// where the hero may appear. Running out of memory sets `failed`.
void hs_excuse_clumps(const HsStory *story, HsNeighbours *neighbours, const HsPoints *arrivals,
                      const uint32_t *groups, bool *fills);

#endif
