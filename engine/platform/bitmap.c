#include "platform/bitmap.h"

void hs_bitmap_set(HsBitmap *bitmap, int x, int y)
{
    x += HS_BITMAP_PEN_X;
    y += HS_BITMAP_PEN_Y;
    if (x >= 0 && x < HS_BITMAP_WIDTH && y >= 0 && y < HS_BITMAP_HEIGHT) {
        bitmap->ink[y][x] = true;
    }
}

void hs_bitmap_embolden(HsBitmap *bitmap)
{
    for (int y = 0; y < HS_BITMAP_HEIGHT; y++) {
        bool *row = bitmap->ink[y];
        for (int x = HS_BITMAP_WIDTH - 2; x > 0; x--) {
            row[x] = row[x] || (row[x - 1] && !row[x + 1]);
        }
    }
}

void hs_bitmap_slant(HsBitmap *bitmap)
{
    // One step falls in the middle of the small letters, which then read best.
    enum { ROWS_PER_STEP = 4, UPRIGHT_STEP = HS_BITMAP_PEN_Y / ROWS_PER_STEP };
    HsBitmap slanted = {.advance = bitmap->advance};
    for (int y = 0; y < HS_BITMAP_HEIGHT; y++) {
        int lean = UPRIGHT_STEP - (y + 1) / ROWS_PER_STEP;
        for (int x = 0; x < HS_BITMAP_WIDTH; x++) {
            if (bitmap->ink[y][x]) {
                hs_bitmap_set(&slanted, x + lean - HS_BITMAP_PEN_X, y - HS_BITMAP_PEN_Y);
            }
        }
    }
    *bitmap = slanted;
}
