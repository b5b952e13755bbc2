// process.h: the clock, the memory limit, and running other programs.
// process.c is for POSIX, and process_windows.c for Windows.
#ifndef HS_PROCESS_H
#define HS_PROCESS_H

#include "base/buffer.h"

// Seconds on a clock that only goes forward.
double hs_seconds(void);
// Milliseconds since 1970.
int64_t hs_date_milliseconds(void);
// Adds the path of the running program. Returns false if the system does not tell.
bool hs_program_path(HsBuffer *out);
// The most memory that this process should plan on: the machine's, or its limit if lower.
size_t hs_memory_size(void);

// Runs a program from PATH, with no shell, on `input`, and adds what it prints to `out`. Returns
// false if it is not installed, fails, or is still running after `seconds`.
bool hs_run_program(const char *const *argv, const char *input, double seconds, HsBuffer *out);

#endif
