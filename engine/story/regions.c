#include "story/regions.h"

#include "story/neighbours.h"
#include "story/walls.h"

#include <math.h>
#include <stdio.h>

typedef struct {
    const HsStoryMap *map;
    HsPoint point;
    bool is_armed; // It touches a forced talk that has yet to start.
    // The last answer from here, and a bit for each of the map's rules that held then.
    const HsReach *last_reach;
    uint64_t last_rules;
} Spot;

// What is known of one map.
typedef struct {
    bool ready;
    HsSurvey survey;
    HsBarriers barriers;
    uint32_t *arrivals; // The spot of each spawn, then that of no spawn.
} MapInfo;

typedef struct HsRegions {
    const HsStory *story;
    HsArena arena;
    MapInfo *maps; // By map.
    uint32_t map_count;
    HsNames spot_keys; // Numbered like `spots`.
    HS_ARRAY(Spot) spots;
    HsNames layouts;    // Each says which of a map's blockers are present, with a letter for each.
    HsNames cache_keys; // A layout and a spot, numbered like `answers`.
    HS_ARRAY(const HsReach *) answers;
    HS_ARRAY(HsReach *) reaches;
    HsBuffer layout;
    HsActors forced;
    size_t size;
} HsRegions;

static HsRegions *regions_of(HsStory *story)
{
    HsRegions *regions = story->own.regions;
    if (regions == NULL && (regions = hs_alloc(NULL, 1, sizeof *regions)) != NULL) {
        regions->maps = hs_arena_alloc(&regions->arena, story->maps.count, sizeof(MapInfo));
        regions->map_count = regions->maps != NULL ? story->maps.count : 0;
        regions->story = story;
        story->own.regions = regions;
    }
    return regions != NULL && regions->maps != NULL ? regions : NULL;
}

static void forget_answers(HsRegions *regions)
{
    for (uint32_t i = 0; i < regions->map_count; i++) {
        hs_barriers_free(&regions->maps[i].barriers);
        regions->maps[i].ready = false;
    }
    for (uint32_t i = 0; i < regions->reaches.count; i++) {
        hs_free(NULL, regions->reaches.at[i]->actors.at);
        hs_free(NULL, regions->reaches.at[i]->doors.at);
        hs_free(NULL, regions->reaches.at[i]->sides.at);
    }
    hs_names_free(&regions->spot_keys);
    hs_names_free(&regions->layouts);
    hs_names_free(&regions->cache_keys);
    regions->spots.count = regions->answers.count = regions->reaches.count = 0;
}

void hs_regions_free(HsRegions *regions)
{
    if (regions == NULL) {
        return;
    }
    forget_answers(regions);
    for (uint32_t i = 0; i < regions->map_count; i++) {
        hs_survey_free(&regions->maps[i].survey);
    }
    hs_free(NULL, regions->spots.at);
    hs_free(NULL, regions->answers.at);
    hs_free(NULL, regions->reaches.at);
    hs_free(NULL, (void *)regions->forced.at);
    hs_buffer_free(&regions->layout);
    hs_arena_free(&regions->arena);
    hs_free(NULL, regions);
}

// ---- Maps ----

// NULL when out of memory.
static HsSurvey *survey_of(HsRegions *regions, const HsStoryMap *map)
{
    HsSurvey *survey = regions != NULL ? &regions->maps[map->number].survey : NULL;
    if (survey != NULL && survey->fills == NULL && !hs_survey_map(regions->story, map, survey)) {
        hs_survey_free(survey);
        return NULL;
    }
    return survey;
}

bool hs_fills_a_passage(HsStory *story, const HsActor *actor)
{
    const HsSurvey *survey = survey_of(regions_of(story), actor->map);
    return survey == NULL || survey->fills[actor - actor->map->actors.at];
}

bool hs_touches_an_arrival(HsStory *story, const HsActor *actor)
{
    const HsSurvey *survey = survey_of(regions_of(story), actor->map);
    return survey == NULL ||
           hs_span_has_any(hs_span_of(actor->map->walls, hs_touch_box(actor)), &survey->arrivals);
}

static bool mark_forced(HsRegions *regions, const HsActor *actor, bool is_forced)
{
    HsSurvey *survey = survey_of(regions, actor->map);
    if (survey != NULL) {
        survey->forced[actor - actor->map->actors.at] = is_forced;
    }
    return survey != NULL;
}

