// A gate that the hero came to and never saw open is sealed. What lies behind it is found by
// opening it, with the other sealed gates left shut and all further ones open.
#include "qa/explore/sealed.h"

#include "qa/explore/actions.h"

// Each costs a few floods. Those who are left over are listed by map.
enum { MOST_TRIES = 200 };

typedef struct {
    HsGates gates;
    uint32_t *seen_from; // For each gate, a spot from which the hero came to it, plus 1.
    char *layout;        // Sealed gates shut, and the others open.
} MapFacts;

typedef struct {
    HsExplorer *explorer;
    HsSealedRegions *regions;
    MapFacts *maps;
    uint32_t *met_at; // For each speaker, a spot for its talk plus 1, if the hero came to it.
    bool *is_listed;  // For each speaker.
    uint32_t tries;
} Finder;

// A door lets the hero on while it is there, and anything else while it is not.
static char open_letter(const HsGate *gate)
{
    return gate->actor == NULL ? '1' : '0';
}

static MapFacts *facts_at(Finder *finder, uint32_t spot)
{
    HsGates gates = hs_gates_at(finder->explorer->story, spot);
    MapFacts *facts = &finder->maps[gates.map->number];
    if (facts->layout == NULL) {
        facts->gates = gates;
        facts->seen_from = hs_explorer_alloc(finder->explorer, gates.count + 1, sizeof(uint32_t));
        facts->layout = hs_explorer_alloc(finder->explorer, gates.count + 1, 1);
        for (uint32_t i = 0; facts->layout != NULL && i < gates.count; i++) {
            facts->layout[i] = open_letter(&gates.at[i]);
        }
    }
    return finder->explorer->failed ? NULL : facts;
}

static void note_visit(Finder *finder, const HsReach *reach)
{
    MapFacts *facts = facts_at(finder, reach->region);
    for (uint32_t i = 0; facts != NULL && i < facts->gates.count; i++) {
        bool is_open = reach->layout[i] == open_letter(&facts->gates.at[i]);
        if (reach->touched[i] > 0 && (is_open || facts->seen_from[i] == 0)) {
            facts->seen_from[i] = reach->region + 1;
            facts->layout[i] = reach->layout[i];
        }
    }
    for (uint32_t i = 0; i < reach->actors.count; i++) {
        finder->met_at[hs_speaker_of(finder->explorer, reach->actors.at[i].actor)] =
            reach->actors.at[i].spot + 1;
    }
}

static void claim(Finder *finder, const HsActor *actor, HsSealedRegion *region)
{
    uint32_t speaker = hs_speaker_of(finder->explorer, actor);
    if (speaker != HS_NONE && finder->met_at[speaker] == 0 && !finder->is_listed[speaker]) {
        finder->is_listed[speaker] = true;
        PUSH(finder->explorer, region->behind, actor);
    }
}

static void keep(Finder *finder, HsSealedRegion region)
{
    if (region.behind.count > 0 && !HS_PUSH(NULL, *finder->regions, region)) {
        finder->explorer->failed = true;
        hs_free(NULL, (void *)region.behind.at);
    }
}

static void look_behind(Finder *finder, uint32_t spot, HsSealedRegion region)
{
    HsExplorer *explorer = finder->explorer;
    HsTuples spots = {0};
    hs_explorer_number(explorer, &spots, (HsTuple){.a = spot});
    for (uint32_t i = 0; i < spots.list.count && !explorer->failed; i++) {
        const MapFacts *facts = facts_at(finder, spots.list.at[i].a);
        const HsReach *reach =
            facts != NULL ? hs_reach_with(explorer->story, spots.list.at[i].a, facts->layout)
                          : NULL;
        explorer->failed |= reach == NULL;
        for (uint32_t k = 0; reach != NULL && k < reach->actors.count; k++) {
            HsReachedActor reached = reach->actors.at[k];
            uint32_t speaker = hs_speaker_of(explorer, reached.actor);
            claim(finder, reached.actor, &region);
            if (explorer->speakers.at[speaker].touch == HS_TOUCH_FORCED &&
                (finder->met_at[speaker] == 0 || reached.actor == region.actor)) {
                hs_explorer_number(explorer, &spots, (HsTuple){.a = reached.spot});
            }
        }
        for (uint32_t k = 0; reach != NULL && k < reach->doors.count; k++) {
            hs_explorer_number(explorer, &spots, (HsTuple){.a = reach->doors.at[k].spot});
        }
    }
    hs_tuples_free(&spots);
    finder->tries++;
    keep(finder, region);
}

static void try_gates(Finder *finder, MapFacts *facts)
{
    const HsStoryMap *map = facts->gates.map;
    for (uint32_t i = 0; i < facts->gates.count && finder->tries < MOST_TRIES; i++) {
        const HsGate *gate = &facts->gates.at[i];
        char shut = facts->layout[i];
        if (shut != open_letter(gate)) {
            const HsDoor *door = gate->actor == NULL ? &map->doors.at[gate->door - 1] : NULL;
            facts->layout[i] = open_letter(gate);
            look_behind(finder, facts->seen_from[i] - 1,
                        (HsSealedRegion){.map = map, .actor = gate->actor, .door = door});
            facts->layout[i] = shut;
        }
    }
}

static void find_regions(Finder *finder)
{
    HsExplorer *explorer = finder->explorer;
    const HsStory *story = explorer->story;
    uint32_t cursor = 0;
    for (const HsReach *reach; (reach = hs_next_visited(story, &cursor)) != NULL;) {
        note_visit(finder, reach);
    }
    for (uint32_t i = 0; i < story->maps.count && !explorer->failed; i++) {
        try_gates(finder, &finder->maps[i]);
    }
    for (uint32_t i = 0; i < explorer->speakers.count && finder->tries < MOST_TRIES; i++) {
        const HsActor *actor = explorer->speakers.at[i].actor;
        if (explorer->speakers.at[i].touch == HS_TOUCH_FORCED && finder->met_at[i] != 0) {
            look_behind(finder, finder->met_at[i] - 1,
                        (HsSealedRegion){.map = actor->map, .actor = actor});
        }
    }
    for (uint32_t i = 0; i < story->maps.count; i++) {
        HsSealedRegion rest = {.map = story->maps.at[i]};
        for (uint32_t k = 0; k < rest.map->actors.count; k++) {
            claim(finder, &rest.map->actors.at[k], &rest);
        }
        keep(finder, rest);
    }
}

void hs_find_sealed_regions(HsExplorer *explorer, HsSealedRegions *regions)
{
    uint32_t count = explorer->speakers.count;
    Finder finder = {
        .explorer = explorer,
        .regions = regions,
        .maps = hs_explorer_scratch(explorer, explorer->story->maps.count, sizeof(MapFacts)),
        .met_at = hs_explorer_scratch(explorer, count, sizeof(uint32_t)),
        .is_listed = hs_explorer_scratch(explorer, count, sizeof(bool))};
    if (finder.maps != NULL && finder.met_at != NULL && finder.is_listed != NULL) {
        find_regions(&finder);
    }
    hs_free(NULL, finder.maps);
    hs_free(NULL, finder.met_at);
    hs_free(NULL, finder.is_listed);
}

void hs_sealed_regions_free(HsSealedRegions *regions)
{
    for (uint32_t i = 0; i < regions->count; i++) {
        hs_free(NULL, (void *)regions->at[i].behind.at);
    }
    hs_free(NULL, regions->at);
}
