#include "qa/explore/player.h"

#include "qa/explore/actions.h"
#include "qa/explore/findings.h"
#include "qa/explore/oracle.h"
#include "qa/explore/traces.h"
#include "story/regions.h"

uint32_t hs_player_trace(HsPlayer *player)
{
    HsExplorer *explorer = player->explorer;
    HsPlayedMove *history = player->history.at;
    uint32_t known = player->history.count;
    while (known > 0 && history[known - 1].trace == HS_NONE) {
        known--;
    }
    uint32_t trace = known > 0 ? history[known - 1].trace : 0;
    for (; known < player->history.count; known++) {
        trace = hs_extend_trace(explorer, trace, history[known].move, history[known].last);
        explorer->traces.at[trace].played = true;
        history[known].trace = trace;
    }
    return trace;
}

// NULL if there are no maps.
static const HsReach *reach_of(HsPlayer *player)
{
    enum { BYTES_FOR_A_MOVE = 16 }; // A new answer takes a flood, whose cost follows its size.
    size_t known = hs_regions_size(player->explorer->story);
    const HsReach *reach =
        player->at.spot != HS_NONE ? hs_reach(player->explorer->story, player->at.spot) : NULL;
    player->explorer->failed |= player->at.spot != HS_NONE && reach == NULL;
    player->explorer->work += (hs_regions_size(player->explorer->story) - known) / BYTES_FOR_A_MOVE;
    return reach;
}

HsTuple hs_player_place(HsPlayer *player)
{
    const HsReach *reach = player->at.stop == HS_AT_REST ? reach_of(player) : NULL;
    return (HsTuple){reach != NULL ? reach->region : HS_NONE, player->at.speaker, player->at.menu,
                     0};
}

// ---- What can be done ----

typedef void ActionVisitor(HsPlayer *player, uint32_t action, void *user);

static void visit_actions(HsPlayer *player, ActionVisitor *visitor, void *user)
{
    HsExplorer *explorer = player->explorer;
    const HsReach *reach = reach_of(player);
    for (uint32_t i = 0; reach != NULL && i < reach->actors.count; i++) {
        const HsActor *actor = reach->actors.at[i].actor;
        const HsSpeaker *speaker = &explorer->speakers.at[hs_speaker_of(explorer, actor)];
        bool present = hs_rule_holds(explorer->story, actor->present_if);
        for (uint32_t k = 0; present && k < speaker->action_count; k++) {
            visitor(player, speaker->first_action + k, user);
        }
    }
    for (uint32_t i = 0; i < explorer->actions.count; i++) {
        const HsStoryAction *action = &explorer->actions.at[i];
        bool is_dialogue = action->kind == HS_ACTION_TALK || action->kind == HS_ACTION_NEAR;
        if (!action->walks &&
            (!is_dialogue ||
             hs_rule_holds(explorer->story,
                           explorer->speakers.at[action->speaker].actor->present_if))) {
            visitor(player, i, user);
        }
    }
    explorer->work += explorer->actions.count / 32;
}

static void offer_action(HsPlayer *player, uint32_t number, void *user)
{
    HsExplorer *explorer = player->explorer;
    HsMoves *moves = user;
    const HsStoryAction *action = &explorer->actions.at[number];
    if (action->kind == HS_ACTION_TALK) {
        PUSH(explorer, *moves, (HsMove){.kind = HS_MOVE_TALK, .index = number});
    } else if (action->kind == HS_ACTION_HOST) {
        const HsHostFlag *flag = &explorer->story->host_flags.at[action->node];
        for (uint32_t i = 0; i < flag->values.count; i++) {
            PUSH(explorer, *moves, (HsMove){.kind = HS_MOVE_SET, .index = i, .subject = flag});
        }
    }
}

static void begin_move(HsPlayer *player, uint32_t script)
{
    hs_follow_script(player->explorer, script);
    player->listed = player->explorer->has_answers ? 0 : player->listed;
}

static void note_listing(HsPlayer *player, bool is_menu)
{
    player->listed = is_menu ? player->at.id : 0;
    player->explorer->work += player->explorer->choices.list.count / 16;
}

static bool open_menu(HsPlayer *player)
{
    if (player->listed != player->at.id) {
        note_listing(player, hs_reopen_menu(player->explorer, player->at.menu));
    }
    return player->listed == player->at.id;
}

uint32_t hs_count_choices(const HsPlayer *player)
{
    const HsExplorer *explorer = player->explorer;
    return player->listed == player->at.id && !explorer->has_answers ? explorer->choices.list.count
                                                                     : 0;
}

