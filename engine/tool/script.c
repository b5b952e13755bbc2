#include "tool/script.h"

#include "qa/sheet.h"
#include "tool/tool.h"

// A sheet with another header has someone's own columns in it, or is not ours at all.
static const HsOutputKind sheet_kind = {"an actors' sheet", .opening = HS_SHEET_HEADER};

int script_main(int argc, char **argv)
{
    const char *output = NULL;
    const HsArgument flags[] = {
        tool_output_flag(&output, "Write there instead of printing"),
    };
    HsCommandLine line = {.program = "hearsay script",
                          .usage = "PATH... -o FILE.csv",
                          .about = "Writes every line as a spreadsheet for actors.",
                          .flags = flags,
                          .flag_count = HS_COUNT(flags)};
    if (!hs_parse_arguments(&line, argc, argv)) {
        return line.exit_code;
    }
    HsStory *story = tool_open_story(&line, NULL);
    if (story == NULL) {
        return HS_EXIT_UNUSABLE;
    }
    HsBuffer text = {0};
    hs_write_sheet(story, &text);
    return tool_finish(story, output, &sheet_kind, &text);
}
