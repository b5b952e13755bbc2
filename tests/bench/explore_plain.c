// The plain search alone, to its default limit: the baseline of proving.py.
#include "qa/explore/explore.h"
#include "story/story.h"

#include <stdio.h>

int main(int argc, char **argv)
{
    HsProblems problems = {0};
    HsExploration result = {0};
    HsStory *story =
        argc == 2 ? hs_story_open((const char *[]){argv[1]}, 1, NULL, &problems) : NULL;
    bool ok =
        story != NULL && hs_explore(story, &(HsExploreOptions){.method = HS_METHOD_PLAIN}, &result);
    if (ok) {
        printf("{\"complete\": %s, \"nodes\": %u, \"reached\": %u}\n",
               result.complete ? "true" : "false", result.node_count, result.reached_count);
    } else {
        fputs("usage: bench-plain STORY, for a story without errors\n", stderr);
    }
    hs_exploration_free(&result);
    hs_story_close(story);
    hs_problems_free(&problems);
    return ok ? 0 : 2;
}
