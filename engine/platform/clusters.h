// clusters.h: gives characters their glyphs, and groups them into clusters.
//
// A cluster is what a reader takes for one letter: a letter with its accents, a syllable of
// Devanagari, a flag. It is never split, by the end of a line or by typing out.
#ifndef HS_PLATFORM_CLUSTERS_H
#define HS_PLATFORM_CLUSTERS_H

#include "platform/bidi.h"
#include "platform/glyphs.h"
#include "platform/text_style.h"

typedef struct {
    const HsGlyph *glyph;
    int x, y; // From its character's place.
} HsPlacedGlyph;

typedef HS_ARRAY(HsPlacedGlyph) HsPlacedGlyphs;

typedef struct {
    uint32_t character;
    uint32_t offset; // In bytes.
    HsTextStyle style;
    bool continues; // It is in the same cluster as the one before.
    bool shaped;    // Its glyphs may be joined to its neighbours'.
    // Where one glyph stands for several characters, the first has it and the others have none.
    uint32_t first_glyph, glyph_count;
    int advance;
    int x, line;
} HsCharacter;

typedef struct {
    const uint32_t *text;
    const HsBidiLevel *levels;
    HsCharacter *characters;
    uint32_t length; // Of all three.
} HsClusterInput;

// Reads the style of each character of a paragraph, and sets its advance, its cluster and its
// glyphs, which are added to `placed`.
void hs_find_clusters(HsGlyphs *glyphs, HsClusterInput input, HsPlacedGlyphs *placed);

#endif
