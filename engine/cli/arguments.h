// arguments.h: reads a command line against a table of flags, and writes --help from that table.
#ifndef HS_ARGUMENTS_H
#define HS_ARGUMENTS_H

#include "base/buffer.h"

enum {
    HS_EXIT_OK,
    HS_EXIT_FAULTS,     // Faults were found, or a step could not be taken.
    HS_EXIT_UNUSABLE,   // The input or the call cannot be used.
    HS_EXIT_INCOMPLETE, // No fault was found, but a limit was hit.
};

typedef HS_ARRAY(const char *) HsTextList;

// Set one of `on`, `text`, `list` and `number`. Each is left alone unless the flag is given.
typedef struct {
    const char *name;  // Such as "--seed".
    const char *value; // What help calls its value, such as "N". NULL with `on`.
    const char *help;
    bool *on;
    const char **text;
    HsTextList *list; // Each use of the flag adds to it. Free `at` with hs_free().
    uint64_t *number;
    bool greedy;       // `list` also takes the words that follow, up to the next flag.
    bool *given;       // May be NULL.
    const char *alias; // Such as "-o". May be NULL.
} HsArgument;

typedef struct {
    const char *program; // Such as "hearsay play".
    const char *usage;   // Such as "PATH... [--route FILE]".
    const char *about;   // Paragraphs for --help.
    const HsArgument *flags;
    size_t flag_count;
    bool paths_optional;

    // What the parser found. The paths are moved to the front of argv, after argv[0].
    const char *const *paths;
    size_t path_count;
    int exit_code;
} HsCommandLine;

// Reads "--flag value", "--flag=value", "--", "--help" and "--version". Returns false if the
// program should now exit with `exit_code`, having printed the help or the mistake.
bool hs_parse_arguments(HsCommandLine *line, int argc, char **argv);
// Prints "PROGRAM: error: ..." and how to get help. Returns HS_EXIT_UNUSABLE.
int hs_usage_error(const HsCommandLine *line, const char *format, ...) HS_PRINTF(2, 3);

#endif
