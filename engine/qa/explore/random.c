// Plays at random, for stories too large to finish. It keeps no states, so it proves nothing, and
// finds only the faults that show at once: dead ends, errors and broken rules.
#include "qa/explore/explorer.h"

// A story with no menu in reach is given up after this many moves in a row without a choice.
enum { MOST_IDLE_MOVES = 200000, LEAST_PATIENCE = 2000 };

typedef struct {
    HsMove move;
    uint32_t spot; // Where the hero stands afterwards.
} Offer;

typedef struct {
    HsExplorer *explorer;
    uint64_t random;
    uint32_t spot;
    const HsSpeaker *speaker; // NULL between talks.
    HS_ARRAY(HsMove) history; // Of this game.
    uint32_t traced, trail;   // How much of the history has a trail.
    uint32_t last_news;       // The history's length when a node was last seen for the first time.
    HS_ARRAY(Offer) offers;
    bool *broken; // For each rule.
} Walker;

static uint32_t trail_so_far(Walker *walker)
{
    HsExplorer *explorer = walker->explorer;
    for (; walker->traced < walker->history.count; walker->traced++) {
        walker->trail = hs_extend_trail(explorer, walker->trail, walker->history.at[walker->traced],
                                        (HsNodeRef){0});
    }
    return walker->trail;
}

static void keep_news(Walker *walker)
{
    HsExplorer *explorer = walker->explorer;
    for (uint32_t i = 0; i < explorer->sightings.count; i++) {
        const HsSighting *sighting = &explorer->sightings.at[i];
        hs_keep_sighting(explorer, sighting,
                         sighting->sight == HS_SAW_NODE ? 0 : trail_so_far(walker));
        walker->last_news = walker->history.count;
    }
    explorer->sightings.count = 0;
}

static void test_rules(Walker *walker)
{
    HsExplorer *explorer = walker->explorer;
    for (uint32_t i = 0; i < explorer->story->always.count; i++) {
        HsRule rule = explorer->story->always.at[i];
        if (!walker->broken[i] && !hs_rule_holds(explorer->story, rule)) {
            walker->broken[i] = true; // One route to it is enough, since they may be long.
            hs_add_fault(explorer,
                         (HsFault){.kind = HS_FAULT_BROKEN_RULE,
                                   .config = explorer->last.config,
                                   .node = explorer->last.node,
                                   .rule = rule.text},
                         trail_so_far(walker));
        }
    }
}

static void start_new_game(Walker *walker)
{
    HsStory *story = walker->explorer->story;
    hs_story_new_game(story, walker->random);
    walker->spot = story->map != NULL ? hs_spot_of_spawn(story, story->map, story->spawn) : HS_NONE;
    walker->speaker = NULL;
    walker->history.count = walker->traced = walker->trail = walker->last_news = 0;
    walker->explorer->last.config = NULL;
    test_rules(walker);
}

// ---- Between talks ----

static void offer_thread(Walker *walker, uint32_t number, uint32_t spot)
{
    HsExplorer *explorer = walker->explorer;
    const HsThread *thread = &explorer->threads.at[number];
    if (thread->kind == HS_THREAD_NEAR) {
        hs_come_near(explorer, thread);
    } else if (thread->kind != HS_THREAD_RULE) {
        HsMove move = {.kind = thread->kind == HS_THREAD_TALK ? HS_MOVE_TALK : HS_MOVE_SET,
                       .index = number};
        PUSH(explorer, walker->offers, (Offer){move, spot});
    }
}

