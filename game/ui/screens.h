// screens.h: the title, the pause menu and all that they lead to. While one is up, play stops.
#ifndef GAME_SCREENS_H
#define GAME_SCREENS_H

#include "game/game.h"

typedef enum {
    SCREEN_NONE,
    SCREEN_TITLE,
    SCREEN_PAUSE,
    SCREEN_SETTINGS,
    SCREEN_SAVE,
    SCREEN_OVERWRITE,
    SCREEN_LOAD,
    SCREEN_JOURNAL,
    SCREEN_HISTORY,
    SCREEN_CALL, // Those who stand on no map.
    SCREEN_ENDING,
    SCREEN_RECALL, // What the player chose, after an ending.
} Screen;

// What a row does.
typedef enum {
    DO_BACK,
    DO_OPEN, // The screen in its argument.
    DO_NEW_GAME,
    DO_LOAD, // The slot in its argument.
    DO_PICK_SLOT,
    DO_SAVE,
    DO_TURN_SETTING,
    DO_TURN_LANGUAGE,
    DO_CALL,
    DO_LEAVE_TO_TITLE,
    DO_QUIT,
} MenuAction;

void screens_open(Game *game, Screen screen);
void screens_close_all(Game *game);
Screen screens_top(const Game *game);
// Returns true if the screens have used this tick, and play should not.
bool screens_update(Game *game, const HsActions *actions);
void screens_fit(Game *game);

// Fills a page with what its kind shows. See screen_pages.c.
void screens_write_page(Game *game, Page *page);

// A view at whose scale the title picture covers the window.
SDL_Point screens_title_view(Game *game);
void screens_draw_backdrop(Game *game);
// How dark the scene behind the screens is, from 0 to 255.
int screens_dimming(const Game *game);
void screens_draw(Game *game);

#endif
