// inspector.h: the tester's panel, on F1. It shows why lines are hidden, and changes anything.
//
// It has no rules of its own: it listens to the world through the library's hooks, and acts by
// taking route steps. That is why whatever a tester does can be rewound and saved as a route.
#ifndef GAME_INSPECTOR_H
#define GAME_INSPECTOR_H

#include "game/devtools/inspector/state.h"

// NULL when out of memory.
Inspector *inspector_create(RoutePlayer *player, Reload *reload);
void inspector_destroy(Inspector *inspector);
// Starts listening to the game's story, so that the panel has a past to show when it is opened.
void inspector_adopt_story(Inspector *inspector);
void inspector_note_message(Inspector *inspector, const HearsayMessage *message);
void inspector_update(Inspector *inspector);

#endif
