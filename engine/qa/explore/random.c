#include "qa/explore/random.h"

#include "qa/explore/actions.h"
#include "qa/explore/forced.h"
#include "qa/explore/player.h"

// A story with no menu in reach is given up after this many moves in a row without a choice.
enum { MOST_IDLE_MOVES = 200000, LEAST_PATIENCE = 2000 };

// Each side of a roll is a move of its own, so that long odds do not hide a branch.
static bool move_at_random(HsPlayer *player, HsMoves *moves, uint64_t *random)
{
    uint32_t choices = hs_count_choices(player);
    if (choices > 0) {
        return hs_play_choice(player, hs_random_below(random, choices));
    }
    moves->count = 0;
    hs_list_moves(player, moves);
    return moves->count > 0 &&
           hs_play_move(player, moves->at[hs_random_below(random, moves->count)]);
}

void hs_play_at_random(HsExplorer *explorer, uint64_t choices, uint64_t seed)
{
    HsExploration *result = explorer->result;
    // A game that has shown nothing new for this long may be stuck. A larger story waits longer.
    uint32_t patience = LEAST_PATIENCE + hs_cell_count(explorer->world);
    uint32_t last_finding = 0;
    HsMoves moves = {0};
    HsPlayer player;
    result->limit = "random";
    explorer->noting = true;
    if (explorer->story->maps.count > 0) {
        hs_find_action_nodes(explorer);
        hs_find_forced_talks(explorer);
    }
    hs_player_open(&player, explorer);
    player.only_counts_nodes = true;
    for (uint32_t idle = 0;
         result->choices < choices && idle < MOST_IDLE_MOVES && !explorer->failed;) {
        bool at_menu = player.at.stop == HS_AT_MENU;
        uint32_t reached = result->reached_count;
        bool moved = move_at_random(&player, &moves, &seed);
        result->choices += at_menu && moved;
        idle = at_menu && moved ? 0 : idle + 1;
        last_finding = result->reached_count > reached ? player.at.moves : last_finding;
        if (!moved || player.at.stop == HS_AT_ENDING || player.at.moves - last_finding > patience) {
            hs_player_rewind(&player, player.start);
            last_finding = 0;
        }
    }
    hs_player_close(&player);
    explorer->noting = false;
    hs_free(NULL, moves.at);
}
