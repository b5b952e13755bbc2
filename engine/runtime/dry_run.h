// dry_run.h: runs a second talk on the real world and then undoes it.
#ifndef HS_DRY_RUN_H
#define HS_DRY_RUN_H

#include "runtime/world.h"

// The line that a talk from `node` would deliver first, or NULL. It changes nothing. Only for a
// program that `has_barks`.
const HearsayBeat *hs_bark(HearsayWorld *world, const HsBinding *binding, uint32_t node);

#endif
