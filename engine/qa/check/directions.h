// directions.h: warns of stage directions that name nobody or nowhere.
#ifndef HS_CHECK_DIRECTIONS_H
#define HS_CHECK_DIRECTIONS_H

#include "qa/check/checker.h"

// It does nothing in a story with no map, whose events are all for some other game.
void hs_check_directions(HsChecker *checker);

#endif
