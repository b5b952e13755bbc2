// search.h: asks the explorer for a route to a node, on another thread.
//
// The thread opens its own copy of the story, so it shares nothing with the game but this struct.
// A page has no threads, so there the game waits for the search, which has a few seconds.
#ifndef GAME_SEARCH_H
#define GAME_SEARCH_H

#include "game/game.h"

// Zeroed is idle. It must not be moved while it runs.
typedef struct {
    bool started; // And not yet finished.
    SDL_Thread *thread;
    double deadline; // On hs_seconds(); 0 for none.
    SDL_atomic_t states, cancelled, done;
    GameOptions options;
    HsBuffer config, node;

    // The thread's own until search_finish() returns true.
    bool found;
    uint32_t steps;
    HsBuffer answer; // The route from a new game, or why there is none.
} Search;

// Returns false, with the reason in `answer`, if no thread can be started.
bool search_start(Search *search, const GameOptions *options, const char *config, const char *node);
// Neither waits. A search that was cancelled ends soon after, and never counts as finished.
void search_cancel(Search *search);
bool search_finish(Search *search);
bool search_is_running(Search *search);
// Cancels and waits. The search is idle afterwards.
void search_free(Search *search);

#endif
