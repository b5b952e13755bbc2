// talk.h: the state of a talk between two beats. Private to the engine.
#ifndef HS_TALK_H
#define HS_TALK_H

#include "dialogue/config.h"
#include "dialogue/dice.h"

// One look-ahead may not meet this many nodes, nor may this many be entered without a menu.
#define HS_RUNAWAY 10000U

#define HS_TROUBLE_MEMORY "out of memory"

struct HsRole;

typedef enum {
    HS_IDLE,
    HS_STARTING, // `path` holds the first node, which may yet be hidden.
    HS_ENTERING, // The nodes in `path` are next.
    HS_SPEAKING, // `node` was entered; its emits and words are next.
    HS_LEAVING,  // `node` has been said; what follows it is next.
    HS_WAITING,  // A menu from `menu` is open.
    HS_CLOSING,  // The end is next.
    HS_STOPPED,  // The talk is over, but hearsay_next() has not said so yet.
} HsPhase;

// A list that a talk goes on from: a node's `nextItems`, or its check's `fail`.
typedef struct {
    uint32_t node; // HS_NONE for no list.
    bool fail;
} HsListName;

// A silent node that a look-ahead passed through.
typedef struct {
    uint32_t node;
    uint32_t parent; // The pass before it on the path, or HS_NONE.
    HsList rest;     // What was left of the list that it stands in.
    uint32_t undo;   // The undo log's length before it.
} HsPass;

typedef struct {
    uint32_t node;
    uint32_t pass;  // The last silent node on its path, or HS_NONE.
    uint32_t label; // An offset in `labels`, or HS_NONE for plain text.
    bool enabled;
    int32_t bonus, difficulty;
} HsCandidate;

typedef struct {
    uint32_t name;         // In the world's `strings`.
    uint32_t first, count; // In `values`.
} HsEmit;

// What explain.c has noted since the last line or menu.
typedef struct {
    HsArena arena;
    HS_ARRAY(HearsayHidden) list;
    bool shown; // A beat has carried the list, so the next note starts a new one.
} HsNotes;

typedef struct {
    const struct HsRole *role;
    HsPhase phase;
    uint32_t node;    // The last node entered, or HS_NONE.
    bool failed;      // Its check failed.
    bool chosen;      // The path leads to an option that the player picked.
    bool roll_due;    // The chosen option's roll is in `beat.roll`, not yet delivered.
    HsListName menu;  // The list that the last menu was made from.
    uint32_t line;    // The last node whose words were delivered, or HS_NONE.
    bool repeat;      // Deliver that line again before going on.
    bool unheard;     // For the explorer: plain lines give no beat; a menu is only in `candidates`.
    uint32_t entered; // Nodes since the last menu.
    HearsayEndReason reason;
    const char *trouble;   // Why it ends with an error,
    uint32_t trouble_node; // and where.

    HS_ARRAY(uint32_t) path; // Nodes to enter, the next one last.
    HS_ARRAY(HsEmit) emits;
    HS_ARRAY(HearsayValue) values;
    uint32_t next_emit;

    // The last look-ahead.
    HS_ARRAY(HsPass) passes;
    HS_ARRAY(HsCandidate) candidates; // The options, in menu order.
    HS_ARRAY(uint8_t) met;            // A bit for each node: on the path, or already a candidate.
    uint64_t version;                 // The world's, when `candidates` was worked out.

    // What the host sees.
    HearsayBeat beat;
    HS_ARRAY(HearsayOption) options;
    HS_ARRAY(uint32_t) option_nodes;
    HS_ARRAY(HearsayCheck) checks;
    int faces[HS_MAX_DICE];
    HsBuffer labels, shown_labels;
    HsBuffer words;      // The last line, if it had anything to fill in.
    uint32_t words_hash; // Of the text that `words` was made from.
    HsNotes notes;

    // Holds the arrays, which are sized when a config loads. Outgrown ones stay here, so loading a
    // config in the middle of a talk leaves the host's beat whole.
    HsArena room;
} HsTalk;

// Makes room in a talk, so that steps need not allocate.
bool hs_talk_reserve(HsTalk *talk, HsNeeds needs, uint32_t node_count);
HsNeeds hs_measure_needs(const HsConfig *config);
void hs_talk_init(HsTalk *talk, const HsAllocator *allocator);
void hs_talk_free(HsTalk *talk);

// hearsay_start(), hearsay_next() and hearsay_choose_with() without the checks and the names.
void hs_talk_start(HsTalk *talk, const struct HsRole *role, uint32_t node);
const HearsayBeat *hs_talk_next(HearsayWorld *world, HsTalk *talk);
// `index` is into `candidates`, which must be current. The option must be enabled and the roll
// possible.
void hs_talk_choose(HearsayWorld *world, HsTalk *talk, uint32_t index, HearsayDice dice);
// Puts a talk at the menu that `list` makes. The next beat is that menu.
void hs_talk_wait_at(HsTalk *talk, const struct HsRole *role, HsListName list);

// The check of an option that has one.
HearsayCheck hs_describe_check(const HearsayWorld *world, const struct HsRole *role,
                               const HsCandidate *option);
// How a talk that is closing or has stopped ends.
HearsayEnd hs_talk_end(const HearsayWorld *world, const HsTalk *talk);

// Whether the talk, on leaving its node, would go back to its last menu.
bool hs_returns_to_menu(const HsTalk *talk);

// The line that a talk from `node` would deliver first, or NULL. It changes nothing. Only for a
// config that `has_barks`.
const HearsayBeat *hs_bark(HearsayWorld *world, const struct HsRole *role, uint32_t node);

static inline HsList hs_named_list(const HsConfig *config, HsListName name)
{
    return name.fail ? hs_node_extra(config, name.node)->check.fail
                     : config->nodes.at[name.node].next;
}

static inline bool hs_is_talking(const HsTalk *talk)
{
    return talk->phase != HS_IDLE && talk->phase != HS_STOPPED;
}

#endif
