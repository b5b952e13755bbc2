// scripts.h: a story's Yarn files. They are gathered while the story is read, and then compiled as
// one project. Private to engine/story.
#ifndef HS_STORY_SCRIPTS_H
#define HS_STORY_SCRIPTS_H

#include "story/reader.h"

// Adds what a .yarn file, a .yarnproject or a folder means to the project. Returns the name of its
// first script, or NULL after reporting.
const char *hs_want_scripts(HsReader *reader, const char *path, HsPlace place);
// Likewise, and makes the entity "yarn", which stands on no map.
void hs_want_unplaced_scripts(HsReader *reader, const char *path, HsPlace place);
// Compiles the project, if there is one and this has not been done, and gives it to its actors.
void hs_load_scripts(HsReader *reader);

#endif
