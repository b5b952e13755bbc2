// world.h: what is inside a HearsayWorld, its cells, and how calls report their problems. Nothing
// outside this folder includes it.
//
// Every write to a cell goes through an undo log, which is how a look-ahead, a bark and the
// explorer try things without copying the world.
#ifndef HS_WORLD_H
#define HS_WORLD_H

#include "base/po.h"
#include "program/value.h"
#include "runtime/machine.h"
#include "runtime/talk_state.h"

// Who gave a flag its starting value. A higher rank wins.
typedef enum { HS_START_NONE, HS_START_SELF, HS_START_CONFIG, HS_START_HOST } HsStartRank;

typedef struct {
    uint32_t cell;
    HearsayType type; // HEARSAY_NONE while nothing uses it: then it does not exist for the host.
    bool declared;    // Content gave it its type, so a new game keeps that.
    bool loose;       // It is a string only by a starting value such as "5"; a use may convert it.
    HsStartRank rank;
    bool kept; // The host declared it, so it stays when no program uses it.
    bool starts_as_decimal;
    int32_t start;
    uint32_t starter; // The name of the config that gave it that, in `strings`.
    uint32_t users;   // Links and bindings.
    HsPlace place;    // Where it got its type.
} HsFlag;

// An `entity/node` mentioned from outside the entity's config: by another config, the host or a
// save. It has a cell of its own until the entity gets a config with that node.
typedef struct {
    uint32_t cell;
    uint32_t next; // The entity's next reference, or HS_NONE.
    uint32_t entity;
    uint32_t users; // Links.
    bool bound;     // The node exists.
} HsReference;

// A text and how to fill it in.
typedef struct {
    const char *text;
    const HsPiece *pieces;         // NULL for plain text.
    const struct HsPhrase *phrase; // A translation that is not plain. It has no `pieces`.
} HsText;

static inline bool hs_is_plain_text(HsText text)
{
    return text.pieces == NULL && text.phrase == NULL;
}

// A program's texts in the current language.
typedef struct {
    HsText *texts; // Two for each node: its words and its label. NULL without a translation.
    // The names that Yarn's strings file gives to speakers, numbered like `speakers`.
    HsNames speaker_names;
    HS_ARRAY(const char *) speakers;
    HsArena arena;
} HsTextTable;

// A program in a world, with the world's number for each of its names.
typedef struct HsLink {
    HsProgram *program;
    const char *file;     // The program's, lasting as long as the world.
    uint32_t name;        // The program's, in `strings`.
    uint32_t number;      // In the world's `links`.
    bool lenient;         // It may be bound in spite of errors. Such a world must not be played.
    uint32_t *flag_cells; // Not for `SELF.` flags, which only a binding has.
    uint32_t *strings, *references;
    HsTextTable translated;
    bool unloaded;    // It is freed with the last of its
    uint32_t retired; // bindings that a talk still points to.
} HsLink;

typedef struct {
    HsBinding *binding;  // The one that it speaks from now, or NULL.
    HsBinding *bindings; // All of them.
    HsBinding *callees;  // Those that it only reaches through a `call`.
    uint32_t first_reference;
    HearsayObserver *observer; // NULL unless registered.
    void *user;
    bool forgotten; // It is in the world's `forgotten`.
    bool joined;    // It is a guest in the talk.
} HsEntity;

// A queue of messages.
typedef struct {
    struct HsQueued *first, *last;
} HsQueue;

typedef struct {
    HS_ARRAY(uint32_t) registered; // Entities, in the order that they registered.
    HS_ARRAY(uint32_t) receivers;  // Of the message being delivered.
    HsQueue queue;
    HsBuffer bark_id;
    HearsayObserver *tap;
    void *tap_user;
    bool drives; // The main talk was last run by hearsay_advance().
    bool delivering, delivering_beat, delivering_bark, advancing;
} HsGroup;

