// state_graph.h: the graph of one slice's states, and the moves that lead out of each.
//
// A state is a moment when the player decides: between talks, or at a menu. States are numbered
// in the order found, which is by distance from the start. Edges do not say which move they are;
// past the first states, the few that a route needs are played again.
#ifndef HS_STATE_GRAPH_H
#define HS_STATE_GRAPH_H

#include "qa/explore/memo.h"
#include "qa/explore/moves.h"
#include "qa/explore/sleep.h"

// Where the hero is: the first word of a state's key.
typedef struct {
    uint32_t spot;    // See walls.h. HS_NONE in a slice that never walks.
    uint32_t speaker; // HS_NONE between talks.
    uint32_t menu;    // See hs_note_menu().
} HsHeroPlace;

enum {
    HS_CAN_END_STORY = 1 << 0,
    HS_CAN_END_TALK = 1 << 1,
    HS_IS_MENU = 1 << 2,
    HS_IS_BAD = 1 << 3, // Between talks, with whichever fault faults.c is looking for.
};

// How a state was first reached.
typedef struct {
    uint32_t state;
    uint32_t way; // An index in the slice's `actions` or the menu's choices, or HS_BY_WALKING.
} HsParent;

typedef struct {
    HsMove move;
    HsNodeRef last;
} HsKeptMove;

#define HS_BY_WALKING (HS_NONE - 1)

typedef struct HsStateGraph HsStateGraph;

// Called for each move, which is in the explorer's `move`. Returns false to stop.
typedef bool HsEdgeVisitor(HsStateGraph *graph, HsStop stop, uint32_t place);

struct HsStateGraph {
    HsExplorer *explorer;
    HsSlice *slice;
    HsStates states;
    uint64_t limit;
    bool impatient; // It gives up once the story looks too large.
    size_t most_region_bytes;

    HsTuples places; // Each holds an HsHeroPlace.
    // The slice's actions begin with those on a map, and end with its rules, which make no move.
    uint32_t walker_count, mover_count;

    // The expansion in hand.
    bool building;      // It is the state's first, so it may leave out moves that add nothing.
    uint32_t way;       // As in HsParent, of the move being made.
    uint32_t only_way;  // The one to try, or HS_NONE for all.
    uint32_t memo_slot; // Where to remember the move's outcome, or HS_NONE.
    HsNumbers drowsy;   // Actions that were played, and are to be tested for sleep.
    HsSleep sleep;
    HsMemo memo;

    HS_ARRAY(HsParent) parents; // For each state.
    // The moves to the first few thousand states, and of the queue while those last.
    HS_ARRAY(HsKeptMove) moves, queued_moves;
    HS_ARRAY(uint8_t) marks;
    HsNumbers first_edge; // For each expanded state, and one more.
    HsNumbers edges;
    HsNumbers levels; // The first state at each distance from the start.

    uint32_t *traces; // For each state, its trace plus 1 once that is known.
    void *visitor_data;
};

// The place between talks for a hero at `spot`, as the world stands. HS_NONE if memory ran out.
uint32_t hs_resting_place(HsStateGraph *graph, uint32_t spot);
// Plays every move from the state, undoing each before the next.
// Returns false if the visitor stopped it.
bool hs_expand(HsStateGraph *graph, uint32_t state, HsEdgeVisitor *visitor);

// The trace with the move from one state to the next added.
uint32_t hs_extend_by_edge(HsStateGraph *graph, uint32_t trace, uint32_t from, uint32_t to);
// A shortest route to the state.
uint32_t hs_trace_to(HsStateGraph *graph, uint32_t state);

static inline HsHeroPlace hs_place_of(const HsStateGraph *graph, uint32_t state)
{
    HsTuple place = graph->places.list.at[hs_state_place(&graph->states, state)];
    return (HsHeroPlace){place.a, place.b, place.c};
}

static inline uint32_t hs_expanded_count(const HsStateGraph *graph)
{
    return graph->first_edge.count - 1;
}

#endif
