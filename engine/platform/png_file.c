#include "platform/png_file.h"

#include <SDL_image.h>

const HsOutputKind hs_png_kind = {"a PNG picture", .opening = "\x89PNG"};

static size_t SDLCALL write_to_buffer(SDL_RWops *stream, const void *bytes, size_t size,
                                      size_t count)
{
    hs_buffer_add(stream->hidden.unknown.data1, bytes, size * count);
    return count;
}

// The PNG is made in memory, because SDL_image does not notice a write that fails.
bool hs_save_png(SDL_Surface *surface, const char *path, HsProblems *problems)
{
    HsBuffer png = {0};
    SDL_RWops stream = {.write = write_to_buffer, .hidden.unknown.data1 = &png};
    bool saved = false;
    if (surface == NULL || IMG_SavePNG_RW(surface, &stream, 0) != 0) {
        hs_report(problems, HS_ERROR, (HsPlace){.file = path}, "cannot make the PNG: %s",
                  SDL_GetError());
    } else {
        saved = hs_check_memory(problems, !png.failed) &&
                hs_write_output(path, &hs_png_kind, png.text, png.length, problems);
    }
    hs_buffer_free(&png);
    return saved;
}

bool hs_would_overwrite_art(const char *path, const HsMap *map, HsProblems *problems)
{
    bool would = false;
    const char *last = NULL;
    for (uint32_t i = 1; !would && i < map->tiles.count; i++) {
        const HsTile *tile = &map->tiles.at[i];
        const char *image = tile->image.path != NULL ? tile->image.path : tile->tileset->image.path;
        would = image != last && hs_would_overwrite(path, image, problems);
        last = image;
    }
    for (uint32_t i = 0; !would && i < map->layers.count; i++) {
        would = hs_would_overwrite(path, map->layers.at[i].image.path, problems);
    }
    return would;
}
