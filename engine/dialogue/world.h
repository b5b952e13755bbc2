// world.h: what is inside a HearsayWorld. Private to the engine.
//
// All that a story remembers is one array of cells: one for each flag and one for each
// `entity/node`. Every write goes through an undo log, which is how a look-ahead, a bark and the
// explorer try things without copying the world.
#ifndef HS_WORLD_H
#define HS_WORLD_H

#include "base/json.h"
#include "base/po.h"
#include "dialogue/config.h"
#include "dialogue/dice.h"
#include "dialogue/talk.h"
#include "runtime/inspect.h"

typedef struct {
    int32_t value;       // A flag's value or a node's visits. A string is its number in `strings`.
    unsigned marked : 1; // The flag was set, or the node's check was passed.
    unsigned flag : 31;  // The flag's number plus 1, or 0 for a node.
} HsCell;

typedef struct {
    uint32_t cell;
    HsCell before;
} HsUndo;

// Who gave a flag its starting value. A higher rank wins.
typedef enum { HS_START_NONE, HS_START_SELF, HS_START_CONFIG, HS_START_HOST } HsStartRank;

typedef struct {
    uint32_t cell;
    HearsayType type; // HEARSAY_NONE while nothing uses it: then it does not exist for the host.
    bool declared;    // Content gave it its type, so a new game keeps that.
    bool loose;       // It is a string only by a starting value such as "5"; a use may convert it.
    HsStartRank rank;
    int32_t start;
    HsPlace place; // Where it got its type.
} HsFlag;

// An `entity/node` mentioned from outside the entity's config: by another config, the host or a
// save. It has a cell of its own until the entity gets a config with that node.
typedef struct {
    uint32_t cell;
    uint32_t next; // The entity's next mark, or HS_NONE.
    bool bound;    // The node exists.
} HsMark;

typedef struct {
    uint32_t mark;
    HsPlace place;
} HsMarkUse;

// An entity speaking from one config.
typedef struct HsRole {
    const HsConfig *config;
    const char *name; // The entity's.
    uint32_t entity;
    uint32_t number;        // In the world's `roles`.
    uint32_t first_cell;    // Of its nodes' cells, which lie in a row.
    uint32_t *node_cells;   // Instead, for a further config, which shares cells by node id.
    uint32_t *self_cells;   // For each of the config's `self_flags`.
    struct HsRole *sibling; // The entity's next role.
} HsRole;

typedef struct {
    HsRole *role;  // The one that it speaks from now, or NULL.
    HsRole *roles; // All of them.
    uint32_t first_mark;
    HearsayObserver *observer; // NULL unless registered.
    void *user;
    bool joined; // It is a guest in the talk.
} HsEntity;

// A queue of messages.
typedef struct {
    struct HsLetter *first, *last;
} HsLetters;

typedef struct {
    HS_ARRAY(uint32_t) registered; // Entities, in the order that they registered.
    HS_ARRAY(uint32_t) receivers;  // Of the message being delivered.
    HsLetters queue;
    HsBuffer bark_id;
    HearsayObserver *tap;
    void *tap_user;
    bool delivering, delivering_beat, delivering_bark, advancing;
} HsGroup;

// A text and how to fill it in.
typedef struct {
    const char *text;
    const HsPiece *pieces; // NULL for plain text.
} HsText;

typedef struct {
    HsCatalog catalog;
    HsArena arena;
    // For each config, two texts a node: its words and its label. Empty without a translation.
    HS_ARRAY(HsText *) tables;
} HsTranslation;

// How to take back what a failed load or call did to a flag's type or starting value.
typedef struct {
    uint32_t number;
    HsFlag flag;
    HsCell cell;
} HsFlagUndo;

struct HearsayWorld {
    HsAllocator allocator;
    HsProblems problems;

    HS_ARRAY(HsCell) cells;
    HS_ARRAY(HsUndo) undo;
    uint32_t undo_margin; // The most that one node and one look-ahead can add to `undo`.
    uint64_t version;     // Rises whenever the host changes the world.
    uint64_t dice_state;
    uint32_t ending; // In `strings`; 0 for none.
    HsTalk talk;
    HsTalk aside;  // See aside.c.
    HsRole absent; // Stands in for an entity that a save names but the story has lost.

