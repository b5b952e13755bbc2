// canvas.h: the layer that the interface is drawn on, in its own large pixels.
//
// Callers draw the whole interface every frame, and two things keep that cheap in software. Strokes
// are only listed, and are painted when the list differs from the last frame's. And the canvas
// notes which cells were painted: empty ones are skipped and opaque ones copied, since blending a
// whole enlarged layer over the scene would cost more than all the rest of a frame.
#ifndef HS_CANVAS_H
#define HS_CANVAS_H

#include "base/memory.h"

#include <SDL.h>

typedef struct {
    SDL_Texture *texture; // NULL for a fill.
    SDL_Rect from, to;
    SDL_Color colour;
} HsStroke;

// Zeroed is empty.
typedef struct {
    SDL_Renderer *renderer;
    SDL_Texture *texture;
    SDL_Texture *opaque; // The same without alpha, which is enlarged by plain copying.
    int width, height;   // In canvas pixels.
    int scale;           // Window pixels to one of those.
    uint8_t *cells;
    int columns, rows;
    SDL_Rect covered; // The largest opaque part, in window pixels.
    SDL_Rect mirror;  // What is being drawn right to left, or empty.

    HS_ARRAY(HsStroke) strokes;
    uint32_t next; // The stroke that this frame has got to.
    int fresh_for; // Frames until the texture is repainted even if the strokes are unchanged.
} HsCanvas;

bool hs_canvas_resize(HsCanvas *canvas, SDL_Renderer *renderer, int width, int height, int scale);
void hs_canvas_free(HsCanvas *canvas);

void hs_canvas_begin(HsCanvas *canvas);
void hs_canvas_fill(HsCanvas *canvas, SDL_Rect rect, SDL_Color colour);
// White leaves the texture's colours as they are. The texture must last until hs_canvas_end().
void hs_canvas_copy(HsCanvas *canvas, SDL_Texture *texture, const SDL_Rect *from, SDL_Rect to,
                    SDL_Color tint);
// From now on strokes swap sides within `frame`, for a language that reads from right to left.
// Pictures move but are not flipped. An empty frame ends it.
void hs_canvas_mirror(HsCanvas *canvas, SDL_Rect frame);
bool hs_canvas_is_mirrored(const HsCanvas *canvas);
// Paints the strokes if they have changed, and returns whether it did. That changes the render
// target.
bool hs_canvas_end(HsCanvas *canvas);
// Lays the canvas over the current render target.
void hs_canvas_compose(const HsCanvas *canvas);

#endif
