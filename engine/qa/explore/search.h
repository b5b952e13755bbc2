// search.h: the graph of one part's states. Private to expand.c, search.c and faults.c.
//
// A state is a moment when the player decides: between talks, or at a menu. States are numbered
// in the order found, which is by distance from the start. Edges do not say which move they are;
// the few that a route needs are played again.
#ifndef HS_SEARCH_H
#define HS_SEARCH_H

#include "qa/explore/states.h"

// Where the hero is: the first word of a state's key.
typedef struct {
    uint32_t spot;    // See walls.h. HS_NONE in a part that never walks.
    uint32_t speaker; // HS_NONE between talks.
    HsListName menu;
} HsStanding;

enum {
    HS_CAN_END_STORY = 1 << 0,
    HS_CAN_END_TALK = 1 << 1,
    HS_IS_MENU = 1 << 2,
    HS_IS_BAD = 1 << 3, // Between talks, with whichever fault faults.c is looking for.
};

typedef struct HsSearch HsSearch;

// Is shown a move, which is in the explorer's `move`, and where it leads. Returns false to stop.
typedef bool HsEdgeVisitor(HsSearch *search, HsStop stop, uint32_t place);

struct HsSearch {
    HsExplorer *explorer;
    HsPart *part;
    HsStates states;
    uint64_t limit;
    size_t most_region_bytes;

    HS_ARRAY(HsStanding) places;
    uint32_t *place_slots; // A hash table of places plus 1.
    uint32_t place_mask;
    HsNumbers anywhere;         // The part's threads that need no walking to.
    HS_ARRAY(HsCandidate) menu; // The menu in hand, since each choice overwrites the talk's,
    HS_ARRAY(HsPass) passes;    // its paths,
    HS_ARRAY(HsMove) choices;   // and the ways to answer it, by index into `menu`.

    HsNumbers parents; // For each state.
    HS_ARRAY(uint8_t) marks;
    HsNumbers first_edge; // For each expanded state, and one more.
    HsNumbers edges;
    HsNumbers levels; // The first state at each distance from the start.

    uint32_t *trails; // For each state, its trail plus 1 once that is known.
    void *visitor_data;
};

// expand.c
// The place between talks for a hero at `spot`, as the world stands. HS_NONE if memory ran out.
uint32_t hs_resting_place(HsSearch *search, uint32_t spot);
// Plays every move from the state. Returns false if the visitor stopped it.
bool hs_expand(HsSearch *search, uint32_t state, HsEdgeVisitor *visitor);

// search.c
// The trail with the move from one state to the next added.
uint32_t hs_trace_edge(HsSearch *search, uint32_t trail, uint32_t from, uint32_t to);
// A shortest route to the state.
uint32_t hs_trail_to(HsSearch *search, uint32_t state);

// faults.c
void hs_find_graph_faults(HsSearch *search);

static inline uint32_t hs_expanded_count(const HsSearch *search)
{
    return search->first_edge.count - 1;
}

#endif
