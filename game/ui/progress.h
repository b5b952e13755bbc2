// progress.h: what the player has seen in all games of a story: its endings, and the lines read.
#ifndef GAME_PROGRESS_H
#define GAME_PROGRESS_H

#include "base/names.h"
#include "base/problems.h"

// Zeroed is empty, and is kept nowhere.
typedef struct {
    HsNames endings;
    HsNames lines;    // Each is "entity/node".
    uint32_t written; // How many of both the file holds.
    HsBuffer folder, scratch;
} Progress;

// Reads progress.json in the folder of saves. A missing file is empty, a damaged one a warning.
void progress_open(Progress *progress, const char *folder, HsProblems *problems);
// Writes it, if there is anything new.
void progress_write(Progress *progress, HsProblems *problems);
void progress_free(Progress *progress);

// Returns whether the line had been read before.
bool progress_note_line(Progress *progress, const char *entity, const char *node);
void progress_note_ending(Progress *progress, const char *ending);
bool progress_has_ending(const Progress *progress, const char *ending);

#endif
