// inspect.h: what tools may see of a world: its programs, flags and talk. Private to the engine.
//
// All that a story remembers is one array of cells: one for each flag and one for each
// `entity/node`. Programs, bindings, flags and cells are each numbered from 0.
#ifndef HS_INSPECT_H
#define HS_INSPECT_H

#include "program/program.h"

#define HS_SAVE_FORMAT 2

typedef struct {
    int32_t value;       // A flag's value or a node's visits. A string is its number in the world.
    unsigned is_set : 1; // The flag was set, or the node's check was passed.
    unsigned is_decimal : 1; // `value` holds the bits of a float.
    unsigned is_free : 1;    // Nothing uses it any more.
    unsigned flag : 29;      // The flag's number plus 1, or 0 for a node.
} HsCell;

// A program as one entity speaks it, with the cell for each of its nodes and flags.
typedef struct HsBinding {
    const HsProgram *program;
    const char *name; // The entity's. NULL for a rule.
    uint32_t number, program_number;
    bool is_callee; // The entity only reaches this config through a `call`.
    bool borrows;   // Its nodes' cells are another binding's, as the program shares its visits.

    // The rest is the runtime's own.
    struct HsLink *link;
    uint32_t entity;
    uint32_t owner;       // Whose visits these are: the entity, or "entity/config" for a callee.
    uint32_t first_cell;  // Of its nodes' cells, which lie in a row.
    uint32_t *node_cells; // Instead, for a further config, which shares cells by node id.
    uint32_t *flag_cells; // For each of the program's `flags`.
    struct HsBinding *sibling; // The owner's next binding.
    struct HsBinding *next_callee;
} HsBinding;

// The errors and warnings of the last call.
const HsProblems *hs_world_problems(const HearsayWorld *world);
// Moves them to the end of `problems`.
void hs_take_world_problems(HearsayWorld *world, HsProblems *problems);
// It rises whenever the host changes the world.
uint64_t hs_world_version(const HearsayWorld *world);
// Whether hearsay_define() has been called for the name.
bool hs_is_function_defined(const HearsayWorld *world, const char *name);
bool hs_is_explaining(const HearsayWorld *world);

// ---- Programs and entities ----

const HsNames *hs_program_names(const HearsayWorld *world);
uint32_t hs_program_count(const HearsayWorld *world);
const HsProgram *hs_program_at(const HearsayWorld *world, uint32_t number);
uint32_t hs_program_number(const HearsayWorld *world, const HsProgram *program);
// The names that failed code may have used, which would otherwise look unused.
const HsNames *hs_lost_names(const HearsayWorld *world);

const HsNames *hs_entity_names(const HearsayWorld *world);
uint32_t hs_binding_count(const HearsayWorld *world);
const HsBinding *hs_binding_at(const HearsayWorld *world, uint32_t number);
// NULL if there is none. With `config` NULL, the one that the entity speaks from now.
const HsBinding *hs_find_binding(const HearsayWorld *world, const char *entity, const char *config);
// What its visits are saved under: the entity's name, or "entity/config" for a callee.
const char *hs_visitor_name(const HearsayWorld *world, const HsBinding *binding);
// Where a node's `call` goes. False if it has none, if that is only known as it runs, or if the
// callee is not bound, which hearsay_verify() sees to.
bool hs_call_target(const HearsayWorld *world, const HsBinding *binding, uint32_t node,
                    const HsBinding **callee, uint32_t *target);
// The same for a name. `*target` is HS_NONE if there is no such node.
bool hs_named_target(const HearsayWorld *world, const HsBinding *binding, const char *name,
                     const HsBinding **callee, uint32_t *target);
bool hs_has_several_configs(const HearsayWorld *world, const char *entity);

// A node's words or label in the current language, with their {expressions} as written.
const char *hs_translated_text(const HearsayWorld *world, const HsProgram *program, uint32_t node,
                               bool label);

// The name as the script has it, if `speaker` is what Yarn's strings file calls someone.
const char *hs_untranslated_speaker(const HearsayWorld *world, const HsProgram *program,
                                    const char *speaker);

// ---- Flags and cells ----

