// font_files.h: finds the system's fonts, for characters that the game's own font lacks.
#ifndef HS_PLATFORM_FONT_FILES_H
#define HS_PLATFORM_FONT_FILES_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef struct {
    const char *path;
    int size;    // In pixels: the size at which it looks best beside the others.
    bool pixels; // It is made of pixels already, so it has no rules for joining letters.
    int face;    // Which font of a collection.
} HsFontFile;

// How to open a font that is known only by its path.
HsFontFile hs_font_file(const char *path);
// The usual places of fonts that suit pixel art, best first; NULL past the last. Trying these
// first saves starting fontconfig, which takes longer than all the rest of the start.
const HsFontFile *hs_usual_font(size_t index);

typedef struct HsSystemFonts HsSystemFonts;

// Every installed font. NULL if fontconfig was not built in.
HsSystemFonts *hs_system_fonts_open(void);
void hs_system_fonts_close(HsSystemFonts *fonts);
// The best outline font that has the character. Its path lasts as long as `fonts`.
bool hs_system_fonts_find(const HsSystemFonts *fonts, uint32_t character, HsFontFile *file);

#endif
