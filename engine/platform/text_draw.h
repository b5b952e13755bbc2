// text_draw.h: draws text that has been laid out.
#ifndef HS_PLATFORM_TEXT_DRAW_H
#define HS_PLATFORM_TEXT_DRAW_H

#include "platform/canvas.h"
#include "platform/text.h"

typedef struct {
    SDL_Color colour;
    SDL_Color shadow; // None if it is clear.
    int scale;        // 0 is 1.
    bool one_colour;  // Styles do not change the colour.
    // The clocks that move styled text, in sixtieths of a second. At 0 it holds still.
    uint32_t wave_time, shake_time;
} HsInk;

// Draws the characters from `first` up to `end`, with the line of the first one at `at`. A line
// that runs from right to left ends where the longest line does. On a mirrored canvas every line
// is aligned to the right, and still reads the right way round.
void hs_layout_draw(const HsLayout *layout, HsCanvas *canvas, SDL_Point at, uint32_t first,
                    uint32_t end, HsInk ink);

#endif
