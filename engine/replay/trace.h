// trace.h: prints what happens as JSON, one event a line, flushed. `hearsay play --json` and
// `hearsay-demo --trace` both come here. With `out` NULL nothing is printed.
#ifndef HS_TRACE_H
#define HS_TRACE_H

#include "hearsay.h"

#include <stdio.h>

// `event` is "talk", "register" or "unregister".
void hs_print_entity_event(FILE *out, const char *event, const char *entity);
// A line, menu, roll, emit or end. A bark prints nothing.
void hs_print_beat(FILE *out, HearsayWorld *world, const HearsayBeat *beat);
// The flags that were set.
void hs_print_state(FILE *out, const HearsayWorld *world);

#endif
