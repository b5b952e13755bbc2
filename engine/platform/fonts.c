#include "platform/fonts.h"

#include "base/memory.h"
#include "base/system.h"

#include <SDL_ttf.h>

enum { CHARACTER_COUNT = 0x110000, MOST_FONTS = HS_NO_FONT - 1 };

typedef struct {
    HsFontFile file;
    TTF_Font *ttf;     // NULL if the file cannot be read.
    TTF_Font *doubled; // For kerning, which FreeType lessens at small sizes. It may be NULL.
    HsShaper *shaper;
    bool tried_shaper;
} Font;

struct HsFonts {
    Font list[MOST_FONTS];
    int count;
    int added; // The first so many are the program's own.
    HS_ARRAY(HsFontFile) spares;
    HsArena paths;
    HsSystemFonts *system;
    uint8_t chosen[CHARACTER_COUNT]; // Each character's font, exclusive-or UNCHOSEN.
};

// What a zero in `chosen` stands for.
enum { UNCHOSEN = MOST_FONTS };

HsFonts *hs_fonts_create(void)
{
    HsFonts *fonts = hs_alloc(NULL, 1, sizeof *fonts);
    if (fonts == NULL || TTF_Init() != 0) {
        hs_free(NULL, fonts);
        return NULL;
    }
    return fonts;
}

void hs_fonts_destroy(HsFonts *fonts)
{
    if (fonts == NULL) {
        return;
    }
    for (int i = 0; i < fonts->count; i++) {
        TTF_CloseFont(fonts->list[i].ttf);
        TTF_CloseFont(fonts->list[i].doubled);
        hs_shaper_close(fonts->list[i].shaper);
    }
    hs_system_fonts_close(fonts->system);
    hs_free(NULL, fonts->spares.at);
    hs_arena_free(&fonts->paths);
    hs_free(NULL, fonts);
    TTF_Quit();
}

// Tries each file only once.
static HsFont open_font(HsFonts *fonts, HsFontFile file)
{
    int index = 0;
    while (index < fonts->count && SDL_strcmp(fonts->list[index].file.path, file.path) != 0) {
        index++;
    }
    if (index == fonts->count) {
        if (index == MOST_FONTS ||
            (file.path = hs_arena_string(&fonts->paths, file.path)) == NULL) {
            return HS_NO_FONT;
        }
        TTF_Font *ttf =
            hs_is_file(file.path) ? TTF_OpenFontIndex(file.path, file.size, file.face) : NULL;
        if (ttf != NULL) {
            TTF_SetFontHinting(ttf, file.pixels ? TTF_HINTING_NONE : TTF_HINTING_MONO);
        }
        fonts->list[fonts->count++] = (Font){.file = file, .ttf = ttf};
    }
    return fonts->list[index].ttf != NULL ? (HsFont)index : HS_NO_FONT;
}

bool hs_fonts_add(HsFonts *fonts, const char *path)
{
    HsFontFile file = hs_font_file(path);
    HsFont font = open_font(fonts, file);
    if (font != HS_NO_FONT && fonts->list[font].doubled == NULL) {
        fonts->list[font].doubled = TTF_OpenFont(path, 2 * file.size);
    }
    fonts->added = fonts->count;
    return font != HS_NO_FONT;
}

bool hs_fonts_add_spare(HsFonts *fonts, const char *path)
{
    const char *kept = hs_arena_string(&fonts->paths, path);
    return kept != NULL && HS_PUSH(NULL, fonts->spares, hs_font_file(kept));
}

bool hs_font_has(const HsFonts *fonts, HsFont font, uint32_t character)
{
    return font != HS_NO_FONT && fonts->list[font].ttf != NULL &&
           TTF_GlyphIsProvided32(fonts->list[font].ttf, character) != 0;
}

static const HsFontFile *spare_or_usual(const HsFonts *fonts, size_t index)
{
    size_t spares = fonts->spares.count;
    return index < spares ? &fonts->spares.at[index] : hs_usual_font(index - spares);
}

static HsFont find_usual(HsFonts *fonts, uint32_t character, bool pixels_will_do)
{
    const HsFontFile *file = NULL;
    for (size_t i = 0; (file = spare_or_usual(fonts, i)) != NULL; i++) {
        HsFont font = pixels_will_do || !file->pixels ? open_font(fonts, *file) : HS_NO_FONT;
        if (hs_font_has(fonts, font, character)) {
            return font;
        }
    }
    return HS_NO_FONT;
}

static HsFont find_installed(HsFonts *fonts, uint32_t character)
{
    HsFontFile file;
    fonts->system = fonts->system != NULL ? fonts->system : hs_system_fonts_open();
    bool found = hs_system_fonts_find(fonts->system, character, &file);
    HsFont font = found ? open_font(fonts, file) : HS_NO_FONT;
    return hs_font_has(fonts, font, character) ? font : HS_NO_FONT;
}

static HsFont choose(HsFonts *fonts, uint32_t character)
{
    for (int i = 0; i < fonts->added; i++) {
        if (hs_font_has(fonts, (HsFont)i, character)) {
            return (HsFont)i;
        }
    }
    // Pixel fonts cannot join letters, so for a script that is shaped they come last.
    HsFont font = find_usual(fonts, character, hs_shaped_script(character) == 0);
    font = font != HS_NO_FONT ? font : find_installed(fonts, character);
    return font != HS_NO_FONT ? font : find_usual(fonts, character, true);
}

HsFont hs_font_for(HsFonts *fonts, uint32_t character)
{
    if (character >= CHARACTER_COUNT) {
        return HS_NO_FONT;
    }
    if (fonts->chosen[character] == 0) {
        fonts->chosen[character] = choose(fonts, character) ^ UNCHOSEN;
    }
    return fonts->chosen[character] ^ UNCHOSEN;
}

void hs_font_draw(const HsFonts *fonts, HsFont font, uint32_t character, HsBitmap *bitmap)
{
    TTF_Font *ttf = fonts->list[font].ttf;
    int left = 0;
    int top = 0;
    TTF_GlyphMetrics32(ttf, character, &left, NULL, NULL, &top, &bitmap->advance);
    // The picture grows to the left of the pen and above the ascent if the glyph does.
    SDL_Point pen = {SDL_max(0, -left), SDL_max(top, TTF_FontAscent(ttf))};
    SDL_Surface *picture = TTF_RenderGlyph32_Blended(ttf, character, (SDL_Color){.a = 255});
    for (int y = 0; picture != NULL && y < picture->h; y++) {
        const uint32_t *row = (const uint32_t *)picture->pixels + y * (picture->pitch / 4);
        for (int x = 0; x < picture->w; x++) {
            if (row[x] >> 24 >= 128) {
                hs_bitmap_set(bitmap, x - pen.x, y - pen.y);
            }
        }
    }
    SDL_FreeSurface(picture);
}

int hs_font_kerning(const HsFonts *fonts, HsFont font, uint32_t left, uint32_t right)
{
    TTF_Font *doubled = font != HS_NO_FONT ? fonts->list[font].doubled : NULL;
    return doubled != NULL ? TTF_GetFontKerningSizeGlyphs32(doubled, left, right) / 2 : 0;
}

HsShaper *hs_font_shaper(HsFonts *fonts, HsFont font)
{
    if (font == HS_NO_FONT) {
        return NULL;
    }
    Font *open = &fonts->list[font];
    // Unifont's rules are for terminals, and scramble Arabic.
    if (!open->tried_shaper && (font < fonts->added || !open->file.pixels)) {
        open->shaper = hs_shaper_open(&open->file);
    }
    open->tried_shaper = true;
    return open->shaper;
}
