#include "articy/articy.h"

#include "articy/export.h"
#include "articy/links.h"
#include "articy/loops.h"
#include "articy/write.h"

bool hs_articy_import(const HsArticyOptions *options, HsArticyResult *result, HsProblems *problems)
{
    HsProblems own = {0}; // The stages stop at any error, so the caller's must not count.
    ArticyProject project = {.options = options, .problems = &own, .language = ""};
    ArticyFlow flow = {.project = &project};
    ArticyNodes nodes = {.project = &project, .flow = &flow};
    *result = (HsArticyResult){0};

    bool ok = articy_read_export(&project) && articy_build_flow(&flow) &&
              articy_analyse_flow(&flow) && articy_make_nodes(&nodes) &&
              articy_write(&nodes, result);
    result->counts = project.counts;
    result->language = hs_arena_string(&result->arena, project.language);
    ok = articy_have(&project, result->language != NULL) && ok;

    articy_free_nodes(&nodes);
    articy_free_flow(&flow);
    articy_close(&project);
    hs_problems_append(problems, &own);
    hs_problems_free(&own);
    return ok;
}

void hs_articy_free(HsArticyResult *result)
{
    for (uint32_t i = 0; i < result->translations.count; i++) {
        hs_buffer_free(&result->translations.at[i].po);
    }
    hs_free(NULL, result->translations.at);
    hs_buffer_free(&result->config);
    hs_arena_free(&result->arena);
    *result = (HsArticyResult){0};
}