typedef struct {
    HearsayFunction *function;
    void *user;
} HsFunction;

struct HearsayWorld {
    HsAllocator allocator;
    HsProblems problems;
    HsProblems old_problems; // The list before, whose strings may be this call's arguments.

    HS_ARRAY(HsCell) cells;
    uint32_t first_free_cell; // None below it is free.
    HS_ARRAY(HsUndo) undo;
    uint64_t version; // Rises whenever the host changes the world.
    uint64_t dice_state;
    uint32_t ending; // In `strings`; 0 for none.
    HsTalk talk;
    HS_ARRAY(HsTalk *) talks; // The further ones, by handle.
    HearsayTalk last_handle;
    HsCapacity capacity; // The most that any program needs,
    uint32_t most_nodes; // and has.
    HsTalk dry_run;      // See dry_run.h.

    HsNames strings;                                                  // Number 0 is "".
    HsNames flag_names, reference_names, entity_names, program_names; // Numbered like these four:
    HS_ARRAY(HsFlag) flags;
    HS_ARRAY(HsReference) references;
    HS_ARRAY(HsEntity) entities; // Number 0 is HEARSAY_HERO.
    HS_ARRAY(HsLink *) links;    // NULL where one was unloaded.
    HS_ARRAY(HsBinding *) bindings;
    HS_ARRAY(HsBinding *) rules; // See hs_compile_rule().
    HsNames lost_names;
    HsNames function_names; // Numbered like `functions`.
    HS_ARRAY(HsFunction) functions;
    HsFunction any_function;
    HsNames old_flag_names; // Numbered like `new_flag_names`, which are in `strings`.
    HS_ARRAY(uint32_t) new_flag_names;

    // What was removed while a talk or a message might still point to it. See lifetime.h.
    HsBinding *retired;
    HS_ARRAY(uint32_t) forgotten;

    HsGroup group;
    HsCatalog catalog;
    bool translated;
    char source_language[16]; // From a .yarnproject, or "".
    HearsaySaliency saliency;
    HearsayWatcher *watcher;
    void *watcher_user;
    bool read_only; // A watcher, a tap or a host function is running.
    bool explain;
    HsBuffer save_text, host_text, why_text, error_text, detail_text;

    bool keep_undo; // Writes stay in `undo`, and the watcher is not told.
    HsEnterHook *on_enter;
    void *on_enter_user;
    HsActionHook action_hook;
    HsStartHook *start_hook;
    void *start_user;
    HsDrawHook *draw_hook;
    void *draw_user;
    HS_ARRAY(int32_t) forced; // See hs_force_draws().
    uint32_t next_forced;
    bool barking;
};

// ---- Calls from the host ----

// Opens a call that returns a status: empties the list of problems. Returns false, with the reason
// reported, if the call `writes` and the world is read-only just now.
bool hs_begin_call(HearsayWorld *world, bool writes);
// Likewise for a call that would free the text of a beat, which must wait while one is delivered.
bool hs_begin_disruptive_call(HearsayWorld *world);
// The status that the problems reported since amount to.
HearsayStatus hs_call_status(const HearsayWorld *world);
// Reports an error with no place, and returns `status`.
HS_RARE HearsayStatus hs_refuse(HearsayWorld *world, HearsayStatus status, const char *format, ...)
    HS_PRINTF(3, 4);
HearsayStatus hs_no_memory(HearsayWorld *world);
// Whether the host's argument is non-empty UTF-8. If not, it is reported as `what`.
bool hs_check_name(HearsayWorld *world, const char *name, const char *what);
// Opens the host's text, or reports why not. Close the source either way.
bool hs_open_host_source(HearsayWorld *world, const HearsaySource *from, HsSource *source);
// The text's number in `strings`; HS_NONE after reporting that memory ran out.
uint32_t hs_intern(HearsayWorld *world, const char *text);

// ---- Cells ----

