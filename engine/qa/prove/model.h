// model.h: a story as a flow chart over variables, which the prover reasons about.
//
// Between talks the player picks a unit: someone to talk to, a door, or a flag for the host to set.
// Each unit is a graph of steps from its entry to its exits. The look-ahead has been run once, over
// terms, so a step needs no scratch world.
#ifndef HS_PROVE_MODEL_H
#define HS_PROVE_MODEL_H

#include "qa/explore/explorer.h"
#include "qa/prove/quantities.h"
#include "qa/prove/ranges.h"

typedef enum {
    HS_OF_CELL,       // The value of cell `source`.
    HS_OF_PASSED,     // Whether its check was passed.
    HS_OF_REMAINDER,  // Its value, modulo `detail`.
    HS_OF_DIFFERENCE, // The term `source`, which is linear. See differences.h.
    HS_OF_ZONE,       // Where the hero is, as a number in `zones`.
    // These are set within a talk before they are read.
    HS_OF_ABSENCE, // Whether speaker `source` was away when it began.
    HS_OF_DRAW,    // The random value of site `source`. `detail` is in `ranges`.
    HS_OF_ANSWER,  // Which answer the host gives to question `source`; likewise.
    HS_OF_LAPS,    // How often it has looped since the last menu.
} HsVariableKind;

typedef struct {
    HsVariableKind kind;
    uint32_t source, detail;
    HsScale scale;
    bool is_string; // Its values are numbers in the terms' `strings`.
    bool used;
    bool is_computed; // Some write neither sets it to a constant nor adds one.
    int32_t start;
    int32_t low, high; // It is never outside these.
    uint32_t stride;   // For a counter, a divisor of all its changes; else 0.
    bool capped;       // The real count goes past 1, but nothing can tell.
    bool never_falls;
    HsNumbers writers, writes; // Units, and steps.
} HsModelVariable;

typedef enum {
    HS_FLOW_CHOICE, // The player, the dice or the host takes any edge whose guard holds.
    HS_FLOW_MENU,   // The same, at a menu. Some guard holds.
    HS_FLOW_BRANCH, // The first edge if its guard holds, else the second.
    HS_FLOW_ASSIGN, // `variable` becomes `value`.
    HS_FLOW_DRAW,   // `variable` takes any value from the constant `value` up to `most`.
    HS_FLOW_ENTER,  // The node `at` is entered.
    HS_FLOW_FAULT,  // A dead end or an error shows at `at`; `variable` is its HsFaultKind.
    // These have no edges.
    HS_FLOW_EXIT,   // Back between talks. `at` is the last node entered, if any.
    HS_FLOW_ENDING, // The story ends at `at`.
    HS_FLOW_STOP,   // A bark is over, or the unit cannot be used now.
    HS_FLOW_NEVER, // No game comes here, though the branches before it do not show that one by one.
    HS_FLOW_OUTSIDE, // The model does not know what follows. Nothing is proven if it can be
                     // reached.
} HsFlowKind;

typedef struct {
    HsTerm guard;
    uint32_t to;
    HsMove move; // What a route does to take it, if anything.
} HsFlowEdge;

typedef struct {
    HsFlowKind kind;
    uint32_t unit;
    uint32_t variable;
    HsTerm value, most;
    HsNodeRef at;
    bool is_menu;   // The talk waits here for the player.
    bool in_bark;   // For HS_FLOW_ENTER.
    HsList edges;   // In the model's `edges`.
    HsList sources; // In the model's `sources`.
    // See repeats.h.
    HsRange before; // For a write, what its variable may hold as it begins.
    uint32_t times; // It happens at most this often in one game.
} HsFlowStep;

// For `times`: some number that is not known, and no limit at all.
#define HS_MANY (UINT32_MAX - 1)
#define HS_ENDLESS UINT32_MAX

// An edge that leads to a step, and the step that it leaves.
typedef struct {
    uint32_t step, edge;
} HsFlowSource;

// What has been added to a counter once a variable that never falls is above a threshold, such as
// the wage for a job that can be done once.
typedef struct {
    uint32_t variable;
    int32_t threshold;
    HsRange amount;
} HsSummand;

// Between talks, the counter is some value in `rest` plus the summands that apply.
typedef struct {
    uint32_t counter;
    HsRange rest;
    HsList summands;
} HsSum;

typedef struct {
    HsScale scale;
    bool is_wide; // It may have very many values.
} HsCellLesson;

