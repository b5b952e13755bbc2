// run.h: takes the steps of a route, or those that a tester asks for.
//
// Both programs take steps through here, so they refuse the same things in the same words. A step
// only sets the talk going: the caller then runs it to its next menu, with hearsay_next() or
// hearsay_advance().
#ifndef HS_RUN_H
#define HS_RUN_H

#include "replay/record.h"

// Takes any step and records it. Steps that are made up on the spot have no place.
HsStepResult hs_run_step(HsRun *run, const HsStep *step, HsProblems *problems);
// Takes a `do` or a `set`, whichever fits, that gives the flag this value.
HsStepResult hs_run_set_flag(HsRun *run, const char *flag, HearsayValue value,
                             HsProblems *problems);

#endif