void hs_list_moves(HsPlayer *player, HsMoves *moves)
{
    HsExplorer *explorer = player->explorer;
    uint32_t first = moves->count;
    begin_move(player, 0);
    if (player->at.stop == HS_AT_MENU && open_menu(player)) {
        for (uint32_t i = 0; i < explorer->choices.list.count; i++) {
            PUSH(explorer, *moves, hs_choice_move(explorer, i));
        }
    } else if (player->at.stop == HS_AT_REST) {
        visit_actions(player, offer_action, moves);
        const HsReach *reach = reach_of(player);
        for (uint32_t i = 0; reach != NULL && i < reach->doors.count; i++) {
            PUSH(explorer, *moves,
                 (HsMove){.kind = HS_MOVE_DOOR, .subject = reach->doors.at[i].door});
        }
        bool roams = reach != NULL && hs_sides_matter(reach, explorer->gates_shut_from_afar);
        for (uint32_t i = 0; roams && i < reach->sides.count; i++) {
            PUSH(explorer, *moves, (HsMove){.kind = HS_MOVE_WALK, .index = reach->sides.at[i]});
        }
    }
    for (uint32_t script = hs_script_so_far(explorer); script != 0 && first < moves->count;
         first++) {
        moves->at[first].script = script;
    }
}

// ---- Between talks ----

static bool list_has(const HsPlayer *player, uint32_t list, uint32_t rule)
{
    while (list != 0 && player->rule_lists.list.at[list - 1].a != rule) {
        list = player->rule_lists.list.at[list - 1].b;
    }
    return list != 0;
}

bool hs_just_broke(const HsPlayer *player, uint32_t rule)
{
    return player->at.stop == HS_AT_REST && !player->explorer->failed &&
           list_has(player, player->at.broken, rule) &&
           !list_has(player, player->at.broken_before, rule);
}

static void note_broken_rule(HsPlayer *player, const char *rule)
{
    HsExplorer *explorer = player->explorer;
    HsFault fault = {.kind = HS_FAULT_BROKEN_RULE,
                     .config = player->at.last.config,
                     .node = player->at.last.node,
                     .rule = rule};
    if (hs_fault_trace(explorer, fault) == HS_NONE) {
        hs_add_fault(explorer, fault, hs_player_trace(player));
    }
}

static void test_rules(HsPlayer *player)
{
    HsExplorer *explorer = player->explorer;
    HsPosition *at = &player->at;
    at->broken_before = at->broken;
    at->broken = 0;
    for (uint32_t i = 0; i < explorer->story->always.count; i++) {
        HsRule rule = explorer->story->always.at[i];
        if (hs_can_test_rule(explorer, i) && !hs_rule_holds(explorer->story, rule)) {
            at->broken =
                hs_explorer_number(explorer, &player->rule_lists, (HsTuple){i, at->broken, 0, 0}) +
                1;
            if (explorer->noting && hs_just_broke(player, i)) {
                note_broken_rule(player, rule.text);
            }
        }
    }
}

static void come_near(HsPlayer *player, uint32_t number, void *user)
{
    (void)user;
    const HsStoryAction *action = &player->explorer->actions.at[number];
    if (action->kind == HS_ACTION_NEAR) {
        hs_play_near_bark(player->explorer, action);
    }
}

// Notes what shows at the position that has just been reached.
static void arrive(HsPlayer *player)
{
    HsExplorer *explorer = player->explorer;
    hs_machine_log(explorer->world, &player->at.writes);
    player->at.moves = player->history.count;
    player->at.id = ++player->positions;
    if (player->at.stop == HS_AT_REST) {
        test_rules(player);
        if (explorer->has_near_barks && (explorer->noting || explorer->watched.config != NULL)) {
            visit_actions(player, come_near, NULL);
        }
    }
    for (uint32_t i = 0; i < explorer->findings.count; i++) {
        const HsNodeFinding *finding = &explorer->findings.at[i];
        bool needs_route = finding->kind != HS_FINDING_NODE || !player->only_counts_nodes;
        hs_keep_finding(explorer, finding, needs_route ? hs_player_trace(player) : 0);
    }
    explorer->findings.count = 0;
}

// ---- Moves ----

static bool walk_to(HsPlayer *player, const HsActor *actor, const HsDoor *door)
{
    const HsReach *reach = reach_of(player);
    for (uint32_t i = 0; reach != NULL && actor != NULL && i < reach->actors.count; i++) {
        if (reach->actors.at[i].actor == actor) {
            player->at.spot = reach->actors.at[i].spot;
            return true;
        }
    }
    for (uint32_t i = 0; reach != NULL && door != NULL && i < reach->doors.count; i++) {
        if (reach->doors.at[i].door == door) {
            player->at.spot = reach->doors.at[i].spot;
            return true;
        }
    }
    return false;
}

static bool walk_to_side(HsPlayer *player, uint32_t spot)
{
    const HsReach *reach = reach_of(player);
    for (uint32_t i = 0; reach != NULL && i < reach->sides.count; i++) {
        if (reach->sides.at[i] == spot) {
            player->at.spot = spot;
            return true;
        }
    }
    return false;
}

