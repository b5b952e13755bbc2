// glyphs.h: the pictures of glyphs. Each is drawn once, and kept in a texture.
#ifndef HS_PLATFORM_GLYPHS_H
#define HS_PLATFORM_GLYPHS_H

#include "platform/fonts.h"

#include <SDL.h>

enum { HS_LINE_HEIGHT = 18, HS_BASELINE = 14 };

typedef struct {
    SDL_Texture *texture; // White. NULL if there is nothing to draw.
    SDL_Rect from;
    int left, top; // From the pen, which stands at the top of the line.
    int advance;   // Of a character. A shaper gives its own glyphs' advances.
} HsGlyph;

typedef struct {
    HsFont font; // HS_NO_FONT gives an empty box.
    uint32_t id; // A character or, if `shaped`, what the font's shaper gave.
    bool shaped, bold, italic;
} HsGlyphKey;

typedef struct HsGlyphs HsGlyphs;

// NULL when out of memory.
HsGlyphs *hs_glyphs_create(SDL_Renderer *renderer);
void hs_glyphs_destroy(HsGlyphs *glyphs);
HsFonts *hs_glyphs_fonts(HsGlyphs *glyphs);

// Never NULL. It lasts as long as `glyphs`.
const HsGlyph *hs_glyph(HsGlyphs *glyphs, HsGlyphKey key);
// After the graphics device was reset. Every HsGlyph stays where it is.
void hs_glyphs_remake_textures(HsGlyphs *glyphs);

#endif
