// explorer.h: what the explorer's files share. docs/exploring.md gives the reasoning.
//
//   cast.c       lists what can happen between talks: the threads
//   variables.c  finds which cells a rule can tell apart, and how finely
//   parts.c      groups threads into parts that can be explored alone
//   moves.c      makes one move on the real runtime
//   states.c     packs the world into a key, and numbers the keys
//   expand.c     makes every move that a state allows
//   search.c     visits every state of one part, nearest first
//   faults.c     finds traps, soft locks and broken rules in the graph of states
//   findings.c   keeps what was found, each with its shortest route
#ifndef HS_EXPLORER_H
#define HS_EXPLORER_H

#include "qa/explore/explore.h"
#include "story/walls.h"

// Adds to an array. Running out of memory sticks, and ends the exploration.
#define PUSH(explorer, array, ...)                                                                 \
    ((void)(HS_PUSH(NULL, array, __VA_ARGS__) || ((explorer)->failed = true)))

typedef HS_ARRAY(uint32_t) HsNumbers;

typedef struct {
    const HsConfig *config; // NULL for no node.
    uint32_t node;
} HsNodeRef;

// ---- The cast ----

// A bystander's bark on an EMIT.
typedef struct {
    uint32_t event; // In the world's `strings`.
    uint32_t speaker, node;
} HsListener;

// An actor that has dialogue.
typedef struct {
    const HsActor *actor;
    const HsRole *role;
    uint32_t first_thread, thread_count;
    HS_ARRAY(HsListener) listeners; // Who can overhear a talk with this one.
    // Presence is tested between talks, so a listener that may vanish has a cell of ours which
    // says whether it was away when the talk began. Else HS_NONE.
    uint32_t was_absent;
} HsSpeaker;

typedef enum {
    HS_THREAD_TALK, // `speaker` from `node`.
    HS_THREAD_NEAR, // Its bark when the hero comes near.
    HS_THREAD_HOST, // The host sets `host_flags[node]`.
    HS_THREAD_RULE, // `always[node]` is tested.
} HsThreadKind;

typedef struct {
    HsThreadKind kind;
    uint32_t speaker, node;
    HsNumbers nodes;         // All that links can lead to.
    HsNumbers reads, writes; // Variables.
    bool walks;              // It is on a map, so it also reads whatever opens or bars a way.
    bool may_end_story;
    bool in_hand; // It belongs to the part being searched.
} HsThread;

// ---- Variables: two for each cell, its value and its check's having been passed ----

typedef struct {
    bool written, rises, falls;
    bool computed;     // It is set to something other than a constant.
    bool matters;      // Some rule depends on it.
    bool exact;        // Not only through comparisons with constants.
    int32_t low, high; // Values beyond these are all alike.
    uint32_t slot;     // Its place plus 1 among the variables of the part in hand, or 0.
} HsVariable;

static inline uint32_t hs_variable(uint32_t cell, bool passed)
{
    return 2 * cell + passed;
}

// ---- Parts ----

// Threads, with every thread that writes what they read.
typedef struct {
    HsNumbers threads, variables; // Both sorted.
    bool walks;
    bool covered;                // A larger part holds all of it.
    const char *limit, *growing; // As in HsExploration. `limit` is NULL once it is complete.
    uint64_t states;
    HsNumbers soft_locks; // Trails to where its own endings go out of reach, shortest first.
} HsPart;

// ---- Moves ----

typedef enum { HS_MOVE_NONE, HS_MOVE_TALK, HS_MOVE_CHOOSE, HS_MOVE_DOOR, HS_MOVE_SET } HsMoveKind;

typedef struct {
    uint8_t kind;        // HsMoveKind
    uint8_t dice;        // HearsayDiceMode
    uint32_t index;      // The thread, the option's node, or which of the host flag's values.
    const void *subject; // The option's HsConfig, the HsDoor or the HsHostFlag.
} HsMove;

typedef enum { HS_AT_MENU, HS_AT_REST, HS_AT_ENDING } HsStop;

// ---- Findings ----

// Routes share their beginnings, so they are kept as a tree. Trail 0 is the empty route.
typedef struct {
    uint32_t parent, length;
    const char *step;
    HsNodeRef last; // The last node entered.
} HsTrail;

typedef enum {
    HS_SAW_NODE = 1 << 0,
    HS_SAW_DEAD_END = 1 << 1,
    HS_SAW_ERROR = 1 << 2,
    HS_SAW_ENDING = 1 << 3,
    HS_SAW_IN_GRAPH = 1 << 4, // Whichever fault faults.c is looking for.
} HsSight;

