// literals.h: the values that a story spells out for a flag.
#ifndef HS_PROVE_LITERALS_H
#define HS_PROVE_LITERALS_H

#include "qa/prove/model.h"

typedef HS_ARRAY(HearsayValue) HsLiterals;

// What the flag starts as, and the constants that commands and the host give it. It may get others.
// There are none unless `expr` only reads a flag. The caller frees the list.
HsLiterals hs_list_literals(HsModel *model, const HsBinding *binding, uint32_t expr);

#endif
