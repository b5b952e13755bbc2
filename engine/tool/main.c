// `hearsay`: plays, checks and converts stories, with no display. This file only picks the verb.
#include "base/text.h"
#include "cli/console.h"
#include "tool/check.h"
#include "tool/explore.h"
#include "tool/export.h"
#include "tool/graph.h"
#include "tool/import.h"
#include "tool/new.h"
#include "tool/play.h"
#include "tool/report.h"
#include "tool/script.h"
#include "tool/strings.h"
#include "tool/tag.h"
#include "tool/tool.h"

#include <string.h>

static const struct {
    const char *name;
    int (*run)(int argc, char **argv);
    const char *summary;
} verbs[] = {
    {"new", new_main, "Start a story of your own"},
    {"play", play_main, "Play in the terminal, or follow a route"},
    {"check", check_main, "List every problem, without playing"},
    {"explore", explore_main, "Play every branch, and find where a player can get stuck"},
    {"graph", graph_main, "Draw the dialogue as a graph"},
    {"report", report_main, "Write a report on the story for writers and testers"},
    {"strings", strings_main, "Write the text out for translators"},
    {"script", script_main, "Write the lines out for actors"},
    {"tag", tag_main, "Write each Yarn line's id into its file"},
    {"import", import_main, "Convert an articy:draft export"},
    {"export", export_main, "Pack the story into one page that plays in a browser"},
};

static const HsCommandLine command_line = {.program = "hearsay", .usage = "VERB PATH... [FLAGS]"};

static void print_help(FILE *out)
{
    fprintf(out, "Usage: hearsay %s\n\n", command_line.usage);
    for (size_t i = 0; i < HS_COUNT(verbs); i++) {
        fprintf(out, "  %-9s %s\n", verbs[i].name, verbs[i].summary);
    }
    fputs("\nPATH... is one story file, one Tiled map, or one or more dialogue files.\n"
          "'hearsay VERB --help' lists a verb's flags, and 'hearsay --version' the version.\n\n"
          "Exit codes: 0 all is well; 1 faults were found; 2 the input or the call cannot be\n"
          "used; 3 explore found no fault but hit a limit.\n",
          out);
}

static int run_verb(int argc, char **argv)
{
    const char *names[HS_COUNT(verbs)];
    for (size_t i = 0; i < HS_COUNT(verbs); i++) {
        if (strcmp(argv[0], verbs[i].name) == 0) {
            return verbs[i].run(argc, argv);
        }
        names[i] = verbs[i].name;
    }
    const char *near = hs_nearest(argv[0], names, HS_COUNT(verbs));
    if (near != NULL) {
        return hs_usage_error(&command_line, "unknown verb '%s'; did you mean '%s'?", argv[0],
                              near);
    }
    return hs_usage_error(&command_line, "unknown %s '%s'", argv[0][0] == '-' ? "flag" : "verb",
                          argv[0]);
}

static int dispatch(int argc, char **argv)
{
    if (argc < 2) {
        print_help(stderr);
        return HS_EXIT_UNUSABLE;
    }
    if (strcmp(argv[1], "help") == 0 && argc > 2) {
        char help[] = "--help";
        return run_verb(2, (char *[]){argv[2], help, NULL});
    }
    if (strcmp(argv[1], "--help") == 0 || strcmp(argv[1], "-h") == 0 ||
        strcmp(argv[1], "help") == 0) {
        print_help(stdout);
        return HS_EXIT_OK;
    }
    if (strcmp(argv[1], "--version") == 0) {
        printf("hearsay %s\n", hearsay_version());
        return HS_EXIT_OK;
    }
    return run_verb(argc - 1, argv + 1);
}

int main(int argc, char **argv)
{
    hs_prepare_terminal();
    int code = dispatch(argc, argv);
    return hs_finish_output("hearsay") ? code : HS_EXIT_UNUSABLE;
}