// The first time in a search that something happened at a node. Its route is worked out later.
typedef struct {
    HsSight sight;
    HsNodeRef at;
    uint32_t state;
    HsMove move;
    const char *detail; // The error's message or the ending's name.
} HsSighting;

typedef struct HsExplorer {
    HsStory *story;
    HearsayWorld *world;
    HsExploreOptions options;
    HsExploration *result;
    HsArena arena;
    bool failed;

    HS_ARRAY(HsSpeaker) speakers;
    uint32_t *first_speaker; // For each map, an offset into `speaker_of`; the last is the unplaced.
    HsNumbers speaker_of;    // For each actor, its speaker or HS_NONE.
    HS_ARRAY(HsThread) threads;
    HsVariable *variables;
    HsNumbers walk_reads;
    HS_ARRAY(HsPart) parts;

    // The move in hand.
    uint32_t state;
    HsMove move;
    HsNodeRef last; // The last node that it entered.
    bool watching;  // Sightings are noted. Off while routes are retraced.

    uint32_t *first_node; // For each config, an offset into the next two.
    uint8_t *seen;        // HsSight bits, for this search.
    uint32_t *reached;    // The shortest trail to the node plus 1, or 0.
    HS_ARRAY(HsSighting) sightings;
    HS_ARRAY(HsTrail) trails;
    HsNames steps, fault_keys, ending_names;
} HsExplorer;

// cast.c
void hs_gather_cast(HsExplorer *explorer);
// Fills in each thread's `nodes` and `may_end_story`. A random run is spared the cost.
void hs_trace_threads(HsExplorer *explorer);
// HS_NONE if the actor has no dialogue.
uint32_t hs_speaker_of(const HsExplorer *explorer, const HsActor *actor);
// Adds every node that links can lead to from `start`.
void hs_follow_links(HsExplorer *explorer, const HsConfig *config, uint32_t start,
                     HsNumbers *nodes);
uint32_t hs_host_flag_cell(const HsExplorer *explorer, const HsHostFlag *flag);

// variables.c: fills `variables`, `walk_reads`, and each thread's reads and writes.
void hs_find_variables(HsExplorer *explorer);

// parts.c
void hs_split_into_parts(HsExplorer *explorer);
// Adds the part that holds all the threads that can end the story.
void hs_add_ending_part(HsExplorer *explorer);
void hs_sort_numbers(HsNumbers *numbers);
bool hs_has_number(const HsNumbers *sorted, uint32_t number);

// moves.c. Each plays up to the next menu or the end of the talk.
HsStop hs_start_thread(HsExplorer *explorer, uint32_t thread);
// `index` is into the talk's `candidates`.
HsStop hs_choose_option(HsExplorer *explorer, const HsSpeaker *speaker, uint32_t index,
                        HearsayDiceMode dice);
void hs_set_host_flag(HsExplorer *explorer, const HsHostFlag *flag, uint32_t value);
void hs_come_near(HsExplorer *explorer, const HsThread *thread);
// Fills in the ways that a candidate's roll can go, and returns how many there are.
uint32_t hs_ways_to_roll(const HearsayWorld *world, uint32_t index, HearsayDiceMode ways[2]);

// search.c: explores the part up to `limit` states, and adds what it finds.
void hs_search_part(HsExplorer *explorer, HsPart *part, uint64_t limit);

// findings.c
HsExplorer *hs_begin_exploring(HsStory *story, const HsExploreOptions *options,
                               HsExploration *result);
bool hs_end_exploring(HsExplorer *explorer);
// Zeroed, and freed with the result. NULL sets `failed`.
void *hs_explorer_alloc(HsExplorer *explorer, size_t count, size_t size);
// Notes the move in hand, if it is the first in this search to do that at the node.
void hs_sight(HsExplorer *explorer, HsSight sight, HsNodeRef at, const char *detail);
void hs_keep_sighting(HsExplorer *explorer, const HsSighting *sighting, uint32_t trail);
// `last` is the last node that the move entered, if any.
uint32_t hs_extend_trail(HsExplorer *explorer, uint32_t trail, HsMove move, HsNodeRef last);
uint32_t hs_join_trails(HsExplorer *explorer, uint32_t first, uint32_t second);
// Keeps the fault unless the same one is known by a route that is no longer.
void hs_add_fault(HsExplorer *explorer, HsFault fault, uint32_t trail);

static inline uint32_t hs_node_index(const HsExplorer *explorer, HsNodeRef at)
{
    return explorer->first_node[at.config->number] + at.node;
}

#endif
