// lookahead.h: reads a list, looking through silent nodes, and decides what happens next.
#ifndef HS_LOOKAHEAD_H
#define HS_LOOKAHEAD_H

#include "runtime/world.h"

typedef enum { HS_FOUND_MENU, HS_FOUND_REPLY, HS_FOUND_NOTHING, HS_FOUND_ERROR } HsFinding;

typedef struct {
    HsFinding finding;   // A menu is in the talk's `candidates`, and an error in its `error`.
    uint32_t node, pass; // The reply, as in HsCandidate.
} HsDecision;

// It leaves the world as it found it.
HsDecision hs_decide(HearsayWorld *world, HsTalk *talk, HsListName list, bool explain);

#endif
