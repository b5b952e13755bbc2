// machine.h: drives a world as a state machine, for the explorer. Private to the engine.
//
// A state is the cells and, in a talk, an HsMenuState. A move runs the same code as any talk, but
// its writes stay in a log, from which they can be read and undone.
#ifndef HS_MACHINE_H
#define HS_MACHINE_H

#include "runtime/inspect.h"

typedef struct {
    uint32_t cell;
    HsCell before;
} HsUndo;

// In between, plain lines give no beat, menus have no labels and the watcher is not told. Without
// `log`, writes are final.
void hs_machine_begin(HearsayWorld *world, bool log);
void hs_machine_end(HearsayWorld *world);

// Decides each fresh random value in place of the dice. NULL removes it.
typedef int32_t HsDrawHook(void *user, int32_t low, int32_t high);
void hs_set_draw_hook(HearsayWorld *world, HsDrawHook *hook, void *user);

// ---- Built-in functions ----

// For those that take numbers. One with a single argument ignores `b`.
double hs_machine_builtin(HsBuiltin builtin, double a, double b);
// Whether Yarn's format() can read the pattern.
bool hs_machine_can_format(HearsayWorld *world, const char *pattern);

// ---- The state ----

// All the cells. Write them directly only to load a state, while the log is empty.
HsCell *hs_machine_cells(HearsayWorld *world);
// Adds a cell for the caller's own use. HS_NONE if memory ran out.
uint32_t hs_machine_add_cell(HearsayWorld *world);
// Both return false if memory ran out.
bool hs_machine_write(HearsayWorld *world, uint32_t cell, int32_t raw);
bool hs_machine_set(HearsayWorld *world, uint32_t cell, HearsayValue value);
// The writes since the last undo, oldest first.
const HsUndo *hs_machine_log(const HearsayWorld *world, uint32_t *count);
// Takes back all but the first `count` of them.
void hs_machine_undo(HearsayWorld *world, uint32_t count);

// ---- Moves ----

// An enabled option, with one way that its dice can fall.
typedef struct {
    uint32_t node;
    HearsayDiceMode dice;
    int32_t bonus, difficulty;
    HsList path; // In `paths`: the nodes to enter, the first one last.
} HsChoice;

// All that a talk remembers at a menu. Zeroed is empty.
typedef struct {
    const HsBinding *binding;
    HsListName list;
    HS_ARRAY(HsFrame) frames;
    HS_ARRAY(HsDraw) draws;
} HsMenuState;

// The successors of a menu. They can be taken one after another, with an undo between.
typedef struct {
    HsMenuState menu;
    HS_ARRAY(HsChoice) list;
    HS_ARRAY(uint32_t) paths;
} HsChoices;

void hs_machine_start(HearsayWorld *world, const HsBinding *binding, uint32_t node);
// At a menu. Returns false if memory ran out.
bool hs_get_menu_state(const HearsayWorld *world, HsMenuState *menu);
void hs_menu_state_free(HsMenuState *menu);
// Puts the talk back at a menu. Returns false if the list gives none now, as the host's answers
// have changed or memory has run out.
bool hs_machine_open_menu(HearsayWorld *world, const HsMenuState *menu);
// Runs to the next event, menu or end. An ending is forgotten once its beat has been returned.
const HearsayBeat *hs_machine_next(HearsayWorld *world);
// After a menu's beat, or opening one. Returns false if memory ran out.
bool hs_list_choices(const HearsayWorld *world, HsChoices *choices);
void hs_take_choice(HearsayWorld *world, const HsChoices *choices, uint32_t index);
void hs_choices_free(HsChoices *choices);
// Runs a bark and undoes it, so that the enter hook sees its nodes. Returns its error, or NULL.
const char *hs_machine_bark(HearsayWorld *world, const HsBinding *binding, uint32_t node);

#endif
