// items.h: what each tab lists. The Why tab is in why.c.
#ifndef GAME_ITEMS_H
#define GAME_ITEMS_H

#include "game/devtools/inspector/state.h"

// Lists the tab's items again, and keeps the selection on the same one if it is still there.
void items_list(Inspector *inspector);

#endif
