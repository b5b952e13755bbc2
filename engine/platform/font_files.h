// font_files.h: finds the system's fonts. The game ships none.
#ifndef HS_FONT_FILES_H
#define HS_FONT_FILES_H

#include "base/buffer.h"

typedef struct {
    const char *path;
    int size;    // The size at which it looks best beside the others.
    bool pixels; // It is made of pixels already.
} HsFontFile;

// The usual places of fonts that suit pixel art, best first; NULL past the last. Trying these
// first saves starting fontconfig, which takes longer than all the rest of the start.
const HsFontFile *hs_usual_font(size_t index);
// Asks fontconfig, if it was built in, for any font that has the character.
bool hs_find_font(uint32_t character, HsBuffer *path, int *face);
void hs_forget_found_fonts(void);

#endif