bool hs_force_talks(HsStory *story, const HsActors *actors)
{
    HsRegions *regions = regions_of(story);
    bool same = regions != NULL && regions->forced.count == actors->count;
    for (uint32_t i = 0; same && i < actors->count; i++) {
        same = regions->forced.at[i] == actors->at[i];
    }
    if (same || regions == NULL) {
        return same || actors->count == 0;
    }
    forget_answers(regions);
    while (regions->forced.count > 0) {
        mark_forced(regions, regions->forced.at[--regions->forced.count], false);
    }
    bool ok = true;
    for (uint32_t i = 0; i < actors->count && ok; i++) {
        ok = HS_PUSH(NULL, regions->forced, actors->at[i]) &&
             mark_forced(regions, actors->at[i], true);
    }
    return ok;
}

HS_RARE static MapInfo *build_info(HsRegions *regions, const HsStoryMap *map, MapInfo *info)
{
    hs_barriers_free(&info->barriers);
    info->arrivals =
        hs_arena_alloc(&regions->arena, (size_t)map->spawns.count + 1, sizeof *info->arrivals);
    for (uint32_t i = 0; i <= map->spawns.count && info->arrivals != NULL; i++) {
        info->arrivals[i] = HS_NONE;
    }
    info->ready = info->arrivals != NULL && survey_of(regions, map) != NULL &&
                  hs_list_barriers(map, &info->survey, &info->barriers);
    return info->ready ? info : NULL;
}

static MapInfo *info_of(HsRegions *regions, const HsStoryMap *map)
{
    MapInfo *info = regions != NULL ? &regions->maps[map->number] : NULL;
    return info == NULL || info->ready ? info : build_info(regions, map, info);
}

// ---- Spots ----

static uint32_t add_spot(HsRegions *regions, const HsStoryMap *map, HsPoint point, bool is_armed)
{
    char key[48];
    snprintf(key, sizeof key, "%u %d %d %d", (unsigned)map->number, point.x, point.y, is_armed);
    if (regions == NULL || !HS_RESERVE(NULL, regions->spots, (size_t)regions->spots.count + 1)) {
        return HS_NONE;
    }
    uint32_t spot = hs_names_add(&regions->spot_keys, key);
    if (spot == regions->spots.count) {
        regions->spots.at[regions->spots.count++] =
            (Spot){.map = map, .point = point, .is_armed = is_armed};
    }
    return spot;
}

// The first forced talk that the point touches, of those that are there or of those that are not.
// With no layout, either will do.
static const HsForcedTalk *talk_touching(const HsBarriers *barriers, HsPoint point,
                                         const char *layout, bool is_there)
{
    for (uint32_t i = 0; i < barriers->forced.count; i++) {
        const HsForcedTalk *talk = &barriers->forced.at[i];
        if (hs_span_has(talk->span, point) &&
            (layout == NULL || hs_gate_is_there(layout, talk->gate) == is_there)) {
            return talk;
        }
    }
    return NULL;
}

uint32_t hs_spot_of_spawn(HsStory *story, const HsStoryMap *map, const HsSpawn *spawn)
{
    MapInfo *info = info_of(regions_of(story), map);
    if (info == NULL) {
        return HS_NONE;
    }
    spawn = spawn != NULL ? spawn : map->start;
    uint32_t *spot =
        &info->arrivals[spawn != NULL ? (uint32_t)(spawn - map->spawns.at) : map->spawns.count];
    if (*spot == HS_NONE) {
        HsPoint point = hs_snap(map->walls, hs_arrival(map, spawn));
        *spot = add_spot(regions_of(story), map, point,
                         talk_touching(&info->barriers, point, NULL, true) != NULL);
    }
    return *spot;
}

// ---- The cache ----

typedef struct {
    char text[17];
} CacheKey;

static CacheKey cache_key(uint32_t layout, uint32_t spot)
{
    CacheKey key = {0};
    uint64_t both = (uint64_t)layout << 32 | spot;
    for (size_t i = 0; i < sizeof key.text - 1; i++) {
        key.text[i] = (char)('a' + (both >> (4 * i) & 15));
    }
    return key;
}

// An answer that cannot be kept is worked out again next time.
static void cache_put(HsRegions *regions, uint32_t layout, uint32_t spot, const HsReach *reach)
{
    enum { BYTES_AN_ANSWER = 80 }; // With the room that the tables keep spare.
    CacheKey key = cache_key(layout, spot);
    if (HS_RESERVE(NULL, regions->answers, (size_t)regions->answers.count + 1) &&
        hs_names_add(&regions->cache_keys, key.text) == regions->answers.count) {
        regions->answers.at[regions->answers.count++] = reach;
        regions->size += BYTES_AN_ANSWER;
    }
}

