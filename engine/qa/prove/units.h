// units.h: builds the model of a whole story: a unit for each speaker, door and host flag.
#ifndef HS_PROVE_UNITS_H
#define HS_PROVE_UNITS_H

#include "qa/prove/model.h"

void hs_build_units(HsModel *model);

#endif
