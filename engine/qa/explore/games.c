#include "qa/explore/games.h"

#include "qa/explore/guided.h"

enum { LEAST_GAMES = 3, MOST_GAMES = 40, GAMES_OF_PATIENCE = 3, CHEAP_GAMES = 100000 };

// The first game leans nowhere, the next two push every counter up and down, and the rest mix.
static void choose_leanings(const HsExplorer *explorer, uint32_t game, int8_t *leanings,
                            uint64_t *random)
{
    for (uint32_t cell = 0; cell < hs_cell_count(explorer->world); cell++) {
        const HsVariable *variable = &explorer->variables[hs_variable(cell, false)];
        bool swings = variable->rises && variable->falls && !variable->fractional;
        leanings[cell] = (int8_t)(!swings              ? 0
                                  : game < LEAST_GAMES ? (game == 1) - (game == 2)
                                                       : (int)hs_random_below(random, 3) - 1);
    }
}

static uint32_t count_findings(const HsExploration *result)
{
    return result->reached_count + result->faults.count + result->endings.count;
}

void hs_play_games(HsPlayer *player, HsNumbers *games, uint64_t most_moves)
{
    HsExplorer *explorer = player->explorer;
    const HsExploration *result = explorer->result;
    int8_t *leanings = hs_explorer_scratch(explorer, hs_cell_count(explorer->world), 1);
    uint64_t began = explorer->work;
    uint64_t random = 0;
    for (uint32_t game = 0, idle = 0; leanings != NULL && game < MOST_GAMES &&
                                      !hs_has_target(explorer) && hs_explorer_goes_on(explorer);
         game++) {
        uint64_t spent = explorer->work - began;
        bool is_enough = result->reached_count == result->node_count ||
                         idle >= (spent < CHEAP_GAMES ? GAMES_OF_PATIENCE : 1);
        if (spent >= most_moves || (game >= LEAST_GAMES && is_enough)) {
            break;
        }
        uint32_t known = count_findings(result);
        choose_leanings(explorer, game, leanings, &random);
        hs_player_rewind(player, player->start);
        hs_play_guided(player, &(HsGuide){.seed = hs_random(&random),
                                          .leanings = leanings,
                                          .most_work = most_moves / 4});
        uint32_t trace = hs_player_trace(player);
        PUSH(explorer, *games, trace);
        idle = count_findings(result) > known ? 0 : idle + 1;
    }
    hs_free(NULL, leanings);
}
