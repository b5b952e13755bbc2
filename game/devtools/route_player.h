// route_player.h: plays a route. The hero walks to each talk and door, and the box turns its own
// pages.
#ifndef GAME_ROUTE_PLAYER_H
#define GAME_ROUTE_PLAYER_H

#include "cli/arguments.h"
#include "replay/route.h"
#include "story/story.h"

struct Game;

// Zeroed is idle.
typedef struct {
    bool active;
    int exit_code; // HS_EXIT_OK unless a route has failed.
    HsRoute route;
    HsStep step;
    enum { ROUTE_READING, ROUTE_WALKING, ROUTE_POINTING } phase;
    const HsDoor *door; // That the hero is walking to.
    int wait;           // Ticks.
} RoutePlayer;

// Both replace any route in hand, and return false after reporting.
bool route_player_start_file(struct Game *game, const char *path);
bool route_player_start_text(struct Game *game, const char *name, const char *text);
void route_player_stop(RoutePlayer *player);
void route_player_update(struct Game *game);

#endif
