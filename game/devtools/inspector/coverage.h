// coverage.h: every node that has been entered, in any run. Rewinding does not take it back.
//
// The file is {"$format": 1, "visits": {"entity/node": count}}, which `hearsay report --played`
// reads. Names that the story no longer has are kept.
#ifndef GAME_COVERAGE_H
#define GAME_COVERAGE_H

#include "qa/played.h"

typedef struct {
    int32_t kept;  // In the file, when it was last read or written.
    int32_t fresh; // Since then.
} Tally;

// Zeroed is empty, and has no file.
typedef struct {
    HsBuffer path;
    HsNames names;
    HS_ARRAY(Tally) tallies; // Numbered like `names`.
    const HearsayWorld *world;
    HsPlayed played; // The same nodes, by their place in `world`.
    bool unsaved;
    HsBuffer scratch;
} Coverage;

// A file that cannot be read or written is a warning, and is left alone from then on.
void coverage_open(Coverage *coverage, const char *folder, HsProblems *problems);
// Adds to what the file holds now, so two games can run at once.
void coverage_save(Coverage *coverage, HsProblems *problems);
void coverage_free(Coverage *coverage);

// Call it for each new world.
void coverage_bind(Coverage *coverage, const HearsayWorld *world);
void coverage_note(Coverage *coverage, const HsBinding *binding, uint32_t node);
bool coverage_has(const Coverage *coverage, const HsBinding *binding, uint32_t node);

typedef struct {
    uint32_t seen, lines;
} Share;

// Counts lines, and not silent nodes. `binding` may be NULL.
Share coverage_share(const Coverage *coverage, const HsBinding *binding);

#endif
