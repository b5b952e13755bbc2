// staging.h: acts out the stage directions in a talk. staging.c tells how, and docs/staging.md
// lists them.
#ifndef GAME_STAGING_H
#define GAME_STAGING_H

#include "hearsay.h"

typedef struct Staging Staging;

// Takes an event of the talk. If it is a direction this returns true, and the talk must be held
// until staging_update() lets it go on.
bool staging_take(Staging *staging, const HearsayBeat *beat);

typedef enum {
    STAGING_RESTS,   // The dialog box has the floor.
    STAGING_PLAYS,   // Something is being acted out.
    STAGING_GO_ON,   // The direction is done: advance the talk.
    STAGING_NEW_MAP, // The story has moved the hero: build the stage again.
} StagingResult;

// Starts the direction that is due, and sees whether it is done. `hurry` ends it at once.
StagingResult staging_update(Staging *staging, bool hurry);
// One tick of waiting and fading.
void staging_tick(Staging *staging);
// The talk is over, or broken off. The camera, the picture and the music come back.
void staging_end(Staging *staging);

#endif
