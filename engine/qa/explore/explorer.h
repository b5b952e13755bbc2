// explorer.h: the data of one exploration. docs/exploring.md gives the reasoning.
//
// actions.c lists what can happen between talks, variables.c finds what the rules can tell apart,
// slices.c splits the story into independent slices, and schedule.c has search.c search each.
#ifndef HS_EXPLORER_H
#define HS_EXPLORER_H

#include "qa/explore/explore.h"
#include "qa/explore/tuples.h"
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

// A node as one entity speaks it.
typedef struct {
    const HsBinding *binding;
    uint32_t node;
} HsBoundNode;

typedef HS_ARRAY(HsBoundNode) HsBoundNodes;

// ---- Speakers and actions ----

// A bystander's bark on an EMIT.
typedef struct {
    const char *event;
    uint32_t speaker, node;
} HsListener;

// What is done about a touch trigger that the hero may be unable to avoid.
typedef enum {
    HS_TOUCH_HARMLESS, // Or it can be avoided, or there is none.
    HS_TOUCH_FORCED,
    HS_TOUCH_TRUSTED, // It is among the assumptions.
} HsTouch;

// An actor that has dialogue.
typedef struct {
    const HsActor *actor;
    const HsBinding *binding;
    uint32_t first_action, action_count;
    HS_ARRAY(HsListener) listeners; // Who can overhear a talk with this one.
    // Presence is tested between talks, so a listener that may vanish has a cell of ours which
    // says whether it was away when the talk began. Else HS_NONE.
    uint32_t was_absent;
    HsTouch touch;
} HsSpeaker;

typedef enum {
    HS_ACTION_TALK, // `speaker` from `node`.
    HS_ACTION_NEAR, // Its bark when the hero comes near.
    HS_ACTION_HOST, // The host sets `host_flags[node]`.
    HS_ACTION_RULE, // `always[node]` is tested.
} HsStoryActionKind;

// A condition tells the variable's values apart only from `low` to `high`.
typedef struct {
    uint32_t variable;
    int32_t low, high;
} HsComparison;

typedef struct {
    HsStoryActionKind kind;
    uint32_t speaker, node;
    HsBoundNodes nodes;      // All that links and calls can lead to.
    HsNumbers reads, writes; // Variables.
    HS_ARRAY(HsComparison) comparisons;
    bool walks; // It is on a map, so it also reads whatever opens or bars a way.
    bool may_end_story;
    bool may_move_hero; // By a `goto` direction, or as a forced talk that the hero walks into.
} HsStoryAction;

// ---- Variables: two for each cell: its value, and whether a check was passed or a flag has a
// fraction ----

typedef struct {
    bool written, rises, falls;
    bool computed;       // It is set to something other than a constant.
    bool repeats;        // A node that may be entered again and again changes it by some amount.
    bool fractional;     // It may be given a fraction.
    bool ranked;         // A pick compares it with other visits.
    uint32_t rotation;   // In `rotations`, plus 1; or 0.
    bool matters;        // Some rule depends on it.
    bool exact;          // Not only through comparisons with constants.
    int32_t low, high;   // Values beyond these are all alike.
    int32_t least, most; // Just beyond the constants that it is compared with.
    uint32_t period;     // If not 0, values beyond `high` are alike only if this far apart.
    uint32_t slot;       // Its place plus 1 among the variables of the current slice, or 0.
} HsVariable;

static inline uint32_t hs_variable(uint32_t cell, bool passed)
{
    return 2 * cell + passed;
}

// The visits that a pick compares. Only their differences matter, once all are past `floor`.
typedef struct {
    HsNumbers cells;
    int32_t floor;
} HsRotation;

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

typedef enum {
    HS_MOVE_NONE,
    HS_MOVE_TALK,
    HS_MOVE_CHOOSE,
    HS_MOVE_DOOR,
    HS_MOVE_SET,
    HS_MOVE_WALK
} HsMoveKind;

typedef struct {
    uint8_t kind;        // HsMoveKind
    uint8_t dice;        // HearsayDiceMode
    uint32_t index;      // The action, the option's node, the host flag's value or a walk's spot.
    const void *subject; // The option's HsProgram, the HsDoor or the HsHostFlag.
    uint32_t script;     // The host's answers and the draws; see oracle.h.
} HsMove;

typedef HS_ARRAY(HsMove) HsMoves;

// An answer of the host's, as an index into its list, or a draw.
typedef struct {
    uint32_t question; // HS_NONE for a draw.
    int32_t value, low, high;
} HsOracleChoice;

typedef HS_ARRAY(HsOracleChoice) HsOracleChoices;

typedef struct {
    HsNames questions; // Numbered like `functions`.
    HS_ARRAY(const HsHostFunction *) functions;
    HsTuples scripts;
    HsOracleChoices said, wishes;
    uint32_t cursor; // In `said`, past the last draw that this run has used.
    bool in_bark;
    uint32_t bark_began; // In `said`.
    bool at_random;
    uint64_t random;
    bool skipped; // There was too much to try everything.
} HsOracle;

// ---- Findings ----

