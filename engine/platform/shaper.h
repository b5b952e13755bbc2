// shaper.h: turns characters into a font's glyphs where they join, stack or change places, as in
// Arabic and Devanagari. It uses HarfBuzz, and FreeType to draw the glyphs that have no character.
//
// Without those libraries no character needs shaping, so each is drawn on its own.
#ifndef HS_PLATFORM_SHAPER_H
#define HS_PLATFORM_SHAPER_H

#include "platform/bitmap.h"
#include "platform/font_files.h"

// A tag for the character's script if that script needs shaping, and 0 otherwise.
uint32_t hs_shaped_script(uint32_t character);
// An accent, a vowel sign or the like, which belongs to the character before it.
bool hs_is_mark(uint32_t character);
// A sign that binds the next consonant into the same syllable.
bool hs_is_virama(uint32_t character);

typedef struct HsShaper HsShaper;

// NULL if the font cannot be shaped.
HsShaper *hs_shaper_open(const HsFontFile *file);
void hs_shaper_close(HsShaper *shaper);

// A part of a text that has one script and one direction. The rest is its context.
typedef struct {
    const uint32_t *text;
    uint32_t length;
    uint32_t start, end;
    bool right_to_left;
} HsTextRun;

typedef struct {
    uint32_t id;       // In the font.
    uint32_t cluster;  // The index of the first character that it stands for.
    int x, y, advance; // In pixels from the pen, with y downward.
} HsShapedGlyph;

// Returns how many glyphs the run has. They last until the next run, and go from left to right.
uint32_t hs_shape(HsShaper *shaper, HsTextRun run);
HsShapedGlyph hs_shaped_glyph(const HsShaper *shaper, uint32_t index);
void hs_shaper_draw(HsShaper *shaper, uint32_t id, HsBitmap *bitmap);

#endif
