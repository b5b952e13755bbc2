// glyphs.h: the picture of each character, from the first system font that has it.
//
// A character is rendered once, without smoothing so that it matches pixel art, and kept in a
// texture. Fonts are opened only when a character needs them. There is no shaping: scripts whose
// letters join or run right to left are not drawn properly.
#ifndef HS_GLYPHS_H
#define HS_GLYPHS_H

#include <SDL.h>
#include <stdbool.h>

enum { HS_LINE_HEIGHT = 17 };

typedef struct {
    SDL_Texture *texture; // White. NULL if there is nothing to draw.
    SDL_Rect from;
    int left, top; // From the pen, which stands at the top of the line.
    int advance;
    bool missing; // No font has it, and it is drawn as an empty box.
} HsGlyph;

typedef struct HsGlyphs HsGlyphs;

// `font` is a file to try before the usual fonts, or NULL. Returns NULL when out of memory.
HsGlyphs *hs_glyphs_create(SDL_Renderer *renderer, const char *font);
void hs_glyphs_destroy(HsGlyphs *glyphs);

// Never NULL. It lasts as long as `glyphs`.
const HsGlyph *hs_glyph(HsGlyphs *glyphs, uint32_t character);

#endif
