// controls.h: who gets each key and click, the inspector or the game, and what it does here.
#ifndef GAME_CONTROLS_H
#define GAME_CONTROLS_H

#include "game/devtools/inspector/state.h"

// Takes what it uses out of `actions`, so that the game never sees it.
void controls_update(Inspector *inspector, HsActions *actions);

#endif
