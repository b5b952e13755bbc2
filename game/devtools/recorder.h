// recorder.h: keeps the game as a route that can be rewound or saved, and takes steps in it.
#ifndef GAME_RECORDER_H
#define GAME_RECORDER_H

#include "game/game.h"
#include "replay/run.h"

typedef struct {
    Game *game;
    HsRun run;
    size_t route_when_new; // The route's length before the first step.
} Recorder;

void recorder_open(Recorder *recorder, Game *game, FILE *trace);
// Records what the library's own hook cannot hear: doors, loads and new games.
void recorder_note(Recorder *recorder, GameHook moment);

// Takes a step and shows its result in the game. Returns false after reporting.
bool recorder_step(Recorder *recorder, const HsStep *step);
// Shows the result of a step that was taken on `run` directly.
void recorder_show(Recorder *recorder, HsStepResult result);

#endif
