// Shares the limit of states among the parts, and puts their answers together.
#include "qa/explore/explorer.h"

#include <string.h>

// Every part gets this many states before any gets more, so an endless one cannot starve the rest.
enum { FIRST_LOOK = 5000 };

static bool needs_more_states(const HsPart *part)
{
    return part->limit != NULL && strcmp(part->limit, "states") == 0;
}

static bool was_stopped(const HsExplorer *explorer)
{
    const char *limit = explorer->result->limit;
    return explorer->failed || (limit != NULL && strcmp(limit, "stopped") == 0);
}

static bool can_show_target(const HsExplorer *explorer, const HsPart *part)
{
    const HsConfig *target = explorer->options.target;
    bool can = target == NULL;
    for (uint32_t i = 0; !can && i < part->threads.count; i++) {
        const HsThread *thread = &explorer->threads.at[part->threads.at[i]];
        if (thread->kind == HS_THREAD_TALK || thread->kind == HS_THREAD_NEAR) {
            const HsSpeaker *speaker = &explorer->speakers.at[thread->speaker];
            can = speaker->role->config == target;
            for (uint32_t k = 0; k < speaker->listeners.count; k++) {
                can |=
                    explorer->speakers.at[speaker->listeners.at[k].speaker].role->config == target;
            }
        }
    }
    return can;
}

// Searches the part afresh with up to `most` states, leaving `reserve` for others.
static void search_within(HsExplorer *explorer, HsPart *part, uint64_t most, uint64_t reserve)
{
    HsExploration *result = explorer->result;
    uint64_t left = explorer->options.max_states - result->states;
    uint64_t limit = part->states + (left > reserve ? left - reserve : 0);
    limit = limit < most ? limit : most;
    if (!can_show_target(explorer, part)) {
        part->limit = NULL;
    } else if (needs_more_states(part) && limit > part->states && !was_stopped(explorer)) {
        result->states -= part->states;
        hs_search_part(explorer, part, limit);
        result->states += part->states;
        result->limit = part->limit != NULL ? part->limit : result->limit;
    }
}

// The largest part that could not be finished, or NULL.
static const HsPart *unfinished_part(const HsExplorer *explorer)
{
    const HsPart *found = NULL;
    for (uint32_t i = 0; i < explorer->parts.count; i++) {
        const HsPart *part = &explorer->parts.at[i];
        if (!part->covered && part->limit != NULL &&
            (found == NULL || part->states > found->states)) {
            found = part;
        }
    }
    return found;
}

static void search_parts(HsExplorer *explorer)
{
    HsPart *parts = explorer->parts.at;
    uint32_t count = explorer->parts.count;
    uint64_t share = explorer->options.max_states / (count + 1) + 1;
    share = share < FIRST_LOOK ? share : FIRST_LOOK;
    uint64_t covered = 0;
    for (uint32_t i = 0; i < count; i++) {
        covered += parts[i].covered;
        if (!parts[i].covered) {
            explorer->result->parts++;
            search_within(explorer, &parts[i], share, 0);
        }
    }
    for (uint32_t i = 0; i < count; i++) {
        if (!parts[i].covered) {
            search_within(explorer, &parts[i], UINT64_MAX, covered * share / 2);
        }
    }
    // If a large part cannot be finished, the small ones inside it can still show their faults.
    bool unfinished = unfinished_part(explorer) != NULL;
    for (uint32_t i = 0; unfinished && i < count; i++) {
        if (parts[i].covered) {
            search_within(explorer, &parts[i], share, 0);
        }
    }
}

// ---- Soft locks: the player is stuck only when every part has lost its endings ----

static uint32_t count_ending_threads(const HsExplorer *explorer, const HsPart *part)
{
    uint32_t count = 0;
    uint32_t size = part != NULL ? part->threads.count : explorer->threads.count;
    for (uint32_t i = 0; i < size; i++) {
        count += explorer->threads.at[part != NULL ? part->threads.at[i] : i].may_end_story;
    }
    return part != NULL && part->covered ? 0 : count;
}

static void add_soft_lock(HsExplorer *explorer, uint32_t trail)
{
    HsNodeRef last = explorer->trails.at[trail].last;
    hs_add_fault(explorer,
                 (HsFault){.kind = HS_FAULT_SOFT_LOCK, .config = last.config, .node = last.node},
                 trail);
}

