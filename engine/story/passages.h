// passages.h: finds the entities that the hero may be unable to walk round.
#ifndef HS_PASSAGES_H
#define HS_PASSAGES_H

#include "story/state.h"

// Whether the hero can walk into it, and starts its talk by doing so.
static inline bool hs_is_stepped_on(const HsActor *actor)
{
    return actor->trigger == HS_TRIGGER_TOUCH && actor->config != NULL && !hs_actor_blocks(actor);
}

// The hero touches the actor when overlapping this box.
HsMapBox hs_touch_box(const HsActor *actor);

// Sets `fills[i]` for each of the map's actors that is stepped on, or is solid and may vanish, and
// that can change what the hero reaches. In doubt it says yes. Returns false when out of memory.
bool hs_find_passages(const HsStoryMap *map, bool *fills);

#endif
