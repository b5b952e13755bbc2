#include "qa/explore/explorer.h"

#include <stdlib.h>

void *hs_explorer_alloc(HsExplorer *explorer, size_t count, size_t size)
{
    void *memory = hs_arena_alloc(&explorer->arena, count, size);
    explorer->failed |= memory == NULL;
    return memory;
}

void *hs_explorer_scratch(HsExplorer *explorer, size_t count, size_t size)
{
    void *memory = hs_alloc(NULL, count + 1, size);
    explorer->failed |= memory == NULL;
    return memory;
}

const char *hs_explorer_keep_text(HsExplorer *explorer, HsNames *names, HsBuffer *text,
                                  uint32_t *number)
{
    *number = text->failed ? HS_NONE : hs_names_add(names, hs_buffer_text(text));
    hs_buffer_free(text);
    explorer->failed |= *number == HS_NONE;
    return *number != HS_NONE ? names->list.at[*number] : "";
}

uint32_t hs_explorer_number(HsExplorer *explorer, HsTuples *tuples, HsTuple tuple)
{
    uint32_t number = hs_tuples_add(tuples, tuple);
    explorer->failed |= number == HS_NONE;
    return number != HS_NONE ? number : 0;
}

bool hs_explorer_goes_on(HsExplorer *explorer)
{
    const HsExploreOptions *options = &explorer->options;
    explorer->stopped |=
        options->progress != NULL &&
        !options->progress(options->user, explorer->result->states + explorer->work);
    return !explorer->failed && !explorer->stopped;
}

static int compare_numbers(const void *left, const void *right)
{
    uint32_t a = *(const uint32_t *)left;
    uint32_t b = *(const uint32_t *)right;
    return (a > b) - (a < b);
}

void hs_sort_numbers(HsNumbers *numbers)
{
    if (numbers->count == 0) {
        return;
    }
    qsort(numbers->at, numbers->count, sizeof *numbers->at, compare_numbers);
    uint32_t kept = 1;
    for (uint32_t i = 1; i < numbers->count; i++) {
        numbers->at[kept] = numbers->at[i];
        kept += numbers->at[i] != numbers->at[kept - 1];
    }
    numbers->count = kept;
}

uint32_t hs_count_below(const HsNumbers *sorted, uint32_t number)
{
    uint32_t low = 0;
    for (uint32_t high = sorted->count; low < high;) {
        uint32_t middle = low + (high - low) / 2;
        bool below = sorted->at[middle] < number;
        *(below ? &low : &high) = middle + below;
    }
    return low;
}

bool hs_has_number(const HsNumbers *sorted, uint32_t number)
{
    uint32_t place = hs_count_below(sorted, number);
    return place < sorted->count && sorted->at[place] == number;
}

void hs_explorer_free(HsExplorer *explorer)
{
    for (uint32_t i = 0; i < explorer->speakers.count; i++) {
        hs_free(NULL, explorer->speakers.at[i].listeners.at);
    }
    for (uint32_t i = 0; i < explorer->actions.count; i++) {
        hs_free(NULL, explorer->actions.at[i].nodes.at);
        hs_free(NULL, explorer->actions.at[i].reads.at);
        hs_free(NULL, explorer->actions.at[i].writes.at);
        hs_free(NULL, explorer->actions.at[i].comparisons.at);
    }
    for (uint32_t i = 0; i < explorer->slices.count; i++) {
        hs_free(NULL, explorer->slices.at[i].actions.at);
        hs_free(NULL, explorer->slices.at[i].variables.at);
        hs_free(NULL, explorer->slices.at[i].soft_locks.at);
    }
    for (uint32_t i = 0; i < explorer->rotations.count; i++) {
        hs_free(NULL, explorer->rotations.at[i].cells.at);
    }
    hs_names_free(&explorer->oracle.questions);
    hs_tuples_free(&explorer->oracle.scripts);
    hs_menu_state_free(&explorer->menu_state);
    hs_names_free(&explorer->steps);
    hs_tuples_free(&explorer->fault_keys);
    hs_tuples_free(&explorer->menus);
    hs_names_free(&explorer->ending_names);
    hs_choices_free(&explorer->choices);
    hs_arena_free(&explorer->arena);
    void *blocks[] = {
        explorer->speakers.at,    explorer->speaker_of.at,    explorer->actions.at,
        explorer->walk_reads.at,  explorer->slices.at,        explorer->findings.at,
        explorer->traces.at,      explorer->fault_traces.at,  explorer->ending_traces.at,
        explorer->rotations.at,   (void *)explorer->route.at, (void *)explorer->oracle.functions.at,
        explorer->oracle.said.at, explorer->oracle.wishes.at, explorer};
    for (size_t i = 0; i < HS_COUNT(blocks); i++) {
        hs_free(NULL, blocks[i]);
    }
}
