#include "qa/explore/schedule.h"

#include "qa/explore/actions.h"
#include "qa/explore/findings.h"
#include "qa/explore/search.h"
#include "qa/explore/slices.h"
#include "qa/explore/traces.h"

#include <string.h>

// Every slice gets this many states before any gets more, so an endless one cannot starve the rest.
enum { FIRST_LOOK = 5000 };

static bool needs_more_states(const HsSlice *slice)
{
    return slice->limit != NULL && strcmp(slice->limit, "states") == 0;
}

static bool was_stopped(const HsExplorer *explorer)
{
    return explorer->failed || explorer->stopped;
}

static bool can_show_target(const HsExplorer *explorer, const HsSlice *slice)
{
    const HsProgram *target = explorer->options.target;
    bool can = target == NULL;
    for (uint32_t i = 0; !can && i < slice->actions.count; i++) {
        const HsStoryAction *action = &explorer->actions.at[slice->actions.at[i]];
        for (uint32_t k = 0; k < action->nodes.count; k++) {
            can |= action->nodes.at[k].binding->program == target;
        }
        const HsSpeaker *speaker =
            action->kind == HS_ACTION_TALK ? &explorer->speakers.at[action->speaker] : NULL;
        for (uint32_t k = 0; speaker != NULL && k < speaker->listeners.count; k++) {
            const HsProgram *config =
                explorer->speakers.at[speaker->listeners.at[k].speaker].binding->program;
            can |= config == target || config->has_calls;
        }
    }
    return can;
}

// Searches the slice afresh with up to `most` states, leaving `reserve` for others.
static void search_within(HsExplorer *explorer, HsSlice *slice, uint64_t most, uint64_t reserve)
{
    HsExploration *result = explorer->result;
    uint64_t left = explorer->most_states - result->states;
    uint64_t limit = slice->states + (left > reserve ? left - reserve : 0);
    limit = limit < most ? limit : most;
    if (!can_show_target(explorer, slice)) {
        slice->limit = NULL;
    } else if (needs_more_states(slice) && limit > slice->states && !was_stopped(explorer)) {
        result->states -= slice->states;
        hs_search_slice(explorer, slice, limit, explorer->impatient);
        result->states += slice->states;
        result->limit = slice->limit != NULL ? slice->limit : result->limit;
    }
}

// The largest slice that could not be finished, or NULL.
static const HsSlice *unfinished_slice(const HsExplorer *explorer)
{
    const HsSlice *found = NULL;
    for (uint32_t i = 0; i < explorer->slices.count; i++) {
        const HsSlice *slice = &explorer->slices.at[i];
        if (!slice->covered && slice->limit != NULL &&
            (found == NULL || slice->states > found->states)) {
            found = slice;
        }
    }
    return found;
}

static void search_slices(HsExplorer *explorer)
{
    HsSlice *slices = explorer->slices.at;
    uint32_t count = explorer->slices.count;
    uint64_t share = explorer->most_states / (count + 1) + 1;
    share = share < FIRST_LOOK ? share : FIRST_LOOK;
    uint64_t covered = 0;
    explorer->result->parts = 0;
    for (uint32_t i = 0; i < count; i++) {
        covered += slices[i].covered;
        if (!slices[i].covered) {
            explorer->result->parts++;
            search_within(explorer, &slices[i], share, 0);
        }
    }
    for (uint32_t i = 0; i < count; i++) {
        if (!slices[i].covered) {
            search_within(explorer, &slices[i], UINT64_MAX,
                          explorer->impatient ? 0 : covered * share / 2);
            if (explorer->impatient && slices[i].limit != NULL) {
                return;
            }
        }
    }
    // If a large slice cannot be finished, the small ones inside it can still show their faults.
    bool unfinished = unfinished_slice(explorer) != NULL;
    for (uint32_t i = 0; unfinished && i < count; i++) {
        if (slices[i].covered) {
            search_within(explorer, &slices[i], share, 0);
        }
    }
}

// ---- Soft locks: the player is stuck only when every slice has lost its endings ----

static uint32_t count_ending_actions(const HsExplorer *explorer, const HsSlice *slice)
{
    uint32_t count = 0;
    uint32_t size = slice != NULL ? slice->actions.count : explorer->actions.count;
    for (uint32_t i = 0; i < size; i++) {
        count += explorer->actions.at[slice != NULL ? slice->actions.at[i] : i].may_end_story;
    }
    return slice != NULL && slice->covered ? 0 : count;
}

