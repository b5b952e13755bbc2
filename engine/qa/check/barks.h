// barks.h: warns of a bark for an event that never comes.
#ifndef HS_CHECK_BARKS_H
#define HS_CHECK_BARKS_H

#include "qa/check/checker.h"

void hs_check_barks(HsChecker *checker);

#endif
