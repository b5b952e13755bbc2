// route.h: reads and writes routes, the text files that hold a run one step a line.
#ifndef HS_ROUTE_H
#define HS_ROUTE_H

#include "base/source.h"
#include "hearsay.h"

#include <stdio.h>

typedef enum {
    HS_STEP_TALK,   // name, and maybe detail: the node
    HS_STEP_CHOOSE, // name, dice
    HS_STEP_DOOR,   // name
    HS_STEP_DO,     // name: the commands
    HS_STEP_EXPECT, // name: the condition
    HS_STEP_SAVE,   // name: the file
    HS_STEP_LOAD,   // name: the file
    HS_STEP_STAND,  // name and detail: how far across and down the map, in pixels
    // What a tester can do and a player cannot. All work at a menu too.
    HS_STEP_SET,     // name: the commands
    HS_STEP_JUMP,    // name: any entity, and maybe detail: the node
    HS_STEP_GOTO,    // name: a map, and maybe detail: the spawn
    HS_STEP_SEED,    // name: the number
    HS_STEP_RESTORE, // name: a whole save, on one line
    HS_STEP_ANSWER,  // name: a host function or a call of one, and its answer
    HS_STEP_DRAW,    // name: the next random values
} HsStepKind;

typedef struct {
    HsStepKind kind;
    const char *name;
    const char *detail; // NULL if there is none.
    HearsayDiceMode dice;
    HsPlace place;
} HsStep;

typedef struct {
    const char *file;
    FILE *stream;    // NULL if the whole text is in `source`.
    HsSource source; // For a stream, the line in hand.
    size_t offset;
    int line;
    HsBuffer name, detail;
} HsRoute;

// The path "-" is standard input, which is read a line at a time unless it is UTF-16. Close the
// route even if they return false.
bool hs_route_open(HsRoute *route, const char *path, HsProblems *problems);
bool hs_route_open_text(HsRoute *route, const char *file, const char *text, size_t length,
                        HsProblems *problems);
void hs_route_close(HsRoute *route);

typedef enum { HS_ROUTE_STEP, HS_ROUTE_END, HS_ROUTE_ERROR } HsRouteStatus;

// The step's strings last until the next call. After an error the next line can be read.
HsRouteStatus hs_route_next(HsRoute *route, HsStep *step, HsProblems *problems);

// Adds the step as a route writes it, without a line end.
void hs_step_write(HsBuffer *out, const HsStep *step);

#endif
