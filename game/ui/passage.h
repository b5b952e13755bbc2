// passage.h: a text that is laid out first, then shown page by page and letter by letter.
//
// Its place is kept as a letter, not as a page, so none is lost when the window changes size.
#ifndef GAME_PASSAGE_H
#define GAME_PASSAGE_H

#include "base/buffer.h"
#include "platform/text_draw.h"

// Zeroed is empty.
typedef struct {
    HsBuffer text;
    HsStyles styles; // passage_set() empties them. Fill them before the first fit.
    HsLayout layout;
    int width;           // That it was laid out for; 0 if it has not been.
    int lines;           // On this page.
    uint32_t start, end; // The letters on this page.
    uint32_t shown;      // Those before this one have been revealed.
    int effort;          // Saved up toward the next letter.
    int paused;          // Ticks for which the next letter's pause has lasted.
} Passage;

void passage_set(Passage *passage, const char *text);
void passage_free(Passage *passage);
// Call it before the others, and whenever the room may have changed.
void passage_fit(Passage *passage, HsGlyphs *glyphs, int width, int page_lines);

// Call it once a tick. Reveals `speed` hundredths of an average letter. Returns true if a voice
// should sound.
bool passage_reveal(Passage *passage, int speed);
// Moves on to the next page, which needs fitting.
void passage_turn(Passage *passage);
void passage_draw(const Passage *passage, HsCanvas *canvas, SDL_Point at, HsInk ink);

static inline bool passage_page_is_shown(const Passage *passage)
{
    return passage->shown >= passage->end;
}

static inline bool passage_is_on_last_page(const Passage *passage)
{
    return passage->end >= passage->layout.letters.count;
}

#endif