static void add_soft_lock(HsExplorer *explorer, uint32_t trace)
{
    hs_add_fault_after(explorer, HS_FAULT_SOFT_LOCK, NULL, trace);
}

// Whether the slices that have endings share nothing, so that their routes can be played in turn.
static bool endings_are_apart(HsExplorer *explorer)
{
    HsNumbers actions = {0};
    uint32_t walkers = 0;
    for (uint32_t i = 0; i < explorer->slices.count; i++) {
        const HsSlice *slice = &explorer->slices.at[i];
        if (count_ending_actions(explorer, slice) > 0) {
            walkers += slice->walks;
            for (uint32_t k = 0; k < slice->actions.count; k++) {
                PUSH(explorer, actions, slice->actions.at[k]);
            }
        }
    }
    uint32_t count = actions.count;
    hs_sort_numbers(&actions);
    hs_free(NULL, actions.at);
    return actions.count == count && walkers <= 1;
}

// Each of the slice's own soft locks is a real one once the other slices have had theirs.
static void add_soft_locks_after_others(HsExplorer *explorer, const HsSlice *slice)
{
    uint32_t others = 0;
    for (uint32_t i = 0; i < explorer->slices.count; i++) {
        const HsSlice *other = &explorer->slices.at[i];
        if (other != slice && count_ending_actions(explorer, other) > 0) {
            others = hs_join_traces(explorer, others, other->soft_locks.at[0]);
        }
    }
    for (uint32_t i = 0; i < slice->soft_locks.count; i++) {
        if (slice->soft_locks.at[i] != 0 || others == 0) {
            add_soft_lock(explorer, hs_join_traces(explorer, others, slice->soft_locks.at[i]));
        }
    }
}

// The slice that holds every ending, which is made and searched if need be. NULL if they are apart.
static const HsSlice *slice_with_all_endings(HsExplorer *explorer)
{
    uint32_t total = count_ending_actions(explorer, NULL);
    for (uint32_t i = 0; i < explorer->slices.count; i++) {
        if (count_ending_actions(explorer, &explorer->slices.at[i]) == total) {
            return &explorer->slices.at[i];
        }
    }
    if (endings_are_apart(explorer)) {
        return NULL;
    }
    hs_add_ending_slice(explorer);
    HsSlice *slice = &explorer->slices.at[explorer->slices.count - 1];
    search_within(explorer, slice, UINT64_MAX, 0);
    return slice;
}

static void find_soft_locks(HsExplorer *explorer)
{
    if (count_ending_actions(explorer, NULL) == 0) {
        if (hs_story_has_ending(explorer->world)) {
            add_soft_lock(explorer, 0);
        }
        return;
    }
    for (uint32_t i = 0; i < explorer->slices.count; i++) {
        const HsSlice *slice = &explorer->slices.at[i];
        if (count_ending_actions(explorer, slice) > 0 && slice->soft_locks.count == 0) {
            return; // As far as is known, this slice always has an ending in reach.
        }
    }
    const HsSlice *whole = slice_with_all_endings(explorer);
    for (uint32_t i = 0; whole != NULL && i < whole->soft_locks.count && !explorer->failed; i++) {
        add_soft_lock(explorer, whole->soft_locks.at[i]);
    }
    for (uint32_t i = 0; whole == NULL && i < explorer->slices.count; i++) {
        if (count_ending_actions(explorer, &explorer->slices.at[i]) > 0) {
            add_soft_locks_after_others(explorer, &explorer->slices.at[i]);
        }
    }
}

void hs_search_story(HsExplorer *explorer, uint64_t most_states, bool impatient)
{
    HsExploration *result = explorer->result;
    explorer->most_states = most_states;
    explorer->impatient = impatient;
    if (explorer->slices.count == 0) {
        hs_split_into_slices(explorer);
    }
    if (!explorer->failed) {
        search_slices(explorer);
    }
    if (explorer->options.target == NULL && !explorer->failed) {
        find_soft_locks(explorer);
    }
    const HsSlice *unfinished = unfinished_slice(explorer);
    if (!was_stopped(explorer)) {
        result->limit = unfinished != NULL ? unfinished->limit : NULL;
    }
    if (unfinished != NULL && result->growing == NULL) {
        result->growing = unfinished->growing;
    }
}
