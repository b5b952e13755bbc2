// why.h: the Why tab. Under each thing that is hidden are the flags to blame, ready to be edited,
// and under each flag the nodes that set it.
#ifndef GAME_WHY_H
#define GAME_WHY_H

#include "game/devtools/inspector/state.h"

void why_list(Inspector *inspector);

#endif
