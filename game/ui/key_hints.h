// key_hints.h: the strip that tells a new player the controls, as they are bound.
#ifndef GAME_KEY_HINTS_H
#define GAME_KEY_HINTS_H

#include "game/ui/ui.h"

// Draws it at the bottom of `area`, in as many rows as that width needs.
void key_hints_draw(Ui *ui, SDL_Rect area, HsDevice device);

#endif
