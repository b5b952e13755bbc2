#include "story/passages.h"

#include "nav/blockers.h"

#include <stdlib.h>

typedef struct {
    uint32_t thing, next;
} Entry;

// A thing is an actor, or a door numbered after the actors.
typedef struct {
    const HsStoryMap *map;
    uint32_t *first; // For each chunk, in `entries`, plus 1: the things that have an effect there.
    HS_ARRAY(Entry) entries;
    uint32_t *listed_for; // For each thing, the last group that it was near, plus 1.
    bool *is_grouped;
    HS_ARRAY(uint32_t) group, near;
    HS_ARRAY(HsNeighbour) others;
    bool failed;
} Finder;

HsMapBox hs_touch_box(const HsActor *actor)
{
    HsMapBox box = actor->box;
    HsMapPoint by = actor->map->walls->step;
    return (HsMapBox){box.x - by.x, box.y - by.y, box.width + 2 * by.x, box.height + 2 * by.y};
}

// Whether it stays in one place, and is in the way only at times.
static bool is_changing(const HsActor *actor)
{
    return hs_actor_blocks(actor) ? actor->present_if.code != NULL
                                  : hs_is_stepped_on(actor) && actor->behaviour == HS_STILL;
}

static HsNeighbour describe(const HsStoryMap *map, uint32_t thing)
{
    if (thing >= map->actors.count) {
        HsMapBox box = map->doors.at[thing - map->actors.count].box;
        return (HsNeighbour){box, hs_span_of(map->walls, box), .blocks = HS_BLOCKS_SOMETIMES};
    }
    const HsActor *actor = &map->actors.at[thing];
    HsNeighbour neighbour = {
        actor->box,
        hs_span_of(map->walls, hs_is_stepped_on(actor) ? hs_touch_box(actor) : actor->box),
        hs_actor_blocks(actor) ? HS_BLOCKS_ALWAYS : HS_BLOCKS_NEVER, actor->config != NULL,
        actor->range};
    neighbour.blocks = is_changing(actor) ? HS_BLOCKS_SOMETIMES : neighbour.blocks;
    return neighbour;
}

// Where the hero is beside it or in range of it, and a little more.
static HsSpan influence_of(const HsWalls *walls, const HsNeighbour *thing)
{
    HsMapBox box = thing->box;
    double by = thing->talks ? thing->range : 0;
    HsMapBox grown = {box.x - by, box.y - by, box.width + 2 * by, box.height + 2 * by};
    return hs_span_grow(hs_span_of(walls, grown), 3, 3);
}

static void add_entries(Finder *finder, uint32_t thing)
{
    const HsWalls *walls = finder->map->walls;
    HsNeighbour described = describe(finder->map, thing);
    HsSpan chunks = hs_chunks_of(walls, influence_of(walls, &described));
    for (int row = chunks.top; row <= chunks.bottom; row++) {
        for (int column = chunks.left; column <= chunks.right && !finder->failed; column++) {
            uint32_t *first = &finder->first[(size_t)row * (size_t)walls->columns + (size_t)column];
            finder->failed |= !HS_PUSH(NULL, finder->entries, (Entry){thing, *first});
            *first = finder->entries.count;
        }
    }
}

// Notes a thing that is near a member of the group, and has it join if it touches that one.
static void meet(Finder *finder, uint32_t thing, HsSpan ring)
{
    const HsStoryMap *map = finder->map;
    uint32_t leader = finder->group.at[0];
    if (finder->listed_for[thing] != leader + 1) {
        finder->listed_for[thing] = leader + 1;
        finder->failed |= !HS_PUSH(NULL, finder->near, thing);
    }
    if (thing < map->actors.count && !finder->is_grouped[thing] &&
        is_changing(&map->actors.at[thing]) && is_changing(&map->actors.at[leader]) &&
        hs_spans_overlap(ring, describe(map, thing).span)) {
        finder->is_grouped[thing] = true;
        finder->failed |= !HS_PUSH(NULL, finder->group, thing);
    }
}

