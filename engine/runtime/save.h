// save.h: what writing and reading a save agree on. docs/saves.md describes the format.
#ifndef HS_SAVE_H
#define HS_SAVE_H

#include "runtime/world.h"

// A talk's "next" in a save, by HsPhase. NULL for HS_IDLE.
extern const char *const hs_phase_names[HS_STOPPED + 1];

// Adds the talk as a JSON object. Returns whether it uses anything that format 1 lacks.
bool hs_save_talk(const HearsayWorld *world, const HsTalk *talk, HsBuffer *out);

#endif