static bool start_talk(HsPlayer *player, uint32_t action)
{
    HsExplorer *explorer = player->explorer;
    uint32_t speaker = explorer->actions.at[action].speaker;
    const HsActor *actor = explorer->speakers.at[speaker].actor;
    if (!hs_rule_holds(explorer->story, actor->present_if) ||
        (actor->map != NULL && !walk_to(player, actor, NULL))) {
        return false;
    }
    player->at.speaker = speaker;
    player->at.stop = hs_start_action(explorer, action);
    return true;
}

static bool choose(HsPlayer *player, HsMove move)
{
    HsExplorer *explorer = player->explorer;
    for (uint32_t i = 0; open_menu(player) && i < explorer->choices.list.count; i++) {
        HsMove offered = hs_choice_move(explorer, i);
        if (offered.index == move.index && offered.dice == move.dice &&
            offered.subject == move.subject) {
            player->at.stop =
                hs_choose_option(explorer, &explorer->speakers.at[player->at.speaker], i);
            return true;
        }
    }
    return false;
}

static bool make_move(HsPlayer *player, HsMove move)
{
    HsExplorer *explorer = player->explorer;
    explorer->last.config = NULL;
    explorer->sent_to = HS_NONE;
    explorer->reason = HEARSAY_END_FINISHED;
    explorer->signature = 0;
    explorer->move = move;
    begin_move(player, move.script);
    if (player->at.stop != (move.kind == HS_MOVE_CHOOSE ? HS_AT_MENU : HS_AT_REST)) {
        return false;
    }
    switch (move.kind) {
    case HS_MOVE_CHOOSE: return choose(player, move);
    case HS_MOVE_TALK: return start_talk(player, move.index);
    case HS_MOVE_DOOR: return walk_to(player, NULL, move.subject);
    case HS_MOVE_WALK: return walk_to_side(player, move.index);
    default: hs_set_host_flag(explorer, move.subject, move.index); return true;
    }
}

// `entered` is the explorer's count from before the move.
static bool finish_move(HsPlayer *player, uint64_t entered)
{
    HsExplorer *explorer = player->explorer;
    HsPosition *at = &player->at;
    explorer->work += (explorer->entered - entered) / 32;
    explorer->move.script = hs_script_so_far(explorer);
    at->spot = hs_spot_after_talk(explorer, at->spot);
    at->speaker = at->stop == HS_AT_MENU ? at->speaker : HS_NONE;
    at->menu = at->stop == HS_AT_MENU ? hs_note_menu(explorer) : HS_NONE;
    at->last = explorer->last.config != NULL ? explorer->last : at->last;
    PUSH(explorer, player->history, (HsPlayedMove){explorer->move, explorer->last, HS_NONE});
    arrive(player);
    // The talk has just looked ahead, and only a new answer from the host could change the menu.
    if (at->stop == HS_AT_MENU && !explorer->has_answers) {
        explorer->failed |= !hs_list_choices(explorer->world, &explorer->choices);
        note_listing(player, !explorer->failed);
    }
    return !explorer->failed;
}

bool hs_play_move(HsPlayer *player, HsMove move)
{
    HsExplorer *explorer = player->explorer;
    uint64_t entered = explorer->entered;
    explorer->work++;
    return !explorer->failed && make_move(player, move) && finish_move(player, entered);
}

bool hs_play_choice(HsPlayer *player, uint32_t index)
{
    HsExplorer *explorer = player->explorer;
    uint64_t entered = explorer->entered;
    explorer->work++;
    explorer->reason = HEARSAY_END_FINISHED;
    begin_move(player, 0);
    player->at.stop = hs_choose_option(explorer, &explorer->speakers.at[player->at.speaker], index);
    return finish_move(player, entered);
}

bool hs_play_trace(HsPlayer *player, uint32_t trace)
{
    HsMoves moves = {0};
    hs_trace_moves(player->explorer, trace, &moves);
    hs_player_rewind(player, player->start);
    bool ok = true;
    for (uint32_t i = 0; ok && i < moves.count; i++) {
        ok = hs_play_move(player, moves.at[i]);
    }
    hs_free(NULL, moves.at);
    return ok && !player->explorer->failed;
}

// ---- Games ----

void hs_player_open(HsPlayer *player, HsExplorer *explorer)
{
    HsStory *story = explorer->story;
    uint32_t spot =
        story->map != NULL ? hs_spot_of_spawn(story, story->map, story->spawn) : HS_NONE;
    explorer->failed |= story->map != NULL && spot == HS_NONE;
    *player =
        (HsPlayer){.explorer = explorer,
                   .at = {.stop = HS_AT_REST, .spot = spot, .speaker = HS_NONE, .menu = HS_NONE}};
    arrive(player);
    player->start = player->at;
}

void hs_player_rewind(HsPlayer *player, HsPosition position)
{
    hs_machine_undo(player->explorer->world, position.writes);
    player->history.count = position.moves;
    player->at = position;
}

void hs_player_close(HsPlayer *player)
{
    hs_player_rewind(player, player->start);
    hs_free(NULL, player->history.at);
    hs_tuples_free(&player->rule_lists);
}
