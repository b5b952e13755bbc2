// author.h: writes small random stories that use every feature.
#ifndef EXPLORE_AUTHOR_H
#define EXPLORE_AUTHOR_H

#include <stdint.h>

// Odd seeds use format 2, and every other pair of seeds has maps. Returns the story file's path.
const char *write_random_story(uint64_t seed);
// The same for a story of wages, prices, gifts, quests and acts, with one ending.
const char *write_random_trade(uint64_t seed);
// The same in Yarn, with a JSON config that calls it.
const char *write_random_script(uint64_t seed);
// The same for counters with more values than the prover gives classes to.
const char *write_random_grind(uint64_t seed);
// $HEARSAY_STORIES if it is set.
int story_count(int usual);

#endif
