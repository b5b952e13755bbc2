// bidi.h: the direction of text, by Unicode's bidirectional algorithm. It uses FriBidi, and
// without that library all text runs from left to right.
#ifndef HS_PLATFORM_BIDI_H
#define HS_PLATFORM_BIDI_H

#include <stdbool.h>
#include <stdint.h>

// Odd levels run from right to left.
typedef signed char HsBidiLevel;

// Fills in the level of each character of a paragraph, and returns whether the paragraph runs from
// right to left. It does if its first letter does, or most of its letters.
bool hs_bidi_levels(const uint32_t *text, uint32_t length, HsBidiLevel *levels);
// Rearranges `order`, which has an item for each character of one line, from left to right.
void hs_bidi_reorder(const uint32_t *text, uint32_t length, const HsBidiLevel *levels,
                     bool right_to_left, int *order);
// What stands for the character in text that runs from right to left: ")" for "(".
uint32_t hs_bidi_mirror(uint32_t character);

#endif
