// route_player.h: plays a route. The hero walks to each talk and door, and the box turns its pages.
//
// It plays while the game is on `autopilot`. A route that fails sets the game's `exit_code`.
#ifndef GAME_ROUTE_PLAYER_H
#define GAME_ROUTE_PLAYER_H

#include "game/devtools/recorder.h"

// Set the first group of fields, and zero the rest.
typedef struct {
    Game *game;
    Recorder *recorder;

    HsRoute route;
    HsStep step;
    enum { ROUTE_READING, ROUTE_WALKING, ROUTE_POINTING } phase;
    const HsDoor *door; // That the hero is walking to.
    int wait;           // Ticks.
} RoutePlayer;

// Both replace any route in hand, and return false after reporting.
bool route_player_start_file(RoutePlayer *player, const char *path);
bool route_player_start_text(RoutePlayer *player, const char *name, const char *text);
void route_player_stop(RoutePlayer *player);
void route_player_update(RoutePlayer *player);

#endif
