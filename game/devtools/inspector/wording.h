// wording.h: puts items and buttons into words and colours.
#ifndef GAME_WORDING_H
#define GAME_WORDING_H

#include "game/devtools/inspector/state.h"

void describe_row(Inspector *inspector, const Item *item, ItemRow *row);
// What the pane under the list says of the selected item.
void describe_detail(Inspector *inspector, const Item *item, HsBuffer *out);
// NULL if the button does nothing just now.
const char *describe_button(Inspector *inspector, Button button);

#endif
