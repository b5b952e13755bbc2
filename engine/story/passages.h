// passages.h: finds the entities that the hero may be unable to walk round.
#ifndef HS_PASSAGES_H
#define HS_PASSAGES_H

#include "story/neighbours.h"

// Sets `fills[i]` for each of the map's actors that is stepped on, or is solid and may vanish, and
// that can change what the hero reaches. In doubt it says yes. Those that touch are judged
// together, and `groups[i]` is the first of them plus 1. Running out of memory sets `failed`.
void hs_find_passages(HsNeighbours *neighbours, bool *fills, uint32_t *groups);

#endif
