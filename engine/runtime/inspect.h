// inspect.h: what tools may see of a world. Private to the engine.
#ifndef HS_INSPECT_H
#define HS_INSPECT_H

#include "hearsay.h"

// A call of hearsay_start() or hearsay_choose() that the world has accepted.
typedef struct {
    bool is_choice;
    const char *entity;
    const char *node;          // Where the talk starts, or the option.
    const HearsayCheck *check; // The option's, or NULL.
    HearsayDice dice;          // Afterwards, a roll's mode is HEARSAY_DICE_PASS or _FAIL.
} HsAction;

// Recording and rewind listen here. `before` may save the world, and may change `dice` to any that
// can fall. Either function may be NULL.
typedef struct {
    void (*before)(void *user, HsAction *action);
    void (*after)(void *user, const HsAction *action);
    void *user;
} HsActionHook;

void hs_set_action_hook(HearsayWorld *world, HsActionHook hook);

#endif
