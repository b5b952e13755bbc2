// answers.h: runs the explorer, replays every route that it gives, and words its answer.
#ifndef EXPLORE_ANSWERS_H
#define EXPLORE_ANSWERS_H

#include "qa/explore/explore.h"
#include "story/fixtures.h"

typedef struct {
    bool complete;
    uint64_t states;
    uint32_t parts;
    const char *growing;
    // Each is sorted and joined by spaces. A number in brackets is a route's length.
    const char *endings;   // good(2)
    const char *faults;    // dead-end@ann/x(3), or soft-lock@start(0)
    const char *reached;   // ann/entry(1)
    const char *unreached; // ann/x
    const char *refuted;   // Those of them that are proven unreachable.
    const char *undecided; // node@ann/x:cause
    bool may_have_more, lock_may_be_late;
} Answer;

// Fails the test if a route cannot be replayed, or does not end at what it claims to show.
Answer explore_with(const char *path, HsExploreOptions options);
Answer explore(const char *path);
// Writes each "name", "json" pair, up to a NULL, as a dialogue of a story with these further keys.
const char *write_story(const char *keys, ...);

#endif
