#include "qa/explore/guided.h"

#include "program/value.h"

enum {
    MOST_DEPTH = 400,
    ROUNDS_WITH_CHANCE = 5,
    // A counter is followed this far past the constants that it is compared with.
    COUNTER_MARGIN = 4,
    MOST_DETOUR_STATES = 200,
};

typedef struct {
    HsPlayer *player;
    HsExplorer *explorer;
    const HsGuide *guide;
    uint64_t random, deadline;
    HsTuples values; // Each value that a flag has had in this game, and each node entered.
    HsMoves moves;   // A stack: those still to try at each level of the search.

    // One search for something new.
    HsTuples visited;
    bool leaving; // It looks for the end of the talk instead.
    bool detours; // It tells states apart by their flags, so it can undo things on the way.
} Game;

static int32_t rough_value(const Game *game, uint32_t cell, int32_t value)
{
    const HsVariable *variable = &game->explorer->variables[hs_variable(cell, false)];
    bool is_visits = hs_cell_at(game->explorer->world, cell).flag == 0;
    if (!variable->matters) {
        return is_visits && value > 0;
    }
    if (hs_cell_at(game->explorer->world, cell).is_decimal) {
        return hs_whole_part((double)hs_float(value)) % COUNTER_MARGIN;
    }
    if (!variable->rises && !variable->falls && !variable->computed) {
        return value;
    }
    bool open = variable->exact || variable->period != 0 || (variable->rises && variable->falls);
    int64_t margin = open ? COUNTER_MARGIN + (int64_t)variable->period : -1;
    int64_t least = (variable->least < 0 ? variable->least : -1) - margin;
    int64_t most = (variable->most > 2 ? variable->most : 2) + margin;
    return hs_saturate(value < least ? least : value > most ? most : value);
}

static HsTuple present_value(const Game *game, uint32_t cell)
{
    HsCell now = hs_cell_at(game->explorer->world, cell);
    return (HsTuple){cell, (uint32_t)rough_value(game, cell, now.value),
                     now.flag == 0 && now.is_set, 0};
}

typedef enum { REFUSED, NOTHING_NEW, NEW } Outcome;

// Judges the move made since `before`, and folds its changes into `hash`.
static Outcome judge(Game *game, HsPosition before, uint32_t *hash)
{
    const HsGuide *guide = game->guide;
    uint32_t count = 0;
    const HsUndo *log = hs_machine_log(game->explorer->world, &count);
    bool is_new = false;
    for (uint32_t i = before.writes; i < count; i++) {
        uint32_t cell = log[i].cell;
        int64_t step = (int64_t)hs_cell_at(game->explorer->world, cell).value - log[i].before.value;
        if (guide->leanings != NULL && step * guide->leanings[cell] < 0) {
            return REFUSED;
        }
        HsTuple now = present_value(game, cell);
        uint32_t was = (uint32_t)rough_value(game, cell, log[i].before.value);
        is_new |= (now.b != was || now.c != 0) && hs_tuples_find(&game->values, now) == HS_NONE;
        *hash +=
            hs_tuple_hash((HsTuple){cell, now.b, 0, 0}) - hs_tuple_hash((HsTuple){cell, was, 0, 0});
    }
    HsStop stop = game->player->at.stop;
    if (stop == HS_AT_ENDING || (guide->allows != NULL && !guide->allows(guide->user))) {
        return REFUSED;
    }
    return (game->leaving ? stop == HS_AT_REST : is_new) ? NEW : NOTHING_NEW;
}

static void remember_values(Game *game, uint32_t since)
{
    uint32_t count = 0;
    const HsUndo *log = hs_machine_log(game->explorer->world, &count);
    for (uint32_t i = since; i < count; i++) {
        HsTuple now = present_value(game, log[i].cell);
        hs_explorer_number(game->explorer, &game->values, now);
        now.b = (uint32_t)rough_value(game, log[i].cell, log[i].before.value);
        hs_explorer_number(game->explorer, &game->values, now);
    }
}

static bool is_first_visit(Game *game, uint32_t hash)
{
    HsTuple place = hs_player_place(game->player);
    uint32_t known = game->visited.list.count;
    place.d = game->detours ? hash : 0;
    return (!game->detours || known < MOST_DETOUR_STATES + 4 * game->explorer->actions.count) &&
           hs_explorer_number(game->explorer, &game->visited, place) == known;
}

