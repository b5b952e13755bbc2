// images.h: loads each picture once. One that cannot be loaded becomes a stand-in and one warning.
#ifndef HS_IMAGES_H
#define HS_IMAGES_H

#include "base/problems.h"

#include <SDL.h>

#define HS_MAX_IMAGE_SIDE 32768
#define HS_MAX_IMAGE_PIXELS (1 << 26) // 8,192 by 8,192.

typedef struct HsImages HsImages;

typedef struct {
    int width, height;
    bool missing;         // This is the stand-in, a small chequered square.
    SDL_Surface *surface; // In SDL_PIXELFORMAT_ARGB8888.
    SDL_Texture *texture; // Set by hs_image(). NULL only if the renderer refuses it.
} HsImage;

// Borrows both. Warnings are added to `problems` whenever a picture is first asked for.
// `renderer` may be NULL if only pixels are wanted. Returns NULL when out of memory.
HsImages *hs_images_create(SDL_Renderer *renderer, HsProblems *problems);
// Call it before destroying the renderer.
void hs_images_destroy(HsImages *images);
SDL_Renderer *hs_images_renderer(const HsImages *images);

// Never NULL, and lasts as long as the cache. A NULL path gives the stand-in without a warning.
const HsImage *hs_image(HsImages *images, const char *path);
// The same without a texture. Pixels of the colour `key`, if it is given, become clear. A warning
// points at `named_at`, if that has a file.
const HsImage *hs_image_pixels(HsImages *images, const char *path, const SDL_Color *key,
                               HsPlace named_at);

// hs_image() makes each again.
void hs_images_forget_textures(HsImages *images);

// Whether a picture's file has changed since it was loaded, or since this last returned true.
bool hs_images_changed(HsImages *images);
// Loads those again. One that cannot be loaded now keeps its old pixels, and is an error. Returns
// true if any was replaced: then every map view must be made anew.
bool hs_images_reload(HsImages *images);

#endif
