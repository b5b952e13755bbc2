// configs.h: finds the config that a file name or a map's property means, and compiles each once.
#ifndef HS_CONFIGS_H
#define HS_CONFIGS_H

#include "story/reader.h"

// `source` is the file if the caller has it open already, else NULL.
const HsProgram *hs_config_from_file(HsReader *reader, const char *path, HsPlace place,
                                     HsSource *source);
const HsProgram *hs_config_from_property(HsReader *reader, const char *entity,
                                         const HsProperty *property);
// Whether the property holds a file's name and not a config.
bool hs_names_a_file(const HsProperty *property);
// Gives the actor its config in the world.
void hs_attach_actor(HsReader *reader, const HsActor *actor);
// Returns false if an entity on no map has its name already.
bool hs_add_unplaced_actor(HsReader *reader, const HsActor *actor);
// Makes an entity that is named after the config and stands on no map. Accepts NULL.
void hs_add_unplaced(HsReader *reader, const HsProgram *config, HsPlace place);

#endif