static void list_offers(Walker *walker)
{
    HsExplorer *explorer = walker->explorer;
    const HsReach *reach = walker->spot != HS_NONE ? hs_reach(explorer->story, walker->spot) : NULL;
    walker->offers.count = 0;
    for (uint32_t i = 0; reach != NULL && i < reach->actors.count; i++) {
        HsReachedActor reached = reach->actors.at[i];
        const HsSpeaker *speaker = &explorer->speakers.at[hs_speaker_of(explorer, reached.actor)];
        bool present = hs_rule_holds(explorer->story, reached.actor->present_if);
        for (uint32_t k = 0; present && k < speaker->thread_count; k++) {
            offer_thread(walker, speaker->first_thread + k, reached.spot);
        }
    }
    for (uint32_t i = 0; reach != NULL && i < reach->doors.count; i++) {
        HsMove move = {.kind = HS_MOVE_DOOR, .subject = reach->doors.at[i].door};
        PUSH(explorer, walker->offers, (Offer){move, reach->doors.at[i].spot});
    }
    for (uint32_t i = 0; i < explorer->threads.count; i++) {
        if (!explorer->threads.at[i].walks) {
            offer_thread(walker, i, reach != NULL ? reach->region : HS_NONE);
        }
    }
}

static HsStop move_between_talks(Walker *walker)
{
    HsExplorer *explorer = walker->explorer;
    list_offers(walker);
    if (walker->offers.count == 0) {
        explorer->move = (HsMove){.kind = HS_MOVE_NONE};
        return HS_AT_ENDING;
    }
    Offer offer = walker->offers.at[hs_random_below(&walker->random, walker->offers.count)];
    walker->spot = offer.spot;
    explorer->move = offer.move;
    if (offer.move.kind == HS_MOVE_TALK) {
        walker->speaker = &explorer->speakers.at[explorer->threads.at[offer.move.index].speaker];
        return hs_start_thread(explorer, offer.move.index);
    }
    if (offer.move.kind == HS_MOVE_SET) {
        const HsHostFlag *flag =
            &explorer->story->host_flags.at[explorer->threads.at[offer.move.index].node];
        hs_set_host_flag(explorer, flag, hs_random_below(&walker->random, flag->values.count));
    }
    return HS_AT_REST;
}

// ---- At a menu ----

// Both sides of a roll are equally likely here, so that long odds do not hide a branch.
static HsStop choose_at_random(Walker *walker)
{
    const HearsayWorld *world = walker->explorer->world;
    for (;;) {
        uint32_t index = hs_random_below(&walker->random, world->talk.candidates.count);
        HearsayDiceMode ways[2];
        uint32_t count = hs_ways_to_roll(world, index, ways);
        if (count > 0) {
            uint32_t way = count > 1 ? hs_random_below(&walker->random, count) : 0;
            return hs_choose_option(walker->explorer, walker->speaker, index, ways[way]);
        }
    }
}

static void walk(Walker *walker, uint64_t choices)
{
    HsExplorer *explorer = walker->explorer;
    HsExploration *result = explorer->result;
    // A game that has shown nothing new for this long may be stuck. A new one costs a pass over the
    // cells, so a larger story waits longer.
    uint32_t patience = LEAST_PATIENCE + explorer->world->cells.count;
    start_new_game(walker);
    for (uint32_t idle = 0;
         result->choices < choices && idle < MOST_IDLE_MOVES && !explorer->failed;) {
        bool at_menu = walker->speaker != NULL;
        HsStop stop = at_menu ? choose_at_random(walker) : move_between_talks(walker);
        result->choices += at_menu;
        idle = at_menu ? 0 : idle + 1;
        PUSH(explorer, walker->history, explorer->move);
        if (explorer->sightings.count > 0) {
            keep_news(walker);
        }
        if (stop == HS_AT_REST) {
            walker->speaker = NULL;
            test_rules(walker);
        }
        if (stop == HS_AT_ENDING || walker->history.count - walker->last_news > patience) {
            start_new_game(walker);
        }
    }
}

bool hs_explore_at_random(struct HsStory *story, uint64_t choices, uint64_t seed,
                          HsExploration *result)
{
    HsExplorer *explorer = hs_begin_exploring(story, NULL, result);
    if (explorer == NULL) {
        return false;
    }
    Walker walker = {.explorer = explorer,
                     .random = seed,
                     .broken = hs_explorer_alloc(explorer, story->always.count, sizeof(bool))};
    result->limit = "random";
    explorer->watching = true;
    if (!explorer->failed) {
        walk(&walker, choices);
    }
    hs_free(NULL, walker.history.at);
    hs_free(NULL, walker.offers.at);
    return hs_end_exploring(explorer);
}
