// letters.h: the characters that a story uses, and fonts cut down to them.
#ifndef TOOL_LETTERS_H
#define TOOL_LETTERS_H

#include "base/buffer.h"

enum { CHARACTER_COUNT = 0x110000 };

// Zeroed is empty. It is too large for the stack.
typedef struct {
    bool used[CHARACTER_COUNT];
    bool covered[CHARACTER_COUNT]; // By a font that has been seen.
} Letters;

// Adds the characters of a text, and those that it spells as \u0416 or &#1046;.
void letters_add(Letters *letters, const char *text);
// Notes the letters of a font that stays whole.
void letters_cover(Letters *letters, const HsBuffer *font);
// Call it for each other font, best first. It leaves in `font` only the letters that are used, or
// nothing if earlier fonts have all of those. Without HarfBuzz and FreeType, fonts stay whole.
void letters_cut_font(Letters *letters, HsBuffer *font);

#endif
