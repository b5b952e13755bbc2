// loops.h: analyses the flow as a whole: what reaches a line, where it loops without one, and where
// seen counters must be copied. Flows can be long, so nothing here recurses.
#ifndef ARTICY_LOOPS_H
#define ARTICY_LOOPS_H

#include "articy/flow.h"

bool articy_analyse_flow(ArticyFlow *flow);

#endif
