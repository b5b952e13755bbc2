// sleep.h: lets the search leave out an action that is known to change nothing.
//
// Such an action would do the same again, and show the same lines, until a variable that it depends
// on changes. It sleeps until then, so a long chain of quests costs only the talks that are due.
#ifndef HS_EXPLORE_SLEEP_H
#define HS_EXPLORE_SLEEP_H

#include "qa/explore/states.h"

// An action is known by its index in the slice's `actions`.
typedef struct {
    const HsStates *states;
    const HsSlice *slice;
    uint64_t *asleep; // A bit for each action.
    uint32_t count;   // Of those.
    uint32_t clock;   // How many states between talks there have been.
    uint32_t last_state;
    struct HsSleeper *sleepers;
    uint32_t *first_watch; // For each of the slice's variables, in `watches`, plus 1.
    HS_ARRAY(struct HsWatch) watches;
} HsSleep;

// Returns false when out of memory. Close it either way.
bool hs_sleep_open(HsSleep *sleep, const HsStates *states, const HsSlice *slice);
void hs_sleep_close(HsSleep *sleep);

// Wakes those that can tell this state from the last one given. Both are between talks.
void hs_wake_for(HsSleep *sleep, uint32_t state);
// The first action from `index` on that is awake, or any number past the last.
uint32_t hs_next_awake(const HsSleep *sleep, uint32_t index);
// Whether to find out now if the action changes anything. The less that pays, the rarer it is.
bool hs_may_sleep(HsSleep *sleep, uint32_t index);
// One that has written to a variable, though only the value that it had, sleeps `lightly`: any
// change wakes it, and not only one that its conditions can see.
void hs_put_to_sleep(HsSleep *sleep, uint32_t index, bool lightly);

#endif
