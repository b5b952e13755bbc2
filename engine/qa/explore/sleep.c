#include "qa/explore/sleep.h"

// A sleep of this many states has paid for the test that led to it.
enum { GOOD_SLEEP = 4 };

typedef struct HsSleeper {
    uint32_t wait, patience; // In plays, until the next test and between tests.
    uint32_t since;
    bool lightly, is_watched;
} HsSleeper;

typedef struct HsWatch {
    uint32_t sleeper, next;
    int32_t low, high; // The sleeper cannot tell values beyond these apart.
} HsWatch;

bool hs_sleep_open(HsSleep *sleep, const HsStates *states, const HsSlice *slice)
{
    *sleep = (HsSleep){
        .states = states,
        .slice = slice,
        .asleep = hs_alloc(NULL, slice->actions.count / 64 + 1, sizeof *sleep->asleep),
        .sleepers = hs_alloc(NULL, slice->actions.count + 1, sizeof *sleep->sleepers),
        .first_watch = hs_alloc(NULL, slice->variables.count + 1, sizeof *sleep->first_watch)};
    return sleep->asleep != NULL && sleep->sleepers != NULL && sleep->first_watch != NULL;
}

void hs_sleep_close(HsSleep *sleep)
{
    void *blocks[] = {sleep->asleep, sleep->sleepers, sleep->first_watch, sleep->watches.at};
    for (size_t i = 0; i < HS_COUNT(blocks); i++) {
        hs_free(NULL, blocks[i]);
    }
}

static bool is_asleep(const HsSleep *sleep, uint32_t index)
{
    return (sleep->asleep[index / 64] >> (index % 64) & 1) != 0;
}

uint32_t hs_next_awake(const HsSleep *sleep, uint32_t index)
{
    while (index < sleep->slice->actions.count && is_asleep(sleep, index)) {
        index = sleep->asleep[index / 64] == UINT64_MAX ? (index | 63) + 1 : index + 1;
    }
    return index;
}

// ---- Falling asleep ----

bool hs_may_sleep(HsSleep *sleep, uint32_t index)
{
    HsSleeper *sleeper = &sleep->sleepers[index];
    if (sleeper->wait > 0) {
        sleeper->wait--;
        return false;
    }
    sleeper->wait = sleeper->patience = 2 * sleeper->patience + 1;
    return !is_asleep(sleep, index);
}

static void watch(HsSleep *sleep, uint32_t index, HsComparison seen)
{
    HsExplorer *explorer = sleep->states->explorer;
    uint32_t slot = explorer->variables[seen.variable].slot;
    if (slot != 0) {
        PUSH(explorer, sleep->watches,
             (HsWatch){index, sleep->first_watch[slot - 1], seen.low, seen.high});
        sleep->first_watch[slot - 1] = sleep->watches.count;
    }
}

static void watch_action(HsSleep *sleep, uint32_t index)
{
    const HsExplorer *explorer = sleep->states->explorer;
    const HsStoryAction *action = &explorer->actions.at[sleep->slice->actions.at[index]];
    for (uint32_t i = 0; i < action->comparisons.count; i++) {
        watch(sleep, index, action->comparisons.at[i]);
    }
    for (uint32_t i = 0; i < action->reads.count; i++) {
        uint32_t number = action->reads.at[i];
        // A look-ahead counts visits on its way, so it sees other values than those stored.
        if (explorer->variables[number].exact || explorer->variables[number].period != 0 ||
            hs_cell_at(explorer->world, number / 2).flag == 0) {
            watch(sleep, index, (HsComparison){number, INT32_MIN, INT32_MAX});
        }
    }
    for (uint32_t i = 0; i < action->writes.count; i++) {
        watch(sleep, index, (HsComparison){.variable = action->writes.at[i]});
    }
}

void hs_put_to_sleep(HsSleep *sleep, uint32_t index, bool lightly)
{
    HsSleeper *sleeper = &sleep->sleepers[index];
    if (!sleeper->is_watched) {
        watch_action(sleep, index);
    }
    sleeper->is_watched = true;
    sleeper->lightly = lightly;
    sleeper->since = sleep->clock;
    sleep->count += !is_asleep(sleep, index);
    sleep->asleep[index / 64] |= (uint64_t)1 << (index % 64);
}

// ---- Waking ----

static void wake(HsSleep *sleep, uint32_t index)
{
    HsSleeper *sleeper = &sleep->sleepers[index];
    sleep->asleep[index / 64] &= ~((uint64_t)1 << (index % 64));
    sleep->count--;
    if (sleep->clock - sleeper->since >= GOOD_SLEEP) {
        sleeper->wait = sleeper->patience = 0;
    }
}

static void wake_watchers(HsSleep *sleep, HsChange change)
{
    for (uint32_t i = sleep->first_watch[change.packed]; i != 0;) {
        const HsWatch *seen = &sleep->watches.at[i - 1];
        if (is_asleep(sleep, seen->sleeper) && (hs_clamp(change.from, seen->low, seen->high) !=
                                                    hs_clamp(change.to, seen->low, seen->high) ||
                                                sleep->sleepers[seen->sleeper].lightly)) {
            wake(sleep, seen->sleeper);
        }
        i = seen->next;
    }
}

void hs_wake_for(HsSleep *sleep, uint32_t state)
{
    sleep->clock++;
    HsChange change;
    for (uint32_t bit = 0; sleep->count > 0 && hs_next_change(sleep->states, sleep->last_state,
                                                              state, &bit, &change);) {
        wake_watchers(sleep, change);
    }
    sleep->last_state = state;
}
