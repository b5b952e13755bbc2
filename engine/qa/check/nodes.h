// nodes.h: nodes that no link reaches, commands that are switched off, and speakers who are nobody.
#ifndef HS_CHECK_NODES_H
#define HS_CHECK_NODES_H

#include "qa/check/checker.h"

void hs_check_nodes(HsChecker *checker);

#endif
