// setting.h: checks the story file's rules and `game` key, and the maps.
//
// It also adds their flags to the checker's `usage`, so it must run before the other passes.
#ifndef HS_CHECK_SETTING_H
#define HS_CHECK_SETTING_H

#include "qa/check/checker.h"

void hs_check_setting(HsChecker *checker);

#endif
