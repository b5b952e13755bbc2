// saves.h: a story's saves, which both programs read. They are the library's own, with
// {"map", "spawn", "game"} as the host's part.
#ifndef HS_STORY_SAVES_H
#define HS_STORY_SAVES_H

#include "story/state.h"

// The world, the map and `extra`, which is the caller's own JSON or NULL. Returns text that lasts
// until the world's next save, or NULL after reporting.
const char *hs_story_save(HsStory *story, const char *extra, HsProblems *problems);
bool hs_story_save_file(HsStory *story, const char *extra, const char *path, HsProblems *problems);
// A bad save changes nothing. If its map is gone, there is a warning, the hero is at the start and
// `extra` is NULL. `file` names the text in messages.
bool hs_story_restore(HsStory *story, const char *text, const char *file, HsProblems *problems);
bool hs_story_restore_file(HsStory *story, const char *path, HsProblems *problems);

#endif
