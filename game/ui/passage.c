#include "game/ui/passage.h"

#include "game/ui/markup.h"
#include "game/world/stage.h"

void passage_set(Passage *passage, const char *text)
{
    *passage =
        (Passage){.text = passage->text, .styles = passage->styles, .layout = passage->layout};
    passage->styles.count = 0;
    hs_buffer_clear(&passage->text);
    hs_buffer_put(&passage->text, text);
}

void passage_free(Passage *passage)
{
    hs_buffer_free(&passage->text);
    markup_free(&passage->styles);
    hs_layout_free(&passage->layout);
    *passage = (Passage){0};
}

void passage_fit(Passage *passage, HsGlyphs *glyphs, int width, int page_lines)
{
    HsLayout *layout = &passage->layout;
    if (width != passage->width) {
        hs_layout_styled(layout, glyphs, hs_buffer_text(&passage->text), &passage->styles, width);
        passage->width = width;
    }
    bool inside = passage->start < layout->letters.count;
    int first = inside ? layout->letters.at[passage->start].line : 0;
    // Pages are evened out, so that a long text does not end on a page with one word.
    int left = layout->lines - first;
    int pages = (left + page_lines - 1) / page_lines;
    passage->lines = (left + pages - 1) / pages;
    passage->start = hs_layout_line_start(layout, first);
    passage->end = hs_layout_line_start(layout, first + passage->lines);
    passage->shown = SDL_clamp(passage->shown, passage->start, passage->end);
}

// How long a reader lingers after a character.
static int effort_after(uint32_t character)
{
    switch (character) {
    case '.':
    case '!':
    case '?':
    case 0x2026: // An ellipsis.
    case 0x061F: // The Arabic question mark.
    case 0x0964: // The Devanagari full stop.
    case 0x3002: // The Chinese full stop, exclamation mark and question mark.
    case 0xFF01:
    case 0xFF1F: return 800;
    case ',':
    case ';':
    case ':':
    case 0x060C: // The Arabic and Chinese commas.
    case 0xFF0C: return 400;
    default: return character >= 0x2E80 ? 240 : 100;
    }
}

bool passage_reveal(Passage *passage, int speed)
{
    bool spoke = false;
    passage->effort += speed;
    while (passage->shown < passage->end && passage->effort > 0) {
        const HsCharacter *letter = &passage->layout.letters.at[passage->shown];
        if (passage->paused < letter->style.pause * TICKS_PER_SECOND / 1000) {
            passage->paused++;
            break;
        }
        uint32_t next = hs_layout_cluster_end(&passage->layout, passage->shown);
        // A syllable takes as long as its letters would.
        int effort = effort_after(letter->character) * (int)SDL_min(next - passage->shown, 3);
        passage->effort -= letter->style.speed != 0 ? effort * 100 / letter->style.speed : effort;
        passage->shown = next;
        passage->paused = 0;
        spoke = spoke || letter->character >= 'A';
    }
    passage->effort = SDL_min(passage->effort, 0);
    return spoke;
}

void passage_turn(Passage *passage)
{
    passage->start = passage->shown = passage->end;
    passage->effort = passage->paused = 0;
}

void passage_draw(const Passage *passage, HsCanvas *canvas, SDL_Point at, HsInk ink)
{
    hs_layout_draw(&passage->layout, canvas, at, passage->start, passage->shown, ink);
}
