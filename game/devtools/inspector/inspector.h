// inspector.h: the tester's panel, on F1. It shows why lines are hidden, and changes anything.
//
// It has no rules of its own: it listens to the world through the library's hooks, and acts by
// taking route steps. That is why whatever a tester does can be rewound and saved as a route.
// A game that is `headless` has no inspector, and every function here then does nothing.
#ifndef GAME_INSPECTOR_H
#define GAME_INSPECTOR_H

#include "game/game.h"

// Starts listening at once, so that the panel has a past to show when it is first opened.
bool inspector_create(Game *game);
void inspector_destroy(Game *game);
// The game has a new story.
void inspector_adopt_story(Game *game);

// One tick. What the inspector uses of `actions` is taken out, so the game never sees it.
void inspector_update(Game *game, HsActions *actions);
// While it has the keyboard, the map stands still.
bool inspector_has_keys(const Game *game);
// Whether to run a further tick of play in this one, on the way to a line.
bool inspector_wants_tick(Game *game);
// Draws over the composed frame.
void inspector_draw(Game *game);

#endif
