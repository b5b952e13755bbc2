// texts.h: warns of braces that look like an {expression} but reach the player as typed.
#ifndef HS_CHECK_TEXTS_H
#define HS_CHECK_TEXTS_H

#include "qa/check/checker.h"

void hs_check_texts(HsChecker *checker);

#endif
