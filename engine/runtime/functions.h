// functions.h: what an expression can call: the host's functions, and the dice.
//
// Each returns NULL, or the error that stops the talk.
#ifndef HS_FUNCTIONS_H
#define HS_FUNCTIONS_H

#include "runtime/world.h"

// `result` comes with the type that is needed, or none. A string in it lasts as long as the world.
const char *hs_call_host(HearsayWorld *world, const HearsayEvent *call, HearsayValue *result);

typedef struct {
    int32_t site, low, high;
    bool peek; // Take nothing from the dice, and remember nothing.
} HsDrawRequest;

// `talk` remembers the value, and may be NULL.
const char *hs_draw(HearsayWorld *world, HsTalk *talk, HsDrawRequest request, int32_t *value);

// Words an error that lasts until the next.
HS_RARE const char *hs_format_error(HearsayWorld *world, const char *format, ...) HS_PRINTF(2, 3);

#endif
