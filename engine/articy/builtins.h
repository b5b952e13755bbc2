// builtins.h: the names and functions that articy:expresso knows: objects, properties and seen
// counters. Any other function is the game's, and becomes an EMIT.
#ifndef ARTICY_BUILTINS_H
#define ARTICY_BUILTINS_H

#include "articy/terms.h"

#define EXPRESSO_MAX_ARGUMENTS 32

typedef struct {
    const char *name;
    Term arguments[EXPRESSO_MAX_ARGUMENTS];
    int count;
} Call;

// `seen`, `self`, a variable and so on.
Term expresso_name(Parser *parser, const char *name);
Term expresso_call_value(Parser *parser, const Call *call);
const char *expresso_call_command(Parser *parser, const Call *call);

// The flag that stands for an object's "Feature.Property" or "Property"; HS_NONE if the object has
// no such property, or none that a flag can hold.
uint32_t articy_property_flag(ArticyProject *project, const ArticyObject *object, const char *path);
// Our look-ahead counts the silent nodes that it passes, and articy's does not. So conditions read
// a silent object's seen counter from this flag, a copy that is made when the next line is reached.
const char *articy_counter_flag(ArticyProject *project, const ArticyObject *object);

#endif
