// prove.h: decides what the plain search and guided play have left open. docs/proving.md has the
// method. This folder is built only with the BuDDy library.
#ifndef HS_PROVE_H
#define HS_PROVE_H

#include "qa/explore/player.h"

// Adds to the explorer's findings, `refuted` and `undecided`. `games` are traces of guided play.
void hs_prove(HsPlayer *player, const HsNumbers *games, uint64_t most_work);

#endif
