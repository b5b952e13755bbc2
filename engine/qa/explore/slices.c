#include "qa/explore/slices.h"

typedef struct {
    HsExplorer *explorer;
    HsNumbers *writers; // For each variable.
    // For each action and variable, the last slice that included it, plus 1.
    uint32_t *action_slice, *variable_slice;
    HsNumbers *holders; // For each variable, the slices that hold it.
    HsNumbers seeds;    // For each slice, the action that it grew from.
    uint32_t *grown;    // For each action, the slice that grew from it, plus 1.
    HsNumbers movers;   // The actions that every slice that walks must have.
    uint64_t size;      // Of all slices together.
} Splitter;

static bool begin_splitting(Splitter *splitter, HsExplorer *explorer)
{
    size_t count = 2 * (size_t)hs_cell_count(explorer->world);
    *splitter =
        (Splitter){.explorer = explorer,
                   .writers = hs_alloc(NULL, count, sizeof(HsNumbers)),
                   .holders = hs_alloc(NULL, count, sizeof(HsNumbers)),
                   .action_slice = hs_alloc(NULL, explorer->actions.count, sizeof(uint32_t)),
                   .grown = hs_alloc(NULL, explorer->actions.count, sizeof(uint32_t)),
                   .variable_slice = hs_alloc(NULL, count, sizeof(uint32_t))};
    if (splitter->writers == NULL || splitter->holders == NULL || splitter->action_slice == NULL ||
        splitter->variable_slice == NULL || splitter->grown == NULL) {
        explorer->failed = true;
        return false;
    }
    for (uint32_t i = 0; i < explorer->actions.count; i++) {
        const HsStoryAction *action = &explorer->actions.at[i];
        for (uint32_t k = 0; k < action->writes.count; k++) {
            PUSH(explorer, splitter->writers[action->writes.at[k]], i);
        }
        // A talk that moves the hero changes who can be reached, as a door does. If a way can shut
        // from afar, it matters where the hero is, so any talk on a map does.
        if (action->may_move_hero || (action->walks && explorer->gates_shut_from_afar)) {
            PUSH(explorer, splitter->movers, i);
        }
    }
    return !explorer->failed;
}

static void end_splitting(Splitter *splitter)
{
    for (uint32_t i = 0; splitter->writers != NULL && splitter->holders != NULL &&
                         i < 2 * hs_cell_count(splitter->explorer->world);
         i++) {
        hs_free(NULL, splitter->writers[i].at);
        hs_free(NULL, splitter->holders[i].at);
    }
    hs_free(NULL, splitter->writers);
    hs_free(NULL, splitter->holders);
    hs_free(NULL, splitter->action_slice);
    hs_free(NULL, splitter->variable_slice);
    hs_free(NULL, splitter->seeds.at);
    hs_free(NULL, splitter->grown);
    hs_free(NULL, splitter->movers.at);
}

// Adds `number` to one of the lists of the slice being made, unless it is there.
static bool include(HsExplorer *explorer, HsNumbers *list, uint32_t *included_by, uint32_t number)
{
    bool fresh = included_by[number] != explorer->slices.count + 1;
    if (fresh) {
        included_by[number] = explorer->slices.count + 1;
        PUSH(explorer, *list, number);
    }
    return fresh;
}

static void include_reads(Splitter *splitter, HsSlice *slice, const HsNumbers *reads)
{
    for (uint32_t i = 0; i < reads->count; i++) {
        const HsNumbers *writers = &splitter->writers[reads->at[i]];
        if (include(splitter->explorer, &slice->variables, splitter->variable_slice,
                    reads->at[i])) {
            for (uint32_t k = 0; k < writers->count; k++) {
                include(splitter->explorer, &slice->actions, splitter->action_slice,
                        writers->at[k]);
            }
        }
    }
}

