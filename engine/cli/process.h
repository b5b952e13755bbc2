// process.h: the clock, the memory limit, and running other programs. Written for POSIX.
#ifndef HS_PROCESS_H
#define HS_PROCESS_H

#include "base/buffer.h"

// Seconds on a clock that only goes forward.
double hs_seconds(void);
// The most memory that this process should plan on: the machine's, or its limit if lower.
size_t hs_memory_size(void);

// Runs a program from PATH, with no shell, on `input`, and adds what it prints to `out`. Returns
// false if it is not installed, fails, or is still running after `seconds`.
bool hs_run_program(const char *const *argv, const char *input, double seconds, HsBuffer *out);

#endif
