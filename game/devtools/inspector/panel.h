// panel.h: lays the panel out, decides which rows are in view, and draws it.
#ifndef GAME_PANEL_H
#define GAME_PANEL_H

#include "game/devtools/inspector/state.h"

// Follows the window's size, and words the rows that are in view.
void panel_fit(Inspector *inspector);
// Draws over the composed frame.
void panel_draw(Inspector *inspector);
void panel_free(Panel *panel);

#endif
