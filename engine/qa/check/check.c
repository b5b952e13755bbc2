#include "qa/check/check.h"

#include "qa/check/barks.h"
#include "qa/check/directions.h"
#include "qa/check/flags.h"
#include "qa/check/nodes.h"
#include "qa/check/setting.h"
#include "qa/check/texts.h"
#include "qa/check/translations.h"

#include <string.h>

// A file that two parts read, such as a translation, may have had a problem reported twice.
static void sort_problems(HsProblems *problems)
{
    HsProblem *list = problems->list.at;
    hs_sort_problems(problems, 0);
    uint32_t kept = 0;
    for (uint32_t i = 0; i < problems->list.count; i++) {
        if (kept > 0 && strcmp(list[kept - 1].text, list[i].text) == 0) {
            --*(list[i].severity == HS_WARNING ? &problems->warnings : &problems->errors);
        } else {
            list[kept++] = list[i];
        }
    }
    problems->list.count = kept;
}

void hs_check(HsStory *story, HsUsage *usage, HsProblems *problems)
{
    HsChecker checker = {
        .story = story, .world = story->world, .problems = problems, .usage = usage};
    hs_usage_build(usage, story->world);
    hs_problems_append(problems, &story->traps);
    hs_check_setting(&checker);
    const HsNames *lost = hs_lost_names(story->world);
    for (uint32_t i = 0; i < lost->list.count; i++) {
        usage->failed |= hs_names_add(&checker.excused, lost->list.at[i]) == HS_NONE;
    }
    checker.partial = problems->unreadable || problems->missing;
    if (usage->failed) {
        hs_out_of_memory(problems);
    }
    // Past the limit, warnings would only add to what is already too much to list.
    if (!problems->out_of_memory && problems->errors <= HS_MAX_PROBLEMS) {
        hs_check_translations(&checker); // First, as a translation may read flags.
        hs_check_flags(&checker);
        hs_check_nodes(&checker);
        hs_check_directions(&checker);
        hs_check_barks(&checker);
        hs_check_texts(&checker);
    }
    sort_problems(problems);
    hs_names_free(&checker.excused);
    hs_arena_free(&checker.arena);
}
