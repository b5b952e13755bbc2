// actions.h: what the buttons do. Every change to the story is a route step.
#ifndef GAME_ACTIONS_H
#define GAME_ACTIONS_H

#include "game/devtools/inspector/state.h"

void action_press(Inspector *inspector, Button button);

#endif
