#include "runtime/talk_state.h"

#include <string.h>

void *hs_talk_grow(HsTalk *talk, void *items, uint32_t *capacity, uint32_t wanted, size_t size)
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
    return HS_TALK_GROW(talk, talk->candidates, capacity.options) &&
           HS_TALK_GROW(talk, talk->options, capacity.options) &&
           HS_TALK_GROW(talk, talk->option_nodes, capacity.options) &&
           HS_TALK_GROW(talk, talk->checks, capacity.options) &&
           HS_TALK_GROW(talk, talk->passes, capacity.passes) &&
           HS_TALK_GROW(talk, talk->path, capacity.path) &&
           HS_TALK_GROW(talk, talk->emits, capacity.emitted) &&
           HS_TALK_GROW(talk, talk->values, capacity.emitted) &&
           HS_TALK_GROW(talk, talk->met, node_count / 8 + 1) && reserve_text(&talk->words) &&
           reserve_text(&talk->labels) && reserve_text(&talk->shown_labels);
}

bool hs_talk_uses(const HsTalk *talk, const HsBinding *binding)
{
    bool uses = talk->binding == binding || talk->line_binding == binding;
    for (uint32_t i = 0; i < talk->frames.count; i++) {
        uses |= talk->frames.at[i].binding == binding;
    }
    return uses;
}

void hs_talk_init(HsTalk *talk, const HsAllocator *allocator)
{
    *talk = (HsTalk){.arena.allocator = allocator, .notes.arena.allocator = allocator};
    talk->labels = talk->shown_labels = talk->words = talk->plain_words = talk->line_spans.strings =
        talk->menu_spans.strings = (HsBuffer){.allocator = allocator};
}

void hs_talk_free(HsTalk *talk)
{
    hs_free(talk->arena.allocator, talk->notes.list.at);
    hs_arena_free(&talk->notes.arena);
    hs_arena_free(&talk->arena);
    hs_buffer_free(&talk->labels);
    hs_buffer_free(&talk->shown_labels);
    hs_buffer_free(&talk->words);
    hs_buffer_free(&talk->plain_words);
    hs_spans_free(&talk->line_spans);
    hs_spans_free(&talk->menu_spans);
}
