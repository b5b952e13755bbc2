// translations.h: entries that are missing, fuzzy or outdated, or whose {expressions} differ.
#ifndef HS_CHECK_TRANSLATIONS_H
#define HS_CHECK_TRANSLATIONS_H

#include "qa/check/checker.h"

void hs_check_translations(HsChecker *checker);

#endif
