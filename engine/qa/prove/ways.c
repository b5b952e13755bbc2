// Trying every layout of the gates would take 2^n floods. A walk passes one cluster of touching
// gates after another, so it is enough to open, from each flood, the clusters that it newly
// touches.
#include "qa/prove/ways.h"

#include "qa/explore/actions.h"
#include "qa/prove/translate.h"
#include "story/regions.h"

#include <stdlib.h>
#include <string.h>

enum { MOST_GATES = 2000, MOST_RULES_IN_A_CLUSTER = 8, MOST_FLOODS = 20000 };

typedef struct {
    HsTerm present;
    uint32_t cluster; // Its lowest gate.
} Gate;

typedef struct {
    HsModel *model;
    HsWays *ways;
    uint32_t floods;

    // The zone in hand.
    uint32_t spot, count;
    Gate *gates;
    char *layout;
} Finder;

static void give_up(Finder *finder)
{
    finder->model->too_large =
        "too many gates touch each other, or can be passed in too many orders";
}

static void find_clusters(Finder *finder, HsGates gates)
{
    for (uint32_t i = 0; i < gates.count; i++) {
        HsSpan around = hs_span_grow(gates.at[i].span, 1, 1);
        finder->gates[i] = (Gate){hs_translate_rule(finder->model, gates.at[i].present_if), i};
        for (uint32_t k = 0; k < i; k++) {
            uint32_t mine = finder->gates[i].cluster;
            uint32_t theirs = finder->gates[k].cluster;
            bool joins = mine != theirs && hs_spans_overlap(around, gates.at[k].span);
            for (uint32_t n = 0; joins && n <= i; n++) {
                if (finder->gates[n].cluster == mine || finder->gates[n].cluster == theirs) {
                    finder->gates[n].cluster = mine < theirs ? mine : theirs;
                }
            }
        }
    }
}

// Leaves out the actors that `before`, which needs fewer gates open, has in the same spot.
static void add_ways(Finder *finder, const HsReach *reach, const HsReach *before, HsTerm guard)
{
    HsExplorer *explorer = finder->model->explorer;
    uint32_t cursor = 0;
    for (uint32_t i = 0; i < reach->actors.count; i++) {
        HsReachedActor reached = reach->actors.at[i];
        if (before == NULL || hs_spot_for_actor(before, reached.actor, &cursor) != reached.spot) {
            hs_zone_number(finder->model, reached.spot);
            PUSH(explorer, *finder->ways,
                 (HsWay){hs_speaker_of(explorer, reached.actor), NULL, guard, reached.spot,
                         hs_spot_distance(explorer->story, reached.spot, reached.actor)});
        }
    }
    for (uint32_t i = 0; i < reach->doors.count; i++) {
        PUSH(explorer, *finder->ways,
             (HsWay){HS_NONE, reach->doors.at[i].door, guard, reach->doors.at[i].spot, 0});
    }
    bool roams = hs_sides_matter(reach, explorer->gates_shut_from_afar);
    for (uint32_t i = 0; roams && i < reach->sides.count; i++) {
        hs_zone_number(finder->model, reach->sides.at[i]);
        PUSH(explorer, *finder->ways, (HsWay){HS_NONE, NULL, guard, reach->sides.at[i], 0});
    }
}

// Whether the cluster is still shut, and `reach` touches it somewhere that `before` did not.
static bool is_newly_touched(const Finder *finder, uint32_t cluster, const HsReach *reach,
                             const HsReach *before)
{
    bool touched = false;
    for (uint32_t i = cluster; i < finder->count; i++) {
        if (finder->gates[i].cluster == cluster) {
            touched |= reach->touched[i] > (before != NULL ? before->touched[i] : 0);
            if (finder->layout[i] == '0') {
                return false;
            }
        }
    }
    return touched;
}

static void flood(Finder *finder, const HsReach *before, HsTerm guard);

