// scripts.h: loads Yarn from a string, and writes down what playing it gives.
#ifndef TEST_YARN_SCRIPTS_H
#define TEST_YARN_SCRIPTS_H

#include "support/support.h"

#include <hearsay.h>

// A node titled Start around `body`.
const char *scene(const char *body);
// A world in which "yarn" speaks the script, with ties going to the first. The load must succeed.
HearsayWorld *load_script(const char *script);
// Every error and warning of loading it as "a.yarn", a line each.
const char *problems_of(const char *script);

// Plays on, taking a digit of `picks` at each menu, until the end or a menu with no digit left.
// Beats are joined by " | ": `Speaker: words`, `[option, (disabled)]`, `<<command>>`, `pass`,
// `fail`, and for an end other than "finished" its name in braces. A narrator's line is its words
// alone.
const char *play_on(HearsayWorld *world, const char *picks);
const char *play_from(HearsayWorld *world, const char *title, const char *picks);
// Loads the script and plays it from Start.
const char *played(const char *script, const char *picks);

const char *event_text(HearsayWorld *world, const HearsayBeat *beat);

#endif
