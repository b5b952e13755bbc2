#include "game/ui/thumbnail.h"

#include "platform/png_file.h"

#include <SDL_image.h>
#include <stdio.h>

// The largest part of a picture, up to `widest`, that has a thumbnail's shape.
static SDL_Rect crop(SDL_Point size, SDL_Point around, int widest)
{
    int width = SDL_min(widest, SDL_min(size.x, size.y * THUMBNAIL_WIDTH / THUMBNAIL_HEIGHT));
    int height = SDL_max(1, width * THUMBNAIL_HEIGHT / THUMBNAIL_WIDTH);
    return (SDL_Rect){SDL_clamp(around.x - width / 2, 0, size.x - width),
                      SDL_clamp(around.y - height / 2, 0, size.y - height), width, height};
}

void thumbnail_write(HsWindow *window, SDL_Point around, const char *path)
{
    SDL_Point size = {window->scene_width, window->scene_height};
    SDL_Rect part = crop(size, around, SDL_max(size.x, size.y) * 45 / 100);
    SDL_Surface *shot =
        SDL_CreateRGBSurfaceWithFormat(0, part.w, part.h, 24, SDL_PIXELFORMAT_RGB24);
    SDL_SetRenderTarget(window->renderer, window->scene);
    HsProblems unheard = {0};
    if (shot == NULL ||
        SDL_RenderReadPixels(window->renderer, &part, SDL_PIXELFORMAT_RGB24, shot->pixels,
                             shot->pitch) != 0 ||
        !hs_save_png(shot, path, &unheard)) {
        (void)remove(path); // It would show another save.
    }
    hs_problems_free(&unheard);
    SDL_SetRenderTarget(window->renderer, NULL); // SDL leaks if it quits with a texture as target.
    SDL_FreeSurface(shot);
}

SDL_Texture *thumbnail_load(SDL_Renderer *renderer, const char *path)
{
    const Uint32 format = SDL_PIXELFORMAT_ARGB8888;
    SDL_Surface *loaded = IMG_Load(path);
    SDL_Surface *whole = loaded != NULL ? SDL_ConvertSurfaceFormat(loaded, format, 0) : NULL;
    SDL_Surface *shrunk =
        SDL_CreateRGBSurfaceWithFormat(0, THUMBNAIL_WIDTH, THUMBNAIL_HEIGHT, 32, format);
    SDL_Texture *texture = NULL;
    if (whole != NULL && shrunk != NULL) {
        SDL_Point size = {whole->w, whole->h};
        SDL_Rect part = crop(size, (SDL_Point){size.x / 2, size.y / 2}, size.x);
        if (SDL_SoftStretchLinear(whole, &part, shrunk, NULL) == 0) {
            texture = SDL_CreateTextureFromSurface(renderer, shrunk);
        }
    }
    SDL_FreeSurface(loaded);
    SDL_FreeSurface(whole);
    SDL_FreeSurface(shrunk);
    return texture;
}