// Includes all that can affect the slice's actions.
static void include_causes(Splitter *splitter, HsSlice *slice, uint32_t first)
{
    HsExplorer *explorer = splitter->explorer;
    for (uint32_t i = first; i < slice->actions.count; i++) {
        const HsStoryAction *action = &explorer->actions.at[slice->actions.at[i]];
        include_reads(splitter, slice, &action->reads);
        if (action->walks && !slice->walks) {
            slice->walks = true;
            include_reads(splitter, slice, &explorer->walk_reads);
            for (uint32_t k = 0; k < splitter->movers.count; k++) {
                include(explorer, &slice->actions, splitter->action_slice, splitter->movers.at[k]);
            }
        }
    }
}

// Completes the slice, and adds it.
static void close_slice(Splitter *splitter, HsSlice *slice)
{
    HsExplorer *explorer = splitter->explorer;
    include_causes(splitter, slice, 0);
    splitter->size += slice->actions.count;
    hs_sort_numbers(&slice->actions);
    hs_sort_numbers(&slice->variables);
    for (uint32_t i = 0; i < slice->variables.count; i++) {
        PUSH(explorer, splitter->holders[slice->variables.at[i]], explorer->slices.count);
    }
    if (!HS_PUSH(NULL, explorer->slices, *slice)) {
        hs_free(NULL, slice->actions.at);
        hs_free(NULL, slice->variables.at);
        explorer->failed = true;
    }
}

// Whether the slice already has all that the action depends on.
static bool can_host(const HsSlice *slice, const HsStoryAction *action)
{
    bool fits = !slice->covered && (slice->walks || !action->walks);
    for (uint32_t i = 0; fits && i < action->reads.count; i++) {
        fits = hs_has_number(&slice->variables, action->reads.at[i]);
    }
    return fits;
}

// The one with the fewest variables, since the action's menus multiply its states.
static HsSlice *find_host(const Splitter *splitter, const HsStoryAction *action)
{
    const HsExplorer *explorer = splitter->explorer;
    const HsNumbers *candidates = NULL; // Those that hold its rarest variable; else all.
    for (uint32_t i = 0; i < action->reads.count; i++) {
        const HsNumbers *holders = &splitter->holders[action->reads.at[i]];
        candidates =
            candidates == NULL || holders->count < candidates->count ? holders : candidates;
    }
    HsSlice *best = NULL;
    for (uint32_t i = 0; i < (candidates != NULL ? candidates->count : explorer->slices.count);
         i++) {
        HsSlice *slice = &explorer->slices.at[candidates != NULL ? candidates->at[i] : i];
        if ((best == NULL || slice->variables.count < best->variables.count) &&
            can_host(slice, action)) {
            best = slice;
        }
    }
    return best;
}

static void cover(Splitter *splitter, const HsSlice *slice, uint32_t number)
{
    HsExplorer *explorer = splitter->explorer;
    HsSlice *earlier = &explorer->slices.at[number];
    earlier->covered =
        earlier->covered || can_host(slice, &explorer->actions.at[splitter->seeds.at[number]]);
}

static void grow_slice_from(Splitter *splitter, uint32_t seed)
{
    HsExplorer *explorer = splitter->explorer;
    HsSlice slice = {.limit = "states"};
    include(explorer, &slice.actions, splitter->action_slice, seed);
    close_slice(splitter, &slice);
    // Trying every earlier slice would take quadratic time. Those worth trying are the first, whose
    // seeds may read nothing, and those whose seeds this one has.
    for (uint32_t i = 0; i < splitter->seeds.count && i < 2 && !explorer->failed; i++) {
        cover(splitter, &slice, i);
    }
    for (uint32_t i = 0; i < slice.actions.count && !explorer->failed; i++) {
        uint32_t earlier = splitter->grown[slice.actions.at[i]];
        if (earlier != 0) {
            cover(splitter, &slice, earlier - 1);
        }
    }
    PUSH(explorer, splitter->seeds, seed);
    splitter->grown[seed] = splitter->seeds.count;
}

static void seed_if_needed(Splitter *splitter, uint32_t action)
{
    if (splitter->action_slice[action] == 0 &&
        find_host(splitter, &splitter->explorer->actions.at[action]) == NULL) {
        grow_slice_from(splitter, action);
    }
}

