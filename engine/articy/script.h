// script.h: rewrites articy:expresso scripts as our conditions and commands.
//
// A script never fails the import. What cannot be rewritten is a warning: a statement is left out
// and the others stay, and a condition counts as true so that nothing behind it is lost.
#ifndef ARTICY_SCRIPT_H
#define ARTICY_SCRIPT_H

#include "articy/project.h"

typedef struct {
    ArticyObject *owner; // What `self` and `seen` mean.
    const cJSON *text;   // May be NULL.
    bool visited;        // We will have counted the owner's visit here, though articy has not yet.
} ArticyScript;

// A condition on articy's first look-ahead, and on the second, in which fallback() is true.
// NULL always holds.
typedef struct {
    const char *first, *second;
} ArticyTest;

typedef struct {
    ArticyTest holds, fails;
} ArticyCondition;

ArticyCondition articy_condition(ArticyProject *project, ArticyScript script);
// NULL if it does nothing.
const char *articy_commands(ArticyProject *project, ArticyScript script);

// The flag that stands for an object's "Feature.Property" or "Property"; HS_NONE if the object has
// no such property, or none that a flag can hold.
uint32_t articy_property_flag(ArticyProject *project, const ArticyObject *object, const char *path);
// Such as "GETINT(coins)".
const char *articy_read_flag(ArticyProject *project, uint32_t flag);
// Our look-ahead counts the silent nodes that it passes, and articy's does not. So conditions read
// a silent object's seen counter from this flag, a copy that is made when the next line is reached.
const char *articy_counter_flag(ArticyProject *project, const ArticyObject *object);
// How many bytes at the start of `text` are letters, digits, `_` and `.`.
size_t articy_name_length(const char *text);

#endif
