#include "runtime/talk_state.h"

#include <string.h>

// Grows one of the talk's arrays inside its arena.
#define GROW(talk, array, wanted)                                                                  \
    ((array).at = grow_in_arena(talk, (array).at, &(array).capacity, wanted, sizeof *(array).at),  \
     (wanted) <= (array).capacity)

static void *grow_in_arena(HsTalk *talk, void *items, uint32_t *capacity, uint32_t wanted,
                           size_t size)
{
    uint32_t count = wanted > *capacity * 2 ? wanted : *capacity * 2;
    void *grown = wanted > *capacity ? hs_arena_alloc(&talk->arena, count, size) : NULL;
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
    enum { USUAL_SIZE = 1024 };
    text->failed = false;
    return text->capacity > 0 || hs_buffer_reserve(text, USUAL_SIZE);
}

bool hs_talk_reserve(HsTalk *talk, HsCapacity capacity, uint32_t node_count)
{
    return GROW(talk, talk->candidates, capacity.options) &&
           GROW(talk, talk->options, capacity.options) &&
           GROW(talk, talk->option_nodes, capacity.options) &&
           GROW(talk, talk->checks, capacity.options) &&
           GROW(talk, talk->passes, capacity.passes) && GROW(talk, talk->path, capacity.path) &&
           GROW(talk, talk->emits, capacity.emitted) &&
           GROW(talk, talk->values, capacity.emitted) &&
           GROW(talk, talk->met, node_count / 8 + 1) && reserve_text(&talk->words) &&
           reserve_text(&talk->labels) && reserve_text(&talk->shown_labels);
}

void hs_talk_init(HsTalk *talk, const HsAllocator *allocator)
{
    *talk = (HsTalk){.arena.allocator = allocator,
                     .notes.arena.allocator = allocator,
                     .labels.allocator = allocator,
                     .shown_labels.allocator = allocator,
                     .words.allocator = allocator};
}

void hs_talk_free(HsTalk *talk)
{
    hs_free(talk->arena.allocator, talk->notes.list.at);
    hs_arena_free(&talk->notes.arena);
    hs_arena_free(&talk->arena);
    hs_buffer_free(&talk->labels);
    hs_buffer_free(&talk->shown_labels);
    hs_buffer_free(&talk->words);
}
