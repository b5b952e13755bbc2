#include "tool/check.h"

#include "tool/tool.h"

static void print_summary(const HsStory *story, const HsProblems *problems)
{
    unsigned errors = problems->errors;
    unsigned warnings = problems->warnings;
    if (errors > 0) {
        printf("%u error%s%s", errors, tool_plural(errors), warnings > 0 ? " and " : ".\n");
    }
    if (warnings > 0) {
        printf("%u warning%s.\n", warnings, tool_plural(warnings));
    }
    if (story != NULL && errors + warnings == 0) {
        unsigned configs = hs_program_count(story->world);
        unsigned nodes = 0;
        for (uint32_t i = 0; i < configs; i++) {
            nodes += hs_program_at(story->world, i)->nodes.count;
        }
        printf("No problems in %u node%s of %u config%s.\n", nodes, tool_plural(nodes), configs,
               tool_plural(configs));
    }
}

int check_main(int argc, char **argv)
{
    bool strict = false;
    const HsArgument flags[] = {
        {.name = "--strict", .help = "Exit with 1 for warnings too", .on = &strict},
    };
    HsCommandLine line = {
        .program = "hearsay check",
        .usage = "PATH... [--strict]",
        .about = "Reads a story without playing it, and lists every problem at once.\n\n"
                 "Exits with 1 for errors, and with 2 if a file cannot be read or is not JSON.",
        .flags = flags,
        .flag_count = HS_COUNT(flags)};
    if (!hs_parse_arguments(&line, argc, argv)) {
        return line.exit_code;
    }
    HsProblems problems = {0};
    HsStory *story = tool_check_story(&line, &problems);
    hs_print_problems(stderr, &problems);
    print_summary(story, &problems);
    int code = tool_exit_code(&problems);
    code = code == HS_EXIT_OK && strict && problems.warnings > 0 ? HS_EXIT_FAULTS : code;
    hs_problems_free(&problems);
    hs_story_close(story);
    return code;
}
