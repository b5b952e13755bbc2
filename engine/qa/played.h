// played.h: what testers have seen, added up from the `visits` of their saves.
#ifndef HS_PLAYED_H
#define HS_PLAYED_H

#include "dialogue/world.h"

// Zeroed is empty.
typedef struct {
    uint32_t files;
    bool *visited;   // For each of the world's cells.
    HsNames unknown; // Each `entity/node` that the story no longer has.
} HsPlayed;

// Adds a save or a coverage file. Load no more content into the world afterwards.
bool hs_played_read(HsPlayed *played, const HearsayWorld *world, const char *path,
                    HsProblems *problems);
void hs_played_free(HsPlayed *played);

#endif
