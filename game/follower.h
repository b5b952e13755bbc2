// follower.h: plays a route. The hero walks to each talk and door, and the box turns its own pages.
#ifndef GAME_FOLLOWER_H
#define GAME_FOLLOWER_H

#include "replay/route.h"
#include "story/story.h"

struct Game;

// Zeroed is idle.
typedef struct {
    bool active;
    int exit_code; // HS_EXIT_OK unless a route has failed.
    HsRoute route;
    HsStep step;
    enum { FOLLOWER_READING, FOLLOWER_WALKING, FOLLOWER_POINTING } phase;
    const HsDoor *door; // That the hero is walking to.
    int wait;           // Ticks.
} Follower;

// Both replace any route in hand, and return false after reporting.
bool follower_start_file(struct Game *game, const char *path);
bool follower_start_text(struct Game *game, const char *name, const char *text);
void follower_stop(Follower *follower);
void follower_update(struct Game *game);

#endif
