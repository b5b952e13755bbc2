// lists.h: mistakes in the order of a list, and loops of silent nodes.
//
// A look-ahead passes through silent nodes, so each node is first summarised by what it can yield
// to a list that names it.
#ifndef HS_CHECK_LISTS_H
#define HS_CHECK_LISTS_H

#include "qa/check/checker.h"

void hs_check_lists(HsChecker *checker, const HsProgram *config);

#endif
