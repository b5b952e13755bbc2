// fonts.h: chooses the font for each character: the program's own if it has the character, and
// otherwise one of the system's. A font is opened only when a character needs it.
#ifndef HS_PLATFORM_FONTS_H
#define HS_PLATFORM_FONTS_H

#include "platform/shaper.h"

typedef struct HsFonts HsFonts;
// One of the open fonts.
typedef uint8_t HsFont;
enum { HS_NO_FONT = UINT8_MAX };

// NULL when out of memory.
HsFonts *hs_fonts_create(void);
void hs_fonts_destroy(HsFonts *fonts);
// Adds a font to try before the system's, and after those added so far. False if it cannot be read.
bool hs_fonts_add(HsFonts *fonts, const char *path);
// Adds a copy of a system font, to be tried before the system's own and opened only if it is
// needed. Returns false when out of memory.
bool hs_fonts_add_spare(HsFonts *fonts, const char *path);

HsFont hs_font_for(HsFonts *fonts, uint32_t character);
bool hs_font_has(const HsFonts *fonts, HsFont font, uint32_t character);
// Draws one character without smoothing, so that it matches pixel art.
void hs_font_draw(const HsFonts *fonts, HsFont font, uint32_t character, HsBitmap *bitmap);
// The pixels to add between two characters.
int hs_font_kerning(const HsFonts *fonts, HsFont font, uint32_t left, uint32_t right);
// NULL if the font cannot be shaped.
HsShaper *hs_font_shaper(HsFonts *fonts, HsFont font);

#endif
