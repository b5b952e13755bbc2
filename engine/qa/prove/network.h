// network.h: the model as an AND/OR graph, which says what each step and condition needs.
//
// Node i is step i, and the node after the last step is the pause between talks. The others are
// conditions, each wanted true or false, and edges that have a guard.
#ifndef HS_PROVE_NETWORK_H
#define HS_PROVE_NETWORK_H

#include "qa/prove/model.h"

typedef enum {
    HS_NEEDS_ANY,  // Of the nodes that list it as a user.
    HS_NEEDS_BOTH, // `a` and `b`.
    HS_NEEDS_TEST, // That comparison `a` holds if `b` is 1, or fails if it is 0.
} HsNeedKind;

// Lists of nodes, each in a chain of links. Link 0 ends a chain.
typedef struct {
    uint32_t node, next;
} HsLink;

typedef struct {
    HsNeedKind kind;
    uint32_t a, b;
    uint32_t users; // A link.
} HsNetworkNode;

typedef struct {
    HS_ARRAY(HsNetworkNode) nodes;
    HS_ARRAY(HsLink) links;
    uint32_t *readers; // For each variable, a link: the tests and computed writes that read it.
    uint32_t wish;     // The node for being between talks while that condition holds.
} HsNetwork;

// Returns false when out of memory. Close it either way.
bool hs_network_open(HsNetwork *network, HsModel *model, HsTerm wish);
void hs_network_close(HsNetwork *network);

#endif
