#include "tool/tool.h"

#include "base/system.h"

#include <string.h>

HsStory *tool_open_story(const HsCommandLine *line, const HsStoryOptions *options)
{
    HsProblems problems = {0};
    HsStory *story = hs_story_open(line->paths, line->path_count, options, &problems);
    hs_flush_problems(&problems);
    return story;
}

bool tool_write(const char *path, const HsBuffer *text)
{
    HsProblems problems = {0};
    bool ok = !text->failed || hs_out_of_memory(&problems);
    if (ok && (path == NULL || strcmp(path, "-") == 0)) {
        fwrite(hs_buffer_text(text), 1, text->length, stdout); // main() checks for a failure.
    } else if (ok) {
        ok = hs_write_file(path, hs_buffer_text(text), text->length, &problems);
    }
    hs_flush_problems(&problems);
    return ok;
}
