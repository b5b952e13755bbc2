// fixtures.h: small maps and stories for the story layer's tests. JSON is written as quoted() reads
// it, and the strings last until the test exits.
#ifndef STORY_FIXTURES_H
#define STORY_FIXTURES_H

#include "replay/run.h"
#include "support/support.h"

// `properties` is "" or some property() joined by commas.
const char *object_at(const char *class_name, const char *name, HsMapBox box,
                      const char *properties);
// One cell, at a column and a row.
const char *object(const char *class_name, const char *name, int column, int row,
                   const char *properties);
#define PROPERTY(name, value) "{'name':'" name "','type':'string','value':'" value "'}"
#define FILE_PROPERTY(name, value) "{'name':'" name "','type':'file','value':'" value "'}"

// Writes a scratch file and returns its path. The objects end with NULL.
const char *write_map(const char *name, int columns, int rows, ...);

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
