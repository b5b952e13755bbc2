// A talk's working memory. It is sized from each config as that loads, so a step never allocates.
#include "dialogue/talk.h"

#include <string.h>

// Grows one of the talk's arrays inside its arena.
#define GROW(talk, array, wanted)                                                                  \
    ((array).at = grow_in_room(talk, (array).at, &(array).capacity, wanted, sizeof *(array).at),   \
     (wanted) <= (array).capacity)

static void *grow_in_room(HsTalk *talk, void *items, uint32_t *capacity, uint32_t wanted,
                          size_t size)
{
    uint32_t count = wanted > *capacity * 2 ? wanted : *capacity * 2;
    void *grown = wanted > *capacity ? hs_arena_alloc(&talk->room, count, size) : NULL;
    if (grown == NULL) {
        return items;
    }
    if (items != NULL) {
        memcpy(grown, items, *capacity * size);
    }
    *capacity = count;
    return grown;
}

// How long a filled-in text gets depends on the host's strings, so these alone may grow later.
static bool reserve_text(HsBuffer *text)
{
    enum { USUAL_ROOM = 1024 };
    text->failed = false;
    return text->capacity > 0 || hs_buffer_reserve(text, USUAL_ROOM);
}

bool hs_talk_reserve(HsTalk *talk, HsNeeds needs, uint32_t node_count)
{
    return GROW(talk, talk->candidates, needs.options) &&
           GROW(talk, talk->options, needs.options) &&
           GROW(talk, talk->option_nodes, needs.options) &&
           GROW(talk, talk->checks, needs.options) && GROW(talk, talk->passes, needs.passes) &&
           GROW(talk, talk->path, needs.path) && GROW(talk, talk->emits, needs.emitted) &&
           GROW(talk, talk->values, needs.emitted) && GROW(talk, talk->met, node_count / 8 + 1) &&
           reserve_text(&talk->words) && reserve_text(&talk->labels) &&
           reserve_text(&talk->shown_labels);
}

static uint32_t count_commands(const HsConfig *config, uint32_t first)
{
    uint32_t count = first != HS_NONE;
    while (count > 0 && !config->code.commands.at[first + count - 1].last) {
        count++;
    }
    return count;
}

static uint32_t larger(uint32_t a, uint32_t b)
{
    return a > b ? a : b;
}

static uint32_t below_runaway(uint32_t count)
{
    return count < HS_RUNAWAY ? count : HS_RUNAWAY;
}

HsNeeds hs_measure_needs(const HsConfig *config)
{
    uint32_t widest = 0;
    uint32_t most_commands = 0;
    uint32_t silent = 0;
    uint32_t silent_links = 0;
    uint32_t silent_writes = 0;
    for (uint32_t i = 0; i < config->nodes.count; i++) {
        const HsNode *node = &config->nodes.at[i];
        uint32_t commands = count_commands(config, node->commands);
        widest =
            larger(widest, larger(node->next.count, hs_node_extra(config, i)->check.fail.count));
        most_commands = larger(most_commands, commands);
        if ((node->traits & HS_IS_SEE_THROUGH) != 0) {
            silent++;
            silent_links += node->next.count;
            silent_writes += commands + 1;
        }
    }
    // No path has a silent node twice, but one look-ahead can take many paths.
    return (HsNeeds){.options = below_runaway(widest + silent_links),
                     .passes = silent > 0 ? HS_RUNAWAY : 0,
                     .path = below_runaway(silent) + 1,
                     .emitted = most_commands,
                     .writes = silent_writes + most_commands + 2};
}

void hs_talk_init(HsTalk *talk, const HsAllocator *allocator)
{
    *talk = (HsTalk){.room.allocator = allocator,
                     .notes.arena.allocator = allocator,
                     .labels.allocator = allocator,
                     .shown_labels.allocator = allocator,
                     .words.allocator = allocator};
}

void hs_talk_free(HsTalk *talk)
{
    hs_free(talk->room.allocator, talk->notes.list.at);
    hs_arena_free(&talk->notes.arena);
    hs_arena_free(&talk->room);
    hs_buffer_free(&talk->labels);
    hs_buffer_free(&talk->shown_labels);
    hs_buffer_free(&talk->words);
}