    HsNames strings;                                            // Number 0 is "".
    HsNames flag_names, mark_names, entity_names, config_names; // Each numbered like its array.
    HS_ARRAY(HsFlag) flags;
    HS_ARRAY(HsMark) marks;      // Named "entity/node".
    HS_ARRAY(HsEntity) entities; // Number 0 is HEARSAY_HERO.
    HS_ARRAY(HsConfig *) configs;
    HS_ARRAY(HsRole *) roles;
    HS_ARRAY(HsDiceTable) dice;
    HS_ARRAY(HsMarkUse) mark_uses;
    HS_ARRAY(HsFlagUndo) flag_undo;
    HsCode rules; // The host's own conditions. See hs_compile_rule().

    HsGroup group;
    HsTranslation translation;
    HearsayWatcher *watcher;
    void *watcher_user;
    bool read_only; // A watcher or a tap is running.
    bool explain;
    HsBuffer save_text, host_text, why_text;

    // Switches for the engine's own tools.
    bool keep_places; // Configs remember where each field was written.
    bool keep_broken; // A config with errors still loads, without the fields at fault, so that
                      // `check` can go on. Such a world must not be played.
    bool keep_undo;   // Writes stay in `undo`, and the watcher is not told. See hs_undo_to().
    // Called for every node entered, a failed check and a bark's nodes too.
    void (*on_enter)(void *user, const HsRole *role, uint32_t node);
    void *on_enter_user;
    HsActionHook action_hook;
};

// ---- Calls from the host ----

// Opens a call that returns a status: empties the list of problems. Returns false, with the reason
// reported, if the call `writes` and the world is read-only just now.
bool hs_begin_call(HearsayWorld *world, bool writes);
// The status that the problems reported since amount to.
HearsayStatus hs_call_status(const HearsayWorld *world);
// Reports an error with no place, and returns `status`.
HS_RARE HearsayStatus hs_refuse(HearsayWorld *world, HearsayStatus status, const char *format, ...)
    HS_PRINTF(3, 4);
HearsayStatus hs_no_memory(HearsayWorld *world);
// Likewise for a call that would pull the ground from under a beat that is being delivered.
bool hs_begin_disruptive_call(HearsayWorld *world);
// Whether the host's argument is non-empty UTF-8. If not, it is reported as `what`.
bool hs_check_name(HearsayWorld *world, const char *name, const char *what);
// Opens the host's text, or reports why not. Close the source either way.
bool hs_open_host_source(HearsayWorld *world, const HearsaySource *from, HsSource *source);
// The text's number in `strings`; HS_NONE after reporting that memory ran out.
uint32_t hs_intern(HearsayWorld *world, const char *text);

// ---- Cells ----

// Adds `count` empty cells and returns the first, or HS_NONE after reporting.
uint32_t hs_add_cells(HearsayWorld *world, uint32_t count);
void hs_tell_watcher(HearsayWorld *world, uint32_t mark, const HsRole *role, uint32_t node);
// Empties every cell and ends the talk without a word.
void hs_clear_state(HearsayWorld *world);

// Makes sure that the next node or look-ahead has room in the undo log.
static inline bool hs_reserve_undo(HearsayWorld *world)
{
    return HS_RESERVE(&world->allocator, world->undo, world->undo.count + world->undo_margin);
}

// Logs the cell and returns it for writing.
static inline HsCell *hs_write(HearsayWorld *world, uint32_t cell)
{
    world->undo.at[world->undo.count++] = (HsUndo){cell, world->cells.at[cell]};
    return &world->cells.at[cell];
}

