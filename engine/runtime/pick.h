// pick.h: chooses one of the replies in a list that has a `pick`.
#ifndef HS_PICK_H
#define HS_PICK_H

#include "runtime/eval.h"

// The reply for `node`'s list in the world as it stands, or HS_NONE if none is visible.
uint32_t hs_pick(HsEval *eval, uint32_t node, bool allow_fallback);

// A bark leaves no visits, so the replies that its picks took have a tally of their own, which no
// condition can read. It is kept and saved as the visits of "entity/$node".
void hs_count_bark(HearsayWorld *world, const HsBinding *binding, uint32_t node);

#endif
