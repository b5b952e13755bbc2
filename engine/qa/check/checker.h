// checker.h: the data of one check, and the ways in which its passes report.
#ifndef HS_CHECKER_H
#define HS_CHECKER_H

#include "qa/survey.h"

typedef struct {
    HsStory *story;
    HearsayWorld *world;
    HsProblems *problems;
    HsUsage *usage;
    HsArena arena; // Lasts for the check.

    // A field with an error is left out, and what it named would then look unused.
    HsNames excused; // Those names, and any that were suggested in their place.
    bool partial;    // A whole file is lacking.
} HsChecker;

// Zeroed and lasting for the check, or NULL after reporting. `count` may be 0.
void *hs_checker_alloc(HsChecker *checker, size_t count, size_t size);
// Warns at a field, naming the node.
void hs_warn_node(HsChecker *checker, const HsProgram *config, uint32_t node, HsField field,
                  const char *format, ...) HS_PRINTF(5, 6);
// Suggests the nearest of `names` for the problem just reported.
void hs_suggest_name(HsChecker *checker, const HsNames *names, const char *typo);

#endif
