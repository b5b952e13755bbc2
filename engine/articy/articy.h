// articy.h: turns an articy:draft export into one config and its translations. It writes no files.
//
// The work has these stages:
//   export.h   reads the export: objects, variables and texts
//   script.h   rewrites articy:expresso as our conditions and commands
//   flow.h     turns objects and pins into a graph of steps
//   links.h    turns steps into nodes, and decides which are options
//   words.h    rewrites rich text and tokens as our markup and expressions
//   write.h    writes the config and its translations
#ifndef HS_ARTICY_H
#define HS_ARTICY_H

#include "base/problems.h"

typedef struct {
    const char *path;  // A file or a folder.
    const char *bytes; // If not NULL, the file's content, and the disk is never read.
    size_t length;
    const char *output;     // The config's file name; translations are keyed by it.
    const char *hero;       // An entity's display or technical name, or NULL.
    const char *language;   // The config's language; NULL takes the most complete one.
    const char *const *run; // Template scripts to run, as "Feature.Property".
    size_t run_count;
} HsArticyOptions;

typedef struct {
    const char *language; // Safe in a file name.
    HsBuffer po;
    uint32_t missing; // Entries that have no text in this language.
} HsArticyTranslation;

typedef enum {
    ARTICY_OTHER,
    ARTICY_ENTITY,
    // The rest are the flow.
    ARTICY_LINE,
    ARTICY_CONTAINER, // A Dialogue or a FlowFragment.
    ARTICY_HUB,
    ARTICY_JUMP,
    ARTICY_CONDITION,
    ARTICY_INSTRUCTION,
} ArticyKind;

typedef struct {
    uint32_t objects[ARTICY_INSTRUCTION + 1]; // By ArticyKind.
    uint32_t variables, scripts;
    uint32_t nodes, menus;
} HsArticyCounts;

typedef struct {
    HsArena arena;
    HsBuffer config;
    const char *language; // "" if the export names none.
    HS_ARRAY(HsArticyTranslation) translations;
    HsArticyCounts counts;
} HsArticyResult;

// Returns true only if the library has loaded all that is in `result`. Free it either way.
bool hs_articy_import(const HsArticyOptions *options, HsArticyResult *result, HsProblems *problems);
void hs_articy_free(HsArticyResult *result);

#endif
