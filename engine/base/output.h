// output.h: writes a file that the user named, and never over a file of another kind. A slip such
// as `save ann.json` or `--render-map inn.tmj` must not destroy anyone's work.
//
// Every flag, verb, route step and command that writes to a user's path goes through here. A new
// one describes its kind of file beside the code that makes it:
//
//     static const HsOutputKind graph_kind = {"a DOT graph", .opening = "digraph"};
//     hs_write_output(path, &graph_kind, text.text, text.length, problems);
//
// One that edits a file in place gives the kind that it read. hs_write_file() alone is for names
// that the program chooses in its own folder, and for the host's hearsay_save_file().
#ifndef HS_OUTPUT_H
#define HS_OUTPUT_H

#include "base/source.h"

// A file is known by its content, never by its name. Either test is enough; one may be NULL.
typedef struct {
    const char *name;                // For messages, such as "a saved game".
    const char *opening;             // The bytes that such a file begins with.
    bool (*matches)(HsSource *text); // Asked only about text. It may spoil it.
} HsOutputKind;

// Whether `path` is free, blank, a device or a file of this kind. If not, it reports why. Ask
// before long work, and before writing the first of several files.
bool hs_may_replace(const char *path, const HsOutputKind *kind, HsProblems *problems);
// hs_may_replace(), then hs_write_file().
bool hs_write_output(const char *path, const HsOutputKind *kind, const char *bytes, size_t length,
                     HsProblems *problems);
// For an input of the output's own kind. Reports it if both names lead to one file. Either may be
// NULL.
bool hs_would_overwrite(const char *output, const char *input, HsProblems *problems);

#endif
