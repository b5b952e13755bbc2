// Splits a story into parts. A part holds some threads and every thread that writes what they read,
// so nothing outside can affect it: its routes work in the whole game, and whatever its threads do
// in the whole game they also do in the part. Parts may overlap, as two side quests do that both
// wait for the same main quest.
#include "qa/explore/explorer.h"

#include <stdlib.h>

typedef struct {
    HsExplorer *explorer;
    HsNumbers *writers; // For each variable.
    // For each thread and variable, the last part that took it in, plus 1.
    uint32_t *thread_part, *variable_part;
    HsNumbers seeds; // For each part, the thread that it grew from.
} Splitter;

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

bool hs_has_number(const HsNumbers *sorted, uint32_t number)
{
    return sorted->count > 0 &&
           bsearch(&number, sorted->at, sorted->count, sizeof number, compare_numbers) != NULL;
}

static bool begin_splitting(Splitter *splitter, HsExplorer *explorer)
{
    size_t count = 2 * (size_t)explorer->world->cells.count;
    *splitter = (Splitter){.explorer = explorer,
                           .writers = hs_alloc(NULL, count, sizeof(HsNumbers)),
                           .thread_part = hs_alloc(NULL, explorer->threads.count, sizeof(uint32_t)),
                           .variable_part = hs_alloc(NULL, count, sizeof(uint32_t))};
    if (splitter->writers == NULL || splitter->thread_part == NULL ||
        splitter->variable_part == NULL) {
        explorer->failed = true;
        return false;
    }
    for (uint32_t i = 0; i < explorer->threads.count; i++) {
        const HsNumbers *writes = &explorer->threads.at[i].writes;
        for (uint32_t k = 0; k < writes->count; k++) {
            PUSH(explorer, splitter->writers[writes->at[k]], i);
        }
    }
    return !explorer->failed;
}

static void end_splitting(Splitter *splitter)
{
    for (uint32_t i = 0;
         splitter->writers != NULL && i < 2 * splitter->explorer->world->cells.count; i++) {
        hs_free(NULL, splitter->writers[i].at);
    }
    hs_free(NULL, splitter->writers);
    hs_free(NULL, splitter->thread_part);
    hs_free(NULL, splitter->variable_part);
    hs_free(NULL, splitter->seeds.at);
}

// Adds `number` to one of the lists of the part being made, unless it is there.
static bool take_in(HsExplorer *explorer, HsNumbers *list, uint32_t *taken_by, uint32_t number)
{
    bool fresh = taken_by[number] != explorer->parts.count + 1;
    if (fresh) {
        taken_by[number] = explorer->parts.count + 1;
        PUSH(explorer, *list, number);
    }
    return fresh;
}

static void take_in_reads(Splitter *splitter, HsPart *part, const HsNumbers *reads)
{
    for (uint32_t i = 0; i < reads->count; i++) {
        const HsNumbers *writers = &splitter->writers[reads->at[i]];
        if (take_in(splitter->explorer, &part->variables, splitter->variable_part, reads->at[i])) {
            for (uint32_t k = 0; k < writers->count; k++) {
                take_in(splitter->explorer, &part->threads, splitter->thread_part, writers->at[k]);
            }
        }
    }
}

// Takes in all that can affect the part's threads, and adds the part.
static void close_part(Splitter *splitter, HsPart *part)
{
    HsExplorer *explorer = splitter->explorer;
    for (uint32_t i = 0; i < part->threads.count; i++) {
        const HsThread *thread = &explorer->threads.at[part->threads.at[i]];
        take_in_reads(splitter, part, &thread->reads);
        if (thread->walks && !part->walks) {
            part->walks = true;
            take_in_reads(splitter, part, &explorer->walk_reads);
        }
    }
    hs_sort_numbers(&part->threads);
    hs_sort_numbers(&part->variables);
    if (!HS_PUSH(NULL, explorer->parts, *part)) {
        hs_free(NULL, part->threads.at);
        hs_free(NULL, part->variables.at);
        explorer->failed = true;
    }
}

