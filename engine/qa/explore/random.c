#include "qa/explore/random.h"

#include "qa/explore/actions.h"
#include "qa/explore/findings.h"
#include "qa/explore/moves.h"
#include "qa/explore/traces.h"
#include "story/regions.h"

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
    uint32_t traced, trace;   // How much of the history has a trace.
    uint32_t last_finding;    // The history's length when a node was last seen for the first time.
    HS_ARRAY(Offer) offers;
    bool *broken; // For each rule.
} Walker;

static uint32_t trace_so_far(Walker *walker)
{
    HsExplorer *explorer = walker->explorer;
    for (; walker->traced < walker->history.count; walker->traced++) {
        walker->trace = hs_extend_trace(explorer, walker->trace, walker->history.at[walker->traced],
                                        (HsNodeRef){0});
    }
    return walker->trace;
}

static void keep_findings(Walker *walker)
{
    HsExplorer *explorer = walker->explorer;
    for (uint32_t i = 0; i < explorer->findings.count; i++) {
        const HsNodeFinding *finding = &explorer->findings.at[i];
        hs_keep_finding(explorer, finding,
                        finding->kind == HS_FINDING_NODE ? 0 : trace_so_far(walker));
        walker->last_finding = walker->history.count;
    }
    explorer->findings.count = 0;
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
                         trace_so_far(walker));
        }
    }
}

static void start_new_game(Walker *walker)
{
    HsStory *story = walker->explorer->story;
    hs_story_new_game(story, walker->random);
    walker->spot = story->map != NULL ? hs_spot_of_spawn(story, story->map, story->spawn) : HS_NONE;
    walker->speaker = NULL;
    walker->history.count = walker->traced = walker->trace = walker->last_finding = 0;
    walker->explorer->last.config = NULL;
    test_rules(walker);
}

// ---- Between talks ----

static void offer_action(Walker *walker, uint32_t number, uint32_t spot)
{
    HsExplorer *explorer = walker->explorer;
    const HsStoryAction *action = &explorer->actions.at[number];
    if (action->kind == HS_ACTION_NEAR) {
        hs_play_near_bark(explorer, action);
    } else if (action->kind != HS_ACTION_RULE) {
        HsMove move = {.kind = action->kind == HS_ACTION_TALK ? HS_MOVE_TALK : HS_MOVE_SET,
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
        for (uint32_t k = 0; present && k < speaker->action_count; k++) {
            offer_action(walker, speaker->first_action + k, reached.spot);
        }
    }
    for (uint32_t i = 0; reach != NULL && i < reach->doors.count; i++) {
        HsMove move = {.kind = HS_MOVE_DOOR, .subject = reach->doors.at[i].door};
        PUSH(explorer, walker->offers, (Offer){move, reach->doors.at[i].spot});
    }
    for (uint32_t i = 0; i < explorer->actions.count; i++) {
        if (!explorer->actions.at[i].walks) {
            offer_action(walker, i, reach != NULL ? reach->region : HS_NONE);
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
        walker->speaker = &explorer->speakers.at[explorer->actions.at[offer.move.index].speaker];
        return hs_start_action(explorer, offer.move.index);
    }
    if (offer.move.kind == HS_MOVE_SET) {
        const HsHostFlag *flag =
            &explorer->story->host_flags.at[explorer->actions.at[offer.move.index].node];
        hs_set_host_flag(explorer, flag, hs_random_below(&walker->random, flag->values.count));
    }
    return HS_AT_REST;
}

// ---- At a menu ----

// Each side of a roll is a choice of its own here, so that long odds do not hide a branch.
static HsStop choose_at_random(Walker *walker)
{
    HsExplorer *explorer = walker->explorer;
    explorer->failed |= !hs_list_choices(explorer->world, &explorer->choices);
    return explorer->failed
               ? HS_AT_REST
               : hs_choose_option(explorer, walker->speaker,
                                  hs_random_below(&walker->random, explorer->choices.list.count));
}

static void walk(Walker *walker, uint64_t choices)
{
    HsExplorer *explorer = walker->explorer;
    HsExploration *result = explorer->result;
    // A game that has shown nothing new for this long may be stuck. A new one costs a pass over the
    // cells, so a larger story waits longer.
    uint32_t patience = LEAST_PATIENCE + hs_cell_count(explorer->world);
    start_new_game(walker);
    for (uint32_t idle = 0;
         result->choices < choices && idle < MOST_IDLE_MOVES && !explorer->failed;) {
        bool at_menu = walker->speaker != NULL;
        HsStop stop = at_menu ? choose_at_random(walker) : move_between_talks(walker);
        if (walker->speaker != NULL) {
            walker->spot = hs_spot_after_talk(explorer, walker->spot);
        }
        result->choices += at_menu;
        idle = at_menu ? 0 : idle + 1;
        PUSH(explorer, walker->history, explorer->move);
        if (explorer->findings.count > 0) {
            keep_findings(walker);
        }
        if (stop == HS_AT_REST) {
            walker->speaker = NULL;
            test_rules(walker);
        }
        if (stop == HS_AT_ENDING || walker->history.count - walker->last_finding > patience) {
            start_new_game(walker);
        }
    }
}

void hs_play_at_random(HsExplorer *explorer, uint64_t choices, uint64_t seed)
{
    const HsStory *story = explorer->story;
    Walker walker = {.explorer = explorer,
                     .random = seed,
                     .broken = hs_explorer_alloc(explorer, story->always.count, sizeof(bool))};
    explorer->result->limit = "random";
    explorer->noting = true;
    if (!explorer->failed) {
        walk(&walker, choices);
    }
    hs_free(NULL, walker.history.at);
    hs_free(NULL, walker.offers.at);
}
