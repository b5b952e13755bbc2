// text_style.h: how parts of a text look and how fast they are typed out.
#ifndef HS_PLATFORM_TEXT_STYLE_H
#define HS_PLATFORM_TEXT_STYLE_H

#include "base/memory.h"

#include <SDL.h>

// Zeroed changes nothing.
typedef struct {
    bool bold, italic, shake, wave;
    SDL_Color colour; // The ink's own if it is clear.
    uint16_t speed;   // In percent of the usual; 0 is the usual.
    uint16_t pause;   // Milliseconds to wait before it is typed.
} HsTextStyle;

// A range of bytes. Its pause belongs to `start` alone, so a pause may have an empty range.
typedef struct {
    size_t start, end;
    HsTextStyle style;
} HsStyleRange;

// Ranges may overlap, and then a later one's colour and speed win.
typedef HS_ARRAY(HsStyleRange) HsStyles;

#endif
