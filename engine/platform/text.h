// text.h: breaks text into lines, and draws it.
//
// Layout is separate from drawing, so text can be revealed letter by letter without a word ever
// jumping to the next line, and a test can prove that it fits without looking at pixels.
#ifndef HS_PLATFORM_TEXT_H
#define HS_PLATFORM_TEXT_H

#include "base/memory.h"
#include "platform/canvas.h"
#include "platform/glyphs.h"

typedef struct {
    const HsGlyph *glyph;
    uint32_t character;
    int x, line;
} HsPlacedGlyph;

// Zeroed is empty. Laying out again reuses its memory.
typedef struct {
    HS_ARRAY(HsPlacedGlyph) letters; // One for every character of the text.
    int lines;                       // At least 1.
    int width;                       // Of the longest line.
    HS_ARRAY(char) breaks;
} HsLayout;

// No line is wider than `width`, unless a single character is. A `width` of 0 is unlimited.
void hs_layout(HsLayout *layout, HsGlyphs *glyphs, const char *text, int width);
void hs_layout_free(HsLayout *layout);
// The index of the first letter on `line` or after it.
uint32_t hs_layout_line_start(const HsLayout *layout, int line);
// The width of `text` on one line.
int hs_text_width(HsGlyphs *glyphs, const char *text);

typedef struct {
    SDL_Color colour;
    SDL_Color shadow; // None if it is clear.
    int scale;        // 0 is 1.
} HsInk;

// Draws the letters from `first` up to `end`, with the line of the first one at `at`.
void hs_layout_draw(const HsLayout *layout, HsCanvas *canvas, SDL_Point at, uint32_t first,
                    uint32_t end, HsInk ink);

#endif
