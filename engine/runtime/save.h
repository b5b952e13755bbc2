// save.h: what writing and reading a save agree on. docs/saves.md describes the format.
#ifndef HS_SAVE_H
#define HS_SAVE_H

#include "runtime/world.h"

// A talk's "next" in a save, by HsPhase. NULL for the phases that have no talk to save.
extern const char *const hs_phase_names[HS_STOPPED + 1];

#endif