// Whether the part already has all that the thread depends on.
static bool can_host(const HsPart *part, const HsThread *thread)
{
    bool fits = !part->covered && (part->walks || !thread->walks);
    for (uint32_t i = 0; fits && i < thread->reads.count; i++) {
        fits = hs_has_number(&part->variables, thread->reads.at[i]);
    }
    return fits;
}

// The one with the fewest variables, since the thread's menus multiply its states.
static HsPart *find_host(const HsExplorer *explorer, const HsThread *thread)
{
    HsPart *best = NULL;
    for (uint32_t i = 0; i < explorer->parts.count; i++) {
        HsPart *part = &explorer->parts.at[i];
        if ((best == NULL || part->variables.count < best->variables.count) &&
            can_host(part, thread)) {
            best = part;
        }
    }
    return best;
}

static void grow_part_from(Splitter *splitter, uint32_t seed)
{
    HsExplorer *explorer = splitter->explorer;
    HsPart part = {.limit = "states"};
    take_in(explorer, &part.threads, splitter->thread_part, seed);
    close_part(splitter, &part);
    for (uint32_t i = 0; i < splitter->seeds.count && !explorer->failed; i++) {
        HsPart *earlier = &explorer->parts.at[i];
        earlier->covered =
            earlier->covered || can_host(&part, &explorer->threads.at[splitter->seeds.at[i]]);
    }
    PUSH(explorer, splitter->seeds, seed);
}

// Gives each thread that no larger part took in to a part that can host it.
static void place_the_rest(Splitter *splitter)
{
    HsExplorer *explorer = splitter->explorer;
    for (uint32_t i = 0; i < explorer->threads.count && !explorer->failed; i++) {
        uint32_t last = splitter->thread_part[i];
        HsPart *host = last == 0 || explorer->parts.at[last - 1].covered
                           ? find_host(explorer, &explorer->threads.at[i])
                           : NULL;
        if (host != NULL) {
            PUSH(explorer, host->threads, i);
        }
    }
    for (uint32_t i = 0; i < explorer->parts.count; i++) {
        hs_sort_numbers(&explorer->parts.at[i].threads);
    }
}

static void add_whole_story(Splitter *splitter)
{
    HsExplorer *explorer = splitter->explorer;
    HsPart part = {.limit = "states"};
    for (uint32_t i = 0; i < explorer->threads.count; i++) {
        take_in(explorer, &part.threads, splitter->thread_part, i);
    }
    for (uint32_t i = 0; i < 2 * explorer->world->cells.count; i++) {
        if (explorer->variables[i].matters) {
            take_in(explorer, &part.variables, splitter->variable_part, i);
        }
    }
    close_part(splitter, &part);
}

void hs_split_into_parts(HsExplorer *explorer)
{
    Splitter splitter;
    if (begin_splitting(&splitter, explorer) && explorer->options.unreduced) {
        add_whole_story(&splitter);
    } else if (!explorer->failed) {
        for (uint32_t i = 0; i < explorer->threads.count && !explorer->failed; i++) {
            if (splitter.thread_part[i] == 0 &&
                find_host(explorer, &explorer->threads.at[i]) == NULL) {
                grow_part_from(&splitter, i);
            }
        }
        place_the_rest(&splitter);
    }
    end_splitting(&splitter);
}

void hs_add_ending_part(HsExplorer *explorer)
{
    Splitter splitter;
    if (begin_splitting(&splitter, explorer)) {
        HsPart part = {.limit = "states"};
        for (uint32_t i = 0; i < explorer->threads.count; i++) {
            if (explorer->threads.at[i].may_end_story) {
                take_in(explorer, &part.threads, splitter.thread_part, i);
            }
        }
        close_part(&splitter, &part);
    }
    end_splitting(&splitter);
}
