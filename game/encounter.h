// encounter.h: where the map meets the dialogue library. See encounter.c.
#ifndef GAME_ENCOUNTER_H
#define GAME_ENCOUNTER_H

#include "game/game.h"

// Registers the hero. Call it once for each world.
void encounter_open(Game *game);
// Registers those who have come into range, and unregisters those who have left it or died.
void encounter_update_range(Game *game);
// Unregisters everyone but the hero and whoever is being talked to, before the stage is replaced.
void encounter_leave_all(Game *game);

// Fires at most one trigger. With `may_fire` false, those that are due are spent unfired.
void encounter_update_triggers(Game *game, bool may_fire);
void encounter_talk_to(Game *game, const HsActor *actor);

// A talk has started, or has been restored from a save.
void encounter_begin(Game *game, const HsActor *actor);
// Runs the talk to its next line, menu or end.
void encounter_advance(Game *game);
// One tick of a talk.
void encounter_update_talk(Game *game, const HsActions *actions);

#endif