// Lists the actions from `first` on that are no cause of an earlier one.
static void list_roots(HsExplorer *explorer, uint32_t first, HsNumbers *roots)
{
    Splitter splitter;
    HsSlice all = {0};
    bool begun = begin_splitting(&splitter, explorer);
    for (uint32_t i = first; begun && i < explorer->actions.count && !explorer->failed; i++) {
        uint32_t known = all.actions.count;
        if (include(explorer, &all.actions, splitter.action_slice, i)) {
            PUSH(explorer, *roots, i);
            include_causes(&splitter, &all, known);
        }
    }
    end_splitting(&splitter);
    hs_free(NULL, all.actions.at);
    hs_free(NULL, all.variables.at);
}

// In the story's order, small slices come before the large ones that cover them, and can show their
// faults if those cannot be finished. In a long chain each would hold all before it, so once they
// have grown that large, the rest are seeded from the far end.
static void grow_slices(Splitter *splitter)
{
    enum { SMALL = 20000, TIMES_THE_STORY = 8 };
    HsExplorer *explorer = splitter->explorer;
    uint64_t most = SMALL + (uint64_t)TIMES_THE_STORY * explorer->actions.count;
    uint32_t next = 0;
    for (; next < explorer->actions.count && splitter->size < most && !explorer->failed; next++) {
        seed_if_needed(splitter, next);
    }
    HsNumbers roots = {0};
    if (next < explorer->actions.count) {
        list_roots(explorer, next, &roots);
    }
    while (roots.count > 0 && !explorer->failed) {
        seed_if_needed(splitter, roots.at[--roots.count]);
    }
    for (; next < explorer->actions.count && !explorer->failed; next++) {
        seed_if_needed(splitter, next);
    }
    hs_free(NULL, roots.at);
}

// Gives each action that no larger slice included to a slice that can host it.
static void place_the_rest(Splitter *splitter)
{
    HsExplorer *explorer = splitter->explorer;
    for (uint32_t i = 0; i < explorer->actions.count && !explorer->failed; i++) {
        uint32_t last = splitter->action_slice[i];
        HsSlice *host = last == 0 || explorer->slices.at[last - 1].covered
                            ? find_host(splitter, &explorer->actions.at[i])
                            : NULL;
        if (host != NULL) {
            PUSH(explorer, host->actions, i);
        }
    }
    for (uint32_t i = 0; i < explorer->slices.count; i++) {
        hs_sort_numbers(&explorer->slices.at[i].actions);
    }
}

static void add_whole_story(Splitter *splitter)
{
    HsExplorer *explorer = splitter->explorer;
    HsSlice slice = {.limit = "states"};
    for (uint32_t i = 0; i < explorer->actions.count; i++) {
        include(explorer, &slice.actions, splitter->action_slice, i);
    }
    for (uint32_t i = 0; i < 2 * hs_cell_count(explorer->world); i++) {
        if (explorer->variables[i].matters) {
            include(explorer, &slice.variables, splitter->variable_slice, i);
        }
    }
    close_slice(splitter, &slice);
}

void hs_split_into_slices(HsExplorer *explorer)
{
    Splitter splitter;
    if (begin_splitting(&splitter, explorer) && explorer->options.unreduced) {
        add_whole_story(&splitter);
    } else if (!explorer->failed) {
        grow_slices(&splitter);
        place_the_rest(&splitter);
    }
    end_splitting(&splitter);
}

void hs_add_ending_slice(HsExplorer *explorer)
{
    Splitter splitter;
    if (begin_splitting(&splitter, explorer)) {
        HsSlice slice = {.limit = "states"};
        for (uint32_t i = 0; i < explorer->actions.count; i++) {
            if (explorer->actions.at[i].may_end_story) {
                include(explorer, &slice.actions, splitter.action_slice, i);
            }
        }
        close_slice(&splitter, &slice);
    }
    end_splitting(&splitter);
}
