// panel.h: lays the panel out, and decides which rows are in view.
#ifndef GAME_PANEL_H
#define GAME_PANEL_H

#include "game/devtools/inspector/state.h"

extern const char *const tab_names[TAB_COUNT];
extern const char *const button_keys[BUTTON_COUNT];
// Follows the window's size, and words the rows that are in view.
void panel_fit(Inspector *inspector);
// Where a row's name, and its note, begin.
int panel_text_left(const Panel *panel, const Item *item);
void panel_free(Panel *panel);

#endif