// Adds `count` empty cells and returns the first, or HS_NONE after reporting.
uint32_t hs_add_cells(HearsayWorld *world, uint32_t count);
// Frees the cells that have been marked `is_free`, from `first` on, for other uses.
void hs_release_cells(HearsayWorld *world, uint32_t first);
void hs_free_cell(HearsayWorld *world, uint32_t cell);
void hs_tell_watcher(HearsayWorld *world, uint32_t mark, const HsBinding *binding, uint32_t node);
// Empties every cell, and ends the talks with no beat.
void hs_clear_state(HearsayWorld *world);
// The main talk at 0, then the further ones; NULL past the last.
HsTalk *hs_talk_at(HearsayWorld *world, uint32_t index);
// A further talk that is not yet in the world, or NULL after reporting.
HsTalk *hs_new_talk(HearsayWorld *world);
void hs_delete_talk(HearsayWorld *world, HsTalk *talk);
// Dismisses the last talk's guests, and any advance that it still had coming.
void hs_dismiss_guests(HearsayWorld *world);
// The flag's name, or NULL if the cell is a node's.
const char *hs_cell_flag_name(const HearsayWorld *world, uint32_t cell);
// Checks a value from the host and gives it as a cell holds it, or reports why not. A decimal that
// is whole becomes an integer.
bool hs_raw_value(HearsayWorld *world, HearsayValue *value, int32_t *raw);

static inline HearsayValue hs_value(const HearsayWorld *world, HearsayType type, int32_t raw)
{
    return hs_unpack(&world->strings, type, raw);
}

static inline HearsayValue hs_cell_value(const HearsayWorld *world, HearsayType type, HsCell cell)
{
    return hs_value(world, cell.is_decimal ? HEARSAY_DECIMAL : type, cell.value);
}

// What the flag's cell holds while it is not set.
static inline HsCell hs_start_cell(const HsFlag *flag)
{
    return (HsCell){.value = flag->start, .is_decimal = flag->starts_as_decimal};
}

static inline void hs_unset(HsCell *cell, const HsFlag *flag)
{
    cell->value = flag->start;
    cell->is_decimal = flag->starts_as_decimal;
    cell->is_set = false;
}

// Makes sure that the next node or look-ahead has room in the undo log.
static inline bool hs_reserve_undo(HearsayWorld *world)
{
    return HS_RESERVE(&world->allocator, world->undo, world->undo.count + world->capacity.writes);
}

// Logs the cell and returns it for writing.
static inline HsCell *hs_write(HearsayWorld *world, uint32_t cell)
{
    world->undo.at[world->undo.count++] = (HsUndo){cell, world->cells.at[cell]};
    return &world->cells.at[cell];
}

// Makes the writes since `mark` real and tells the watcher. `binding` is NULL for the host.
static inline void hs_commit(HearsayWorld *world, uint32_t mark, const HsBinding *binding,
                             uint32_t node)
{
    if (world->keep_undo) {
        return;
    }
    if (world->watcher != NULL) {
        hs_tell_watcher(world, mark, binding, node);
    }
    world->undo.count = mark;
}

// Takes back every write since `undo.count` was `mark`.
static inline void hs_undo_to(HearsayWorld *world, uint32_t mark)
{
    while (world->undo.count > mark) {
        const HsUndo *undo = &world->undo.at[--world->undo.count];
        world->cells.at[undo->cell] = undo->before;
    }
}

// The cell that a leaf other than a constant reads.
static inline uint32_t hs_leaf_cell(const HearsayWorld *world, const HsBinding *binding,
                                    HsExpr leaf)
{
    switch (leaf.op) {
    case HS_FLAG: return binding->flag_cells[leaf.a];
    case HS_OWN_VISITS:
    case HS_OWN_PASSED: return hs_node_cell(binding, (uint32_t)leaf.a);
    default: return world->references.at[binding->link->references[leaf.a]].cell;
    }
}

#endif
