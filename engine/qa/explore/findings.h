// findings.h: keeps the nodes, endings and faults found, each with its shortest known route.
#ifndef HS_EXPLORE_FINDINGS_H
#define HS_EXPLORE_FINDINGS_H

#include "qa/explore/explorer.h"

// Notes the current move, if it is the first in this search to do that at the node.
void hs_note_finding(HsExplorer *explorer, HsFindingKind kind, HsNodeRef at, const char *detail);
// The runtime calls this for each node that it enters. `user` is the explorer.
void hs_note_entry(void *user, const HsBinding *binding, uint32_t node);
// Adds a noted finding to the result, once its route is known.
void hs_keep_finding(HsExplorer *explorer, const HsNodeFinding *finding, uint32_t trace);
// Keeps the fault unless the same one is known by a route that is no longer.
void hs_add_fault(HsExplorer *explorer, HsFault fault, uint32_t trace);

#endif
