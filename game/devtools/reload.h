// reload.h: shows edits to the story's files and pictures in the running game.
//
// It compares file stamps rather than listening for events, so it does not matter how an editor
// saves. A broken edit changes nothing: its error stays on the screen until it is mended.
#ifndef GAME_RELOAD_H
#define GAME_RELOAD_H

#include "game/game.h"

#include <stdio.h>

// Zeroed is off.
typedef struct {
    bool on;
    FILE *trace;
    uint32_t count;  // Of the reloads that have succeeded.
    int unsettled;   // Looks since a change was seen that has not been loaded yet.
    int patience;    // Looks left before `held` is reported.
    HsProblems held; // What the last try found.
    bool broken;     // The last try left the old story running.
    HsBuffer error;  // On the screen; empty while all is well.
} Reload;

// One tick.
void reload_update(Reload *reload, Game *game);
// Opens the story's files again, keeping the world, the hero's position and the open menu.
// Returns false after reporting, and the old story goes on.
bool reload_story(const Reload *reload, Game *game);
void reload_free(Reload *reload);

// A restored talk begins with the line before its menu. This goes straight on to the menu, if one
// is open, and selects the option `node` in it.
void reload_reopen_menu(Game *game, const char *node);
// Adds the node of the option that is selected, if there is one.
void reload_note_selection(const Game *game, HsBuffer *node);

#endif
