// actors.h: turns a map's npc, monster and prop objects into actors.
//
// Maps made for other games use the same class names. An object that has none of our properties
// is never an error, and one that cannot talk gets only warnings about its values.
#ifndef HS_ACTORS_H
#define HS_ACTORS_H

#include "story/reader.h"

enum { HS_ACTOR_PROPERTY_COUNT = 10 };
extern const char *const hs_actor_properties[HS_ACTOR_PROPERTY_COUNT];
extern const char *const hs_trigger_names[3];   // By HsTrigger.
extern const char *const hs_behaviour_names[3]; // By HsBehaviour.

void hs_read_actors(HsReader *reader, HsStoryMap *map);

// Reads a member of the story file's `entities`: a file's name, or an object of properties.
void hs_read_entity(HsReader *reader, const cJSON *item);

#endif
