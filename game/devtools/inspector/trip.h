// trip.h: "take me there". The explorer finds a route that a player could take, and the game plays
// it from a new game, many ticks at a time, until the line is on the screen.
#ifndef GAME_TRIP_H
#define GAME_TRIP_H

#include "game/devtools/inspector/state.h"

void trip_start(Inspector *inspector, const HsProgram *config, uint32_t node);
bool trip_is_under_way(Inspector *inspector);
void trip_cancel(Inspector *inspector);
void trip_update(Inspector *inspector);
void trip_note_node(Inspector *inspector, const HsBinding *binding, uint32_t node);
// Runs further ticks of play within this one.
void trip_fast_forward(Inspector *inspector);

#endif
