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
// The same, for a fault whose node is the last one that the trace enters.
void hs_add_fault_after(HsExplorer *explorer, HsFaultKind kind, const char *rule, uint32_t trace);
// The trace of the fault with that kind, node and rule; HS_NONE if it has not been found.
uint32_t hs_fault_trace(const HsExplorer *explorer, HsFault fault);
bool hs_has_fault(const HsExplorer *explorer, HsFaultKind kind);
// The strings must last as long as the explorer.
void hs_add_undecided(HsExplorer *explorer, const char *kind, HsNodeRef at, const char *rule,
                      const char *cause);
// Adds every node that has not been reached, and whether there are more faults.
void hs_leave_undecided(HsExplorer *explorer, const char *cause);

#endif
