// flags.h: flags that are read but never set, or set but never read.
#ifndef HS_CHECK_FLAGS_H
#define HS_CHECK_FLAGS_H

#include "qa/check/checker.h"

void hs_check_flags(HsChecker *checker);

#endif
