// prefetch.h: fetches the next menu's memory while this one is still in hand.
//
// In a large story most of a step would go on cache misses, one array after another. Nothing here
// changes what happens, and a wrong guess costs only the fetch.
#ifndef HS_PREFETCH_H
#define HS_PREFETCH_H

#include "runtime/world.h"

// A smaller config stays in the cache anyway.
static inline bool hs_is_worth_prefetching(const HsProgram *program)
{
    return program->nodes.count > 4096;
}

// Fetches the cache lines of the bytes from `first` to `last`, counted from `address`.
static inline void hs_prefetch_span(const void *address, intptr_t first, intptr_t last)
{
    enum { CACHE_LINE = 64 };
    for (intptr_t at = first; at < last; at += CACHE_LINE) {
        hs_prefetch(address, at);
    }
    hs_prefetch(address, last);
}

// For each option of a menu: the node that it leads to and the one after, which say where the rest
// of the next menu is.
static inline void hs_prefetch_next(const HsProgram *program, const HsNode *option)
{
    if (hs_is_worth_prefetching(program) && option->next.count > 0) {
        hs_prefetch_span(&program->nodes.at[program->links.at[option->next.first]], 0, 63);
    }
}

// For the option that was chosen: the rest. Writers put a menu's options straight after its line,
// so their data follows the line's in every array. The spans suit three options.
static inline void hs_prefetch_menu(const HearsayWorld *world, const HsBinding *binding,
                                    uint32_t option)
{
    const HsProgram *program = binding->program;
    HsList next = program->nodes.at[option].next;
    if (!hs_is_worth_prefetching(program) || next.count == 0 ||
        program->links.at[next.first] + 1 == program->nodes.count) {
        return;
    }
    uint32_t number = program->links.at[next.first];
    const HsNode *line = &program->nodes.at[number];
    hs_prefetch(line, 127);
    hs_prefetch_span(&world->cells.at[hs_node_cell(binding, number)], 0, 31);
    hs_prefetch_span(&program->ids.list.at[number], 0, 31);
    hs_prefetch_span(&program->links.at[line->next.first], 0, 23);
    if (line[1].condition != HS_NONE) {
        hs_prefetch_span(&program->code.exprs.at[line[1].condition], -16, 79);
    }
    if (line[1].commands != HS_NONE) {
        hs_prefetch_span(&program->code.commands.at[line[1].commands], 0, 35);
    }
}

#endif
