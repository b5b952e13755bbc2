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

// How many nodes usually lie between the one that an option leads to and the next menu's first
// option. In Yarn those are the line and the menu, since the option leads to a title.
static inline uint32_t hs_nodes_before_menu(const HsProgram *program)
{
    return program->is_yarn ? 2 : 0;
}

// For each option of a menu: the node that it leads to and the first option after it, which say
// where the rest of the next menu is.
static inline void hs_prefetch_next(const HsProgram *program, const HsNode *option)
{
    if (hs_is_worth_prefetching(program) && option->next.count > 0) {
        const HsNode *line = &program->nodes.at[program->links.at[option->next.first]];
        hs_prefetch_span(line, 0, 63);
        if (program->is_yarn) {
            hs_prefetch(line, 127);
        }
    }
}

// For the option that was chosen: the rest. Writers put a menu's options straight after its line,
// so their data follows the line's in every array. The spans suit three options, in either
// language.
static inline void hs_prefetch_menu(const HearsayWorld *world, const HsBinding *binding,
                                    uint32_t option)
{
    const HsProgram *program = binding->program;
    HsList next = program->nodes.at[option].next;
    uint32_t before = hs_nodes_before_menu(program);
    if (!hs_is_worth_prefetching(program) || next.count == 0 ||
        program->links.at[next.first] + before + 1 >= program->nodes.count) {
        return;
    }
    uint32_t number = program->links.at[next.first];
    const HsNode *line = &program->nodes.at[number];
    const HsNode *first = line + before + 1;
    hs_prefetch_span(first, 63, 126);
    hs_prefetch_span(&world->cells.at[hs_node_cell(binding, number)], 0, 47);
    hs_prefetch_span(&program->ids.list.at[number], 0, 47);
    hs_prefetch_span(&program->links.at[line->next.first], 0, 35);
    if (first->condition != HS_NONE) {
        hs_prefetch_span(&program->code.exprs.at[first->condition], -16, 79);
    }
    if (first->commands != HS_NONE) {
        hs_prefetch_span(&program->code.commands.at[first->commands], 0, 63);
    }
}

#endif