// Tries each choice of the cluster's rules being false. Gates with one rule open together.
static void open_cluster(Finder *finder, uint32_t cluster, const HsReach *reach, HsTerm guard)
{
    HsTerms *terms = &finder->model->terms;
    HsNumbers rules = {0};
    for (uint32_t i = cluster; i < finder->count; i++) {
        if (finder->gates[i].cluster == cluster) {
            PUSH(finder->model->explorer, rules, finder->gates[i].present);
        }
    }
    hs_sort_numbers(&rules);
    if (rules.count > MOST_RULES_IN_A_CLUSTER) {
        give_up(finder);
    }
    // The last choice is the empty one, which shuts them all again.
    for (uint32_t choice = hs_model_is_sound(finder->model) ? 1U << rules.count : 0;
         choice-- > 0;) {
        HsTerm open = guard;
        for (uint32_t k = 0; k < rules.count; k++) {
            bool away = (choice >> k & 1) != 0;
            open = away ? hs_and(terms, open, hs_not(terms, rules.at[k])) : open;
            for (uint32_t i = cluster; i < finder->count; i++) {
                if (finder->gates[i].cluster == cluster &&
                    finder->gates[i].present == rules.at[k]) {
                    finder->layout[i] = away ? '0' : '1';
                }
            }
        }
        if (choice != 0 && open != HS_NEVER) {
            flood(finder, reach, open);
        }
    }
    hs_free(NULL, rules.at);
}

static void flood(Finder *finder, const HsReach *before, HsTerm guard)
{
    HsExplorer *explorer = finder->model->explorer;
    if (++finder->floods > MOST_FLOODS) {
        give_up(finder);
    }
    if (!hs_model_is_sound(finder->model)) {
        return;
    }
    const HsReach *reach = hs_reach_with(explorer->story, finder->spot, finder->layout);
    if (reach == NULL) {
        explorer->failed = true;
        return;
    }
    add_ways(finder, reach, before, guard);
    for (uint32_t i = 0; i < finder->count; i++) {
        if (finder->gates[i].cluster == i && is_newly_touched(finder, i, reach, before)) {
            open_cluster(finder, i, reach, guard);
        }
    }
}

static void find_ways_from(Finder *finder, uint32_t zone)
{
    HsModel *model = finder->model;
    HsStory *story = model->explorer->story;
    finder->spot = model->zones.list.at[zone].a;
    HsGates gates = hs_gates_at(story, finder->spot);
    finder->count = gates.count;
    finder->gates = hs_alloc(NULL, gates.count + 1, sizeof *finder->gates);
    finder->layout = hs_alloc(NULL, gates.count + 1, 1);
    model->explorer->failed |= finder->gates == NULL || finder->layout == NULL;
    if (gates.count > MOST_GATES) {
        give_up(finder);
    } else if (finder->gates != NULL && finder->layout != NULL) {
        memset(finder->layout, '1', gates.count);
        find_clusters(finder, gates);
        HsTerm here = hs_variable_term(&model->terms, hs_model_variable(model, HS_OF_ZONE, 0, 0));
        flood(
            finder, NULL,
            hs_term(&model->terms, HS_TERM_EQUAL, here, hs_constant(&model->terms, (int32_t)zone)));
    }
    hs_free(NULL, finder->gates);
    hs_free(NULL, finder->layout);
}

static int compare_ways(const void *left, const void *right)
{
    const HsWay *a = left;
    const HsWay *b = right;
    double keys[][2] = {
        {a->speaker, b->speaker},
        {a->distance, b->distance},
        {a->spot, b->spot},
        {a->door != NULL ? a->door->object->id : 0, b->door != NULL ? b->door->object->id : 0},
        {a->guard, b->guard}};
    size_t i = 0;
    while (i + 1 < HS_COUNT(keys) && keys[i][0] == keys[i][1]) {
        i++;
    }
    return (keys[i][0] > keys[i][1]) - (keys[i][0] < keys[i][1]);
}

void hs_find_ways(HsModel *model, HsWays *ways)
{
    HsStory *story = model->explorer->story;
    for (uint32_t i = 0; i < story->maps.count; i++) {
        const HsStoryMap *map = story->maps.at[i];
        for (uint32_t k = 0; k < map->spawns.count || k == 0; k++) {
            hs_zone_number(
                model,
                hs_spot_of_spawn(story, map, map->spawns.count > 0 ? &map->spawns.at[k] : NULL));
        }
    }
    Finder finder = {.model = model, .ways = ways};
    for (uint32_t zone = 0; zone < model->zones.list.count && hs_model_is_sound(model); zone++) {
        find_ways_from(&finder, zone);
    }
    if (ways->count > 0) {
        qsort(ways->at, ways->count, sizeof *ways->at, compare_ways);
    }
}
