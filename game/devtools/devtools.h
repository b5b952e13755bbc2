// devtools.h: the inspector, live reload, the route player and the trace.
//
// They hang on the game's hook and the library's. Only the main loop names them, so the game builds
// and plays with this folder deleted.
#ifndef GAME_DEVTOOLS_H
#define GAME_DEVTOOLS_H

#include "game/devtools/reload.h"
#include "game/devtools/route_player.h"

typedef struct {
    Recorder recorder;
    RoutePlayer player;
    Reload reload;
    struct Inspector *inspector; // NULL if the game is headless, or is to have none.
} Devtools;

// Call it on an open game in place of game_begin(). `route` is a file to play and `trace` is where
// events are printed; either may be NULL. Returns false after reporting. Closing the game closes
// the tools, which must not be moved until then.
bool devtools_begin(Devtools *tools, Game *game, const char *route, FILE *trace);

#endif
