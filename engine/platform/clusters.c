#include "platform/clusters.h"

#include "platform/line_breaks.h"

enum { NON_JOINER = 0x200C, JOINER = 0x200D };
enum { LONGEST_RUN = 1000 }; // Keeps the time linear for text without spaces.

typedef struct {
    HsGlyphs *glyphs;
    HsFonts *fonts;
    HsClusterInput in;
    HsPlacedGlyphs *placed;
    HsFont chinese; // The font of the paragraph's first Chinese character, if it has one.
} Work;

// Fonts draw these as labelled boxes, but they are meant to be unseen: controls, marks of
// direction, and what chooses an emoji's form, skin or flag.
static bool is_invisible(uint32_t character)
{
    static const uint32_t ranges[][2] = {
        {0x0000, 0x0008}, {0x000A, 0x001F}, {0x007F, 0x009F},   {0x00AD, 0x00AD},
        {0x061C, 0x061C}, {0x200B, 0x200F}, {0x2028, 0x202E},   {0x2060, 0x206F},
        {0xFE00, 0xFE0F}, {0xFEFF, 0xFEFF}, {0x1F3FB, 0x1F3FF}, {0xE0000, 0xE0FFF},
    };
    for (size_t i = 0; i < HS_COUNT(ranges) && character >= ranges[i][0]; i++) {
        if (character <= ranges[i][1]) {
            return true;
        }
    }
    return false;
}

// The character that is drawn for character `i`. A flag is drawn as its country's two letters.
static uint32_t shown_as(const Work *work, uint32_t i)
{
    uint32_t character = work->in.text[i];
    if (hs_is_flag_letter(character)) {
        return 'A' + character - 0x1F1E6;
    }
    if (character == '\t') {
        return ' ';
    }
    return work->in.levels[i] % 2 != 0 ? hs_bidi_mirror(character) : character;
}

static void add_glyph(Work *work, HsCharacter *character, HsGlyphKey key, HsShapedGlyph place)
{
    key.bold = character->style.bold;
    key.italic = character->style.italic;
    const HsGlyph *glyph = hs_glyph(work->glyphs, key);
    int advance = key.shaped ? place.advance : glyph->advance;
    // However many marks are piled on a letter, they stay near its line.
    int y = SDL_clamp(place.y, -HS_LINE_HEIGHT / 2, HS_LINE_HEIGHT / 2);
    if (character->glyph_count == 0) {
        character->first_glyph = work->placed->count;
    }
    character->glyph_count +=
        HS_PUSH(NULL, *work->placed, (HsPlacedGlyph){glyph, character->advance + place.x, y});
    character->advance += advance + (key.bold && advance > 0);
}

static HsFont chinese_font(HsFonts *fonts, HsClusterInput input)
{
    for (uint32_t i = 0; i < input.length; i++) {
        if (input.text[i] >= 0x4E00 && input.text[i] <= 0x9FFF) {
            return hs_font_for(fonts, input.text[i]);
        }
    }
    return HS_NO_FONT;
}

// Chinese has the same dash and ellipsis as Latin, but sets them wider and higher.
static HsFont font_for_character(const Work *work, uint32_t character)
{
    bool is_shared = character == 0x2014 || character == 0x2026;
    return is_shared && hs_font_has(work->fonts, work->chinese, character)
               ? work->chinese
               : hs_font_for(work->fonts, character);
}

// One glyph for each character, kerned against the one before.
static void add_plainly(Work *work, uint32_t i)
{
    HsCharacter *character = &work->in.characters[i];
    if (is_invisible(character->character)) {
        return;
    }
    uint32_t shown = shown_as(work, i);
    HsFont font = font_for_character(work, shown);
    // A pixel font keeps all its spacing on the right, and a shaped letter may reach its own edge.
    character->advance = i > 0 && character[-1].shaped && !hs_is_mark(shown);
    add_glyph(work, character, (HsGlyphKey){.font = font, .id = shown}, (HsShapedGlyph){0});
    if (i > 0 && work->in.levels[i] % 2 == 0 && character[-1].advance > 0 &&
        !character[-1].style.bold && hs_font_for(work->fonts, character[-1].character) == font) {
        character[-1].advance += hs_font_kerning(work->fonts, font, character[-1].character, shown);
    }
}

