// tagging.h: writes the ids that a story's Yarn lines have now into their files, as #line tags.
#ifndef HS_TAGGING_H
#define HS_TAGGING_H

#include "story/story.h"

typedef struct {
    uint32_t lines, files; // Those that were given tags.
} HsTagged;

// It changes no other byte. After a failure, every file is as it was.
bool hs_tag_lines(const HsProgram *yarn, HsTagged *tagged, HsProblems *problems);

#endif
