// simplify.h: rewrites a model into a smaller one that behaves the same.
#ifndef HS_PROVE_SIMPLIFY_H
#define HS_PROVE_SIMPLIFY_H

#include "qa/prove/model.h"

// Also fills in the variables' `used`, `start`, `low`, `high`, `stride` and `writers`, and `sums`.
// `spot` is where the hero starts.
void hs_simplify(HsModel *model, uint32_t spot);

#endif
