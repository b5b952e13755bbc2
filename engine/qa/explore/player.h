// player.h: plays one game on the real runtime, a move at a time, and can take moves back.
//
// While the explorer is `noting`, whatever a move finds is kept with the route so far. Only one
// player may be open at a time.
#ifndef HS_EXPLORE_PLAYER_H
#define HS_EXPLORE_PLAYER_H

#include "qa/explore/moves.h"

// A moment of the game. The player can go back to any on the way to the present one.
typedef struct {
    HsStop stop;
    uint32_t spot;          // See regions.h. HS_NONE if there are no maps.
    uint32_t speaker, menu; // At a menu; else HS_NONE.
    HsNodeRef last;         // The last node entered.
    uint32_t moves, writes; // So far.
    // Lists in `rule_lists`, plus 1: the rules that were false at the last two pauses between
    // talks.
    uint32_t broken, broken_before;
    uint64_t id;
} HsPosition;

typedef struct {
    HsMove move;
    HsNodeRef last;
    uint32_t trace; // HS_NONE until it is needed.
} HsPlayedMove;

typedef struct {
    HsExplorer *explorer;
    HsPosition at, start;
    HS_ARRAY(HsPlayedMove) history;
    HsTuples rule_lists; // A rule, and the rest of the list.
    uint64_t positions;
    uint64_t listed;        // The position whose menu the explorer's `choices` hold.
    bool only_counts_nodes; // No route is kept to a node that is reached.
} HsPlayer;

// The world must be as in a new game, and is so again after closing.
void hs_player_open(HsPlayer *player, HsExplorer *explorer);
void hs_player_close(HsPlayer *player);
void hs_player_rewind(HsPlayer *player, HsPosition position);

// Adds every move that can be made now.
void hs_list_moves(HsPlayer *player, HsMoves *moves);
// Returns false, and changes nothing, if the move cannot be made now.
bool hs_play_move(HsPlayer *player, HsMove move);
// A cheaper way to the moves of hs_list_moves(), in the same order, at a menu that has just been
// reached. The count is 0 wherever that does not serve.
uint32_t hs_count_choices(const HsPlayer *player);
bool hs_play_choice(HsPlayer *player, uint32_t index);
// Plays the trace from a new game.
bool hs_play_trace(HsPlayer *player, uint32_t trace);
// The route so far.
uint32_t hs_player_trace(HsPlayer *player);

// Whether the last talk, or other move between talks, made `always[rule]` false.
bool hs_just_broke(const HsPlayer *player, uint32_t rule);
// The same for two positions if they are at one menu, or between talks in one region.
HsTuple hs_player_place(HsPlayer *player);

#endif
