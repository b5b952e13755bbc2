#include "qa/survey.h"

#include "base/path.h"
#include "base/text.h"
#include "qa/describe.h"

#include <string.h>

const HsActor *hs_next_actor(const HsStory *story, HsActorCursor *cursor)
{
    for (; cursor->map < story->maps.count; cursor->map++, cursor->actor = 0) {
        const HsStoryMap *map = story->maps.at[cursor->map];
        if (cursor->actor < map->actors.count) {
            return &map->actors.at[cursor->actor++];
        }
    }
    return cursor->actor < story->unplaced.count ? &story->unplaced.at[cursor->actor++] : NULL;
}

static void visit_strings(const cJSON *parent, const char *section, HsGameVisitor *visit,
                          void *user)
{
    for (const cJSON *item = parent->child; item != NULL; item = item->next) {
        const char *within = section != NULL ? section : item->string;
        if (cJSON_IsString(item) && item->string != NULL && item->valuestring[0] != '\0') {
            visit(user, within, item);
        }
        visit_strings(item, within, visit, user);
    }
}

void hs_each_game_string(const HsStory *story, HsGameVisitor *visit, void *user)
{
    if (story->game != NULL) {
        visit_strings(story->game, NULL, visit, user);
    }
}

bool hs_has_key(const cJSON *item, const char *const *keys)
{
    while (*keys != NULL && !hs_same_word(item->string, *keys)) {
        keys++;
    }
    return *keys != NULL;
}

const char *hs_path_in_story(const HsStory *story, const char *path)
{
    const char *anchor = story->files.count > 0 ? story->files.at[0].path : "";
    anchor = story->file != NULL ? story->file : anchor;
    size_t length = (size_t)(hs_path_name(anchor) - anchor);
    return strncmp(anchor, path, length) == 0 ? path + length : path;
}

// ---- Links ----

typedef struct {
    const HsProgram *config;
    uint32_t node;
} Spot;

typedef struct {
    const HearsayWorld *world;
    uint8_t **linked;
    uint8_t bit;
    Spot *stack; // Has room for every node.
    size_t depth;
} Flood;

static void reach(Flood *flood, const HsProgram *config, uint32_t node)
{
    uint8_t *linked = config != NULL && node != HS_NONE
                          ? flood->linked[hs_program_number(flood->world, config)]
                          : NULL;
    if (linked != NULL && !(linked[node] & flood->bit)) {
        linked[node] |= flood->bit;
        flood->stack[flood->depth++] = (Spot){config, node};
    }
}

static void reach_list(Flood *flood, const HsProgram *config, HsList list)
{
    for (uint32_t i = 0; i < list.count; i++) {
        reach(flood, config, config->links.at[list.first + i]);
    }
}

static void spread(Flood *flood)
{
    while (flood->depth > 0) {
        Spot at = flood->stack[--flood->depth];
        uint32_t target = 0;
        const HsProgram *called = hs_called_node(flood->world, at.config, at.node, &target);
        reach(flood, called, target);
        reach_list(flood, at.config, at.config->nodes.at[at.node].next);
        reach_list(flood, at.config, hs_fail_list(at.config, at.node));
    }
}

// Whether a script has a jump or a detour whose title is worked out as it runs.
static bool may_go_anywhere(const HsProgram *config)
{
    for (uint32_t node = 0; node < config->nodes.count; node++) {
        if (hs_node_is(config, node, HS_CALLS) && hs_node_call(config, node) == NULL) {
            return true;
        }
    }
    return false;
}

static void flood_config(Flood *flood, const HsProgram *config, const HsNames *more)
{
    flood->bit = HS_LINKED_IN_TALK;
    if (!config->is_yarn || may_go_anywhere(config)) {
        reach(flood, config, hs_find_id(config, "entry"));
        reach_list(flood, config, config->entries);
    }
    for (uint32_t node = 0; more != NULL && node < config->nodes.count; node++) {
        if (hs_names_find(more, hs_node_id(config, node)) != HS_NONE) {
            reach(flood, config, node);
        }
    }
    spread(flood);
    flood->bit = HS_LINKED_IN_BARK;
    for (uint32_t node = 0; node < config->nodes.count; node++) {
        if (hs_is_bark(config, node)) {
            reach(flood, config, node);
        }
    }
    spread(flood);
}

uint8_t **hs_find_linked(const HsStory *story, const HsNames *more, HsArena *arena)
{
    const HearsayWorld *world = story->world;
    Flood flood = {world,
                   hs_arena_alloc(arena, (size_t)hs_program_count(world) + 1, sizeof *flood.linked),
                   0, NULL, 0};
    size_t nodes = 0;
    for (uint32_t i = 0; flood.linked != NULL && i < hs_program_count(world); i++) {
        nodes += hs_program_at(world, i)->nodes.count;
        flood.linked[i] =
            hs_arena_alloc(arena, (size_t)hs_program_at(world, i)->nodes.count + 1, 1);
        flood.linked = flood.linked[i] != NULL ? flood.linked : NULL;
    }
    flood.stack = hs_arena_alloc(arena, nodes + 1, sizeof *flood.stack);
    if (flood.linked == NULL || flood.stack == NULL) {
        return NULL;
    }
    for (uint32_t i = 0; i < hs_program_count(world); i++) {
        flood_config(&flood, hs_program_at(world, i), more);
    }
    flood.bit = HS_LINKED_IN_TALK;
    HsActorCursor cursor = {0};
    for (const HsActor *actor; (actor = hs_next_actor(story, &cursor)) != NULL;) {
        reach(&flood, actor->config, actor->entry_node);
        uint32_t count = 0;
        const uint32_t *starts =
            actor->config != NULL ? hs_further_starts(story, actor, &count) : NULL;
        for (uint32_t i = 0; i < count; i++) {
            reach(&flood, actor->config, starts[i]);
        }
    }
    spread(&flood);
    return flood.linked;
}