// Whether the parts that have endings share nothing, so that their routes can be played in turn.
static bool endings_are_apart(HsExplorer *explorer)
{
    HsNumbers threads = {0};
    uint32_t walkers = 0;
    for (uint32_t i = 0; i < explorer->parts.count; i++) {
        const HsPart *part = &explorer->parts.at[i];
        if (count_ending_threads(explorer, part) > 0) {
            walkers += part->walks;
            for (uint32_t k = 0; k < part->threads.count; k++) {
                PUSH(explorer, threads, part->threads.at[k]);
            }
        }
    }
    uint32_t count = threads.count;
    hs_sort_numbers(&threads);
    hs_free(NULL, threads.at);
    return threads.count == count && walkers <= 1;
}

// Each of the part's own soft locks is a real one once the other parts have had theirs.
static void add_soft_locks_after_others(HsExplorer *explorer, const HsPart *part)
{
    uint32_t others = 0;
    for (uint32_t i = 0; i < explorer->parts.count; i++) {
        const HsPart *other = &explorer->parts.at[i];
        if (other != part && count_ending_threads(explorer, other) > 0) {
            others = hs_join_trails(explorer, others, other->soft_locks.at[0]);
        }
    }
    for (uint32_t i = 0; i < part->soft_locks.count; i++) {
        if (part->soft_locks.at[i] != 0 || others == 0) {
            add_soft_lock(explorer, hs_join_trails(explorer, others, part->soft_locks.at[i]));
        }
    }
}

static bool story_has_ending(const HearsayWorld *world)
{
    for (uint32_t i = 0; i < world->configs.count; i++) {
        for (uint32_t k = 0; k < world->configs.at[i]->extras.count; k++) {
            if (world->configs.at[i]->extras.at[k].ending != 0) {
                return true;
            }
        }
    }
    return false;
}

// The part that holds every ending, which is made and searched if need be. NULL if they are apart.
static const HsPart *part_with_all_endings(HsExplorer *explorer)
{
    uint32_t total = count_ending_threads(explorer, NULL);
    for (uint32_t i = 0; i < explorer->parts.count; i++) {
        if (count_ending_threads(explorer, &explorer->parts.at[i]) == total) {
            return &explorer->parts.at[i];
        }
    }
    if (endings_are_apart(explorer)) {
        return NULL;
    }
    hs_add_ending_part(explorer);
    HsPart *part = &explorer->parts.at[explorer->parts.count - 1];
    search_within(explorer, part, UINT64_MAX, 0);
    return part;
}

static void find_soft_locks(HsExplorer *explorer)
{
    if (count_ending_threads(explorer, NULL) == 0) {
        if (story_has_ending(explorer->world)) {
            add_soft_lock(explorer, 0);
        }
        return;
    }
    for (uint32_t i = 0; i < explorer->parts.count; i++) {
        const HsPart *part = &explorer->parts.at[i];
        if (count_ending_threads(explorer, part) > 0 && part->soft_locks.count == 0) {
            return; // As far as is known, this part always has an ending in reach.
        }
    }
    const HsPart *whole = part_with_all_endings(explorer);
    for (uint32_t i = 0; whole != NULL && i < whole->soft_locks.count && !explorer->failed; i++) {
        add_soft_lock(explorer, whole->soft_locks.at[i]);
    }
    for (uint32_t i = 0; whole == NULL && i < explorer->parts.count; i++) {
        if (count_ending_threads(explorer, &explorer->parts.at[i]) > 0) {
            add_soft_locks_after_others(explorer, &explorer->parts.at[i]);
        }
    }
}

bool hs_explore(struct HsStory *story, const HsExploreOptions *options, HsExploration *result)
{
    HsExplorer *explorer = hs_begin_exploring(story, options, result);
    if (explorer == NULL) {
        return false;
    }
    if (explorer->options.max_states == 0) {
        explorer->options.max_states = HS_DEFAULT_MAX_STATES;
    }
    story->world->keep_undo = true;
    void (*const stages[])(HsExplorer *) = {hs_trace_threads, hs_find_variables,
                                            hs_split_into_parts, search_parts};
    for (size_t i = 0; i < HS_COUNT(stages) && !explorer->failed; i++) {
        stages[i](explorer);
    }
    if (explorer->options.target == NULL && !explorer->failed) {
        find_soft_locks(explorer);
    }
    const HsPart *unfinished = unfinished_part(explorer);
    if (!was_stopped(explorer)) {
        result->limit = unfinished != NULL ? unfinished->limit : NULL;
    }
    result->growing = unfinished != NULL ? unfinished->growing : NULL;
    result->complete = result->limit == NULL && !explorer->failed;
    return hs_end_exploring(explorer);
}
