// panel_draw.h: draws the panel as panel.c laid it out.
#ifndef GAME_PANEL_DRAW_H
#define GAME_PANEL_DRAW_H

#include "game/devtools/inspector/state.h"

// Draws over the composed frame.
void panel_draw(Inspector *inspector);

#endif
