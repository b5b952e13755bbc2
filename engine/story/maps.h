// maps.h: reads a story's maps, with their doors and spawns.
#ifndef HS_STORY_MAPS_H
#define HS_STORY_MAPS_H

#include "story/reader.h"

enum { HS_DOOR_PROPERTY_COUNT = 3 };
extern const char *const hs_door_properties[HS_DOOR_PROPERTY_COUNT];

// Adds a map to the story. The first is where a new game starts.
void hs_add_map(HsReader *reader, const char *path, HsPlace place);
// Reads what stands on the maps that were added, and on all that their doors lead to.
void hs_read_maps(HsReader *reader);
// Gives a story with no map an empty one, on which its entities stand.
void hs_make_room(HsReader *reader);

#endif