static const HsReach *cache_get(const HsRegions *regions, uint32_t layout, uint32_t spot)
{
    CacheKey key = cache_key(layout, spot);
    uint32_t number = hs_names_find(&regions->cache_keys, key.text);
    return number != HS_NONE ? regions->answers.at[number] : NULL;
}

// ---- Answers ----

// One flood of a map.
typedef struct {
    HsStory *story;
    const HsBarriers *barriers;
    const char *layout;
    HsNavSearch search;
    Spot from;
} Flood;

// The hero walks into a forced talk if that can be done, and is then inside it.
static bool find_stand(const Flood *flood, const HsActor *actor, const HsForcedTalk *talk,
                       HsPoint *stand)
{
    return (talk != NULL && talk->door != 0 && !hs_span_has(talk->span, flood->from.point) &&
            hs_gate_is_there(flood->layout, talk->gate) &&
            hs_nav_enters(&flood->search,
                          &(HsTarget){.box = hs_touch_box(actor), .door = talk->door}, stand)) ||
           hs_nav_reaches(&flood->search, &(HsTarget){.box = actor->box, .range = actor->range},
                          stand);
}

static bool list_actors(const Flood *flood, HsReach *reach)
{
    const HsStoryMap *map = reach->map;
    const HsBarriers *barriers = flood->barriers;
    bool ok = true;
    for (uint32_t i = 0, next = 0; i < map->actors.count && ok; i++) {
        const HsActor *actor = &map->actors.at[i];
        bool is_forced = next < barriers->forced.count && barriers->forced.at[next].actor == actor;
        const HsForcedTalk *talk = is_forced ? &barriers->forced.at[next++] : NULL;
        HsPoint stand;
        if (actor->config != NULL && find_stand(flood, actor, talk, &stand)) {
            bool is_armed = talk_touching(barriers, stand, flood->layout, false) != NULL;
            HsReachedActor reached = {actor,
                                      add_spot(flood->story->own.regions, map, stand, is_armed)};
            ok = reached.spot != HS_NONE && HS_PUSH(NULL, reach->actors, reached);
        }
    }
    return ok;
}

static bool list_sides(const Flood *flood, HsReach *reach)
{
    const HsBarriers *barriers = flood->barriers;
    bool ok = true;
    for (uint32_t i = 0; i < barriers->sides.count && ok; i++) {
        if (hs_nav_has(&flood->search, barriers->sides.at[i])) {
            uint32_t spot =
                add_spot(flood->story->own.regions, reach->map, barriers->sides.at[i], false);
            ok = spot != HS_NONE && HS_PUSH(NULL, reach->sides, spot);
        }
    }
    // A hero who arrives on a door can step off it and back on, so only a choice of sides matters.
    bool is_on_door = false;
    for (uint32_t i = 0; reach->is_inside && i < reach->map->doors.count; i++) {
        is_on_door |= hs_gate_is_there(flood->layout, barriers->door_gates[i]) &&
                      hs_span_has(hs_span_of(reach->map->walls, reach->map->doors.at[i].box),
                                  flood->from.point);
    }
    reach->may_step_off = reach->is_inside && reach->sides.count > is_on_door;
    return ok;
}

static bool list_doors(const Flood *flood, HsReach *reach)
{
    const HsStoryMap *map = reach->map;
    HsPoint stand;
    bool ok = true;
    for (uint32_t i = 0; i < map->doors.count && ok; i++) {
        const HsDoor *door = &map->doors.at[i];
        if (door->to != NULL && hs_gate_is_there(flood->layout, flood->barriers->door_gates[i]) &&
            hs_nav_reaches(&flood->search, &(HsTarget){.box = door->box, .door = i + 1}, &stand)) {
            ok = HS_PUSH(NULL, reach->doors, (HsReachedDoor){door, HS_NONE});
        }
    }
    // Placing the hero may cut this map's floor anew, so it waits until the search is done with.
    for (uint32_t i = 0; i < reach->doors.count && ok; i++) {
        HsReachedDoor *reached = &reach->doors.at[i];
        reached->spot = hs_spot_of_spawn(flood->story, reached->door->to, reached->door->spawn);
        ok = reached->spot != HS_NONE;
    }
    return ok;
}

