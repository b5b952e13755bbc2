// window.h: the window, and the two layers that a frame is made of.
//
// The scene and the interface are each drawn small and enlarged by a whole number, so both are
// crisp at any size and density. A larger window shows more of the scene rather than bars.
// A frame is: hs_window_begin(), draw the scene, hs_canvas_begin(), draw the interface,
// hs_window_compose(), hs_window_present().
#ifndef HS_WINDOW_H
#define HS_WINDOW_H

#include "base/problems.h"
#include "platform/canvas.h"

// The smallest window. The interface is enlarged only while its canvas stays at least that large,
// and HS_MIN_LENGTH one way or the other.
enum { HS_MIN_WIDTH = 320, HS_MIN_HEIGHT = 240, HS_MIN_LENGTH = 400 };

typedef struct {
    const char *title;
    int width, height;
    bool headless; // Draw in memory, whether or not there is a display.
    bool embedded; // A page sets its size, in real pixels, and takes it to the full screen.
} HsWindowOptions;

typedef struct {
    SDL_Window *handle;
    SDL_Renderer *renderer;
    int width, height; // In real pixels.
    SDL_Texture *scene;
    int scene_width, scene_height, scene_scale;
    HsCanvas canvas;
    bool embedded;
    bool keeps_frame; // The software renderer's picture survives being presented.
    bool composed;    // That picture is up to date with both layers. Clear it to draw over them.
    double next_tick; // When it is due, in seconds.
} HsWindow;

// Close the window even if this fails.
bool hs_window_open(HsWindow *window, const HsWindowOptions *options, HsProblems *problems);
void hs_window_close(HsWindow *window);
void hs_window_set_icon(HsWindow *window, const char *path);
void hs_window_set_full_screen(HsWindow *window, bool on);

// Follows the window's size, and picks the scene's scale that comes nearest to showing `view`.
// `text_size` is -1, 0 or 1. It costs nothing unless something has changed.
void hs_window_fit(HsWindow *window, SDL_Point view, int text_size);
// The next hs_window_fit() makes them again.
void hs_window_forget_textures(HsWindow *window);
// From the units of mouse events to real pixels.
SDL_Point hs_window_to_pixels(const HsWindow *window, SDL_Point point);

void hs_window_begin(HsWindow *window, SDL_Color background);
void hs_window_compose(HsWindow *window);
// Call it between composing and presenting.
bool hs_window_save_png(HsWindow *window, const char *path, HsProblems *problems);
void hs_window_present(HsWindow *window);

// Whether it is minimised, or not shown at all.
bool hs_window_is_hidden(const HsWindow *window);
// Sleeps until a tick is due and returns how many are. While hidden, that is none.
int hs_window_wait(HsWindow *window, int ticks_per_second);
// The same without sleeping, for a loop that a browser drives. `now` is in seconds.
int hs_window_ticks_due(HsWindow *window, double now, int ticks_per_second);

#endif
