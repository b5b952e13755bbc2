#include "platform/glyphs.h"

#include "base/memory.h"

#include <string.h>

enum { SHEET = 256 }; // The side of one texture.

typedef struct {
    uint32_t key;
    HsGlyph *glyph;
    HsGlyphKey unpacked;
} Known;

struct HsGlyphs {
    SDL_Renderer *renderer;
    HsFonts *fonts;
    HS_ARRAY(Known) known; // Sorted by key.
    HsArena arena;
    HS_ARRAY(SDL_Texture *) sheets;
    SDL_Rect shelf; // The used part of the last sheet's last row of glyphs.
};

HsGlyphs *hs_glyphs_create(SDL_Renderer *renderer)
{
    HsGlyphs *glyphs = hs_alloc(NULL, 1, sizeof *glyphs);
    if (glyphs == NULL || (glyphs->fonts = hs_fonts_create()) == NULL) {
        hs_free(NULL, glyphs);
        return NULL;
    }
    glyphs->renderer = renderer;
    return glyphs;
}

void hs_glyphs_destroy(HsGlyphs *glyphs)
{
    if (glyphs == NULL) {
        return;
    }
    for (uint32_t i = 0; i < glyphs->sheets.count; i++) {
        SDL_DestroyTexture(glyphs->sheets.at[i]);
    }
    hs_fonts_destroy(glyphs->fonts);
    hs_free(NULL, glyphs->known.at);
    hs_free(NULL, glyphs->sheets.at);
    hs_arena_free(&glyphs->arena);
    hs_free(NULL, glyphs);
}

HsFonts *hs_glyphs_fonts(HsGlyphs *glyphs)
{
    return glyphs->fonts;
}

// Finds room for a picture of the size of `place`, and returns its texture.
static SDL_Texture *make_room(HsGlyphs *glyphs, SDL_Rect *place)
{
    SDL_Rect *shelf = &glyphs->shelf;
    if (shelf->w + place->w > SHEET) {
        *shelf = (SDL_Rect){.y = shelf->y + shelf->h};
    }
    if (glyphs->sheets.count == 0 || shelf->y + place->h > SHEET) {
        SDL_Texture *sheet = SDL_CreateTexture(glyphs->renderer, SDL_PIXELFORMAT_ARGB8888,
                                               SDL_TEXTUREACCESS_STREAMING, SHEET, SHEET);
        if (sheet == NULL || !HS_PUSH(NULL, glyphs->sheets, sheet)) {
            SDL_DestroyTexture(sheet);
            return NULL;
        }
        SDL_SetTextureBlendMode(sheet, SDL_BLENDMODE_BLEND);
        *shelf = (SDL_Rect){0};
    }
    place->x = shelf->w;
    place->y = shelf->y;
    shelf->w += place->w;
    shelf->h = SDL_max(shelf->h, place->h);
    return glyphs->sheets.at[glyphs->sheets.count - 1];
}

// Copies the inked part of the bitmap into a texture.
static HsGlyph store(HsGlyphs *glyphs, const HsBitmap *bitmap)
{
    uint32_t pixels[HS_BITMAP_HEIGHT][HS_BITMAP_WIDTH];
    SDL_Rect ink = {0};
    for (int y = 0; y < HS_BITMAP_HEIGHT; y++) {
        for (int x = 0; x < HS_BITMAP_WIDTH; x++) {
            pixels[y][x] = bitmap->ink[y][x] ? 0xFFFFFFFFU : 0;
            if (bitmap->ink[y][x]) {
                SDL_UnionRect(&ink, &(SDL_Rect){x, y, 1, 1}, &ink);
            }
        }
    }
    HsGlyph glyph = {.from = ink,
                     .left = ink.x - HS_BITMAP_PEN_X,
                     .top = ink.y - HS_BITMAP_PEN_Y + HS_BASELINE,
                     .advance = bitmap->advance};
    if (!SDL_RectEmpty(&ink) && (glyph.texture = make_room(glyphs, &glyph.from)) != NULL) {
        SDL_UpdateTexture(glyph.texture, &glyph.from, &pixels[ink.y][ink.x], sizeof pixels[0]);
    }
    return glyph;
}

static void draw_empty_box(HsBitmap *bitmap)
{
    enum { WIDTH = 7, HEIGHT = 10 };
    for (int y = 1; y <= HEIGHT; y++) {
        for (int x = 0; x < WIDTH; x += y == 1 || y == HEIGHT ? 1 : WIDTH - 1) {
            hs_bitmap_set(bitmap, x, -y);
        }
    }
    bitmap->advance = WIDTH + 1;
}

static HsGlyph draw(HsGlyphs *glyphs, HsGlyphKey key)
{
    HsBitmap bitmap = {0};
    if (key.font == HS_NO_FONT) {
        draw_empty_box(&bitmap);
    } else if (key.shaped) {
        hs_shaper_draw(hs_font_shaper(glyphs->fonts, key.font), key.id, &bitmap);
    } else {
        hs_font_draw(glyphs->fonts, key.font, key.id, &bitmap);
    }
    if (key.bold) {
        hs_bitmap_embolden(&bitmap);
    }
    if (key.italic) {
        hs_bitmap_slant(&bitmap);
    }
    return store(glyphs, &bitmap);
}

const HsGlyph *hs_glyph(HsGlyphs *glyphs, HsGlyphKey key)
{
    static const HsGlyph nothing = {0};
    // A character takes 21 bits, and a font's glyph 16.
    uint32_t packed = (key.font != HS_NO_FONT ? key.id << 11 : 0) |
                      (uint32_t)(key.font << 3 | key.shaped << 2 | key.bold << 1 | key.italic);
    uint32_t place = HS_LOWER_BOUND(glyphs->known, key, packed);
    if (place < glyphs->known.count && glyphs->known.at[place].key == packed) {
        return glyphs->known.at[place].glyph;
    }
    HsGlyph *glyph = hs_arena_alloc(&glyphs->arena, 1, sizeof *glyph);
    if (glyph == NULL || !HS_RESERVE(NULL, glyphs->known, glyphs->known.count + 1)) {
        return &nothing;
    }
    *glyph = draw(glyphs, key);
    Known *known = glyphs->known.at + place;
    memmove(known + 1, known, (glyphs->known.count++ - place) * sizeof *known);
    *known = (Known){packed, glyph, key};
    return glyph;
}

void hs_glyphs_remake_textures(HsGlyphs *glyphs)
{
    while (glyphs->sheets.count > 0) {
        SDL_DestroyTexture(glyphs->sheets.at[--glyphs->sheets.count]);
    }
    for (uint32_t i = 0; i < glyphs->known.count; i++) {
        *glyphs->known.at[i].glyph = draw(glyphs, glyphs->known.at[i].unpacked);
    }
}
