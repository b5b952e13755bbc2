// saves.h: the slots and the autosave. The library saves the story; this adds the bodies.
//
// Each story has a folder of its own, so playing one never touches the saves of another.
#ifndef GAME_SAVES_H
#define GAME_SAVES_H

#include "game/game.h"

enum { AUTOSAVE = 0, SLOT_COUNT = 5 }; // The autosave and four more.

typedef struct {
    bool exists;
    double saved; // Seconds since 1970; 0 if the file cannot be read.
    int32_t minutes;
    char map[256];
} Slot;

// Sets `saves_folder`, under the player's `folder`.
void saves_find_folder(Game *game, const char *folder);
Slot saves_describe(const Game *game, int slot);
// The slot that was written last, or -1.
int saves_newest(const Game *game);

// Both return false after reporting.
bool saves_write(Game *game, int slot);
bool saves_load(Game *game, int slot);
void saves_autosave(Game *game);

// The game's own part of a save, as JSON. `game` is a Game; the text lasts until the next call.
const char *saves_write_extra(void *game);
// Puts the bodies where a save had them. Returns false if it does not say.
bool saves_read_extra(Game *game, const char *extra);

#endif
