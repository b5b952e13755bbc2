// rig.h: runs the real game tick by tick with no display. Input goes in as SDL events, through the
// same door as a player's, and the player's folder is in the test's scratch folder.
#ifndef TEST_GAME_RIG_H
#define TEST_GAME_RIG_H

#include "game/devtools/devtools.h"
#include "game/loop.h"
#include "game/ui/box_input.h"
#include "support/map_builder.h"

// The one game in hand.
extern Game game;
extern Devtools tools;

// Opens a story, or with NULL the bundled one at its title screen.
void open_game(const char *path);
void open_game_with(GameOptions options);
// A cmocka teardown, which also forgets the player's files.
int close_game(void **state);
// Closes the game but keeps the player's files.
void quit_game(void);
#define game_test(function) cmocka_unit_test_teardown(function, close_game)

// ---- Playing ----

void run_ticks(int count);
void key_down(SDL_Scancode key);
void key_up(SDL_Scancode key);
// Presses and releases within one tick, and runs that tick.
void tap(SDL_Scancode key);
void hold(SDL_Scancode key, int ticks);
// In canvas pixels. The first only queues the events, for a canvas of any scale.
void push_click(SDL_Point at, int scale);
void click(SDL_Point at);
void turn_wheel(int steps_down);
SDL_Point middle_of(SDL_Rect rect);

// Confirms at a reader's pace until a menu is ready for a choice, or the talk is over.
void read_on(void);
// Moves down the screen on show to the row with this label, and confirms it.
void pick_row(const char *label);
// Runs route text to its end, and returns the route player's exit code.
int follow(const char *route);

// All that has been traced, and how often `part` is in it.
const char *trace(void);
int traced(const char *part);

#endif
