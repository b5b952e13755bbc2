#include "platform/text.h"

#include "base/text.h"

#include <string.h>

#ifdef HS_HAVE_UNIBREAK
#include <linebreak.h>
#endif

static bool is_space(uint32_t character)
{
    return character == ' ' || character == '\t' || character == '\n' || character == '\r';
}

#ifdef HS_HAVE_UNIBREAK

// Chinese and Japanese, which break between characters rather than at spaces.
static bool is_wide(uint32_t character)
{
    return (character >= 0x2E80 && character <= 0x9FFF) ||
           (character >= 0xFF00 && character <= 0xFF60) || character >> 16 == 2;
}

// Sets `breaks[i]` if a line may end after byte i.
static void find_breaks(const char *text, size_t length, char *breaks)
{
    // Quotation marks break one way in Chinese and another elsewhere. The text itself tells which
    // it is, since an untranslated line may turn up in any language.
    const char *language = NULL;
    for (const char *at = text; *at != '\0' && language == NULL;) {
        language = is_wide(hs_utf8_next(&at)) ? "zh" : NULL;
    }
    init_linebreak();
    set_linebreaks_utf8((const utf8_t *)text, length, language, breaks);
    for (size_t i = 0; i < length; i++) {
        breaks[i] = (char)(breaks[i] == LINEBREAK_ALLOWBREAK || breaks[i] == LINEBREAK_MUSTBREAK);
    }
}

#else

// Without libunibreak, a line breaks after spaces, or else at the box's edge.
static void find_breaks(const char *text, size_t length, char *breaks)
{
    for (size_t i = 0; i < length; i++) {
        breaks[i] = (char)(is_space((uint8_t)text[i]) && !is_space((uint8_t)text[i + 1]));
    }
}

#endif

// Moves the letters from `start` on to a new line, and returns where the pen then stands.
static int carry_over(HsLayout *layout, uint32_t start, int pen)
{
    int shift = start < layout->letters.count ? layout->letters.at[start].x : pen;
    for (uint32_t i = start; i < layout->letters.count; i++) {
        layout->letters.at[i].x -= shift;
        layout->letters.at[i].line++;
    }
    layout->lines++;
    return pen - shift;
}

static int measure(const HsLayout *layout)
{
    int width = 0;
    for (uint32_t i = 0; i < layout->letters.count; i++) {
        const HsPlacedGlyph *letter = &layout->letters.at[i];
        if (!is_space(letter->character)) {
            width = SDL_max(width, letter->x + letter->glyph->advance);
        }
    }
    return width;
}

void hs_layout(HsLayout *layout, HsGlyphs *glyphs, const char *text, int width)
{
    enum { EM_DASH = 0x2014 };
    size_t length = strlen(text);
    layout->letters.count = 0;
    layout->lines = 1;
    layout->width = 0;
    if (length == 0 || !HS_RESERVE(NULL, layout->letters, length) ||
        !HS_RESERVE(NULL, layout->breaks, length)) {
        return;
    }
    find_breaks(text, length, layout->breaks.at);

    int pen = 0;
    uint32_t word = 0; // The last letter before which this line may break; 0 if there is none.
    for (const char *at = text; *at != '\0';) {
        uint32_t count = layout->letters.count;
        bool may_break = pen > 0 && layout->breaks.at[at - text - 1];
        uint32_t character = hs_utf8_next(&at);
        const HsGlyph *glyph = hs_glyph(glyphs, character);
        // Unicode lets a line begin with a dash; Russian typography does not.
        if (may_break && character != EM_DASH) {
            word = count;
        }
        while (width > 0 && pen > 0 && glyph->advance > 0 && pen + glyph->advance > width &&
               !is_space(character)) {
            pen = carry_over(layout, word > 0 ? word : count, pen);
            word = 0;
        }
        layout->letters.at[layout->letters.count++] =
            (HsPlacedGlyph){glyph, character, pen, layout->lines - 1};
        pen += glyph->advance;
        if (character == '\n' && *at != '\0') {
            pen = carry_over(layout, count + 1, pen);
            word = 0;
        }
    }
    layout->width = measure(layout);
}

void hs_layout_free(HsLayout *layout)
{
    hs_free(NULL, layout->letters.at);
    hs_free(NULL, layout->breaks.at);
    *layout = (HsLayout){0};
}

uint32_t hs_layout_line_start(const HsLayout *layout, int line)
{
    uint32_t low = 0;
    for (uint32_t high = layout->letters.count; low < high;) {
        uint32_t middle = low + (high - low) / 2;
        if (layout->letters.at[middle].line < line) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

int hs_text_width(HsGlyphs *glyphs, const char *text)
{
    int width = 0;
    while (*text != '\0') {
        width += hs_glyph(glyphs, hs_utf8_next(&text))->advance;
    }
    return width;
}

static void draw_letters(const HsPlacedGlyph *letters, uint32_t count, HsCanvas *canvas,
                         SDL_Point at, SDL_Color colour, int scale)
{
    for (uint32_t i = 0; i < count; i++) {
        const HsGlyph *glyph = letters[i].glyph;
        if (glyph->texture != NULL) {
            int top = (letters[i].line - letters[0].line) * HS_LINE_HEIGHT + glyph->top;
            SDL_Rect to = {at.x + (letters[i].x + glyph->left) * scale, at.y + top * scale,
                           glyph->from.w * scale, glyph->from.h * scale};
            hs_canvas_copy(canvas, glyph->texture, &glyph->from, to, colour);
        }
    }
}

void hs_layout_draw(const HsLayout *layout, HsCanvas *canvas, SDL_Point at, uint32_t first,
                    uint32_t end, HsInk ink)
{
    end = SDL_min(end, layout->letters.count);
    if (first >= end) {
        return;
    }
    int scale = SDL_max(1, ink.scale);
    const HsPlacedGlyph *letters = layout->letters.at + first;
    if (ink.shadow.a != 0) {
        SDL_Point below = {at.x + scale, at.y + scale};
        draw_letters(letters, end - first, canvas, below, ink.shadow, scale);
    }
    draw_letters(letters, end - first, canvas, at, ink.colour, scale);
}
