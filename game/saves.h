// saves.h: the slots and the autosave. The library saves the story; this adds the bodies.
//
// Each story has a folder of its own, so playing one never touches the saves of another.
#ifndef GAME_SAVES_H
#define GAME_SAVES_H

#include "game/world/stage.h"

enum { AUTOSAVE = 0, SLOT_COUNT = 5 }; // The autosave and four more.

// Set the first group of fields, and zero the rest.
typedef struct {
    Stage *stage;
    HsNames *offered; // The options that the player has been shown.

    uint32_t ticks_played;
    HsBuffer folder; // Empty if there is nowhere to keep saves.
    HsBuffer scratch;
} Saves;

typedef struct {
    bool exists;
    double saved; // Seconds since 1970; 0 if the file cannot be read.
    int32_t minutes;
    char map[256];
} Slot;

// Picks the folder, under the player's own, for the story that was opened from these paths.
void saves_find_folder(Saves *saves, const char *user_folder, const char *const *paths,
                       size_t count);
void saves_free(Saves *saves);
Slot saves_describe(const Saves *saves, int slot);
// The slot that was written last, or -1.
int saves_newest(const Saves *saves);

// Both return false after reporting. After loading, enter the story's map and read its `extra`.
bool saves_write(Saves *saves, HsStory *story, int slot, HsProblems *problems);
bool saves_load(const Saves *saves, HsStory *story, int slot, HsProblems *problems);

// The game's own part of a save, as JSON. `saves` is a Saves; the text lasts until the next call.
const char *saves_write_extra(void *saves);
// Puts the bodies where a save had them. Returns false if it does not say.
bool saves_read_extra(Saves *saves, const char *extra);

#endif
