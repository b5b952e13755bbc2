// seat.h: a small story, and the ways that a tester works the inspector. All input goes in as SDL
// events, and what comes out is read from the rows that are on the screen.
#ifndef TEST_INSPECTOR_SEAT_H
#define TEST_INSPECTOR_SEAT_H

#include "../game/rig.h"
#include "game/devtools/inspector/trip.h"

// Marta sells a pie for five coins, and the lad, behind a door, gives them. `more` is further nodes
// for her, each with a comma after it, and `offers` further ids at the front of her menu likewise.
const char *marta_config(const char *offers, const char *more);
// Writes the story and makes its folder the working one. Returns the story file.
const char *write_shop(void);
// Opens it, and stands at Marta's menu.
void open_shop(void);

// As a keyboard sends it: a key for each letter and digit, and text only if SDL was asked for it.
void type_text(const char *text);
// Opens the inspector if need be, and gives it the keyboard.
void show_tab(Tab tab);
// Moves down to the first row whose text holds `part`.
void select_row(const char *part);
// Opens the tab, types the filter and selects the row.
void find_row(Tab tab, const char *filter, const char *part);
// In the panel's pixels.
void click_panel(SDL_Point at);
SDL_Rect row_rect(const char *part);
// Ticks until the search and the trip are over.
void wait_for_trip(void);

// Each row in view as "name|aside|value|note", a line each.
const char *rows(void);
const char *status(void);
// The nodes of the open menu, joined by spaces.
const char *menu(void);
void choose(const char *node);

#endif
