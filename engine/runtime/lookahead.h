// lookahead.h: reads a list, looking through silent nodes, and decides what happens next.
#ifndef HS_LOOKAHEAD_H
#define HS_LOOKAHEAD_H

#include "runtime/world.h"

typedef enum { HS_FOUND_MENU, HS_FOUND_REPLY, HS_FOUND_NOTHING, HS_FOUND_ERROR } HsFinding;

// What it finds is in the talk's `candidates`, `reply` or `error`. It leaves the world as it was.
HsFinding hs_decide(HearsayWorld *world, HsTalk *talk, HsListName list, bool explain);

#endif