// Makes the writes since `mark` real and tells the watcher. `role` is NULL for the host.
static inline void hs_commit(HearsayWorld *world, uint32_t mark, const HsRole *role, uint32_t node)
{
    if (world->keep_undo) {
        return;
    }
    if (world->watcher != NULL) {
        hs_tell_watcher(world, mark, role, node);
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

static inline uint32_t hs_node_cell(const HsRole *role, uint32_t node)
{
    // NOLINTNEXTLINE(clang-analyzer-core.NullDereference): see hs_leaf_cell().
    return role->node_cells == NULL ? role->first_cell + node : role->node_cells[node];
}

// The cell that a leaf other than a constant reads. `role` may be NULL for a rule's leaves.
static inline uint32_t hs_leaf_cell(const HearsayWorld *world, const HsRole *role, HsExpr leaf)
{
    // NOLINTBEGIN(clang-analyzer-core.NullDereference): a rule has no leaf that needs a role.
    switch (leaf.op) {
    case HS_FLAG: return (uint32_t)leaf.a;
    case HS_SELF_FLAG: return role->self_cells[leaf.a];
    case HS_OWN_VISITS:
    case HS_OWN_PASSED: return hs_node_cell(role, (uint32_t)leaf.a);
    default: return world->marks.at[leaf.a].cell;
    }
    // NOLINTEND(clang-analyzer-core.NullDereference)
}

// ---- Flags ----

// The flag's name, or NULL if the cell is a node's.
const char *hs_cell_flag_name(const HearsayWorld *world, uint32_t cell);
HearsayValue hs_value(const HearsayWorld *world, HearsayType type, int32_t raw);
// "a bool", "an integer" or "a string".
const char *hs_type_name(HearsayType type);
// Finds or adds the flag, with no type yet. HS_NONE after reporting.
uint32_t hs_add_flag(HearsayWorld *world, const char *name);
// Converts the text of a loose starting value to `type`, if it reads as one.
bool hs_convert_loose(const HearsayWorld *world, HearsayType type, int32_t *raw);
// Records that content uses the flag as `type`. Returns false if it has another type, which the
// caller reports with hs_describe_clash(), or if memory ran out.
bool hs_declare_flag(HearsayWorld *world, uint32_t flag, HearsayType type, HsPlace place);
void hs_describe_clash(const HearsayWorld *world, uint32_t flag, HearsayType type, HsBuffer *out);
// As hs_declare_flag(), and reports a clash itself. `flag` may be HS_NONE from hs_add_flag().
bool hs_use_flag(HearsayWorld *world, uint32_t flag, HearsayType type, HsPlace place);
// Gives a flag a starting value, or reports why not. A string such as "5" or "True" becomes a
// number or a bool if the flag is used as one.
bool hs_start_flag(HearsayWorld *world, const char *name, HearsayValue value, HsStartRank rank,
                   HsPlace place);
// Keeps or takes back the declarations and starting values since the last call of this.
void hs_settle_flags(HearsayWorld *world, bool keep);
// Instead, after the host's own writes: a flag keeps its type only while it is set.
void hs_settle_host_flags(HearsayWorld *world);
// Checks a value from the host and gives it as a cell holds it, or reports why not.
bool hs_raw_value(HearsayWorld *world, HearsayValue value, int32_t *raw);
// Reads a JSON bool, whole number or string as a flag's value, which borrows the string.
bool hs_value_from_json(const cJSON *item, HearsayValue *value);
// Adds the value as JSON, which is also how a condition writes simple values.
void hs_value_to_json(HsBuffer *out, HearsayValue value);

// ---- Entities ----

// Both find or add. HS_NONE after reporting that memory ran out.
uint32_t hs_add_entity(HearsayWorld *world, const char *name);
uint32_t hs_add_mark(HearsayWorld *world, const char *entity, const char *node);
// The cell of an `entity/node` that exists; else HS_NONE.
uint32_t hs_find_node_cell(const HearsayWorld *world, const char *entity, const char *node);
// NULL if there is none. With `config` NULL, the role that the entity speaks from now.
HsRole *hs_find_role(const HearsayWorld *world, const char *entity, const char *config);
// The current role and one of its nodes, or a HEARSAY_NOT_FOUND that suggests a near name.
HearsayStatus hs_find_node(HearsayWorld *world, const char *entity, const char *id,
                           const HsRole **role, uint32_t *node);
// Reports each use from `first` on of an `entity/node` that does not exist.
void hs_verify_marks(HearsayWorld *world, uint32_t first);

// ---- Rules: the host's conditions, compiled once ----

// Compiles a condition such as `presentIf` into `rules`, with `SELF.` meaning `entity` (which may
// be NULL). Errors are reported at `place`. hearsay_verify() covers the nodes that it names.
HearsayStatus hs_compile_rule(HearsayWorld *world, const char *entity, const char *condition,
                              HsPlace place, uint32_t *rule);
// Returns false on a division by zero. It allocates nothing.
bool hs_test_rule(const HearsayWorld *world, uint32_t rule, bool *holds);

#endif
