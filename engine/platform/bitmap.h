// bitmap.h: a glyph's pixels, each inked or clear, on their way from a font to a texture.
#ifndef HS_PLATFORM_BITMAP_H
#define HS_PLATFORM_BITMAP_H

#include <stdbool.h>

// The pen stands on the baseline, at this column and above this row.
enum { HS_BITMAP_PEN_X = 24, HS_BITMAP_PEN_Y = 22, HS_BITMAP_WIDTH = 128, HS_BITMAP_HEIGHT = 32 };

// Zeroed is blank.
typedef struct {
    bool ink[HS_BITMAP_HEIGHT][HS_BITMAP_WIDTH];
    int advance;
} HsBitmap;

// Inks a pixel, given from the pen with y downward. One that lies outside is dropped.
void hs_bitmap_set(HsBitmap *bitmap, int x, int y);
// Widens each stroke by a pixel, except where that would close a gap.
void hs_bitmap_embolden(HsBitmap *bitmap);
void hs_bitmap_slant(HsBitmap *bitmap);

#endif
