// survey.h: iterates over a story's actors, `game` key and links, for the checker, the template and
// the report.
#ifndef HS_SURVEY_H
#define HS_SURVEY_H

#include "qa/usage.h"
#include "story/story.h"

// Zeroed is the start.
typedef struct {
    uint32_t map, actor;
} HsActorCursor;

// Every map's actors and then those on no map. NULL past the last.
const HsActor *hs_next_actor(const HsStory *story, HsActorCursor *cursor);

// `section` is the member of `game` that the item is, or lies in.
typedef void HsGameVisitor(void *user, const char *section, const cJSON *item);
// Calls `visit` for every string under the story's `game` key that is a member of an object.
void hs_each_game_string(const HsStory *story, HsGameVisitor *visit, void *user);
// Whether the item's key is one of `keys`, a list that ends in NULL.
bool hs_has_key(const cJSON *item, const char *const *keys);

// How links lead to a node, whatever the conditions on the way.
enum { HS_LINKED_IN_TALK = 1 << 0, HS_LINKED_IN_BARK = 1 << 1 };

// For each config, those bits for each node. They live in `arena`. NULL if memory ran out.
// Talks may also start at the ids in `more`, which may be NULL.
uint8_t **hs_find_linked(const HsStory *story, const HsNames *more, HsArena *arena);

// The path from the story's folder, if the file lies below that.
const char *hs_path_in_story(const HsStory *story, const char *path);

#endif
