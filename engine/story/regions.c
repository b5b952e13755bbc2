#include "story/regions.h"

#include "story/walls.h"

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
    HS_ARRAY(HsRule) rules; // Of what may or may not block the way.
    // Those whose presence makes no difference count as always there, so that one answer serves.
    HS_ARRAY(HsMapBox) harmless;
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
        hs_free(NULL, regions->maps[i].rules.at);
        hs_free(NULL, regions->maps[i].harmless.at);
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
    info->rules.count = info->harmless.count = 0;
    info->arrivals =
        hs_arena_alloc(&regions->arena, (size_t)map->spawns.count + 1, sizeof *info->arrivals);
    bool ok = info->arrivals != NULL;
    for (uint32_t i = 0; i <= map->spawns.count && ok; i++) {
        info->arrivals[i] = HS_NONE;
    }
    for (uint32_t i = 0; i < map->actors.count && ok; i++) {
        const HsActor *actor = &map->actors.at[i];
        if (hs_can_bar_the_way(actor)) {
            ok = HS_PUSH(NULL, info->rules, actor->present_if);
        } else if (hs_actor_blocks(actor) && actor->present_if.code != NULL) {
            ok = HS_PUSH(NULL, info->harmless, actor->box);
        }
    }
    for (uint32_t i = 0; i < map->doors.count && ok; i++) {
        HsRule rule = map->doors.at[i].present_if;
        ok = rule.code == NULL || HS_PUSH(NULL, info->rules, rule);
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

static bool list_reached(HsStory *story, const HsNavSearch *search, HsReach *reach)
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
        if (door->to != NULL && hs_rule_holds(story, door->present_if) &&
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

static const HsReach *create_reach(HsStory *story, const HsNavSearch *search, const HsStoryMap *map,
                                   uint32_t region)
{
    HsRegions *regions = story->own.regions;
    HsReach *reach = hs_arena_alloc(&regions->arena, 1, sizeof *reach);
    if (reach == NULL || !HS_PUSH(NULL, regions->reaches, reach)) {
        return NULL;
    }
    *reach = (HsReach){.map = map, .region = region};
    bool listed = list_reached(story, search, reach);
    regions->size += sizeof *reach + regions->layout.length +
                     2 * (size_t)reach->actors.count * sizeof *reach->actors.at +
                     2 * (size_t)reach->doors.count * sizeof *reach->doors.at;
    return listed ? reach : NULL;
}

static const HsReach *compute_reach(HsStory *story, const MapInfo *info, uint32_t layout,
                                    uint32_t spot)
{
    HsRegions *regions = story->own.regions;
    Spot from = regions->spots.at[spot];
    HsNavSearch search = {.walls = from.map->walls, .toward = from.point};
    // From inside an obstacle the hero reaches more than from anywhere around it, so that spot is
    // a region of its own.
    bool inside_one =
        hs_search_map(&search, story, from.map, from.point, info->harmless.at, info->harmless.count)
            .inside_obstacle;
    HsPoint first = hs_nav_flood(&search, from.point);
    uint32_t region = inside_one ? spot : add_spot(regions, from.map, first);
    bool ok = !search.failed && region != HS_NONE;
    const HsReach *reach = ok ? cache_get(regions, layout, region) : NULL;
    if (ok && reach == NULL && (reach = create_reach(story, &search, from.map, region)) != NULL) {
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

static const HsReach *find_reach(HsStory *story, const MapInfo *info, uint32_t spot)
{
    HsRegions *regions = story->own.regions;
    hs_buffer_clear(&regions->layout);
    for (uint32_t i = 0; i < info->rules.count; i++) {
        hs_buffer_char(&regions->layout, hs_rule_holds(story, info->rules.at[i]) ? '1' : '0');
    }
    uint32_t layout = hs_names_add(&regions->layouts, hs_buffer_text(&regions->layout));
    if (regions->layout.failed || layout == HS_NONE) {
        return NULL;
    }
    const HsReach *known = cache_get(regions, layout, spot);
    return known != NULL ? known : compute_reach(story, info, layout, spot);
}

const HsReach *hs_reach(HsStory *story, uint32_t spot)
{
    HsRegions *regions = regions_of(story);
    const MapInfo *info = regions != NULL && spot < regions->spots.count
                              ? info_of(regions, regions->spots.at[spot].map)
                              : NULL;
    if (info == NULL || info->rules.count > 64) {
        return info != NULL ? find_reach(story, info, spot) : NULL;
    }
    uint64_t rules = 0;
    for (uint32_t i = 0; i < info->rules.count; i++) {
        rules = rules << 1 | hs_rule_holds(story, info->rules.at[i]);
    }
    if (regions->spots.at[spot].last_reach == NULL || regions->spots.at[spot].last_rules != rules) {
        const HsReach *reach = find_reach(story, info, spot); // It may move `spots`.
        regions->spots.at[spot].last_reach = reach;
        regions->spots.at[spot].last_rules = rules;
    }
    return regions->spots.at[spot].last_reach;
}

size_t hs_regions_size(const HsStory *story)
{
    const HsRegions *regions = story->own.regions;
    return regions != NULL ? regions->size : 0;
}
