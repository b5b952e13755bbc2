#include "story/regions.h"

#include "story/walls.h"

#include <math.h>
#include <stdio.h>

typedef struct {
    const HsStoryMap *map;
    HsPoint point;
    // The last answer from here, and a bit for each of the map's rules that held then.
    const HsReach *last_reach;
    uint64_t last_rules;
} Spot;

// What is known of one map.
typedef struct {
    bool ready;
    HS_ARRAY(HsGate) gates;
    // Those whose presence makes no difference count as always there, so that one answer serves.
    HsObstacles fixed;
    uint32_t *arrivals; // The spot of each spawn, then that of no spawn.
} MapInfo;

typedef struct HsRegions {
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
    size_t size;
} HsRegions;

static HsRegions *regions_of(HsStory *story)
{
    HsRegions *regions = story->own.regions;
    if (regions == NULL && (regions = hs_alloc(NULL, 1, sizeof *regions)) != NULL) {
        regions->maps = hs_arena_alloc(&regions->arena, story->maps.count, sizeof(MapInfo));
        regions->map_count = regions->maps != NULL ? story->maps.count : 0;
        story->own.regions = regions;
    }
    return regions != NULL && regions->maps != NULL ? regions : NULL;
}

void hs_regions_free(HsRegions *regions)
{
    if (regions == NULL) {
        return;
    }
    for (uint32_t i = 0; i < regions->map_count; i++) {
        hs_free(NULL, regions->maps[i].gates.at);
        hs_free(NULL, regions->maps[i].fixed.at);
    }
    for (uint32_t i = 0; i < regions->reaches.count; i++) {
        hs_free(NULL, regions->reaches.at[i]->actors.at);
        hs_free(NULL, regions->reaches.at[i]->doors.at);
    }
    hs_names_free(&regions->spot_keys);
    hs_names_free(&regions->layouts);
    hs_names_free(&regions->cache_keys);
    hs_free(NULL, regions->spots.at);
    hs_free(NULL, regions->answers.at);
    hs_free(NULL, regions->reaches.at);
    hs_buffer_free(&regions->layout);
    hs_arena_free(&regions->arena);
    hs_free(NULL, regions);
}

static uint32_t add_spot(HsRegions *regions, const HsStoryMap *map, HsPoint point)
{
    char key[40];
    snprintf(key, sizeof key, "%u %d %d", (unsigned)map->number, point.x, point.y);
    if (regions == NULL || !HS_RESERVE(NULL, regions->spots, (size_t)regions->spots.count + 1)) {
        return HS_NONE;
    }
    uint32_t spot = hs_names_add(&regions->spot_keys, key);
    if (spot == regions->spots.count) {
        regions->spots.at[regions->spots.count++] = (Spot){.map = map, .point = point};
    }
    return spot;
}

HS_RARE static MapInfo *build_info(HsRegions *regions, const HsStoryMap *map, MapInfo *info)
{
    info->gates.count = info->fixed.count = 0;
    info->arrivals =
        hs_arena_alloc(&regions->arena, (size_t)map->spawns.count + 1, sizeof *info->arrivals);
    bool ok = info->arrivals != NULL;
    for (uint32_t i = 0; i <= map->spawns.count && ok; i++) {
        info->arrivals[i] = HS_NONE;
    }
    for (uint32_t i = 0; i < map->actors.count && ok; i++) {
        const HsActor *actor = &map->actors.at[i];
        if (hs_can_bar_the_way(actor)) {
            ok = HS_PUSH(NULL, info->gates, (HsGate){actor->present_if, actor->box, actor, NULL});
        } else if (hs_actor_blocks(actor)) {
            ok = hs_add_obstacle(map->walls, &info->fixed, actor->box, 0);
        }
    }
    for (uint32_t i = 0; i < map->doors.count && ok; i++) {
        const HsDoor *door = &map->doors.at[i];
        ok = door->present_if.code == NULL
                 ? hs_add_obstacle(map->walls, &info->fixed, door->box, i + 1)
                 : HS_PUSH(NULL, info->gates, (HsGate){door->present_if, door->box, NULL, door});
    }
    info->ready = ok;
    return ok ? info : NULL;
}

