#include "qa/explore/rewards.h"

#include "qa/explore/guided.h"

enum { MOST_WORK = 200000, LEAST_LAPS = 3, MOST_LAPS = 2000, LONGEST_LAP = 3 };

typedef enum { COSTS, UNSETTLED, SETTLED } Lap;

// Judges the writes since `first`. It is settled if no condition can tell the next lap from this.
static Lap judge_lap(const HsExplorer *explorer, uint32_t first, uint32_t *raised, HsExpr flag,
                     const HsProgram *config)
{
    uint32_t count = 0;
    const HsUndo *log = hs_machine_log(explorer->world, &count);
    HsTuples met = {0};
    Lap lap = SETTLED;
    for (uint32_t i = first; i < count && lap != COSTS; i++) {
        uint32_t known = met.list.count;
        HsCell now = hs_cell_at(explorer->world, log[i].cell);
        const HsVariable *variable = &explorer->variables[hs_variable(log[i].cell, false)];
        if (hs_tuples_add(&met, (HsTuple){.a = log[i].cell}) != known ||
            now.value == log[i].before.value) {
            continue;
        }
        bool is_past =
            log[i].before.value > variable->most && !variable->exact && variable->period == 0;
        lap = now.value < log[i].before.value || now.is_decimal ? COSTS
              : variable->matters && !is_past                   ? UNSETTLED
                                                                : lap;
        if (now.flag != 0 &&
            hs_find_flag(explorer->world, config->flag_names.list.at[flag.a]) == now.flag - 1U) {
            *raised = now.flag - 1U;
        }
    }
    hs_tuples_free(&met);
    return lap;
}

// Plays the moves from `first` on again and again. Returns the flag if that has no end, or HS_NONE.
static uint32_t repeat(HsPlayer *player, uint32_t first, HsExpr flag, const HsProgram *config)
{
    uint32_t end = player->at.moves;
    for (uint32_t laps = 1; laps < MOST_LAPS; laps++) {
        HsTuple place = hs_player_place(player);
        uint32_t writes = player->at.writes;
        uint32_t raised = HS_NONE;
        player->explorer->saw_watched = false;
        for (uint32_t i = first; i < end; i++) {
            if (!hs_play_move(player, player->history.at[i].move)) {
                return HS_NONE;
            }
        }
        Lap lap = judge_lap(player->explorer, writes, &raised, flag, config);
        if (lap == COSTS || raised == HS_NONE || !player->explorer->saw_watched ||
            !hs_same_tuple(place, hs_player_place(player))) {
            return HS_NONE;
        }
        if (lap == SETTLED && laps >= LEAST_LAPS) {
            return raised;
        }
    }
    return HS_NONE;
}

static void try_reward(HsPlayer *player, HsNodeRef at, HsExpr flag)
{
    HsExplorer *explorer = player->explorer;
    uint32_t raised = HS_NONE;
    explorer->watched = at;
    if (!hs_play_trace(player, explorer->reached[hs_node_index(explorer, at)] - 1) ||
        player->at.moves == 0) {
        return;
    }
    HsPosition here = player->at;
    uint32_t first = here.moves - 1;
    // A lap may take a few choices, such as to buy and then to sell.
    for (uint32_t length = 1; here.stop == HS_AT_MENU && raised == HS_NONE &&
                              length <= LONGEST_LAP && length <= here.moves;
         length++) {
        raised = repeat(player, here.moves - length, flag, at.config);
        hs_player_rewind(player, here);
    }
    while (first > 0 && player->history.at[first].move.kind == HS_MOVE_CHOOSE) {
        first--;
    }
    if (raised == HS_NONE && hs_leave_talk(player)) {
        raised = repeat(player, first, flag, at.config);
    }
    if (raised != HS_NONE) {
        PUSH(explorer, explorer->result->rewards,
             (HsReward){at.config, at.node, hs_flag_info(explorer->world, raised).name});
    }
}

static bool is_negative(const HsExpr *amount)
{
    return amount->op == HS_NEGATE || (amount->op == HS_CONSTANT && amount->a < 0);
}

// A count that an entity keeps of itself is no reward, so `SELF.` flags are left out.
static void try_node(HsPlayer *player, HsNodeRef at)
{
    const HsCode *code = &at.config->code;
    for (uint32_t i = at.config->nodes.at[at.node].commands; i != HS_NONE;
         i = code->commands.at[i].last ? HS_NONE : i + 1) {
        const HsCommand *command = &code->commands.at[i];
        bool adds =
            (command->verb == HS_INCREASE && !is_negative(&code->exprs.at[command->value])) ||
            (command->verb == HS_SET && command->leaf.type != HEARSAY_STRING &&
             code->exprs.at[command->value].op == HS_ADD);
        if (adds && !at.config->flags.at[command->target].is_own) {
            try_reward(player, at, hs_command_target(command));
        }
    }
}

void hs_find_rewards(HsExplorer *explorer)
{
    uint64_t deadline = explorer->work + MOST_WORK;
    HsPlayer player;
    hs_player_open(&player, explorer);
    for (uint32_t i = 0; i < hs_program_count(explorer->world); i++) {
        HsNodeRef at = {hs_program_at(explorer->world, i), 0};
        for (; at.node < at.config->nodes.count && explorer->work < deadline && !explorer->failed;
             at.node++) {
            if (explorer->reached[hs_node_index(explorer, at)] != 0 &&
                !hs_node_is(at.config, at.node, HS_IS_ONCE)) {
                try_node(&player, at);
            }
        }
    }
    explorer->watched.config = NULL;
    hs_player_close(&player);
}