static void look_around(Finder *finder, HsSpan span)
{
    const HsWalls *walls = finder->map->walls;
    HsSpan ring = hs_span_grow(span, 1, 1);
    HsSpan chunks = hs_chunks_of(walls, ring);
    for (int row = chunks.top; row <= chunks.bottom; row++) {
        for (int column = chunks.left; column <= chunks.right; column++) {
            for (uint32_t i = finder->first[(size_t)row * (size_t)walls->columns + (size_t)column];
                 i != 0; i = finder->entries.at[i - 1].next) {
                meet(finder, finder->entries.at[i - 1].thing, ring);
            }
        }
    }
}

static int compare_things(const void *left, const void *right)
{
    uint32_t a = *(const uint32_t *)left;
    uint32_t b = *(const uint32_t *)right;
    return (a > b) - (a < b);
}

static void list_others(Finder *finder)
{
    qsort(finder->group.at, finder->group.count, sizeof *finder->group.at, compare_things);
    finder->others.count = 0;
    for (uint32_t i = 0; i < finder->near.count; i++) {
        if (bsearch(&finder->near.at[i], finder->group.at, finder->group.count,
                    sizeof *finder->group.at, compare_things) == NULL) {
            finder->failed |=
                !HS_PUSH(NULL, finder->others, describe(finder->map, finder->near.at[i]));
        }
    }
}

// Gathers the changing actors that touch the leader, directly or not. A straight row of them is
// judged as one, and any other group is taken to be in the way.
static bool judge_group(Finder *finder, uint32_t leader)
{
    HsSpan all = describe(finder->map, leader).span;
    bool is_row = true;
    bool is_column = true;
    finder->group.count = finder->near.count = 0;
    finder->is_grouped[leader] = true;
    finder->failed |= !HS_PUSH(NULL, finder->group, leader);
    for (uint32_t i = 0; i < finder->group.count && !finder->failed; i++) {
        HsSpan span = describe(finder->map, finder->group.at[i]).span;
        is_row &= span.top == all.top && span.bottom == all.bottom;
        is_column &= span.left == all.left && span.right == all.right;
        all = hs_span_union(all, span);
        look_around(finder, span);
    }
    if (finder->failed || !(is_row || is_column)) {
        return true;
    }
    list_others(finder);
    HsLineUp line_up = finder->group.count == 1 ? HS_ALONE : is_row ? HS_IN_A_ROW : HS_IN_A_COLUMN;
    return hs_is_chokepoint(finder->map->walls, all, line_up, finder->others.at,
                            finder->others.count);
}

static bool needs_judging(const HsActor *actor)
{
    return is_changing(actor) || hs_is_stepped_on(actor);
}

static void begin_finding(Finder *finder)
{
    const HsStoryMap *map = finder->map;
    uint32_t count = map->actors.count + map->doors.count;
    finder->first = hs_alloc(NULL, (size_t)map->walls->columns * (size_t)map->walls->rows,
                             sizeof *finder->first);
    finder->listed_for = hs_alloc(NULL, count, sizeof *finder->listed_for);
    finder->is_grouped = hs_alloc(NULL, count, sizeof *finder->is_grouped);
    finder->failed =
        finder->first == NULL || finder->listed_for == NULL || finder->is_grouped == NULL;
    for (uint32_t i = 0; i < count && !finder->failed; i++) {
        add_entries(finder, i);
    }
}

bool hs_find_passages(const HsStoryMap *map, bool *fills)
{
    Finder finder = {.map = map};
    for (uint32_t i = 0; i < map->actors.count && !finder.failed; i++) {
        if (finder.first == NULL && needs_judging(&map->actors.at[i])) {
            begin_finding(&finder);
        }
        if (!finder.failed && needs_judging(&map->actors.at[i]) && !finder.is_grouped[i]) {
            bool bars = judge_group(&finder, i);
            for (uint32_t k = 0; k < finder.group.count; k++) {
                fills[finder.group.at[k]] = bars;
            }
        }
    }
    void *blocks[] = {finder.first,    finder.entries.at, finder.listed_for, finder.is_grouped,
                      finder.group.at, finder.near.at,    finder.others.at};
    for (size_t i = 0; i < HS_COUNT(blocks); i++) {
        hs_free(NULL, blocks[i]);
    }
    return !finder.failed;
}
