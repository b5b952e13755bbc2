// run.h: takes the steps of a game, whether a route or a player asks for them, and remembers them.
//
// Both programs act on a story through here, so they refuse the same things in the same words,
// and any run can be written as a route or rewound. A step only sets the talk going: the caller
// then runs it to its next menu, with hearsay_next() or hearsay_advance().
#ifndef HS_RUN_H
#define HS_RUN_H

#include "replay/route.h"
#include "story/story.h"

#define HS_MAX_REWINDS 500U

typedef struct {
    char *save;
    size_t route_length;
} HsSnapshot;

// Set the first group of fields, and zero the rest.
typedef struct {
    HsStory *story;          // Borrowed. After a reload, just point it at the new one.
    bool records;            // Keep the route and the snapshots.
    bool rewinds_everything; // hs_run_back() also stops before talks, doors and edits.
    // Gives the caller's own JSON for a save or a snapshot. May be NULL.
    const char *(*extra)(void *user);
    void *user;

    HearsayDiceMode next_roll; // Decides the next roll that a step leaves open, if the dice can.
    HsBuffer route;            // The steps so far.
    HS_ARRAY(HsSnapshot) snapshots;
} HsRun;

// What the caller has to do after a step.
typedef struct {
    bool ok;       // If not, the reason was reported at the step's place.
    bool talk_on;  // Run the talk to its next menu or its end.
    bool started;  // A talk began, with `actor`.
    bool moved;    // The hero is at the story's `spawn` on its `map`, or beside `actor` if started.
    bool restored; // The whole world was replaced; the story's `extra` has the caller's part.
    const HsActor *actor;
} HsStepResult;

// Takes any step. A program that walks first asks the two functions below where to.
// Steps that the player takes are made up on the spot, with no place.
HsStepResult hs_run_step(HsRun *run, const HsStep *step, HsProblems *problems);
// For a `talk` and a `door`: whom or which it means, or NULL after reporting why it cannot be
// taken.
const HsActor *hs_run_check_talk(const HsRun *run, const HsStep *step, HsProblems *problems);
const HsDoor *hs_run_check_door(const HsRun *run, const HsStep *step, HsProblems *problems);

// The menu that is waiting for a choice, or NULL.
const HearsayMenu *hs_run_menu(const HsRun *run);
// Takes a `do` or a `set`, whichever fits, that gives the flag this value.
HsStepResult hs_run_set_flag(HsRun *run, const char *flag, HearsayValue value,
                             HsProblems *problems);

// Starts the story and the record afresh. Call it before the first step too.
void hs_run_new_game(HsRun *run, uint64_t seed);
// Takes back the last choice. Returns `ok` false if there is none.
HsStepResult hs_run_back(HsRun *run, HsProblems *problems);
// Writes the run so far as a route that replays to the same world, and needs no other file.
bool hs_run_write(const HsRun *run, const char *path, HsProblems *problems);
void hs_run_free(HsRun *run);

#endif
