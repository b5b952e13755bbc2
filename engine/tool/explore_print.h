// explore_print.h: the answers of `hearsay explore`, for programs and for writers.
#ifndef TOOL_EXPLORE_PRINT_H
#define TOOL_EXPLORE_PRINT_H

#include "qa/explore/explore.h"

void explore_json(HsBuffer *out, const HearsayWorld *world, const HsExploration *result);
void explore_text(HsBuffer *out, const HearsayWorld *world, const HsExploration *result);
// `route` is NULL if none was found.
void explore_route_json(HsBuffer *out, const HsExploration *result, const HsSteps *route);
// Which limit was hit, what grew, and what to do about it.
void explore_limit_text(HsBuffer *out, const HsExploration *result);

#endif
