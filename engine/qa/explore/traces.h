// traces.h: routes from a new game, kept as a tree. A trace is an index into `traces`.
#ifndef HS_EXPLORE_TRACES_H
#define HS_EXPLORE_TRACES_H

#include "qa/explore/explorer.h"

// `last` is the last node that the move entered, if any.
uint32_t hs_extend_trace(HsExplorer *explorer, uint32_t trace, HsMove move, HsNodeRef last);
// The trace without its last talk, or other move between talks.
uint32_t hs_last_pause(const HsExplorer *explorer, uint32_t trace);
uint32_t hs_join_traces(HsExplorer *explorer, uint32_t first, uint32_t second);
// Replaces what `moves` held.
void hs_trace_moves(HsExplorer *explorer, uint32_t trace, HsMoves *moves);
// The list lasts until the next call, and its texts as long as the explorer.
HsSteps hs_trace_steps(HsExplorer *explorer, uint32_t trace);

#endif
