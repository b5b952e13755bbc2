// report.h: one HTML page on a story, for the whole team. It has no script and loads nothing.
#ifndef HS_REPORT_H
#define HS_REPORT_H

#include "qa/explore/explore.h"
#include "qa/played.h"
#include "qa/usage.h"
#include "story/story.h"

typedef struct {
    HsStory *story; // Opened with `keep_places`.
    HsExploration *exploration;
    const HsUsage *usage;       // From hs_check(),
    const HsProblems *problems; // and likewise.
    const HsPlayed *played;     // It may have no files.
} HsReportInput;

// Runs Graphviz for the graphs, if it is installed.
void hs_write_report(const HsReportInput *input, HsBuffer *out);

#endif
