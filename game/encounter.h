// encounter.h: where the map meets the dialogue library. encounter.c tells the story in order.
//
// A function that returns false has met a mistake in the dialogue, and hearsay_error() tells which.
#ifndef GAME_ENCOUNTER_H
#define GAME_ENCOUNTER_H

#include "game/staging.h"
#include "game/ui/box.h"
#include "game/ui/hud.h"
#include "game/world/entity.h"
#include "hearsay.h"

// Set the first group of fields, and zero the rest.
typedef struct {
    Stage *stage;
    Box *box;
    Hud *hud;
    Staging *staging;
    // Told of each entity that registers or unregisters. May be NULL.
    void (*on_membership)(void *user, const char *entity, bool registered);
    void *user;

    HearsayWorld *world;
    Entity *partner; // Who is being talked to, until the box closes.
    bool failed;     // The last beat was an end by error.
} Encounter;

// Registers the hero. Call it once for each world.
void encounter_open(Encounter *encounter, HearsayWorld *world);
// Registers those who have come into range, and unregisters those who have left it or died.
void encounter_update_range(Encounter *encounter);
// Unregisters everyone but the hero and whoever is being talked to, before the stage is replaced.
void encounter_leave_map(Encounter *encounter);

// Returns the next entity whose trigger fires, or NULL.
Entity *encounter_next_trigger(Encounter *encounter);
// Spends every trigger that is due, without a talk.
void encounter_skip_triggers(Encounter *encounter);

// Starts a talk and shows its first beat.
bool encounter_start(Encounter *encounter, Entity *entity);
// Takes up a talk that the world already has, as after loading a save. Advance it next.
void encounter_meet(Encounter *encounter, Entity *entity);
// Keeps hold of the partner after the talk has moved the hero to a new stage.
void encounter_follow(Encounter *encounter, Entity *entity);
// Runs the talk to its next line, menu, stage direction or end.
bool encounter_advance(Encounter *encounter);
// Likewise, once the direction that it was held at has been acted out.
bool encounter_resume(Encounter *encounter);
// Does what the player asked of the dialog box.
bool encounter_respond(Encounter *encounter, BoxResult result);

#endif
