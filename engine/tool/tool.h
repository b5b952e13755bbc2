// tool.h: what the verbs of `hearsay` share. A verb is one file with one function, which gets the
// verb as argv[0] and returns the exit code.
//
//     bool json = false;
//     const HsArgument flags[] = {{.name = "--json", .help = "Print JSON", .on = &json}};
//     HsCommandLine line = {.program = "hearsay verb", .usage = "PATH... [--json]",
//                           .about = "Does it.", .flags = flags, .flag_count = HS_COUNT(flags)};
//     if (!hs_parse_arguments(&line, argc, argv)) return line.exit_code;
//     HsStory *story = tool_open_story(&line, NULL);
//     if (story == NULL) return HS_EXIT_UNUSABLE;
#ifndef TOOL_H
#define TOOL_H

#include "base/output.h"
#include "cli/arguments.h"
#include "cli/console.h"
#include "qa/explore/explore.h"
#include "story/story.h"

// The flag -o FILE.
HsArgument tool_output_flag(const char **path, const char *help);
// Opens the command line's paths and prints the problems. Returns NULL if there were errors.
HsStory *tool_open_story(const HsCommandLine *line, const HsStoryOptions *options);
// Opens them in spite of errors, and adds all that hs_check() finds. NULL if nothing could be read.
HsStory *tool_check_story(const HsCommandLine *line, HsProblems *problems);
// What the problems amount to.
int tool_exit_code(const HsProblems *problems);
// hs_explore(), showing its progress if standard error is a terminal.
bool tool_explore(HsStory *story, HsExploreOptions options, HsExploration *result);
// Whether `output` is the file `input`, which a slip of the hand must not destroy. It says so.
bool tool_would_overwrite(const char *output, const char *input);
// The same for all the story's files and translations. `output` may be NULL.
bool tool_would_overwrite_story(const char *output, const HsStory *story);
// Writes the text to `path`, or to standard output if that is NULL or "-". It replaces only a
// file of the same kind; see base/output.h. Returns false after printing why it could not.
bool tool_write(const char *path, const HsOutputKind *kind, const HsBuffer *text);
// Ends a verb that writes one text about a story: writes it unless that would overwrite the story,
// frees both, and returns the exit code.
int tool_finish(HsStory *story, const char *path, const HsOutputKind *kind, HsBuffer *text);
// Whether it is a .po file with entries, or with `untranslated` one that has no translation.
bool tool_is_catalog(HsSource *text, bool untranslated);
// Adds such as "3 nodes", and then `after`.
void tool_put_count(HsBuffer *out, uint64_t count, const char *noun, const char *after);

static inline const char *tool_plural(uint64_t count)
{
    return count == 1 ? "" : "s";
}

#endif
