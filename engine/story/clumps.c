#include "story/clumps.h"

#include "nav/search.h"
#include "story/vanishing.h"

typedef struct {
    HsSpan span; // Round all its members.
    bool is_known, matters;
    uint32_t floor;  // The last flood that came to it, from 1.
    uint32_t floors; // How many it borders on, not counting its own hollows.
} Clump;

typedef struct {
    HsPoint point;
    uint32_t leader;
} Border;

typedef struct {
    const HsStoryMap *map;
    HsNeighbours *neighbours;
    const HsPoints *arrivals;
    const uint32_t *groups;
    const bool *fills;
    Clump *clumps; // By their leaders.
    HS_ARRAY(Border) borders;
    uint32_t floods;
} Judge;

static void gather_clumps(Judge *judge, const HsStory *story)
{
    bool *cleared = hs_find_cleared_cells(story);
    judge->neighbours->failed |= cleared == NULL;
    for (uint32_t i = 0; cleared != NULL && i < judge->map->actors.count; i++) {
        const HsActor *actor = &judge->map->actors.at[i];
        if (judge->fills[i]) {
            Clump *clump = &judge->clumps[judge->groups[i] - 1];
            HsSpan span = hs_describe_thing(judge->map, i).span;
            clump->span = clump->is_known ? hs_span_union(clump->span, span) : span;
            clump->is_known = true;
            clump->matters |=
                !hs_actor_blocks(actor) || !hs_stays_false(story, cleared, actor->present_if);
        }
    }
    hs_free(NULL, cleared);
}

// With every door and gate in place, and every trigger that the hero may have to step on.
static HsObstacles all_obstacles(Judge *judge)
{
    const HsStoryMap *map = judge->map;
    HsObstacles all = {0};
    for (uint32_t i = 0; i < map->actors.count + map->doors.count; i++) {
        HsNeighbour thing = hs_describe_thing(map, i);
        if (i >= map->actors.count || hs_actor_blocks(&map->actors.at[i]) ||
            (judge->fills[i] && thing.blocks != HS_BLOCKS_NEVER)) {
            judge->neighbours->failed |= !HS_PUSH(NULL, all, (HsObstacle){thing.span, 0});
        }
    }
    return all;
}

static void list_borders(Judge *judge)
{
    HsPoints points = {0};
    bool ok = hs_set_obstacles(judge->map->walls, all_obstacles(judge));
    for (uint32_t i = 0; ok && i < judge->map->actors.count; i++) {
        uint32_t leader = judge->groups[i] - 1;
        points.count = 0;
        ok = !judge->fills[i] || judge->clumps[leader].matters ||
             hs_points_around(judge->map->walls, hs_describe_thing(judge->map, i).span, &points);
        for (uint32_t k = 0; ok && k < points.count; k++) {
            ok = HS_PUSH(NULL, judge->borders, (Border){points.at[k], leader});
        }
    }
    judge->neighbours->failed |= !ok;
    hs_free(NULL, points.at);
}

// Whether the floor lies within the clump, and nothing else can open onto it.
static bool is_hollow(Judge *judge, HsSpan floor, uint32_t leader)
{
    HsSpan within = hs_span_intersect(floor, judge->clumps[leader].span);
    bool hollow = within.left == floor.left && within.top == floor.top &&
                  within.right == floor.right && within.bottom == floor.bottom;
    HsSpan ring = hs_span_grow(floor, 1, 1);
    if (hollow) {
        hs_list_neighbours(judge->neighbours, ring);
    }
    for (uint32_t i = 0; hollow && i < judge->neighbours->near.count; i++) {
        uint32_t number = judge->neighbours->near.at[i];
        HsNeighbour thing = hs_describe_thing(judge->map, number);
        hollow = thing.blocks != HS_BLOCKS_SOMETIMES || !hs_spans_overlap(ring, thing.span) ||
                 (number < judge->map->actors.count && judge->groups[number] == leader + 1);
    }
    return hollow;
}

// Whether going into the clump gives the hero nothing that the flooded floor does not.
static bool hides_nothing(Judge *judge, const HsNavSearch *search, HsSpan span)
{
    const HsStoryMap *map = judge->map;
    HsSpan ring = hs_span_grow(span, 1, 1);
    bool nothing = !hs_span_has_any(ring, judge->arrivals);
    hs_list_neighbours(judge->neighbours, ring);
    for (uint32_t i = 0; nothing && i < judge->neighbours->near.count; i++) {
        uint32_t number = judge->neighbours->near.at[i];
        HsNeighbour thing = hs_describe_thing(map, number);
        HsPoint stand;
        if (hs_spans_overlap(ring, thing.span)) {
            nothing = number < map->actors.count && !hs_span_has_any(thing.span, judge->arrivals);
        }
        nothing =
            nothing &&
            (!thing.talks || !hs_may_be_in_range(map->walls, span, &thing) ||
             hs_nav_reaches(search, &(HsTarget){.box = thing.box, .range = thing.range}, &stand));
    }
    return nothing;
}

// Floods from the first of the borders, and takes off all that it comes to.
static void judge_floor(Judge *judge)
{
    HsPoint start = judge->borders.at[0].point;
    HsNavSearch search = {.walls = judge->map->walls, .toward = start};
    hs_nav_start(&search, start, all_obstacles(judge));
    hs_nav_flood(&search, start);
    HsSpan floor = hs_nav_bounds(&search);
    uint32_t kept = 0;
    judge->floods++;
    for (uint32_t i = 0; i < judge->borders.count; i++) {
        Border border = judge->borders.at[i];
        Clump *clump = &judge->clumps[border.leader];
        if (i > 0 && !hs_nav_has(&search, border.point)) {
            judge->borders.at[kept++] = border;
        } else if (clump->floor != judge->floods && !clump->matters) {
            clump->floor = judge->floods;
            clump->matters = !is_hollow(judge, floor, border.leader) &&
                             (++clump->floors > 1 || !hides_nothing(judge, &search, clump->span));
        }
    }
    judge->borders.count = kept;
    judge->neighbours->failed |= search.failed;
    hs_nav_free(&search);
}

void hs_excuse_clumps(const HsStory *story, HsNeighbours *neighbours, const HsPoints *arrivals,
                      const uint32_t *groups, bool *fills)
{
    const HsStoryMap *map = neighbours->map;
    bool any = false;
    for (uint32_t i = 0; i < map->actors.count; i++) {
        any |= fills[i];
    }
    Judge judge = {
        map,      neighbours,
        arrivals, groups,
        fills,    .clumps = any ? hs_alloc(NULL, map->actors.count, sizeof(Clump)) : NULL};
    if (judge.clumps == NULL) {
        neighbours->failed |= any;
        return;
    }
    gather_clumps(&judge, story);
    list_borders(&judge);
    while (judge.borders.count > 0 && !neighbours->failed) {
        judge_floor(&judge);
    }
    for (uint32_t i = 0; i < map->actors.count; i++) {
        fills[i] = fills[i] &&
                   (judge.clumps[groups[i] - 1].matters || judge.clumps[groups[i] - 1].floors != 1);
    }
    hs_free(NULL, judge.clumps);
    hs_free(NULL, judge.borders.at);
}
