// reasons.h: words why no player can reach a node, or a part of a map.
#ifndef HS_EXPLORE_REASONS_H
#define HS_EXPLORE_REASONS_H

#include "qa/explore/sealed.h"
#include "qa/usage.h"

typedef struct {
    const HsExploration *result;
    HsUsage usage;
    HsBuffer why;
    HsBuffer hint; // Which of the flags in `why` keep their first value in every game.
} HsReason;

// The node is in a list that a player comes to, or is called if the list's node is HS_NONE.
void hs_explain_offered(HsReason *reason, HsNodeRef at, HsListName list);
// The actor's talk or bark starts with the node.
void hs_explain_start(HsReason *reason, HsNodeRef at, const HsActor *actor);
void hs_explain_sealed(HsReason *reason, const HsSealedRegion *region);

#endif
