// choices.h: the list of options in the dialog box. It scrolls by lines of text, so that even an
// option that is taller than the box can be read to its end.
#ifndef GAME_CHOICES_H
#define GAME_CHOICES_H

#include "game/ui/ui.h"
#include "platform/input.h"

enum { CHOICE_GUTTER = 34, CHOICE_BAR = 10 }; // Left and right of a label.

typedef struct {
    const char *node, *label;
    const char *odds;  // Such as "Charm 42%", or NULL if there is no roll.
    const char *icon;  // Of its skill, or NULL.
    const char *needs; // Why it is locked, or NULL.
    double chance;
    bool enabled, visited, footnote, is_new;
    HsStyles styles; // Of the label.
    HsLayout layout, needs_layout;
    const char *shown_odds;
    int first_line, lines, odds_width;
} Choice;

// Zeroed is empty.
typedef struct {
    HsArena arena;
    HS_ARRAY(Choice) list;
    uint32_t selected;
    int width;    // That the labels were laid out for.
    int lines;    // Of all the labels.
    int shown;    // How many of those fit.
    int scroll;   // The first that is shown.
    SDL_Point at; // Of the list's top left corner.
    bool steered; // Something has been pressed afresh since the menu opened.
} Choices;

// Copies the choice and its strings, and takes over its styles.
void choices_add(Choices *choices, Choice choice);
// The list is empty and usable afterwards.
void choices_clear(Choices *choices);
// Lays the labels out, and sets `lines` and `shown`.
void choices_fit(Choices *choices, Ui *ui, int width, int most_lines);
// The index of the option with this node, or HS_NONE.
uint32_t choices_find(const Choices *choices, const char *node);
// An index out of range changes nothing.
void choices_select(Choices *choices, uint32_t index);
// Selects the first option that has not been chosen before, or else the first that can be.
void choices_select_unread(Choices *choices);
// Moves the selection. Returns the choice that the player picked, enabled or not, or HS_NONE.
uint32_t choices_update(Choices *choices, Ui *ui, const HsActions *actions);
void choices_draw(const Choices *choices, Ui *ui, uint32_t ticks);

#endif
