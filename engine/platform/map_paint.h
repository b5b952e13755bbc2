// map_paint.h: puts one picture onto pixels, flipped, stretched, turned and tinted as Tiled does
// it.
//
// SDL's own scaling and turning differ between its renderers and are slow in software. So each
// look of a tile is painted here once, and the renderer only ever copies.
#ifndef HS_MAP_PAINT_H
#define HS_MAP_PAINT_H

#include "tiled/tiled.h"

#include <SDL.h>

// It has no padding, so that it can be hashed and compared as bytes.
typedef struct {
    HsTransform transform; // From the picture's pixels.
    union {
        const SDL_Surface *surface; // In ARGB8888.
        uint64_t surface_bits;
    };
    SDL_Rect part;
    int width, height; // Of the picture. Where that is larger than `part`, it repeats.
    HsMapColor tint;
    uint16_t opacity; // From 0 to 255.
    uint16_t blend;   // An HsBlend.
} HsPainting;

typedef struct {
    uint32_t *pixels; // ARGB, by rows.
    SDL_Rect area;    // Where they lie.
} HsPixels;

// The pixels that a painting may touch.
SDL_Rect hs_painting_area(const HsPainting *painting);
void hs_paint(HsPixels *canvas, const HsPainting *painting);

#endif
