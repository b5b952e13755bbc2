#include "story/passages.h"

typedef struct {
    HsNeighbours *neighbours;
    uint32_t *groups;
    HS_ARRAY(uint32_t) group;
    HS_ARRAY(HsNeighbour) others;
} Finder;

static void join(Finder *finder, uint32_t actor, uint32_t leader)
{
    finder->groups[actor] = leader + 1;
    finder->neighbours->failed |= !HS_PUSH(NULL, finder->group, actor);
}

static void join_those_touching(Finder *finder, HsSpan span, uint32_t leader)
{
    HsNeighbours *neighbours = finder->neighbours;
    const HsStoryMap *map = neighbours->map;
    HsSpan ring = hs_span_grow(span, 1, 1);
    hs_list_neighbours(neighbours, ring);
    for (uint32_t i = 0; i < neighbours->near.count; i++) {
        uint32_t thing = neighbours->near.at[i];
        if (thing < map->actors.count && finder->groups[thing] == 0 &&
            hs_is_changing(&map->actors.at[thing]) &&
            hs_spans_overlap(ring, hs_describe_thing(map, thing).span)) {
            join(finder, thing, leader);
        }
    }
}

static void list_others(Finder *finder, HsSpan span, uint32_t leader)
{
    HsNeighbours *neighbours = finder->neighbours;
    hs_list_neighbours(neighbours, hs_span_grow(span, 1, 1));
    finder->others.count = 0;
    for (uint32_t i = 0; i < neighbours->near.count; i++) {
        uint32_t thing = neighbours->near.at[i];
        if (thing >= neighbours->map->actors.count || finder->groups[thing] != leader + 1) {
            neighbours->failed |=
                !HS_PUSH(NULL, finder->others, hs_describe_thing(neighbours->map, thing));
        }
    }
}

// Gathers the changing actors that touch the leader, directly or not. A straight row of them is
// judged as one, and any other group is taken to be in the way.
static bool judge_group(Finder *finder, uint32_t leader)
{
    const HsStoryMap *map = finder->neighbours->map;
    HsSpan all = hs_describe_thing(map, leader).span;
    bool is_row = true;
    bool is_column = true;
    finder->group.count = 0;
    join(finder, leader, leader);
    for (uint32_t i = 0; i < finder->group.count && hs_is_changing(&map->actors.at[leader]); i++) {
        HsSpan span = hs_describe_thing(map, finder->group.at[i]).span;
        is_row &= span.top == all.top && span.bottom == all.bottom;
        is_column &= span.left == all.left && span.right == all.right;
        all = hs_span_union(all, span);
        join_those_touching(finder, span, leader);
    }
    if (!is_row && !is_column) {
        return true;
    }
    list_others(finder, all, leader);
    HsLineUp line_up = finder->group.count == 1 ? HS_ALONE : is_row ? HS_IN_A_ROW : HS_IN_A_COLUMN;
    return hs_is_chokepoint(map->walls, all, line_up, finder->others.at, finder->others.count);
}

void hs_find_passages(HsNeighbours *neighbours, bool *fills, uint32_t *groups)
{
    const HsStoryMap *map = neighbours->map;
    Finder finder = {.neighbours = neighbours, .groups = groups};
    for (uint32_t i = 0; i < map->actors.count && !neighbours->failed; i++) {
        const HsActor *actor = &map->actors.at[i];
        if (groups[i] == 0 && (hs_is_changing(actor) || hs_is_stepped_on(actor))) {
            bool bars = judge_group(&finder, i);
            for (uint32_t k = 0; k < finder.group.count; k++) {
                fills[finder.group.at[k]] = bars;
            }
        }
    }
    hs_free(NULL, finder.group.at);
    hs_free(NULL, finder.others.at);
}
