// cast.h: who says each line, and what is said just before it, for actors and translators.
#ifndef HS_CAST_H
#define HS_CAST_H

#include "story/story.h"

typedef HS_ARRAY(const char *) HsNameList;

// The first two arrays have an item for each of the world's programs.
typedef struct {
    const HearsayWorld *world;
    HsNames *entities;   // Those who speak from it.
    uint32_t **previous; // For each node, the line that first leads to it, or HS_NONE.
    // All Yarn is one config, so a line of `SELF` belongs only to those whose talks lead to it.
    // NULL if there is no such line.
    HsNameList *yarn_selves; // For each of `yarn`'s nodes.
    const HsProgram *yarn;
    HsArena arena;
} HsCast;

// Returns false if memory ran out. Free it either way.
bool hs_cast_build(HsCast *cast, const HsStory *story);
void hs_cast_free(HsCast *cast);

typedef struct {
    const char *const *names;
    uint32_t count; // At least 1.
} HsVoices;

// The node's speaker. For `SELF`, every entity that shares the config.
HsVoices hs_voices(const HsCast *cast, const HsProgram *config, uint32_t node);
// Adds their names, parted by commas.
void hs_put_voices(const HsCast *cast, const HsProgram *config, uint32_t node, HsBuffer *out);
// Adds such as "marta: Got a minute?", or nothing if no line of the config leads to the node.
void hs_put_previous_line(const HsCast *cast, const HsProgram *config, uint32_t node,
                          HsBuffer *out);

#endif
