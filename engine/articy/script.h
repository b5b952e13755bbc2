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
    const char *draws; // Commands that must run before either is tested, or NULL.
} ArticyCondition;

ArticyCondition articy_condition(ArticyProject *project, ArticyScript script);
// NULL if it does nothing.
const char *articy_commands(ArticyProject *project, ArticyScript script);

// How many bytes at the start of `text` are letters, digits, `_` and `.`.
size_t articy_name_length(const char *text);

#endif