typedef struct {
    const char *name;
    uint32_t cell;
    HearsayType type; // HEARSAY_NONE while nothing uses it.
    bool is_set, has_start;
    HearsayValue value, start;
    HsPlace place; // Where it got its type.
} HsFlagInfo;

const HsNames *hs_flag_names(const HearsayWorld *world);
uint32_t hs_flag_count(const HearsayWorld *world);
// HS_NONE if there is none.
uint32_t hs_find_flag(const HearsayWorld *world, const char *name);
HsFlagInfo hs_flag_info(const HearsayWorld *world, uint32_t flag);

uint32_t hs_cell_count(const HearsayWorld *world);
HsCell hs_cell_at(const HearsayWorld *world, uint32_t cell);
// The cell that a leaf other than a constant reads.
uint32_t hs_cell_of_leaf(const HearsayWorld *world, const HsBinding *binding, HsExpr leaf);
// The world's flag for one of the program's `flags`.
uint32_t hs_flag_of_symbol(const HearsayWorld *world, const HsBinding *binding, uint32_t symbol);
// The cell of an `entity/node` that exists; else HS_NONE.
uint32_t hs_find_node_cell(const HearsayWorld *world, const char *entity, const char *node);

static inline uint32_t hs_node_cell(const HsBinding *binding, uint32_t node)
{
    return binding->node_cells == NULL ? binding->first_cell + node : binding->node_cells[node];
}

// Works out one of the binding's expressions, as a cell would hold it. Returns false on an error,
// such as a division by zero. It changes nothing, not even the dice.
bool hs_evaluate(const HearsayWorld *world, const HsBinding *binding, uint32_t expr, int32_t *raw);

// ---- The talk ----

// A random value, which holds until the talk has entered the path that it was drawn for.
typedef struct {
    int32_t site, value;
} HsDraw;

// A call that has not returned.
typedef struct {
    const HsBinding *binding;
    uint32_t node;   // The caller.
    HsListName menu; // The last menu before it.
} HsFrame;

// The main talk that is running, or the last one.
typedef struct {
    const HsBinding *binding;      // NULL before the first.
    uint32_t line;                 // The last node that spoke, or HS_NONE.
    const HsBinding *line_binding; // Whose node `line` is.
    bool at_menu;                  // It stands at a menu, which may not have been delivered yet.
    HsListName menu;               // The list that the last menu was made from.
    const HearsayMenu *shown;      // The menu that waits for a choice, or NULL.
    HearsayEndReason reason;       // Once it is over.
    uint32_t error_node;           // With HEARSAY_END_ERROR.
} HsTalkInfo;

HsTalkInfo hs_talk_info(const HearsayWorld *world);

// Makes the next fresh random values these, after any that still wait. False if memory ran out.
bool hs_force_draws(HearsayWorld *world, const int32_t *values, uint32_t count);
// Has the menu worked out again before the next choice, as a host function's answer has changed.
void hs_touch_world(HearsayWorld *world);

// Gives the id that an entity's talks start at, or NULL to leave it to the usual rule. In Yarn,
// that also decides which barks are the entity's.
typedef const char *HsStartHook(void *user, const char *entity);
void hs_set_start_hook(HearsayWorld *world, HsStartHook *hook, void *user);

// Called for every node entered, a failed check and a bark's nodes too. NULL removes it.
typedef void HsEnterHook(void *user, const HsBinding *binding, uint32_t node);
void hs_set_enter_hook(HearsayWorld *world, HsEnterHook *hook, void *user);

// A call of hearsay_start() or hearsay_choose() that the world has accepted.
typedef struct {
    bool is_choice;
    const char *entity;
    const char *node;          // Where the talk starts, or the option.
    const HearsayCheck *check; // The option's, or NULL.
    HearsayDice dice;          // Afterwards, a roll's mode is HEARSAY_DICE_PASS or _FAIL.
} HsAction;

// Recording and rewind listen here. `before` may save the world, and may change `dice` to any that
// can fall. Either function may be NULL.
typedef struct {
    void (*before)(void *user, HsAction *action);
    void (*after)(void *user, const HsAction *action);
    void *user;
} HsActionHook;

void hs_set_action_hook(HearsayWorld *world, HsActionHook hook);

#endif
