// canvas.h: the layer that the interface is drawn on, in its own large pixels.
//
// Blending a whole scaled layer over the scene would cost more than all the rest of a frame. So
// the canvas notes which cells were drawn on: empty ones are skipped and opaque ones are copied.
#ifndef HS_CANVAS_H
#define HS_CANVAS_H

#include <SDL.h>
#include <stdbool.h>

// Zeroed is empty.
typedef struct {
    SDL_Renderer *renderer;
    SDL_Texture *texture;
    int width, height; // In canvas pixels.
    int scale;         // Window pixels to one of those.
    uint8_t *cells;
    int columns, rows;
} HsCanvas;

bool hs_canvas_resize(HsCanvas *canvas, SDL_Renderer *renderer, int width, int height, int scale);
void hs_canvas_free(HsCanvas *canvas);

// Clears the canvas and makes it the render target.
void hs_canvas_begin(HsCanvas *canvas);
void hs_canvas_fill(HsCanvas *canvas, SDL_Rect rect, SDL_Color colour);
// `from` may be NULL for the whole texture. White leaves its colours as they are.
void hs_canvas_copy(HsCanvas *canvas, SDL_Texture *texture, const SDL_Rect *from, SDL_Rect to,
                    SDL_Color tint);
// Lays the canvas over the current render target.
void hs_canvas_compose(const HsCanvas *canvas);

#endif
