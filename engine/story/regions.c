// Answers the explorer's question: from here, with these blockers present, whom can the hero reach?
// Each region is flooded once for each set of blockers, and the answer kept.
#include "story/floor.h"
#include "story/reader.h"

#include <stdio.h>

typedef struct {
    const HsStoryMap *map;
    HsPoint point;
} Spot;

// What is known of one map.
typedef struct {
    bool ready;
    HS_ARRAY(HsRule) rules; // Of what may or may not block the way.
    uint32_t *arrivals;     // The spot of each spawn, then that of no spawn.
} Ground;

typedef struct HsRegions {
    HsArena arena;
    Ground *grounds; // By map.
    uint32_t ground_count;
    HsNames spot_keys; // Numbered like `spots`.
    HS_ARRAY(Spot) spots;
    HsNames questions; // The blockers and a spot, numbered like `answers`.
    HS_ARRAY(const HsReach *) answers;
    HS_ARRAY(HsReach *) reaches;
    HsBuffer question;
} HsRegions;

static HsRegions *regions_of(HsStory *story)
{
    HsRegions *regions = story->private_part->regions;
    if (regions == NULL && (regions = hs_alloc(NULL, 1, sizeof *regions)) != NULL) {
        regions->grounds = hs_arena_alloc(&regions->arena, story->maps.count, sizeof(Ground));
        regions->ground_count = regions->grounds != NULL ? story->maps.count : 0;
        story->private_part->regions = regions;
    }
    return regions != NULL && regions->grounds != NULL ? regions : NULL;
}

void hs_regions_free(HsRegions *regions)
{
    if (regions == NULL) {
        return;
    }
    for (uint32_t i = 0; i < regions->ground_count; i++) {
        hs_free(NULL, regions->grounds[i].rules.at);
    }
    for (uint32_t i = 0; i < regions->reaches.count; i++) {
        hs_free(NULL, regions->reaches.at[i]->actors.at);
        hs_free(NULL, regions->reaches.at[i]->doors.at);
    }
    hs_names_free(&regions->spot_keys);
    hs_names_free(&regions->questions);
    hs_free(NULL, regions->spots.at);
    hs_free(NULL, regions->answers.at);
    hs_free(NULL, regions->reaches.at);
    hs_buffer_free(&regions->question);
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
        regions->spots.at[regions->spots.count++] = (Spot){map, point};
    }
    return spot;
}

uint32_t hs_spot_at(HsStory *story, const HsStoryMap *map, HsMapPoint at)
{
    return add_spot(regions_of(story), map, hs_snap(map->walls, at));
}

static Ground *ground_of(HsRegions *regions, const HsStoryMap *map)
{
    Ground *ground = regions != NULL ? &regions->grounds[map->number] : NULL;
    if (ground == NULL || ground->ready) {
        return ground;
    }
    ground->rules.count = 0;
    ground->arrivals =
        hs_arena_alloc(&regions->arena, (size_t)map->spawns.count + 1, sizeof *ground->arrivals);
    bool ok = ground->arrivals != NULL;
    for (uint32_t i = 0; i <= map->spawns.count && ok; i++) {
        ground->arrivals[i] = HS_NONE;
    }
    for (uint32_t i = 0; i < map->actors.count && ok; i++) {
        const HsActor *actor = &map->actors.at[i];
        ok = !hs_actor_blocks(actor) || actor->present_if.number == HS_NONE ||
             HS_PUSH(NULL, ground->rules, actor->present_if);
    }
    for (uint32_t i = 0; i < map->doors.count && ok; i++) {
        HsRule rule = map->doors.at[i].present_if;
        ok = rule.number == HS_NONE || HS_PUSH(NULL, ground->rules, rule);
    }
    ground->ready = ok;
    return ok ? ground : NULL;
}

uint32_t hs_spot_of_spawn(HsStory *story, const HsStoryMap *map, const HsSpawn *spawn)
{
    Ground *ground = ground_of(regions_of(story), map);
    if (ground == NULL) {
        return HS_NONE;
    }
    spawn = spawn != NULL ? spawn : map->start;
    uint32_t *spot = &ground->arrivals[spawn != NULL ? spawn - map->spawns.at : map->spawns.count];
    if (*spot == HS_NONE) {
        *spot = hs_spot_at(story, map, hs_arrival(map, spawn));
    }
    return *spot;
}

// ---- Questions and answers ----

// Ends the question, whose first `length` letters say which blockers are present, with the spot.
static const char *ask_from(HsRegions *regions, size_t length, uint32_t spot)
{
    char letters[8];
    for (size_t i = 0; i < sizeof letters; i++) {
        letters[i] = (char)('a' + (spot >> (4 * i) & 15));
    }
    hs_buffer_cut(&regions->question, length);
    hs_buffer_add(&regions->question, letters, sizeof letters);
    return regions->question.failed ? NULL : regions->question.text;
}

