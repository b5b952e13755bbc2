// record.h: how run.c keeps its route and its snapshots. Private to engine/replay.
#ifndef HS_RECORD_H
#define HS_RECORD_H

#include "replay/run.h"

// The caller's own JSON for a save, or NULL.
const char *hs_run_extra(const HsRun *run);
// Whether a route could be at this point: between talks or at a menu, not in the middle of a reply.
bool hs_run_is_settled(const HsRun *run);

// Take one before a step, then keep it if the step was taken, or else free its `save`.
HsSnapshot hs_take_snapshot(const HsRun *run);
void hs_keep_snapshot(HsRun *run, HsSnapshot snapshot);

void hs_record_step(HsRun *run, const HsStep *step);
// Records the world as it stands, for whatever no other step can bring about.
void hs_record_world(HsRun *run, const char *extra);

#endif
