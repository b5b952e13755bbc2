// refusals.h: says why a step cannot be taken, and what was on offer.
#ifndef HS_REFUSALS_H
#define HS_REFUSALS_H

#include "replay/record.h"

// Reports "cannot STEP: why" at the step's place, and returns false.
bool hs_refuse_step(const HsRun *run, const HsStep *step, HsProblems *problems, const char *format,
                    ...) HS_PRINTF(4, 5);
// The same, for the reason that the world's last call gave.
bool hs_refuse_for_world(const HsRun *run, const HsStep *step, HsProblems *problems);

// For a `talk` and a `door`: whom or which it means, or NULL after refusing.
const HsActor *hs_run_check_talk(const HsRun *run, const HsStep *step, HsProblems *problems);
const HsDoor *hs_run_check_door(const HsRun *run, const HsStep *step, HsProblems *problems);

// These return false after refusing.
bool hs_run_check_stand(const HsRun *run, const HsStep *step, HsProblems *problems, HsMapPoint *to);
bool hs_check_not_over(const HsRun *run, const HsStep *step, HsProblems *problems);
bool hs_check_between_talks(const HsRun *run, const HsStep *step, HsProblems *problems);
bool hs_check_node(const HsRun *run, const HsStep *step, const HsActor *actor,
                   HsProblems *problems);
// The position in the menu of the option that a `choose` names.
bool hs_check_option(const HsRun *run, const HsStep *step, HsProblems *problems, size_t *index);

#endif
