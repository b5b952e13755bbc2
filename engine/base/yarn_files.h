// yarn_files.h: finds and reads the scripts that a .yarn file, a .yarnproject or a folder means.
#ifndef HS_YARN_FILES_H
#define HS_YARN_FILES_H

#include "base/source.h"

// A language's strings file, which a .yarnproject names at `place`.
typedef struct {
    const char *code, *path;
    HsPlace place;
} HsYarnLanguage;

typedef struct {
    HsProblems *problems;
    HS_ARRAY(HsSource) sources;
    HsNames real_paths;        // So that a file that is named twice is read once.
    HsNames watched;           // Every file and folder whose change may change the project.
    const char *base_language; // NULL unless a .yarnproject gives it.
    HS_ARRAY(HsYarnLanguage) languages;
    HsArena arena; // For the strings of those two.
} HsYarnFiles;

// By its name alone, or for being a folder.
bool hs_is_yarn_path(const char *path);
// Whether it is a script and not JSON: by its name, or else by beginning with a header.
bool hs_is_yarn_source(const HsSource *source);

// Uses the allocator of `problems`.
void hs_yarn_files_open(HsYarnFiles *files, HsProblems *problems);
// Adds the scripts that `path` means. Returns the number of the first in `sources`, or HS_NONE
// after reporting that there is none.
uint32_t hs_yarn_files_add(HsYarnFiles *files, const char *path);
// The list is empty and usable afterwards.
void hs_yarn_files_close(HsYarnFiles *files);

#endif
