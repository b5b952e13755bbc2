// console.h: the terminal. Prints problems as compilers do, and strips control characters from
// users' text.
#ifndef HS_CONSOLE_H
#define HS_CONSOLE_H

#include "base/problems.h"
#include "cli/terminal.h"

// Prints each problem with its source line and a caret under the place.
void hs_print_problems(FILE *out, const HsProblems *problems);
// Prints them to standard error, and empties the list.
void hs_flush_problems(HsProblems *problems);

// Flushes standard output. Returns false after reporting, if any of it could not be written.
bool hs_finish_output(const char *program);

// Whether the stream is a terminal whose user has not asked for no colour.
bool hs_wants_colour(FILE *stream);
// Adds users' text with the characters that could drive a terminal replaced. Line breaks stay.
void hs_put_harmless(HsBuffer *out, const char *text);

#endif
