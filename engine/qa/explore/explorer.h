// explorer.h: the data of one exploration. docs/exploring.md gives the reasoning.
//
// actions.c lists what can happen between talks, variables.c finds what the rules can tell apart,
// slices.c splits the story into independent slices, and schedule.c has search.c search each.
#ifndef HS_EXPLORER_H
#define HS_EXPLORER_H

#include "qa/explore/explore.h"
#include "runtime/machine.h"
#include "story/walls.h"

// Adds to an array. Running out of memory sticks, and ends the exploration.
#define PUSH(explorer, array, ...)                                                                 \
    ((void)(HS_PUSH(NULL, array, __VA_ARGS__) || ((explorer)->failed = true)))

typedef HS_ARRAY(uint32_t) HsNumbers;

typedef struct {
    const HsProgram *config; // NULL for no node.
    uint32_t node;
} HsNodeRef;

// ---- Speakers and actions ----

// A bystander's bark on an EMIT.
typedef struct {
    const char *event;
    uint32_t speaker, node;
} HsListener;

// An actor that has dialogue.
typedef struct {
    const HsActor *actor;
    const HsBinding *binding;
    uint32_t first_action, action_count;
    HS_ARRAY(HsListener) listeners; // Who can overhear a talk with this one.
    // Presence is tested between talks, so a listener that may vanish has a cell of ours which
    // says whether it was away when the talk began. Else HS_NONE.
    uint32_t was_absent;
} HsSpeaker;

typedef enum {
    HS_ACTION_TALK, // `speaker` from `node`.
    HS_ACTION_NEAR, // Its bark when the hero comes near.
    HS_ACTION_HOST, // The host sets `host_flags[node]`.
    HS_ACTION_RULE, // `always[node]` is tested.
} HsStoryActionKind;

typedef struct {
    HsStoryActionKind kind;
    uint32_t speaker, node;
    HsNumbers nodes;         // All that links can lead to.
    HsNumbers reads, writes; // Variables.
    bool walks;              // It is on a map, so it also reads whatever opens or bars a way.
    bool may_end_story;
    bool may_move_hero; // By a `goto` direction.
    bool active;        // It belongs to the slice being searched.
} HsStoryAction;

// ---- Variables: two for each cell, its value and its check's having been passed ----

typedef struct {
    bool written, rises, falls;
    bool computed;     // It is set to something other than a constant.
    bool matters;      // Some rule depends on it.
    bool exact;        // Not only through comparisons with constants.
    int32_t low, high; // Values beyond these are all alike.
    uint32_t slot;     // Its place plus 1 among the variables of the current slice, or 0.
} HsVariable;

static inline uint32_t hs_variable(uint32_t cell, bool passed)
{
    return 2 * cell + passed;
}

// ---- Slices ----

// Actions, with every action that writes what they read.
typedef struct {
    HsNumbers actions, variables; // Both sorted.
    bool walks;
    bool covered;                // A larger slice holds all of it.
    const char *limit, *growing; // As in HsExploration. `limit` is NULL once it is complete.
    uint64_t states;
    HsNumbers soft_locks; // Traces to where its own endings go out of reach, shortest first.
} HsSlice;

// ---- Moves ----

typedef enum { HS_MOVE_NONE, HS_MOVE_TALK, HS_MOVE_CHOOSE, HS_MOVE_DOOR, HS_MOVE_SET } HsMoveKind;

typedef struct {
    uint8_t kind;        // HsMoveKind
    uint8_t dice;        // HearsayDiceMode
    uint32_t index;      // The action, the option's node, or which of the host flag's values.
    const void *subject; // The option's HsProgram, the HsDoor or the HsHostFlag.
} HsMove;

// ---- Findings ----

// Routes share their beginnings, so they are kept as a tree. Trace 0 is the empty route.
typedef struct {
    uint32_t parent, length;
    const char *step;
    HsNodeRef last; // The last node entered.
} HsTraceStep;

typedef enum {
    HS_FINDING_NODE = 1 << 0,
    HS_FINDING_DEAD_END = 1 << 1,
    HS_FINDING_ERROR = 1 << 2,
    HS_FINDING_ENDING = 1 << 3,
    HS_FINDING_IN_GRAPH = 1 << 4, // Whichever fault faults.c is looking for.
} HsFindingKind;

// The first time in a search that something happened at a node. Its route is worked out later.
typedef struct {
    HsFindingKind kind;
    HsNodeRef at;
    uint32_t state;
    HsMove move;
    const char *detail; // The error's message or the ending's name.
} HsNodeFinding;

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
    HS_ARRAY(HsStoryAction) actions;
    HsVariable *variables;
    HsNumbers walk_reads;
    HS_ARRAY(HsSlice) slices;

    // The current move.
    uint32_t state;
    HsMove move;
    HsChoices choices; // Of the menu that it answers.
    HsNodeRef last;    // The last node that it entered.
    uint32_t sent_to;  // The spot that its last `goto` led to, or HS_NONE.
    bool noting;       // Findings are noted. Off while routes are retraced.

    uint32_t *first_node; // For each config, an offset into the next two.
    uint8_t *seen;        // HsFindingKind bits, for this search.
    uint32_t *reached;    // The shortest trace to the node plus 1, or 0.
    HS_ARRAY(HsNodeFinding) findings;
    HS_ARRAY(HsTraceStep) traces;
    HsNames steps, fault_keys, ending_names;
} HsExplorer;

void hs_explorer_free(HsExplorer *explorer);
// Zeroed, and freed with the explorer. NULL sets `failed`.
void *hs_explorer_alloc(HsExplorer *explorer, size_t count, size_t size);
// Adds the text to `names` and frees the buffer. Returns the lasting copy, and its number.
const char *hs_explorer_keep_text(HsExplorer *explorer, HsNames *names, HsBuffer *text,
                                  uint32_t *number);

// Also removes repeats.
void hs_sort_numbers(HsNumbers *numbers);
bool hs_has_number(const HsNumbers *sorted, uint32_t number);

static inline uint32_t hs_node_index(const HsExplorer *explorer, HsNodeRef at)
{
    return explorer->first_node[hs_program_number(explorer->world, at.config)] + at.node;
}

#endif
