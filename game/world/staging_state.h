// staging_state.h: what game/staging.c holds while it acts out a scene, and how a save keeps it.
#ifndef GAME_STAGING_STATE_H
#define GAME_STAGING_STATE_H

#include "game/staging.h"
#include "game/world/scene.h"
#include "story/directions.h"

enum { BLACKOUT_TICKS = 36 };

// Set the first group of fields, and zero the rest.
struct Staging {
    HsStory *story;
    Stage *stage;
    Scene *scene;
    Ui *ui;
    HsProblems *problems; // Gets a warning for each direction that is skipped.

    enum { STAGING_IDLE, STAGING_DUE, STAGING_ACTING } phase;
    HsDirection direction; // The one that the talk is held at. Its words are in `words`.
    HsBuffer words[HS_DIRECTION_WORDS];
    int wait;     // Ticks until it is done.
    bool walking; // Some whom it has sent walking may not be there yet.

    bool blacked_out;
    int dark;       // From 0, clear, to BLACKOUT_TICKS.
    HsBuffer music; // A path, or empty for the place's own.
    bool hushed;
};

void staging_free(Staging *staging);

// For a save made in a talk: a JSON object of what directions have changed.
void staging_write(const Staging *staging, HsBuffer *out);
void staging_read(Staging *staging, const cJSON *object);

#endif
