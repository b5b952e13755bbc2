#include "platform/text_draw.h"

// How far a wave or a shake has moved the `beat`th cluster.
static SDL_Point motion(const HsTextStyle *style, uint32_t beat, HsInk ink)
{
    static const int wave[] = {0, 1, 2, 2, 1, 0, -1, -2, -2, -1};
    SDL_Point moved = {0};
    if (style->wave && ink.wave_time != 0) {
        moved.y = wave[(ink.wave_time / 5 + beat * (HS_COUNT(wave) - 1)) % HS_COUNT(wave)];
    }
    if (style->shake && ink.shake_time != 0) {
        uint32_t noise = (ink.shake_time / 4 * 7919U + beat * 104729U) * 2654435761U;
        noise = (noise ^ noise >> 15) * 2246822519U >> 16;
        moved.x += (int)(noise % 2);
        moved.y += (int)(noise / 2 % 3) - 1;
    }
    return moved;
}

// Styles' colours are made for dark panels. Dark ink means a light one, so there they are deepened.
static SDL_Color colour_of(const HsTextStyle *style, HsInk ink)
{
    SDL_Color own = style->colour;
    if (own.a == 0 || ink.one_colour) {
        return ink.colour;
    }
    bool on_light = ink.colour.r + ink.colour.g + ink.colour.b < 3 * 80;
    int percent = on_light ? 55 : 100;
    return (SDL_Color){(uint8_t)(own.r * percent / 100), (uint8_t)(own.g * percent / 100),
                       (uint8_t)(own.b * percent / 100), ink.colour.a};
}

typedef struct {
    const HsLayout *layout;
    HsCanvas *canvas;
    SDL_Point at; // Of the layout's first line.
    HsInk ink;
    int drop; // How far down and to the right everything is moved, for a shadow.
} Pen;

static void draw_character(const Pen *pen, const HsCharacter *letter, SDL_Point moved)
{
    const HsTextLine *row = &pen->layout->rows.at[letter->line];
    int scale = pen->ink.scale;
    for (uint32_t i = 0; i < letter->glyph_count; i++) {
        const HsPlacedGlyph *placed = &pen->layout->glyphs.at[letter->first_glyph + i];
        const HsGlyph *glyph = placed->glyph;
        int x = letter->x + placed->x + glyph->left + moved.x + pen->drop;
        int y = letter->line * HS_LINE_HEIGHT + placed->y + glyph->top + moved.y + pen->drop;
        if (hs_canvas_is_mirrored(pen->canvas)) {
            x = row->width - x - glyph->from.w;
        } else if (row->right_to_left) {
            x += pen->layout->width - row->width;
        }
        SDL_Rect to = {pen->at.x + x * scale, pen->at.y + y * scale, glyph->from.w * scale,
                       glyph->from.h * scale};
        if (glyph->texture != NULL) {
            hs_canvas_copy(pen->canvas, glyph->texture, &glyph->from, to,
                           colour_of(&letter->style, pen->ink));
        }
    }
}

static void draw_characters(const Pen *pen, uint32_t first, uint32_t end)
{
    const HsCharacter *letters = pen->layout->letters.at;
    uint32_t beat = 0;
    for (uint32_t i = first; i < end; i++) {
        // Letters that may be joined move as a whole word.
        bool is_joined = i > first && letters[i].shaped && letters[i - 1].shaped;
        beat += !letters[i].continues && !is_joined;
        draw_character(pen, &letters[i], motion(&letters[i].style, beat, pen->ink));
    }
}

void hs_layout_draw(const HsLayout *layout, HsCanvas *canvas, SDL_Point at, uint32_t first,
                    uint32_t end, HsInk ink)
{
    end = SDL_min(end, layout->letters.count);
    if (first >= end) {
        return;
    }
    ink.scale = SDL_max(1, ink.scale);
    at.y -= layout->letters.at[first].line * HS_LINE_HEIGHT * ink.scale;
    if (ink.shadow.a != 0) {
        Pen shadow = {layout, canvas, at, ink, 1};
        shadow.ink.colour = ink.shadow;
        shadow.ink.one_colour = true;
        draw_characters(&shadow, first, end);
    }
    draw_characters(&(Pen){layout, canvas, at, ink, 0}, first, end);
}
