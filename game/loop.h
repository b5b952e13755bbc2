// loop.h: one tick of the game, and one frame.
#ifndef GAME_LOOP_H
#define GAME_LOOP_H

#include "game/game.h"

// What the platform's loop calls: runs the ticks that are due, then draws and presents. Returns
// false once the player has quit.
bool game_frame(Game *game, int ticks_due);
void game_tick(Game *game);
// Draws and composes a frame, but does not present it.
void game_draw(Game *game);
// Brings every fade, glide and half-shown line to its end, for a screenshot.
void game_settle(Game *game);

#endif