static MapInfo *info_of(HsRegions *regions, const HsStoryMap *map)
{
    MapInfo *info = regions != NULL ? &regions->maps[map->number] : NULL;
    return info == NULL || info->ready ? info : build_info(regions, map, info);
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
        *spot = add_spot(regions_of(story), map, hs_snap(map->walls, hs_arrival(map, spawn)));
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

static bool is_present(const MapInfo *info, const char *layout, const HsDoor *door)
{
    for (uint32_t i = 0; door->present_if.code != NULL && i < info->gates.count; i++) {
        if (info->gates.at[i].door == door) {
            return layout[i] == '1';
        }
    }
    return true;
}

static bool list_reached(HsStory *story, const HsNavSearch *search, const char *layout,
                         HsReach *reach)
{
    const HsStoryMap *map = reach->map;
    HsPoint stand;
    bool ok = true;
    for (uint32_t i = 0; i < map->actors.count && ok; i++) {
        const HsActor *actor = &map->actors.at[i];
        HsTarget target = {.box = actor->box, .range = actor->range};
        if (actor->config != NULL && hs_nav_reaches(search, &target, &stand)) {
            HsReachedActor reached = {actor, add_spot(regions_of(story), map, stand)};
            ok = reached.spot != HS_NONE && HS_PUSH(NULL, reach->actors, reached);
        }
    }
    for (uint32_t i = 0; i < map->doors.count && ok; i++) {
        const HsDoor *door = &map->doors.at[i];
        if (door->to != NULL && is_present(&story->own.regions->maps[map->number], layout, door) &&
            hs_nav_reaches(search, &(HsTarget){.box = door->box, .door = i + 1}, &stand)) {
            ok = HS_PUSH(NULL, reach->doors, (HsReachedDoor){door, HS_NONE});
        }
    }
    // Placing the hero may cut this map's floor anew, so it waits until the search is done with.
    for (uint32_t i = 0; i < reach->doors.count && ok; i++) {
        HsReachedDoor *reached = &reach->doors.at[i];
        reached->spot = hs_spot_of_spawn(story, reached->door->to, reached->door->spawn);
        ok = reached->spot != HS_NONE;
    }
    return ok;
}

static const HsReach *create_reach(HsStory *story, const HsNavSearch *search, const char *layout,
                                   uint32_t region)
{
    HsRegions *regions = story->own.regions;
    const HsStoryMap *map = regions->spots.at[region].map;
    const MapInfo *info = &regions->maps[map->number];
    HsReach *reach = hs_arena_alloc(&regions->arena, 1, sizeof *reach);
    uint64_t *touched = hs_arena_alloc(&regions->arena, info->gates.count, sizeof *touched);
    if (reach == NULL || touched == NULL || !HS_PUSH(NULL, regions->reaches, reach)) {
        return NULL;
    }
    *reach = (HsReach){.map = map, .region = region, .touched = touched};
    for (uint32_t i = 0; i < info->gates.count; i++) {
        HsSpan span = hs_span_of(map->walls, info->gates.at[i].box);
        touched[i] = hs_nav_area(search, hs_span_grow(span, 1, 1));
    }
    bool listed = list_reached(story, search, layout, reach);
    regions->size += sizeof *reach + info->gates.count * (1 + sizeof *touched) +
                     2 * (size_t)reach->actors.count * sizeof *reach->actors.at +
                     2 * (size_t)reach->doors.count * sizeof *reach->doors.at;
    return listed ? reach : NULL;
}

static HsObstacles list_obstacles(HsNavSearch *search, const HsStoryMap *map, const MapInfo *info,
                                  const char *layout)
{
    HsObstacles all = {0};
    for (uint32_t i = 0; i < info->fixed.count; i++) {
        search->failed |= !HS_PUSH(NULL, all, info->fixed.at[i]);
    }
    for (uint32_t i = 0; i < info->gates.count; i++) {
        const HsGate *gate = &info->gates.at[i];
        uint32_t door = gate->door != NULL ? (uint32_t)(gate->door - map->doors.at) + 1 : 0;
        search->failed |= layout[i] == '1' && !hs_add_obstacle(map->walls, &all, gate->box, door);
    }
    return all;
}

static const HsReach *compute_reach(HsStory *story, const MapInfo *info, uint32_t layout,
                                    uint32_t spot)
{
    HsRegions *regions = story->own.regions;
    const char *letters = regions->layouts.list.at[layout];
    Spot from = regions->spots.at[spot];
    HsNavSearch search = {.walls = from.map->walls, .toward = from.point};
    // From inside an obstacle the hero reaches more than from anywhere around it, so that spot is
    // a region of its own.
    bool inside_one =
        hs_nav_start(&search, from.point, list_obstacles(&search, from.map, info, letters));
    HsPoint first = hs_nav_flood(&search, from.point);
    uint32_t region = inside_one ? spot : add_spot(regions, from.map, first);
    bool ok = !search.failed && region != HS_NONE;
    const HsReach *reach = ok ? cache_get(regions, layout, region) : NULL;
    if (ok && reach == NULL && (reach = create_reach(story, &search, letters, region)) != NULL) {
        cache_put(regions, layout, region, reach);
        for (uint32_t i = 0; i < reach->actors.count && !inside_one; i++) {
            cache_put(regions, layout, reach->actors.at[i].spot, reach);
        }
    }
    if (reach != NULL) {
        cache_put(regions, layout, spot, reach);
    }
    hs_nav_free(&search);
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

const HsReach *hs_reach(HsStory *story, uint32_t spot)
{
    HsRegions *regions = regions_of(story);
    const MapInfo *info = regions != NULL && spot < regions->spots.count
                              ? info_of(regions, regions->spots.at[spot].map)
                              : NULL;
    if (info == NULL || info->gates.count > 64) {
        return info != NULL ? find_reach(story, spot, false) : NULL;
    }
    uint64_t rules = 0;
    for (uint32_t i = 0; i < info->gates.count; i++) {
        rules = rules << 1 | hs_rule_holds(story, info->gates.at[i].present_if);
    }
    if (regions->spots.at[spot].last_reach == NULL || regions->spots.at[spot].last_rules != rules) {
        const HsReach *reach = find_reach(story, spot, false); // It may move `spots`.
        regions->spots.at[spot].last_reach = reach;
        regions->spots.at[spot].last_rules = rules;
    }
    return regions->spots.at[spot].last_reach;
}

uint32_t hs_zone_of(HsStory *story, uint32_t spot)
{
    const HsReach *reach = spot != HS_NONE ? find_reach(story, spot, true) : NULL;
    return reach != NULL ? reach->region : HS_NONE;
}

double hs_spot_distance(const HsStory *story, uint32_t spot, const HsActor *actor)
{
    HsMapPoint at = hs_unsnap(actor->map->walls, story->own.regions->spots.at[spot].point);
    HsMapPoint centre = hs_box_centre(actor->box);
    return hypot(at.x - centre.x, at.y - centre.y);
}

HsGates hs_gates_at(const HsStory *story, uint32_t spot)
{
    const HsRegions *regions = story->own.regions;
    const MapInfo *info = &regions->maps[regions->spots.at[spot].map->number];
    return (HsGates){regions->spots.at[spot].map, info->gates.at, info->gates.count};
}

size_t hs_regions_size(const HsStory *story)
{
    const HsRegions *regions = story->own.regions;
    return regions != NULL ? regions->size : 0;
}