// `touched` is for the caller to fill in.
static HsReach *add_reach(const Flood *flood, uint32_t region, bool is_inside, uint64_t **touched)
{
    HsRegions *regions = flood->story->own.regions;
    uint32_t gates = flood->barriers->gates.count;
    HsReach *reach = hs_arena_alloc(&regions->arena, 1, sizeof *reach);
    *touched = hs_arena_alloc(&regions->arena, gates, sizeof **touched);
    if (reach == NULL || *touched == NULL || !HS_PUSH(NULL, regions->reaches, reach)) {
        return NULL;
    }
    *reach = (HsReach){.map = flood->from.map,
                       .region = region,
                       .is_inside = is_inside,
                       .layout = flood->layout,
                       .touched = *touched};
    regions->size += sizeof *reach + gates * (1 + sizeof **touched);
    return reach;
}

static const HsReach *create_reach(const Flood *flood, uint32_t region, bool is_inside)
{
    uint64_t *touched = NULL;
    HsReach *reach = add_reach(flood, region, is_inside, &touched);
    if (reach == NULL) {
        return NULL;
    }
    for (uint32_t i = 0; i < flood->barriers->gates.count; i++) {
        touched[i] =
            hs_nav_area(&flood->search, hs_span_grow(flood->barriers->gates.at[i].span, 1, 1));
    }
    bool listed = list_actors(flood, reach) && list_sides(flood, reach) && list_doors(flood, reach);
    flood->story->own.regions->size += 2 * (reach->actors.count * sizeof *reach->actors.at +
                                            reach->doors.count * sizeof *reach->doors.at +
                                            reach->sides.count * sizeof *reach->sides.at);
    return listed ? reach : NULL;
}

// The talk starts at once, so there is nothing else to reach.
static const HsReach *reach_only(const Flood *flood, uint32_t spot, const HsForcedTalk *talk)
{
    uint64_t *touched = NULL;
    HsReach *reach = add_reach(flood, spot, true, &touched);
    HsReachedActor reached = {talk->actor, add_spot(flood->story->own.regions, flood->from.map,
                                                    flood->from.point, false)};
    if (reach == NULL || reached.spot == HS_NONE || !HS_PUSH(NULL, reach->actors, reached)) {
        return NULL;
    }
    if (talk->gate != HS_NONE) {
        touched[talk->gate] = 1;
    }
    return reach;
}

static const HsReach *flood_from(Flood *flood, uint32_t layout, uint32_t spot)
{
    HsRegions *regions = flood->story->own.regions;
    HsObstacles obstacles = {0};
    flood->search.failed = !hs_list_obstacles(flood->barriers, flood->layout, &obstacles);
    // From inside an obstacle the hero reaches more than from anywhere around it, so that spot is
    // a region of its own.
    bool is_inside = hs_nav_start(&flood->search, flood->from.point, obstacles);
    HsPoint first = hs_nav_flood(&flood->search, flood->from.point);
    uint32_t region = is_inside ? spot : add_spot(regions, flood->from.map, first, false);
    bool ok = !flood->search.failed && region != HS_NONE;
    const HsReach *reach = ok ? cache_get(regions, layout, region) : NULL;
    if (ok && reach == NULL && (reach = create_reach(flood, region, is_inside)) != NULL) {
        cache_put(regions, layout, region, reach);
        for (uint32_t i = 0; i < reach->actors.count && !is_inside; i++) {
            uint32_t stand = reach->actors.at[i].spot;
            if (talk_touching(flood->barriers, regions->spots.at[stand].point, NULL, true) ==
                NULL) {
                cache_put(regions, layout, stand, reach);
            }
        }
    }
    hs_nav_free(&flood->search);
    return reach;
}

static const HsReach *compute_reach(HsStory *story, const MapInfo *info, uint32_t layout,
                                    uint32_t spot)
{
    HsRegions *regions = story->own.regions;
    Spot from = regions->spots.at[spot];
    Flood flood = {story,
                   &info->barriers,
                   regions->layouts.list.at[layout],
                   {.walls = from.map->walls, .toward = from.point},
                   from};
    const HsForcedTalk *talk =
        from.is_armed ? talk_touching(flood.barriers, from.point, flood.layout, true) : NULL;
    const HsReach *reach =
        talk != NULL ? reach_only(&flood, spot, talk) : flood_from(&flood, layout, spot);
    if (reach != NULL) {
        cache_put(regions, layout, spot, reach);
    }
    return reach;
}

