// talks.h: builds the steps of one speaker's talks and barks. It mirrors runtime/talk.c and
// runtime/calls.c; a node has steps for each stack of calls that it can be entered under.
#ifndef HS_PROVE_TALKS_H
#define HS_PROVE_TALKS_H

#include "qa/prove/model.h"

// Returns the step that picks one of the speaker's actions.
uint32_t hs_build_talks(HsModel *model, uint32_t speaker);

#endif