static void add_shaped(Work *work, HsFont font, uint32_t start, uint32_t end)
{
    HsShaper *shaper = hs_font_shaper(work->fonts, font);
    HsCharacter *characters = work->in.characters;
    HsTextRun run = {work->in.text, work->in.length, start, end, work->in.levels[start] % 2 != 0};
    for (uint32_t i = start; i < end; i++) {
        characters[i].continues = i > start;
        characters[i].shaped = true;
    }
    for (uint32_t i = 0, count = hs_shape(shaper, run); i < count; i++) {
        HsShapedGlyph glyph = hs_shaped_glyph(shaper, i);
        characters[glyph.cluster].continues = false;
        add_glyph(work, &characters[glyph.cluster],
                  (HsGlyphKey){.font = font, .id = glyph.id, .shaped = true}, glyph);
    }
}

// Where the word that is shaped with the character at `start` ends. It is `start` if that character
// needs no shaping.
static uint32_t end_of_run(const Work *work, uint32_t start)
{
    const uint32_t *text = work->in.text;
    uint32_t script = hs_shaped_script(text[start]);
    uint32_t end = start + 1;
    for (; end < work->in.length && end - start < LONGEST_RUN; end++) {
        uint32_t next = text[end];
        bool joins =
            next == JOINER || next == NON_JOINER ||
            (hs_shaped_script(next) == script && work->in.levels[end] == work->in.levels[start]);
        if (!(script != 0 && joins) && !(hs_is_mark(next) && !is_invisible(next))) {
            break;
        }
    }
    return !is_invisible(text[start]) && (script != 0 || end > start + 1) ? end : start;
}

// The first character from `start` on that the font lacks, or `end`.
static uint32_t first_lacking(const Work *work, HsFont font, uint32_t start, uint32_t end)
{
    const uint32_t *text = work->in.text;
    while (start < end &&
           (is_invisible(text[start]) || hs_font_has(work->fonts, font, text[start]))) {
        start++;
    }
    return start;
}

// Letters join only within one font. So if the first letter's font lacks a later one, that one's
// font is tried for the whole run. Failing that, the run is cut short.
static HsFont font_for_run(const Work *work, uint32_t start, uint32_t *end)
{
    HsFont font = hs_font_for(work->fonts, work->in.text[start]);
    uint32_t lacking = first_lacking(work, font, start, *end);
    if (lacking < *end) {
        HsFont other = hs_font_for(work->fonts, work->in.text[lacking]);
        if (first_lacking(work, other, start, *end) == *end) {
            return other;
        }
        *end = SDL_max(lacking, start + 1);
    }
    return font;
}

static bool continues_cluster(const HsCharacter *character)
{
    uint32_t before = character[-1].character;
    uint32_t own = character->character;
    if (before == '\n' || hs_is_blank(own)) {
        return false;
    }
    bool ends_flag =
        hs_is_flag_letter(own) && hs_is_flag_letter(before) && !character[-1].continues;
    bool is_conjunct = character->shaped && hs_is_virama(before);
    return character->continues || character->advance == 0 || hs_is_mark(own) || before == JOINER ||
           ends_flag || is_conjunct;
}

void hs_find_clusters(HsGlyphs *glyphs, HsClusterInput input, HsPlacedGlyphs *placed)
{
    HsFonts *fonts = hs_glyphs_fonts(glyphs);
    Work work = {glyphs, fonts, input, placed, chinese_font(fonts, input)};
    for (uint32_t i = 0; i < input.length;) {
        uint32_t end = end_of_run(&work, i);
        HsFont font = end > i ? font_for_run(&work, i, &end) : HS_NO_FONT;
        if (hs_font_shaper(work.fonts, font) != NULL) {
            add_shaped(&work, font, i, end);
            i = end;
            continue;
        }
        do {
            add_plainly(&work, i++);
        } while (i < end);
    }
    for (uint32_t i = 1; i < input.length; i++) {
        input.characters[i].continues = continues_cluster(&input.characters[i]);
    }
}
