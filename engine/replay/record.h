// record.h: the record of a game: its route so far, and snapshots to rewind to.
//
// Talks and choices are heard through the world's action hook, so the host calls hearsay_start()
// and hearsay_choose() itself. Any other change is recorded by whoever makes it.
#ifndef HS_RECORD_H
#define HS_RECORD_H

#include "replay/route.h"
#include "story/story.h"

#define HS_MAX_REWINDS 500U

typedef struct {
    char *save;
    size_t route_length;
} HsSnapshot;

// Set the first group of fields, and zero the rest.
typedef struct {
    HsStory *story;          // Borrowed. After a reload, point it at the new one and listen again.
    FILE *trace;             // Where hs_run_trace() prints, or NULL.
    bool records;            // Keep the route and the snapshots.
    bool rewinds_everything; // hs_run_back() also stops before talks, doors and edits.
    // Gives the caller's own JSON for a save or a snapshot. May be NULL.
    const char *(*extra)(void *user);
    void *user;

    HearsayDiceMode next_roll; // Decides the next roll that the host leaves open, if the dice can.
    HsBuffer route;            // The steps so far.
    HS_ARRAY(HsSnapshot) snapshots;
    HsSnapshot pending;     // From before the step in progress.
    const HsStep *starting; // The `talk` or `jump` that is calling hearsay_start(), or NULL.
    const char *untraced;   // The entity whose talk has started but has had no beat yet.
    bool listening;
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

// Sets or removes the action hook. The run must not be moved or freed while its world can call it.
void hs_run_listen(HsRun *run, bool on);
// Prints the beat to the trace, after a "talk" event if it is the first of its talk.
void hs_run_trace(HsRun *run, const HearsayBeat *beat);

// Call it before a step, to take the snapshot. One of the next two keeps it if the step succeeds.
void hs_record_prepare(HsRun *run, HsStepKind kind);
void hs_record_step(HsRun *run, const HsStep *step);
// Records the world as it stands, for whatever no other step can bring about.
void hs_record_world(HsRun *run, const char *extra);

// The menu that is waiting for a choice, or NULL.
const HearsayMenu *hs_run_menu(const HsRun *run);
// The caller's own JSON for a save, or NULL.
const char *hs_run_extra(const HsRun *run);
// Whether a route could be at this point: between talks or at a menu, not in the middle of a reply.
bool hs_run_is_settled(const HsRun *run);

// Starts the story and the record afresh. Call it before the first step too.
void hs_run_new_game(HsRun *run, uint64_t seed);
// Takes back the last choice. Returns `ok` false if there is none.
HsStepResult hs_run_back(HsRun *run, HsProblems *problems);
// Writes the run so far as a route that replays to the same world, and needs no other file.
bool hs_run_write(const HsRun *run, const char *path, HsProblems *problems);
void hs_run_free(HsRun *run);

#endif
