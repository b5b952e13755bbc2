// layout.h: puts a model's steps in order, and bounds the loops that have no menu in them.
#ifndef HS_PROVE_LAYOUT_H
#define HS_PROVE_LAYOUT_H

#include "qa/prove/model.h"

// Drops the steps that cannot be reached or do nothing, which includes writing a variable that is
// not `used`. Orders the rest as model.h says, and fills in their `sources`.
void hs_lay_out(HsModel *model);
// The runtime ends a talk that enters too many nodes without a menu. This counts the laps of such
// loops, and leaves the model long before that. Lay the model out before and after.
void hs_count_laps(HsModel *model);

#endif
