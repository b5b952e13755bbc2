// maps.h: reads a story's maps, with their doors and spawns.
#ifndef HS_STORY_MAPS_H
#define HS_STORY_MAPS_H

#include "story/reader.h"

enum { HS_DOOR_PROPERTY_COUNT = 3 };
extern const char *const hs_door_properties[HS_DOOR_PROPERTY_COUNT];

// Reads the map and all that its doors lead to.
void hs_read_maps(HsReader *reader, const char *path, HsPlace place);
// Gives a story with no map an empty one, on which its entities stand.
void hs_make_room(HsReader *reader);

#endif
