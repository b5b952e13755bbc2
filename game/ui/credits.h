// credits.h: the story file's `credits`, rolling up the screen after an ending.
#ifndef GAME_CREDITS_H
#define GAME_CREDITS_H

#include "game/ui/ui.h"

// Draws them as they stand after `ticks`, within `area`. The last one stops in the middle.
void credits_draw(Ui *ui, const GameData *data, const HsStory *story, SDL_Rect area, int ticks);

#endif
