// played.h: what testers have seen, added up from the `visits` of their saves.
#ifndef HS_PLAYED_H
#define HS_PLAYED_H

#include "runtime/inspect.h"

// Zeroed is empty.
typedef struct {
    uint32_t files, cell_count;
    bool *visited;   // For each of the world's cells.
    HsNames unknown; // Each `entity/node` that the story no longer has.
} HsPlayed;

// Adds a save or a coverage file. Load no more content into the world afterwards.
bool hs_played_read(HsPlayed *played, const HearsayWorld *world, const char *path,
                    HsProblems *problems);
// Adds one "entity/node". Returns false if memory ran out.
bool hs_played_add(HsPlayed *played, const HearsayWorld *world, const char *name);
void hs_played_free(HsPlayed *played);

// Calls `reader` for each "entity/node" that a file counts above 0. It returns false if memory ran
// out.
typedef bool HsVisitsReader(void *user, const char *name, int32_t count);
bool hs_read_visits(const char *path, HsVisitsReader *reader, void *user, HsProblems *problems);

#endif
