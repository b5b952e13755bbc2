// builtins.h: the names and functions that articy:expresso knows: objects, properties seen counters
// and random(). Any other function is the game's: an EMIT as a statement, and a host function as a
// value.
#ifndef ARTICY_BUILTINS_H
#define ARTICY_BUILTINS_H

#include "articy/terms.h"

#define EXPRESSO_MAX_ARGUMENTS 32
#define ARTICY_MAX_HOST_ARGUMENTS 16

typedef struct {
    const char *name;
    Term arguments[EXPRESSO_MAX_ARGUMENTS];
    int count;
} Call;

// `seen`, `self`, a variable and so on.
Term expresso_name(Parser *parser, const char *name);
Term expresso_call_value(Parser *parser, const Call *call);
const char *expresso_call_command(Parser *parser, const Call *call);

// False for a name that means something else in a config.
bool articy_can_name_host_function(const char *name);
// An object's "Feature.Property" or "Property" in the export, or NULL.
const cJSON *articy_property(const ArticyObject *object, const char *path);
// The flag that stands for an object's "Feature.Property" or "Property"; HS_NONE if the object has
// no such property, or none that a flag can hold.
uint32_t articy_property_flag(ArticyProject *project, const ArticyObject *object, const char *path);
// Our look-ahead counts the silent nodes that it passes, and articy's does not. So conditions read
// a silent object's seen counter from this flag, a copy that is made when the next line is reached.
const char *articy_counter_flag(ArticyProject *project, const ArticyObject *object);

#endif
