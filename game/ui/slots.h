// slots.h: the files in a story's folder of saves.
//
// Each story has a folder of its own, so playing one never touches the saves of another. A
// `folder` ends in a slash, or is "" if there is nowhere to keep saves.
#ifndef GAME_SLOTS_H
#define GAME_SLOTS_H

#include "base/buffer.h"

// The autosave, four that the player writes, and then the last autosaves of earlier games.
enum { AUTOSAVE = 0, FIRST_EARLIER_GAME = 5, SLOT_COUNT = 10 };

typedef struct {
    bool exists;
    double saved; // Seconds since 1970; 0 if the file cannot be read.
    double began; // In milliseconds. It tells one game from another, and is 0 in a save from 1.0.
    int32_t seconds;
    char map[256];
} Slot;

// Adds the folder, under the player's own, for the story that was opened from these paths. If the
// story has an `id`, that names it, and saves from before it had one are moved in.
void slots_find_folder(HsBuffer *folder, const char *user_folder, const char *id,
                       const char *const *paths, size_t count);
// Both set `path` and return it.
const char *slot_path(const char *folder, int slot, HsBuffer *path);
const char *slot_picture_path(const char *folder, int slot, HsBuffer *path);

Slot slot_describe(const char *folder, int slot);
// The slot that was written last, or -1.
int slots_newest(const char *folder);

// Where the autosave goes when another game takes its place: over an older save of the same game,
// else to a free slot, else over the earlier game that was played least.
int slots_place_for_autosave(const char *folder);
// Moves it there, unless it is of the game that `began` then. Returns false if it cannot.
bool slots_keep_autosave(const char *folder, double began);

#endif
