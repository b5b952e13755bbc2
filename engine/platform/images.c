#include "platform/images.h"

#include "base/names.h"
#include "base/system.h"
#include "tiled/picture_size.h"
#include "tiled/tiled.h"

#include <SDL_image.h>

enum { STAND_IN_SIZE = 16 };

typedef struct {
    HsImage *image;
    const char *path;
    SDL_Color key;
    bool has_key;
    uint64_t stamp; // Of the file, when it was last looked at.
    bool changed;
} Picture;

struct HsImages {
    SDL_Renderer *renderer;
    HsProblems *problems;
    HsNames names; // A colour key and a path, numbered as `loaded` is.
    HS_ARRAY(Picture) loaded;
    HsArena arena;
    HsImage stand_in;
};

static SDL_Surface *make_stand_in(void)
{
    SDL_Surface *surface = SDL_CreateRGBSurfaceWithFormat(0, STAND_IN_SIZE, STAND_IN_SIZE, 32,
                                                          SDL_PIXELFORMAT_ARGB8888);
    const int half = STAND_IN_SIZE / 2;
    if (surface != NULL) {
        SDL_FillRect(surface, NULL, 0xFF4A3B55);
        SDL_FillRect(surface, &(SDL_Rect){0, 0, half, half}, 0xFF8A5A8C);
        SDL_FillRect(surface, &(SDL_Rect){half, half, half, half}, 0xFF8A5A8C);
    }
    return surface;
}

HsImages *hs_images_create(SDL_Renderer *renderer, HsProblems *problems)
{
    HsImages *images = hs_alloc(NULL, 1, sizeof *images);
    SDL_Surface *stand_in = make_stand_in();
    if (images == NULL || stand_in == NULL) {
        hs_free(NULL, images);
        SDL_FreeSurface(stand_in);
        return NULL;
    }
    images->renderer = renderer;
    images->problems = problems;
    images->stand_in = (HsImage){STAND_IN_SIZE, STAND_IN_SIZE, true, stand_in, NULL};
    return images;
}

static void release_image(HsImage *image)
{
    SDL_DestroyTexture(image->texture);
    SDL_FreeSurface(image->surface);
}

void hs_images_destroy(HsImages *images)
{
    if (images == NULL) {
        return;
    }
    for (uint32_t i = 0; i < images->loaded.count; i++) {
        if (!images->loaded.at[i].image->missing) {
            release_image(images->loaded.at[i].image);
        }
    }
    release_image(&images->stand_in);
    hs_free(NULL, images->loaded.at);
    hs_names_free(&images->names);
    hs_arena_free(&images->arena);
    hs_free(NULL, images);
}

SDL_Renderer *hs_images_renderer(const HsImages *images)
{
    return images->renderer;
}

static bool check_size(int width, int height)
{
    if (width > HS_MAX_IMAGE_SIDE || height > HS_MAX_IMAGE_SIDE ||
        width * height > HS_MAX_IMAGE_PIXELS) {
        SDL_SetError("%d by %d is too large: the limit is %d pixels a side and %d in all", width,
                     height, HS_MAX_IMAGE_SIDE, HS_MAX_IMAGE_PIXELS);
        return false;
    }
    return true;
}

// Leaves the cause in SDL_GetError() when it returns NULL.
static SDL_Surface *load_surface(const char *path)
{
    int width = 0;
    int height = 0;
    if (!hs_is_file(path)) {
        SDL_SetError("there is no such file");
        return NULL;
    }
    if (hs_picture_size(path, &width, &height) && !check_size(width, height)) {
        return NULL;
    }
    SDL_Surface *decoded = IMG_Load(path);
    SDL_Surface *surface = decoded != NULL && check_size(decoded->w, decoded->h)
                               ? SDL_ConvertSurfaceFormat(decoded, SDL_PIXELFORMAT_ARGB8888, 0)
                               : NULL;
    SDL_FreeSurface(decoded);
    return surface;
}

