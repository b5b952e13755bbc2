// builtins.h: the functions that need nothing but their arguments. Those that Yarn brings round and
// convert as Yarn Spinner does.
#ifndef HS_BUILTINS_H
#define HS_BUILTINS_H

#include "runtime/world.h"

// `result` comes with the type that is needed. Returns NULL, or the error that stops the talk.
const char *hs_call_builtin(HearsayWorld *world, HsBuiltin builtin, const HearsayValue *values,
                            uint32_t count, HearsayValue *result);
// For those that take numbers. One with a single argument ignores `b`.
double hs_work_out_builtin(HsBuiltin builtin, double a, double b);

#endif
