#include "platform/map_png.h"

#include "base/system.h"

#include <SDL_image.h>

bool hs_png_begin(HsBitmap *canvas, const char *map_file, HsProblems *problems)
{
    enum { LONGEST_SIDE = 1000000 }; // What libpng writes.
    SDL_Rect area = canvas->area;
    if ((int64_t)area.w * area.h > HS_MAX_PNG_PIXELS || SDL_max(area.w, area.h) > LONGEST_SIDE) {
        hs_report(problems, HS_ERROR, (HsPlace){.file = map_file},
                  "the map is too large for one picture: it is %d by %d pixels, and the limit is "
                  "%d a side and %d in all",
                  area.w, area.h, LONGEST_SIDE, HS_MAX_PNG_PIXELS);
        return false;
    }
    canvas->pixels = hs_alloc(NULL, (size_t)area.w * (size_t)area.h, sizeof *canvas->pixels);
    return canvas->pixels != NULL || hs_out_of_memory(problems);
}

static size_t SDLCALL write_to_buffer(SDL_RWops *stream, const void *bytes, size_t size,
                                      size_t count)
{
    hs_buffer_add(stream->hidden.unknown.data1, bytes, size * count);
    return count;
}

// The PNG is made in memory, because SDL_image does not notice a write that fails.
bool hs_png_save(HsBitmap *canvas, const char *path, HsProblems *problems)
{
    SDL_Rect area = canvas->area;
    // Given any other order of bytes, SDL_image would make a second copy of the picture.
    for (size_t i = 0; i < (size_t)area.w * (size_t)area.h; i++) {
        uint32_t pixel = canvas->pixels[i];
        canvas->pixels[i] = SDL_SwapBE32(pixel << 8 | pixel >> 24);
    }
    SDL_Surface *surface = SDL_CreateRGBSurfaceWithFormatFrom(canvas->pixels, area.w, area.h, 32,
                                                              area.w * 4, SDL_PIXELFORMAT_RGBA32);
    HsBuffer png = {0};
    SDL_RWops stream = {.write = write_to_buffer, .hidden.unknown.data1 = &png};
    bool saved = false;
    if (surface == NULL || IMG_SavePNG_RW(surface, &stream, 0) != 0) {
        hs_report(problems, HS_ERROR, (HsPlace){.file = path}, "cannot make the PNG: %s",
                  SDL_GetError());
    } else {
        saved = png.failed ? hs_out_of_memory(problems)
                           : hs_write_file(path, png.text, png.length, problems);
    }
    SDL_FreeSurface(surface);
    hs_buffer_free(&png);
    return saved;
}
