#include "tool/strings.h"

#include "qa/template.h"
#include "tool/tool.h"

// A catalog that holds even one translation is a translator's work.
static bool is_template(HsSource *text)
{
    return tool_is_catalog(text, true);
}

static const HsOutputKind template_kind = {"an untranslated template", .matches = is_template};

int strings_main(int argc, char **argv)
{
    const char *output = NULL;
    const HsArgument flags[] = {
        tool_output_flag(&output, "Write there instead of printing"),
    };
    HsCommandLine line = {.program = "hearsay strings",
                          .usage = "PATH... -o FILE.pot",
                          .about = "Writes a gettext template of every text that a player reads.",
                          .flags = flags,
                          .flag_count = HS_COUNT(flags)};
    if (!hs_parse_arguments(&line, argc, argv)) {
        return line.exit_code;
    }
    HsStory *story = tool_open_story(&line, &(HsStoryOptions){.keep_places = true});
    if (story == NULL) {
        return HS_EXIT_UNUSABLE;
    }
    HsBuffer text = {0};
    HsProblems problems = {0};
    hs_write_template(story, &text, &problems);
    hs_flush_problems(&problems);
    return tool_finish(story, output, &template_kind, &text);
}