// Draws one of the moves from `first` on, and swaps it to `first`.
static HsMove draw_move(Game *game, uint32_t first)
{
    HsMove *moves = game->moves.at;
    uint32_t other = first + hs_random_below(&game->random, game->moves.count - first);
    HsMove move = moves[other];
    moves[other] = moves[first];
    moves[first] = move;
    return move;
}

static bool has_time(const Game *game)
{
    return game->explorer->work < game->deadline && !hs_has_target(game->explorer) &&
           !game->explorer->failed;
}

// Tries each move. Unless one is new, it leaves on the stack those that lead to unvisited places.
static bool try_each_move(Game *game, uint32_t hash)
{
    HsPlayer *player = game->player;
    HsPosition here = player->at;
    uint32_t kept = game->moves.count;
    hs_list_moves(player, &game->moves);
    for (uint32_t i = kept; i < game->moves.count && has_time(game); i++) {
        uint32_t after = hash;
        Outcome outcome =
            hs_play_move(player, draw_move(game, i)) ? judge(game, here, &after) : REFUSED;
        if (outcome == NEW) {
            return true;
        }
        if (outcome == NOTHING_NEW && is_first_visit(game, after)) {
            game->moves.at[kept++] = player->history.at[here.moves].move;
        }
        hs_player_rewind(player, here);
    }
    game->moves.count = kept;
    return false;
}

// Depth first. It leaves the player just after the new move, or else where they were.
static bool seek(Game *game, uint32_t hash, uint32_t depth)
{
    HsPlayer *player = game->player;
    HsPosition here = player->at;
    uint32_t first = game->moves.count;
    bool found = try_each_move(game, hash);
    for (uint32_t i = first; !found && i < game->moves.count && depth < MOST_DEPTH; i++) {
        uint32_t after = hash;
        found = has_time(game) && hs_play_move(player, game->moves.at[i]) &&
                judge(game, here, &after) != REFUSED && seek(game, after, depth + 1);
        if (!found) {
            hs_player_rewind(player, here);
        }
    }
    game->moves.count = first;
    return found;
}

static bool search(Game *game, bool leaving)
{
    bool found = false;
    game->leaving = leaving;
    // The host and the dice may answer differently another time.
    int rounds = game->explorer->oracle.scripts.list.count > 0 ? ROUNDS_WITH_CHANCE : 2;
    for (int round = 0; round < rounds && !found; round++) {
        game->detours = round == rounds - 1;
        is_first_visit(game, 0);
        found = seek(game, 0, 0);
        hs_tuples_free(&game->visited);
    }
    return found;
}

static Game begin_game(HsPlayer *player, const HsGuide *guide)
{
    return (Game){.player = player,
                  .explorer = player->explorer,
                  .guide = guide,
                  .random = guide->seed,
                  .deadline = player->explorer->work + guide->most_work};
}

void hs_play_guided(HsPlayer *player, const HsGuide *guide)
{
    Game game = begin_game(player, guide);
    HsPosition pause = player->at;
    remember_values(&game, 0);
    for (uint32_t writes = player->at.writes; search(&game, false); writes = player->at.writes) {
        remember_values(&game, writes);
        // A pause is worth keeping now and then, in case the game later gets stuck in a talk.
        if (player->at.stop == HS_AT_REST ||
            (hs_random_below(&game.random, 8) == 0 && search(&game, true))) {
            pause = player->at;
        }
    }
    game.deadline += guide->most_work / 4;
    if (player->at.stop != HS_AT_REST && !search(&game, true)) {
        hs_player_rewind(player, pause);
    }
    hs_tuples_free(&game.values);
    hs_free(NULL, game.moves.at);
}

bool hs_leave_talk(HsPlayer *player)
{
    enum { MOST_WORK = 20000 };
    HsGuide guide = {.most_work = MOST_WORK};
    Game game = begin_game(player, &guide);
    bool left =
        player->at.stop == HS_AT_REST || (player->at.stop == HS_AT_MENU && search(&game, true));
    hs_free(NULL, game.moves.at);
    return left;
}
