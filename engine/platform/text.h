// text.h: breaks text into lines, and puts each line in the order in which it is read.
//
// Layout is separate from drawing, so text can be revealed letter by letter without a word ever
// jumping to the next line, and a test can prove that it fits without looking at pixels.
#ifndef HS_PLATFORM_TEXT_H
#define HS_PLATFORM_TEXT_H

#include "platform/clusters.h"

typedef struct {
    uint32_t start; // Its first character.
    int width;
    bool right_to_left;
} HsTextLine;

// Zeroed is empty. Laying out again reuses its memory.
typedef struct {
    HS_ARRAY(HsCharacter) letters; // One for every character, in the text's own order.
    HsPlacedGlyphs glyphs;
    HS_ARRAY(HsTextLine) rows; // One for each line, unless the text is empty.
    int lines;                 // At least 1.
    int width;                 // Of the longest line.
    bool right_to_left;        // Its first line is.

    // Scratch, with an item for each character.
    HS_ARRAY(uint32_t) text;
    HS_ARRAY(HsBidiLevel) levels;
    HS_ARRAY(char) breaks;
    HS_ARRAY(int) order;
} HsLayout;

// No line is wider than `width`, unless a single cluster is. A `width` of 0 is unlimited.
void hs_layout(HsLayout *layout, HsGlyphs *glyphs, const char *text, int width);
// `styles` may be NULL.
void hs_layout_styled(HsLayout *layout, HsGlyphs *glyphs, const char *text, const HsStyles *styles,
                      int width);
// Lays out as much as fits in `most_lines`. If that is not all, ends it with an ellipsis and
// returns false.
bool hs_layout_within(HsLayout *layout, HsGlyphs *glyphs, const char *text, int width,
                      int most_lines);
void hs_layout_free(HsLayout *layout);

// The index of the first character on `line` or after it.
uint32_t hs_layout_line_start(const HsLayout *layout, int line);
// The index of the first character after the cluster at `index`.
uint32_t hs_layout_cluster_end(const HsLayout *layout, uint32_t index);
// How far `text` moves the pen on one line, spaces included.
int hs_text_width(HsGlyphs *glyphs, const char *text);

#endif
