// faults.h: finds the faults that show only in the whole graph: traps, soft locks and broken rules.
// A state that was never expanded counts as able to finish, so what is reported is real even when
// the search was cut short.
#ifndef HS_EXPLORE_FAULTS_H
#define HS_EXPLORE_FAULTS_H

#include "qa/explore/state_graph.h"

void hs_find_graph_faults(HsStateGraph *graph);

#endif
