// fixtures.h: small stories for the story layer's tests. JSON is written as quoted() reads
// it, and the strings last until the test exits.
#ifndef STORY_FIXTURES_H
#define STORY_FIXTURES_H

#include "replay/run.h"
#include "support/map_builder.h"

// Fails the test if the story has errors. Both leave all its problems in last_problems().
HsStory *open_story(const char *path);
HsStory *try_story(const char *path, const HsStoryOptions *options);
const char *last_problems(void);
// Their text, one a line. The list is emptied.
const char *take_problems(HsProblems *problems);

// A village with a smith and a door to a cave, where the smith has another config.
const char *write_two_maps(void);
// Takes the steps, and runs each talk to its menu. Returns "" or the problems of the one that
// failed.
const char *take_steps(HsRun *run, const char *steps);
const char *saved(HsStory *story);

#endif
