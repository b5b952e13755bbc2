// waiting.h: events that the host hears too late to decide what follows them.
//
// Format 1's look-ahead reads past a silent node before its EMIT is delivered.
#ifndef HS_WAITING_H
#define HS_WAITING_H

#include "qa/check/checker.h"

void hs_check_early_decisions(HsChecker *checker, const HsProgram *config);

#endif