// An answer that cannot be kept is worked out again next time.
static void remember(HsRegions *regions, size_t length, uint32_t spot, const HsReach *reach)
{
    const char *question = ask_from(regions, length, spot);
    if (question != NULL &&
        HS_RESERVE(NULL, regions->answers, (size_t)regions->answers.count + 1) &&
        hs_names_add(&regions->questions, question) == regions->answers.count) {
        regions->answers.at[regions->answers.count++] = reach;
    }
}

static const HsReach *recall(HsRegions *regions, size_t length, uint32_t spot)
{
    const char *question = ask_from(regions, length, spot);
    uint32_t number = question != NULL ? hs_names_find(&regions->questions, question) : HS_NONE;
    return number != HS_NONE ? regions->answers.at[number] : NULL;
}

static bool list_reached(HsStory *story, const HsSearch *search, HsReach *reach)
{
    const HsStoryMap *map = reach->map;
    bool ok = true;
    for (uint32_t i = 0; i < map->actors.count && ok; i++) {
        const HsActor *actor = &map->actors.at[i];
        HsStand stand;
        if (actor->config != NULL && hs_best_stand_by_actor(search, actor, actor->box, &stand)) {
            HsReachedActor reached = {actor, add_spot(regions_of(story), map, stand.point)};
            ok = reached.spot != HS_NONE && HS_PUSH(NULL, reach->actors, reached);
        }
    }
    for (uint32_t i = 0; i < map->doors.count && ok; i++) {
        const HsDoor *door = &map->doors.at[i];
        if (door->to != NULL && hs_rule_holds(story, door->present_if) &&
            hs_can_enter_door(search, door)) {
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

// Visits every piece, and returns the region's top-left point.
static HsPoint flood(HsSearch *search, HsPoint first)
{
    for (const HsVisit *visit; (visit = hs_search_next(search)) != NULL;) {
        HsSpan span = visit->piece->span;
        if (span.top < first.y || (span.top == first.y && span.left < first.x)) {
            first = (HsPoint){span.left, span.top};
        }
    }
    return first;
}

static const HsReach *describe(HsStory *story, const HsSearch *search, const HsStoryMap *map,
                               uint32_t region)
{
    HsRegions *regions = story->private_part->regions;
    HsReach *reach = hs_arena_alloc(&regions->arena, 1, sizeof *reach);
    if (reach == NULL || !HS_PUSH(NULL, regions->reaches, reach)) {
        return NULL;
    }
    *reach = (HsReach){.map = map, .region = region};
    return list_reached(story, search, reach) ? reach : NULL;
}

static const HsReach *work_out(HsStory *story, size_t length, uint32_t spot)
{
    HsRegions *regions = story->private_part->regions;
    Spot from = regions->spots.at[spot];
    HsSearch search = {.walls = from.map->walls, .toward = from.point};
    // From inside an obstacle the hero reaches more than from anywhere around it, so that spot is
    // a region of its own.
    bool inside_one = hs_search_start(&search, story, from.map, from.point, NULL, 0);
    HsPoint first = flood(&search, from.point);
    uint32_t region = inside_one ? spot : add_spot(regions, from.map, first);
    bool ok = !search.failed && region != HS_NONE;
    const HsReach *reach = ok ? recall(regions, length, region) : NULL;
    if (ok && reach == NULL && (reach = describe(story, &search, from.map, region)) != NULL) {
        remember(regions, length, region, reach);
        for (uint32_t i = 0; i < reach->actors.count && !inside_one; i++) {
            remember(regions, length, reach->actors.at[i].spot, reach);
        }
    }
    if (reach != NULL) {
        remember(regions, length, spot, reach);
    }
    hs_search_free(&search);
    return reach;
}

const HsReach *hs_reach(HsStory *story, uint32_t spot)
{
    HsRegions *regions = regions_of(story);
    const Ground *ground = regions != NULL && spot < regions->spots.count
                               ? ground_of(regions, regions->spots.at[spot].map)
                               : NULL;
    if (ground == NULL) {
        return NULL;
    }
    hs_buffer_clear(&regions->question);
    for (uint32_t i = 0; i < ground->rules.count; i++) {
        hs_buffer_char(&regions->question, hs_rule_holds(story, ground->rules.at[i]) ? '1' : '0');
    }
    size_t length = regions->question.length;
    const HsReach *known = recall(regions, length, spot);
    return known != NULL ? known : work_out(story, length, spot);
}
