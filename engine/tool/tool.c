#include "tool/tool.h"

#include "base/po.h"
#include "cli/console.h"
#include "cli/process.h"
#include "qa/check/check.h"

#include <string.h>

HsArgument tool_output_flag(const char **path, const char *help)
{
    return (HsArgument){
        .name = "--output", .alias = "-o", .value = "FILE", .help = help, .text = path};
}

HsStory *tool_open_story(const HsCommandLine *line, const HsStoryOptions *options)
{
    HsProblems problems = {0};
    HsStory *story = hs_story_open(line->paths, line->path_count, options, &problems);
    hs_flush_problems(&problems);
    return story;
}

HsStory *tool_check_story(const HsCommandLine *line, HsProblems *problems)
{
    const HsStoryOptions options = {.keep_places = true, .despite_errors = true};
    HsStory *story = hs_story_open(line->paths, line->path_count, &options, problems);
    if (story != NULL) {
        HsUsage usage;
        hs_check(story, &usage, problems);
        hs_usage_free(&usage);
    }
    return story;
}

int tool_exit_code(const HsProblems *problems)
{
    return problems->unreadable || problems->out_of_memory ? HS_EXIT_UNUSABLE
           : problems->errors > 0                          ? HS_EXIT_FAULTS
                                                           : HS_EXIT_OK;
}

bool tool_would_overwrite(const char *output, const char *input)
{
    HsProblems problems = {0};
    bool same = hs_would_overwrite(output, input, &problems);
    hs_flush_problems(&problems);
    return same;
}

bool tool_would_overwrite_story(const char *output, const HsStory *story)
{
    bool would = false;
    for (uint32_t i = 0; !would && i < story->files.count; i++) {
        would = tool_would_overwrite(output, story->files.at[i].path);
    }
    for (uint32_t i = 0; !would && i < story->translations.count; i++) {
        would = tool_would_overwrite(output, story->translations.at[i].path) ||
                tool_would_overwrite(output, story->translations.at[i].strings);
    }
    return would;
}

bool tool_write(const char *path, const HsOutputKind *kind, const HsBuffer *text)
{
    HsProblems problems = {0};
    bool ok = !text->failed || hs_out_of_memory(&problems);
    if (ok && (path == NULL || strcmp(path, "-") == 0)) {
        fwrite(hs_buffer_text(text), 1, text->length, stdout); // main() checks for a failure.
    } else if (ok) {
        ok = hs_write_output(path, kind, hs_buffer_text(text), text->length, &problems);
    }
    hs_flush_problems(&problems);
    return ok;
}

int tool_finish(HsStory *story, const char *path, const HsOutputKind *kind, HsBuffer *text)
{
    bool written = !tool_would_overwrite_story(path, story) && tool_write(path, kind, text);
    hs_buffer_free(text);
    hs_story_close(story);
    return written ? HS_EXIT_OK : HS_EXIT_UNUSABLE;
}

bool tool_is_catalog(HsSource *text, bool untranslated)
{
    HsProblems ignored = {0};
    HsCatalog catalog;
    bool is = hs_po_read(&catalog, text, &ignored) && strstr(text->text, "msgid") != NULL;
    for (uint32_t i = 0; is && untranslated && i < catalog.entries.count; i++) {
        is = catalog.entries.at[i].translation[0] == '\0';
    }
    hs_po_free(&catalog);
    hs_problems_free(&ignored);
    return is;
}

void tool_put_count(HsBuffer *out, uint64_t count, const char *noun, const char *after)
{
    hs_buffer_format(out, "%llu %s%s%s", (unsigned long long)count, noun, tool_plural(count),
                     after);
}

static bool show_progress(void *user, uint64_t states)
{
    double *next_time = user;
    if (hs_seconds() >= *next_time) {
        *next_time = hs_seconds() + 0.25;
        fprintf(stderr, "\rExploring: %llu states ", (unsigned long long)states);
    }
    return true;
}

bool tool_explore(HsStory *story, HsExploreOptions options, HsExploration *result)
{
    double next_time = hs_seconds() + 0.5;
    options.progress = hs_is_terminal(stderr) ? show_progress : NULL;
    options.user = &next_time;
    bool explored = hs_explore(story, &options, result);
    fputs(options.progress != NULL ? "\r\033[K" : "", stderr);
    return explored;
}
