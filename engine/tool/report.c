#include "tool/report.h"

#include "qa/check/check.h"
#include "qa/report/report.h"
#include "tool/tool.h"

#include <string.h>

typedef struct {
    const char *output;
    uint64_t max_states;
    HsTextList saves;
} Request;

static bool is_report(HsSource *text)
{
    return text->text[0] == '<' && strstr(text->text, "story report</title>") != NULL;
}

static const HsOutputKind report_kind = {"a story report", .matches = is_report};

static int write_page(const HsReportInput *input, const char *output)
{
    HsBuffer page = {0};
    hs_write_report(input, &page);
    bool written = tool_write(output, &report_kind, &page);
    hs_buffer_free(&page);
    if (!written) {
        return HS_EXIT_UNUSABLE;
    }
    const HsExploration *found = input->exploration;
    unsigned unreached = found->complete ? found->node_count - found->reached_count : 0;
    unsigned faults = found->faults.count;
    HsBuffer name = {0};
    hs_put_harmless(&name, output);
    if (strcmp(output, "-") != 0 && found->complete) {
        printf("Wrote %s. Faults: %u. Unreached nodes: %u.\n", hs_buffer_text(&name), faults,
               unreached);
    } else if (strcmp(output, "-") != 0) {
        printf("Wrote %s. The search hit a limit. Faults so far: %u.\n", hs_buffer_text(&name),
               faults);
    }
    hs_buffer_free(&name);
    return faults + unreached + input->problems->errors > 0 ? HS_EXIT_FAULTS : HS_EXIT_OK;
}

static bool read_saves(const HsStory *story, const Request *request, HsPlayed *played)
{
    HsProblems problems = {0};
    bool good = true;
    for (uint32_t i = 0; i < request->saves.count; i++) {
        good &= !tool_would_overwrite(request->output, request->saves.at[i]) &&
                hs_played_read(played, story->world, request->saves.at[i], &problems);
    }
    hs_flush_problems(&problems);
    return good;
}

static int report_on(HsStory *story, const Request *request, HsProblems *problems)
{
    HsUsage usage;
    HsPlayed played = {0};
    HsExploration exploration = {0};
    const HsExploreOptions options = {.max_states = request->max_states};
    int code = HS_EXIT_UNUSABLE;
    hs_check(story, &usage, problems);
    if (!tool_would_overwrite_story(request->output, story) &&
        read_saves(story, request, &played)) {
        if (!problems->out_of_memory && tool_explore(story, options, &exploration)) {
            code = write_page(&(HsReportInput){story, &exploration, &usage, problems, &played},
                              request->output);
        } else {
            fputs("error: out of memory\n", stderr);
        }
    }
    hs_exploration_free(&exploration);
    hs_played_free(&played);
    hs_usage_free(&usage);
    return code;
}

static int open_and_report(const HsCommandLine *line, const Request *request)
{
    if (request->output == NULL) {
        return hs_usage_error(line, "say where to write the page, with -o FILE.html");
    }
    HsProblems problems = {0};
    const HsStoryOptions options = {.keep_places = true};
    HsStory *story = hs_story_open(line->paths, line->path_count, &options, &problems);
    hs_print_problems(stderr, &problems);
    int code = story != NULL ? report_on(story, request, &problems) : HS_EXIT_UNUSABLE;
    hs_story_close(story);
    hs_problems_free(&problems);
    return code;
}

int report_main(int argc, char **argv)
{
    Request request = {0};
    const HsArgument flags[] = {
        tool_output_flag(&request.output, "Where to write the page"),
        {.name = "--played",
         .value = "SAVE...",
         .help = "Mark what these saves or coverage files have seen",
         .list = &request.saves,
         .greedy = true},
        {.name = "--max-states",
         .value = "N",
         .help = "Stop exploring after this many states",
         .number = &request.max_states},
    };
    HsCommandLine line = {
        .program = "hearsay report",
        .usage = "PATH... -o FILE.html [--played SAVE...] [--max-states N]",
        .about =
            "Explores a story and writes one page: the verdict, faults and endings with their\n"
            "routes, each character's graph, word counts and who sets and reads each flag.\n\n"
            "Exits with 1 if the page lists faults, errors or nodes proven unreached.",
        .flags = flags,
        .flag_count = HS_COUNT(flags)};
    int code =
        hs_parse_arguments(&line, argc, argv) ? open_and_report(&line, &request) : line.exit_code;
    hs_free(NULL, request.saves.at);
    return code;
}
