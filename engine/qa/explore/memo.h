// memo.h: remembers where the options of a wide menu led, for the next menu that offers them.
//
// When many lists lead through one hub, each is a menu of its own with the same options. Playing an
// option ends with a look at all the others, so without this the search would take cubic time.
#ifndef HS_EXPLORE_MEMO_H
#define HS_EXPLORE_MEMO_H

#include "qa/explore/states.h"

// Zeroed is empty.
typedef struct {
    uint32_t state; // The last wide menu, whose variables `outcomes` hold for.
    HsTuple talk;   // All else that they depend on.
    HsTuples paths;
    HsNumbers outcomes; // For each path: a state, or HS_NONE.
} HsMemo;

// Call it at a menu, once the explorer's `choices` are listed. Returns whether to use the memo.
bool hs_memo_applies(HsMemo *memo, const HsStates *states, uint32_t state, HsTuple talk);
// The choice's place in `outcomes`, or HS_NONE if memory ran out.
uint32_t hs_memo_slot(HsMemo *memo, const HsChoices *choices, uint32_t index);
void hs_memo_free(HsMemo *memo);

#endif