// Routes share their beginnings, so they are kept as a tree. Trace 0 is the empty route.
typedef struct {
    uint32_t parent, length;
    HsMove move;
    HsNodeRef last;   // The last node entered.
    bool played;      // It was found by playing, so it may not be the shortest.
    const char *text; // The move as a route's step, once that has been needed.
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

    HS_ARRAY(HsSpeaker) speakers;
    uint32_t *first_speaker; // For each map, an offset into `speaker_of`; the last is the unplaced.
    HsNumbers speaker_of;    // For each actor, its speaker or HS_NONE.
    HS_ARRAY(HsStoryAction) actions;
    HsVariable *variables;
    HsNumbers walk_reads;
    HS_ARRAY(HsRotation) rotations;
    uint32_t cell_count;
    bool failed, stopped;
    bool impatient; // The plain search gives up as soon as a slice looks endless.
    bool has_near_barks, has_answers;
    bool cannot_try_all;       // Some move has more random outcomes than the plain search tries.
    bool counts_stay_exact;    // The prover has relied on that.
    bool counts_wrap;          // A count was reduced to its remainder.
    bool has_gates;            // Something that comes and goes can bar a way.
    bool gates_shut_from_afar; // By the host, or by someone on no map.
    HS_ARRAY(HsSlice) slices;
    uint64_t most_states; // For the plain search in hand.
    HsTuples menus;       // See hs_note_menu().
    HsMenuState menu_state;
    HsOracle oracle;

    // The current move.
    uint32_t state;
    HsMove move;
    HsChoices choices;  // Of the menu that it answers.
    HsNodeRef last;     // The last node that it entered.
    uint32_t sent_to;   // The spot that its last `goto` led to, or HS_NONE.
    uint32_t signature; // Of all the nodes that it entered; see hs_sign_node().
    uint32_t traits;    // Of those too, since the plain search last cleared it.
    const char *ending;
    HearsayEndReason reason; // Why its talk ended, if it did.
    bool noting;             // Findings are noted. Off while routes are retraced.
    bool saw_watched;
    HsNodeRef watched; // If it is a node, entering it sets `saw_watched`.
    uint64_t entered;  // Nodes, in all.
    uint64_t work;     // Moves played outside the plain search, and the like.

    uint32_t *first_node; // For each config, an offset into the next two.
    uint8_t *seen;        // HsFindingKind bits, for this search.
    uint32_t *reached;    // The shortest trace to the node plus 1, or 0.
    bool *barked;         // A bark has entered it, or failed there.
    bool *refuted;        // The prover has shown that it cannot be reached.
    HS_ARRAY(HsNodeFinding) findings;
    HS_ARRAY(HsTraceStep) traces;
    HsNumbers fault_traces, ending_traces; // Numbered like the result's lists.
    HsTuples fault_keys;                   // Likewise.
    HsNames steps, ending_names;
    HS_ARRAY(const char *) route; // The last one written.
    uint32_t short_talks[8]; // Where the last talk began, in some traces that have been shortened.
    uint32_t next_short_talk;
    int64_t shortening_left; // Moves. After that, routes stay as they were found.
    uint64_t replayed_steps;
} HsExplorer;

void hs_explorer_free(HsExplorer *explorer);
// Zeroed, and freed with the explorer. NULL sets `failed`.
void *hs_explorer_alloc(HsExplorer *explorer, size_t count, size_t size);
// Likewise, but for the caller to free.
void *hs_explorer_scratch(HsExplorer *explorer, size_t count, size_t size);
// Adds the text to `names` and frees the buffer. Returns the lasting copy, and its number.
const char *hs_explorer_keep_text(HsExplorer *explorer, HsNames *names, HsBuffer *text,
                                  uint32_t *number);

// The tuple's number; 0 if memory ran out, which sets `failed`.
uint32_t hs_explorer_number(HsExplorer *explorer, HsTuples *tuples, HsTuple tuple);
// Reports progress. Returns false once the search has to stop.
bool hs_explorer_goes_on(HsExplorer *explorer);

// Also removes repeats.
void hs_sort_numbers(HsNumbers *numbers);
uint32_t hs_count_below(const HsNumbers *sorted, uint32_t number);
bool hs_has_number(const HsNumbers *sorted, uint32_t number);

static inline uint32_t hs_sign_node(uint32_t signature, uint32_t node)
{
    return (signature + node + 1) * 0x9E3779B1U;
}

static inline bool hs_same_node(HsNodeRef a, HsNodeRef b)
{
    return a.config == b.config && (a.config == NULL || a.node == b.node);
}

static inline uint32_t hs_node_index(const HsExplorer *explorer, HsNodeRef at)
{
    return explorer->first_node[hs_program_number(explorer->world, at.config)] + at.node;
}

// Whether it looks for one node only, and has reached that.
static inline bool hs_has_target(const HsExplorer *explorer)
{
    HsNodeRef target = {explorer->options.target, explorer->options.target_node};
    return target.config != NULL && explorer->reached[hs_node_index(explorer, target)] != 0;
}

#endif
