// page.h: puts a story, and the player that `game/build web` made, into one HTML page.
#ifndef TOOL_PAGE_H
#define TOOL_PAGE_H

#include "story/story.h"

typedef struct {
    const char *player;       // The folder that has player.html, assets/ and sound/.
    const char *const *paths; // That the story was opened from.
    size_t path_count;
    HsStory *story;
    bool inspector;
} PageSources;

// Returns how many of the story's files are in it, or 0 after reporting.
uint32_t page_write(const PageSources *from, HsBuffer *page, HsProblems *problems);

#endif
