// skip.h: skips text that the player has read before, in this game or another.
//
// One press skips up to the next menu or unread line; a held key goes on after each choice. It
// works by pressing the confirm key for the player.
#ifndef GAME_SKIP_H
#define GAME_SKIP_H

#include "game/ui/box_view.h"

// Zeroed is off.
typedef struct {
    bool on;
    int ticks;
} Skip;

// Returns the actions that the box should get in this tick.
HsActions skip_update(Skip *skip, const Box *box, HsActions actions);
// Draws the button on the box, if there is something to skip.
void skip_draw(const Skip *skip, const Box *box, HsDevice device);

#endif
