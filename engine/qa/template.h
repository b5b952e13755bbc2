// template.h: writes a gettext template (.pot) of everything in a story that a player reads.
//
// It has no date in it, so it changes only when the story does.
#ifndef HS_TEMPLATE_H
#define HS_TEMPLATE_H

#include "story/story.h"

// Open the story with `keep_places`. A text that gettext cannot hold is left out, with a warning.
void hs_write_template(HsStory *story, HsBuffer *out, HsProblems *problems);

#endif
