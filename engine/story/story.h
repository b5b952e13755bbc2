// story.h: opens a story file, a Tiled map or some dialogue files into one world.
//
// Every map that a door leads to is read and every config compiled at once, so that all mistakes
// are reported together.
#ifndef HS_STORY_H
#define HS_STORY_H

#include "story/saves.h"
#include "story/state.h"

// Adds every error and warning to `problems`. Returns NULL if there were errors, unless the options
// have `despite_errors` and memory did not run out. `options` may be NULL.
HsStory *hs_story_open(const char *const *paths, size_t count, const HsStoryOptions *options,
                       HsProblems *problems);
// Accepts NULL.
void hs_story_close(HsStory *story);

// Opens the same paths again and carries the game over, as a save with `extra` would. The caller
// closes the old story, and registers observers with the new world. Returns NULL on errors; the
// old story then goes on, and also watches the files that the edit named.
HsStory *hs_story_reload(HsStory *story, const char *extra, HsProblems *problems);

#endif