static void clear_color(SDL_Surface *surface, SDL_Color key)
{
    uint32_t unwanted = SDL_MapRGB(surface->format, key.r, key.g, key.b);
    for (int y = 0; y < surface->h; y++) {
        uint32_t *row = (uint32_t *)surface->pixels + y * (surface->pitch / 4);
        for (int x = 0; x < surface->w; x++) {
            row[x] = row[x] == unwanted ? 0 : row[x];
        }
    }
}

// Loads the picture, or loads it again. If that fails it stays as it was, with the cause in
// SDL_GetError().
static bool load_picture(HsImages *images, Picture *picture)
{
    HsImage *image = picture->image;
    image = image->missing ? hs_arena_alloc(&images->arena, 1, sizeof *image) : image;
    if (image == NULL) {
        SDL_SetError("out of memory");
        return false;
    }
    SDL_Surface *surface = load_surface(picture->path);
    if (surface == NULL) {
        return false;
    }
    if (picture->has_key) {
        clear_color(surface, picture->key);
    }
    release_image(image);
    *image = (HsImage){surface->w, surface->h, false, surface, NULL};
    picture->image = image;
    return true;
}

static HsImage *find_image(HsImages *images, const char *path, const SDL_Color *key,
                           HsPlace named_at)
{
    if (path == NULL || !HS_RESERVE(NULL, images->loaded, images->loaded.count + 1)) {
        return &images->stand_in;
    }
    HsBuffer name = {0};
    hs_buffer_format(&name, "%d %s", key != NULL ? key->r << 16 | key->g << 8 | key->b : -1, path);
    uint32_t number = name.failed ? HS_NONE : hs_names_add(&images->names, name.text);
    hs_buffer_free(&name);
    if (number == images->loaded.count) {
        Picture *picture = &images->loaded.at[images->loaded.count++];
        *picture = (Picture){.image = &images->stand_in,
                             .path = SDL_strchr(images->names.list.at[number], ' ') + 1,
                             .key = key != NULL ? *key : (SDL_Color){0},
                             .has_key = key != NULL,
                             .stamp = hs_file_stamp(path)};
        if (!load_picture(images, picture)) {
            hs_report(images->problems, HS_WARNING,
                      named_at.file != NULL ? named_at : (HsPlace){.file = path},
                      "cannot load the image '%s', so a stand-in is drawn: %s", path,
                      SDL_GetError());
        }
    }
    return number != HS_NONE ? images->loaded.at[number].image : &images->stand_in;
}

const HsImage *hs_image_pixels(HsImages *images, const char *path, const SDL_Color *key,
                               HsPlace named_at)
{
    return find_image(images, path, key, named_at);
}

const HsImage *hs_image(HsImages *images, const char *path)
{
    HsImage *image = find_image(images, path, NULL, (HsPlace){0});
    if (image->texture == NULL) {
        image->texture = SDL_CreateTextureFromSurface(images->renderer, image->surface);
    }
    return image;
}

void hs_images_forget_textures(HsImages *images)
{
    for (uint32_t i = 0; i <= images->loaded.count; i++) {
        HsImage *image = i < images->loaded.count ? images->loaded.at[i].image : &images->stand_in;
        SDL_DestroyTexture(image->texture);
        image->texture = NULL;
    }
}

bool hs_images_changed(HsImages *images)
{
    bool changed = false;
    for (uint32_t i = 0; i < images->loaded.count; i++) {
        Picture *picture = &images->loaded.at[i];
        uint64_t stamp = hs_file_stamp(picture->path);
        changed |= stamp != picture->stamp;
        picture->changed |= stamp != picture->stamp;
        picture->stamp = stamp;
    }
    return changed;
}

bool hs_images_reload(HsImages *images)
{
    bool replaced = false;
    for (uint32_t i = 0; i < images->loaded.count; i++) {
        Picture *picture = &images->loaded.at[i];
        if (picture->changed && load_picture(images, picture)) {
            replaced = true;
        } else if (picture->changed) {
            hs_report(images->problems, HS_ERROR, (HsPlace){.file = picture->path},
                      "cannot load the image again, so the old one is drawn: %s", SDL_GetError());
        }
        picture->changed = false;
    }
    return replaced;
}
