#include "story/barriers.h"

#include "story/clumps.h"
#include "story/passages.h"
#include "story/walls.h"

bool hs_survey_map(const HsStory *story, const HsStoryMap *map, HsSurvey *survey)
{
    survey->fills = hs_alloc(NULL, map->actors.count + 1, sizeof *survey->fills);
    survey->forced = hs_alloc(NULL, map->actors.count + 1, sizeof *survey->forced);
    bool ok = survey->fills != NULL && survey->forced != NULL;
    for (uint32_t i = 0; ok && (i < map->spawns.count || i == 0); i++) {
        const HsSpawn *spawn = map->spawns.count > 0 ? &map->spawns.at[i] : NULL;
        ok = HS_PUSH(NULL, survey->arrivals, hs_snap(map->walls, hs_arrival(map, spawn)));
    }
    HsNeighbours neighbours = {.map = map};
    uint32_t *groups = ok ? hs_alloc(NULL, map->actors.count + 1, sizeof *groups) : NULL;
    if (groups != NULL) {
        hs_find_passages(&neighbours, survey->fills, groups);
        hs_excuse_clumps(story, &neighbours, &survey->arrivals, groups, survey->fills);
    }
    ok = groups != NULL && !neighbours.failed;
    hs_neighbours_free(&neighbours);
    hs_free(NULL, groups);
    return ok;
}

void hs_survey_free(HsSurvey *survey)
{
    hs_free(NULL, survey->fills);
    hs_free(NULL, survey->forced);
    hs_free(NULL, survey->arrivals.at);
    *survey = (HsSurvey){0};
}

bool hs_list_obstacles(const HsBarriers *barriers, const char *layout, HsObstacles *obstacles)
{
    bool ok = true;
    for (uint32_t i = 0; i < barriers->fixed.count && ok; i++) {
        ok = HS_PUSH(NULL, *obstacles, barriers->fixed.at[i]);
    }
    for (uint32_t i = 0; i < barriers->gates.count && ok; i++) {
        const HsGate *gate = &barriers->gates.at[i];
        ok = (layout != NULL && layout[i] != '1') ||
             HS_PUSH(NULL, *obstacles, (HsObstacle){gate->span, gate->door});
    }
    return ok;
}

// ---- Gates and forced talks ----

static bool add_barrier(HsBarriers *barriers, HsGate barrier, bool is_gate)
{
    return is_gate ? HS_PUSH(NULL, barriers->gates, barrier)
                   : HS_PUSH(NULL, barriers->fixed, (HsObstacle){barrier.span, barrier.door});
}

static bool add_actor(HsBarriers *barriers, const HsActor *actor, bool fills, bool is_forced)
{
    const HsStoryMap *map = actor->map;
    bool is_gate = actor->present_if.code != NULL && (fills || is_forced);
    HsGate barrier = {actor->present_if, hs_span_of(map->walls, actor->box), 0, actor};
    if (is_forced) {
        HsForcedTalk talk = {actor, hs_span_of(map->walls, hs_touch_box(actor)),
                             actor->solid ? 0 : map->doors.count + barriers->forced.count + 1,
                             is_gate ? barriers->gates.count : HS_NONE};
        barrier.span = actor->solid ? barrier.span : talk.span;
        barrier.door = talk.door;
        if (!HS_PUSH(NULL, barriers->forced, talk)) {
            return false;
        }
    }
    return !(is_forced || hs_actor_blocks(actor)) || add_barrier(barriers, barrier, is_gate);
}

static bool add_door(HsBarriers *barriers, const HsStoryMap *map, uint32_t number)
{
    const HsDoor *door = &map->doors.at[number];
    bool is_gate = door->present_if.code != NULL;
    barriers->door_gates[number] = is_gate ? barriers->gates.count : HS_NONE;
    return add_barrier(
        barriers, (HsGate){door->present_if, hs_span_of(map->walls, door->box), number + 1, NULL},
        is_gate);
}

// ---- Sides ----

// Takes the first point as a side, and drops all that the hero can walk to from there.
static bool add_side(HsBarriers *barriers, HsWalls *walls, HsPoints *points)
{
    HsPoint side = points->at[0];
    HsNavSearch search = {.walls = walls, .toward = side};
    HsObstacles all = {0};
    search.failed = !hs_list_obstacles(barriers, NULL, &all);
    hs_nav_start(&search, side, all);
    hs_nav_flood(&search, side);
    uint32_t kept = 0;
    for (uint32_t i = 1; i < points->count; i++) {
        points->at[kept] = points->at[i];
        kept += !hs_nav_has(&search, points->at[i]);
    }
    points->count = kept;
    hs_nav_free(&search);
    return !search.failed && HS_PUSH(NULL, barriers->sides, side);
}

static bool find_sides(HsBarriers *barriers, const HsStoryMap *map, const HsSurvey *survey)
{
    HsPoints points = {0};
    HsObstacles all = {0};
    bool ok = hs_list_obstacles(barriers, NULL, &all) && hs_set_obstacles(map->walls, all);
    for (uint32_t i = 0; i < barriers->gates.count && ok; i++) {
        ok = hs_points_around(map->walls, barriers->gates.at[i].span, &points);
    }
    for (uint32_t i = 0; i < barriers->fixed.count && ok; i++) {
        HsObstacle fixed = barriers->fixed.at[i];
        if (fixed.door > map->doors.count || hs_span_has_any(fixed.span, &survey->arrivals)) {
            ok = hs_points_around(map->walls, fixed.span, &points);
        }
    }
    while (ok && points.count > 0) {
        ok = add_side(barriers, map->walls, &points);
    }
    hs_free(NULL, points.at);
    return ok;
}

bool hs_list_barriers(const HsStoryMap *map, const HsSurvey *survey, HsBarriers *barriers)
{
    barriers->door_gates = hs_alloc(NULL, map->doors.count + 1, sizeof *barriers->door_gates);
    bool ok = barriers->door_gates != NULL;
    for (uint32_t i = 0; i < map->actors.count && ok; i++) {
        ok = add_actor(barriers, &map->actors.at[i], survey->fills[i], survey->forced[i]);
    }
    for (uint32_t i = 0; i < map->doors.count && ok; i++) {
        ok = add_door(barriers, map, i);
    }
    return ok && find_sides(barriers, map, survey);
}

void hs_barriers_free(HsBarriers *barriers)
{
    void *blocks[] = {barriers->gates.at, barriers->fixed.at, barriers->forced.at,
                      barriers->door_gates, barriers->sides.at};
    for (size_t i = 0; i < HS_COUNT(blocks); i++) {
        hs_free(NULL, blocks[i]);
    }
    *barriers = (HsBarriers){0};
}