// What shows only once a model is built. If any of it is new, the model must be built again.
typedef struct {
    HsCellLesson *cells;
    bool knows_widths, are_new;
} HsLessons;

typedef struct {
    HsExplorer *explorer;
    HsLessons *lessons;
    HsTerms terms;
    HsTuples variable_keys; // Numbered like `variables`.
    HS_ARRAY(HsModelVariable) variables;
    // Once simplified, a unit's steps lie in a row, with its entry last and each step after those
    // that it leads to, except along loops.
    HS_ARRAY(HsFlowStep) steps;
    HS_ARRAY(HsFlowEdge) edges;
    HS_ARRAY(HsFlowSource) sources;
    HsNumbers entries; // For each unit.
    HsNumbers rules;   // A term for each `always` rule.
    HsTuples zones;    // Their spots.
    HsTuples ranges;   // The least and most that a draw can be.
    HsNumbers asked;   // While a unit is built, the answers that it reads.
    bool keeps_menus;  // A reply can return to the last menu.
    HS_ARRAY(HsSum) sums;
    HS_ARRAY(HsSummand) summands;
    uint64_t work;         // Steps and the like that have been visited, outside the sets.
    const char *too_large; // Why it could not be built, or NULL.
} HsModel;

// Returns false when out of memory. Close it either way.
bool hs_model_open(HsModel *model, HsExplorer *explorer, HsLessons *lessons);
void hs_model_close(HsModel *model);
// False once building has failed.
bool hs_model_is_sound(const HsModel *model);

// Adds the variable if it is new.
uint32_t hs_model_variable(HsModel *model, HsVariableKind kind, uint32_t source, uint32_t detail);
// A draw or an answer within the range. It joins `list`, unless it is there.
HsTerm hs_choice_variable(HsModel *model, HsVariableKind kind, uint32_t source, HsRange range,
                          HsNumbers *list);
// The value as the variable of a cell holds it. If that cannot, it is a new lesson.
HsTerm hs_fit_variable(HsModel *model, uint32_t variable, HsQuantity value);
// Adds the spot's zone if it is new.
uint32_t hs_zone_number(HsModel *model, uint32_t spot);
// The variable's value in the explorer's world, with the hero at `spot`.
int32_t hs_read_variable(HsModel *model, uint32_t variable, uint32_t spot);
// The least and the greatest that it can be in the range. An end that is open stays so.
HsRange hs_values_between(const HsModelVariable *variable, int64_t low, int64_t high);
// Adds a flag's name, or the like.
void hs_name_variable(const HsModel *model, uint32_t variable, HsBuffer *out);

// These add a step to the unit being built, and return it.
uint32_t hs_add_step(HsModel *model, HsFlowStep step, const HsFlowEdge *edges, uint32_t count);
uint32_t hs_add_step_before(HsModel *model, HsFlowStep step, uint32_t next);
uint32_t hs_add_assignment(HsModel *model, uint32_t variable, HsTerm value, uint32_t next);
uint32_t hs_add_branch(HsModel *model, HsTerm condition, uint32_t then, uint32_t otherwise);
// Puts the hero in the spot's zone.
uint32_t hs_add_walk(HsModel *model, uint32_t spot, uint32_t next);

// What an assignment adds to its variable, if that is a constant; else 0.
int32_t hs_amount_added(const HsModel *model, const HsFlowStep *step);
// Adds each variable that the term reads, once.
void hs_list_variables(HsModel *model, HsTerm term, HsNumbers *variables);
// Those of the steps from `first` to before `end` that are of either kind.
HsNumbers hs_list_steps(HsModel *model, HsFlowKind kind, HsFlowKind other, uint32_t first,
                        uint32_t end);
// A node at or shortly before a step that has been laid out, for a message.
HsNodeRef hs_node_near(const HsModel *model, uint32_t step);

static inline HsFlowEdge *hs_edges_of(const HsModel *model, uint32_t step)
{
    return &model->edges.at[model->steps.at[step].edges.first];
}

// Picks have sites of their own, below those of random values.
static inline bool hs_is_pick_draw(const HsModelVariable *variable)
{
    return variable->kind == HS_OF_DRAW && (int32_t)variable->source < 0;
}

static inline bool hs_writes(const HsFlowStep *step)
{
    return step->kind == HS_FLOW_ASSIGN || step->kind == HS_FLOW_DRAW;
}

static inline uint32_t hs_first_step(const HsModel *model, uint32_t unit)
{
    return unit > 0 ? model->entries.at[unit - 1] + 1 : 0;
}

#endif
