// map_png.h: a canvas that ends up as a PNG file.
#ifndef HS_MAP_PNG_H
#define HS_MAP_PNG_H

#include "platform/map_paint.h"

#define HS_MAX_PNG_PIXELS (1 << 28) // 16,384 by 16,384.

// Gives the canvas clear pixels for its area; free them with hs_free(). An error names `map_file`.
bool hs_png_begin(HsBitmap *canvas, const char *map_file, HsProblems *problems);
// Leaves the pixels in no state to paint on.
bool hs_png_save(HsBitmap *canvas, const char *path, HsProblems *problems);

#endif
