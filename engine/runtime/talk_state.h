// talk_state.h: a talk between two beats, and its working memory. That is sized from each program
// as it is linked, so a step never allocates.
#ifndef HS_TALK_STATE_H
#define HS_TALK_STATE_H

#include "program/markup.h"
#include "runtime/inspect.h"

#define HS_NO_MEMORY_TEXT "out of memory"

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

// A silent node that a look-ahead passed through.
typedef struct {
    uint32_t node;
    uint32_t parent; // The pass before it on the path, or HS_NONE.
    HsList rest;     // What was left of the list that it stands in.
    uint32_t undo;   // The undo log's length before it.
    uint32_t picked; // That list's pick.
} HsPass;

typedef struct {
    uint32_t node;
    uint32_t pass;  // The last silent node on its path, or HS_NONE.
    uint32_t label; // An offset in `labels`, or HS_NONE for plain text.
    bool enabled;
    int32_t bonus, difficulty;
} HsCandidate;

typedef struct {
    uint32_t name, text;   // In the world's `strings`. The text is 0 if it was not written as one.
    uint32_t first, count; // In `values`.
} HsEmit;

// What explain.c has noted since the last line or menu.
typedef struct {
    HsArena arena;
    HS_ARRAY(HearsayHidden) list;
    bool shown; // A beat has carried the list, so the next note starts a new one.
} HsNotes;

typedef struct {
    const HsBinding *binding;
    const HsBinding *line_binding; // Whose node `line` is.
    HsBinding absent; // Stands in for an entity that a save names but the story has lost.
    HearsayTalk handle;
    HsPhase phase;
    uint32_t node;    // The last node entered, or HS_NONE.
    HsListName menu;  // The list that the last menu was made from.
    uint32_t line;    // The last node whose words were delivered, or HS_NONE.
    uint32_t entered; // Nodes since the last menu.
    uint32_t holds;
    uint32_t next_emit;
    HearsayEndReason reason;
    const char *error;   // Why it ends with an error,
    uint32_t error_node; // and where.
    uint32_t words_hash; // Of the text that `words` was made from.

    bool failed;        // The check of `node` failed.
    bool chosen;        // The path leads to an option that the player picked.
    bool roll_due;      // The chosen option's roll is in `beat.roll`, not yet delivered.
    bool repeat;        // Deliver `line` again before going on.
    bool repeats_event; // The next event was being held when the game was saved.
    bool is_repeat;     // The host has seen `beat` before.
    bool silent;     // For the explorer: plain lines give no beat; a menu is only in `candidates`.
    bool ends_story; // It reached the ending itself.

    HS_ARRAY(uint32_t) path; // Nodes to enter, the next one last.
    HS_ARRAY(HsEmit) emits;
    HS_ARRAY(HearsayValue) values;
    HS_ARRAY(HsFrame) frames;
    HS_ARRAY(HsDraw) draws;

    // The last look-ahead.
    HS_ARRAY(HsPass) passes;
    HS_ARRAY(HsCandidate) candidates; // The options, in menu order.
    uint32_t reply, reply_pass;       // The first reply, or HS_NONE, and its `pass`.
    HS_ARRAY(uint8_t) met; // A bit for each node: on the path, or a candidate that may recur.
    uint64_t version;      // The world's, when `candidates` was worked out.

    // What the host sees.
    HearsayBeat beat;
    HS_ARRAY(HearsayOption) options;
    HS_ARRAY(uint32_t) option_nodes;
    HS_ARRAY(HearsayCheck) checks;
    int faces[HS_MAX_DICE];
    HsBuffer labels, shown_labels; // As filled in, and without their markup.
    HsBuffer words;                // The last line, if it had anything to fill in.
    HsBuffer plain_words;          // Those without their markup.
    HsSpans line_spans, menu_spans;
    HsNotes notes;

    // Holds the arrays, which are sized when a config loads. Outgrown ones stay here, so loading a
    // config in the middle of a talk leaves the host's beat whole.
    HsArena arena;
} HsTalk;

void hs_talk_init(HsTalk *talk, const HsAllocator *allocator);
void hs_talk_free(HsTalk *talk);
bool hs_talk_reserve(HsTalk *talk, HsCapacity capacity, uint32_t node_count);
// Grows one of the talk's arrays inside its arena. False if memory ran out.
#define HS_TALK_GROW(talk, array, wanted)                                                          \
    ((wanted) <= (array).capacity ||                                                               \
     ((array).at = hs_talk_grow(talk, (array).at, &(array).capacity, wanted, sizeof *(array).at),  \
      (wanted) <= (array).capacity))
void *hs_talk_grow(HsTalk *talk, void *items, uint32_t *capacity, uint32_t wanted, size_t size);

// Whether the talk, or a call that it will return to, is in this binding.
bool hs_talk_uses(const HsTalk *talk, const HsBinding *binding);

static inline bool hs_has_pending_events(const HsTalk *talk)
{
    return talk->next_emit < talk->emits.count;
}

static inline bool hs_is_talking(const HsTalk *talk)
{
    return talk->phase != HS_IDLE && talk->phase != HS_STOPPED;
}

#endif
