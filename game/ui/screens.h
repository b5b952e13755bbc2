// screens.h: the title, the pause menu and all that they lead to. While one is up, play stops.
#ifndef GAME_SCREENS_H
#define GAME_SCREENS_H

#include "game/ui/screen_pages.h"
#include "game/world/scene.h"

enum { MAX_SCREENS = 4 };

// Set the first group of fields, and zero the rest.
typedef struct {
    PageSources from;
    Scene *scene;
    int width; // Of the part of the canvas that they may use.

    Page pages[MAX_SCREENS]; // A stack: the last one is on show.
    int count;
    int ticks; // Since the last one opened.
} Screens;

// What the player picked. The screens have already dealt with opening and going back.
typedef struct {
    bool used_tick; // Play should not have this tick.
    MenuAction action;
    int argument, step; // `step` is -1 for a row that was turned backward, else 1.
} MenuResult;

void screens_open(Screens *screens, Screen screen);
void screens_close_all(Screens *screens);
Screen screens_top(const Screens *screens);
MenuResult screens_update(Screens *screens, const HsActions *actions);
// Writes the top page again, after something on it has changed.
void screens_rewrite(Screens *screens);
void screens_fit(Screens *screens);

// A view at whose scale the title picture covers the window.
SDL_Point screens_title_view(const Screens *screens);
void screens_draw_backdrop(const Screens *screens, uint32_t ticks);
// How dark the scene behind the screens is, from 0 to 255.
int screens_dimming(const Screens *screens);
void screens_draw(const Screens *screens);

#endif