const HsReach *hs_reach_with(HsStory *story, uint32_t spot, const char *layout)
{
    HsRegions *regions = story->own.regions;
    const MapInfo *info = info_of(regions, regions->spots.at[spot].map);
    uint32_t number = hs_names_add(&regions->layouts, layout);
    if (info == NULL || number == HS_NONE) {
        return NULL;
    }
    const HsReach *known = cache_get(regions, number, spot);
    return known != NULL ? known : compute_reach(story, info, number, spot);
}

static const HsReach *find_reach(HsStory *story, uint32_t spot, bool all_present)
{
    HsBuffer *layout = &story->own.regions->layout;
    HsGates gates = hs_gates_at(story, spot);
    hs_buffer_clear(layout);
    for (uint32_t i = 0; i < gates.count; i++) {
        bool present = all_present || hs_rule_holds(story, gates.at[i].present_if);
        hs_buffer_char(layout, present ? '1' : '0');
    }
    return layout->failed ? NULL : hs_reach_with(story, spot, hs_buffer_text(layout));
}

static const HsReach *visit(HsStory *story, uint32_t spot)
{
    HsReach *reach = (HsReach *)find_reach(story, spot, false); // All are in `reaches`.
    if (reach != NULL) {
        reach->was_visited = true;
    }
    return reach;
}

const HsReach *hs_reach(HsStory *story, uint32_t spot)
{
    HsRegions *regions = regions_of(story);
    const MapInfo *info = regions != NULL && spot < regions->spots.count
                              ? info_of(regions, regions->spots.at[spot].map)
                              : NULL;
    if (info == NULL || info->barriers.gates.count > 64) {
        return info != NULL ? visit(story, spot) : NULL;
    }
    uint64_t rules = 0;
    for (uint32_t i = 0; i < info->barriers.gates.count; i++) {
        rules = rules << 1 | hs_rule_holds(story, info->barriers.gates.at[i].present_if);
    }
    if (regions->spots.at[spot].last_reach == NULL || regions->spots.at[spot].last_rules != rules) {
        const HsReach *reach = visit(story, spot); // It may move `spots`.
        regions->spots.at[spot].last_reach = reach;
        regions->spots.at[spot].last_rules = rules;
    }
    return regions->spots.at[spot].last_reach;
}

const HsReach *hs_next_visited(const HsStory *story, uint32_t *cursor)
{
    const HsRegions *regions = story->own.regions;
    while (regions != NULL && *cursor < regions->reaches.count) {
        const HsReach *reach = regions->reaches.at[(*cursor)++];
        if (reach->was_visited) {
            return reach;
        }
    }
    return NULL;
}

uint32_t hs_spot_for_actor(const HsReach *reach, const HsActor *actor, uint32_t *cursor)
{
    const HsReachedActor *actors = reach->actors.at;
    uint32_t end = reach->actors.count;
    // The next one is the likeliest, so the steps start small.
    for (uint32_t step = 1; *cursor < end && actors[*cursor].actor < actor;) {
        bool is_before = step < end - *cursor && actors[*cursor + step].actor < actor;
        *cursor += is_before ? step : 1;
        step = is_before ? 2 * step : 1;
    }
    return *cursor < end && actors[*cursor].actor == actor ? actors[*cursor].spot : HS_NONE;
}

uint32_t hs_zone_of(HsStory *story, uint32_t spot)
{
    const HsReach *reach = spot != HS_NONE ? find_reach(story, spot, true) : NULL;
    return reach != NULL ? reach->region : HS_NONE;
}

HsMapPoint hs_spot_position(const HsStory *story, uint32_t spot)
{
    const Spot *known = &story->own.regions->spots.at[spot];
    return hs_unsnap(known->map->walls, known->point);
}

// A spot is armed only while a forced talk is away, and then it wins over its unarmed twin.
double hs_spot_distance(const HsStory *story, uint32_t spot, const HsActor *actor)
{
    HsMapPoint at = hs_spot_position(story, spot);
    HsMapPoint centre = hs_box_centre(actor->box);
    return hypot(at.x - centre.x, at.y - centre.y) -
           (story->own.regions->spots.at[spot].is_armed ? 1e-6 : 0);
}

HsGates hs_gates_at(const HsStory *story, uint32_t spot)
{
    const HsRegions *regions = story->own.regions;
    const MapInfo *info = &regions->maps[regions->spots.at[spot].map->number];
    return (HsGates){regions->spots.at[spot].map, info->barriers.gates.at,
                     info->barriers.gates.count};
}

size_t hs_regions_size(const HsStory *story)
{
    const HsRegions *regions = story->own.regions;
    return regions != NULL ? regions->size : 0;
}
