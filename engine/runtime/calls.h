// calls.h: a node's `call`: finding its target, and the talk's stack of frames.
#ifndef HS_CALLS_H
#define HS_CALLS_H

#include "runtime/world.h"

typedef struct {
    HsLink *link;  // NULL if that config is not loaded.
    uint32_t node; // HS_NONE if it has no such node.
} HsCallTarget;

// `name` is "node" or "config/node".
HsCallTarget hs_find_call_target(const HearsayWorld *world, HsLink *from, const char *name);
// The binding on which the caller's entity runs `link`, or NULL if it has none yet.
const HsBinding *hs_find_callee(const HearsayWorld *world, const HsBinding *caller,
                                const HsLink *link);
// The same, made if need be. NULL after reporting.
const HsBinding *hs_bind_callee(HearsayWorld *world, const HsBinding *caller, HsLink *link);

// Does what the talk's `node` asks on being left. If a call begins, the talk is in the callee and
// `*first` is the node to enter. Returns an error, or NULL.
HS_RARE const char *hs_make_call(HearsayWorld *world, HsTalk *talk, uint32_t *first);
// Puts the talk back on the node that made the last call.
void hs_return_from_call(HsTalk *talk);

// Reports each call that leads nowhere, and binds the callees of the rest. With `loaded_only`, it
// lets pass calls to a config that is not loaded.
void hs_verify_calls(HearsayWorld *world, bool loaded_only);

#endif
