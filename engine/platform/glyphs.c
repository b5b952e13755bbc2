#include "platform/glyphs.h"

#include "base/names.h"
#include "base/system.h"
#include "platform/font_files.h"

#include <SDL_ttf.h>

enum {
    BASELINE = 14,
    SPACE_WIDTH = 5,
    BLOCK = 256, // Characters in one block of the table.
    LAST_CHARACTER = 0x10FFFF,
    SHEET = 256, // The side of one texture.
    SLOT = 21,   // The side of one character's place in it.
    SLOTS_ACROSS = SHEET / SLOT,
};

typedef struct {
    TTF_Font *font;
    bool pixels;
} Face;

struct HsGlyphs {
    SDL_Renderer *renderer;
    HS_ARRAY(Face) faces;
    HsNames opened;
    size_t next_usual;
    bool asked_system;
    HS_ARRAY(SDL_Texture *) sheets;
    int slots_used; // In the last sheet.
    HsArena arena;
    const HsGlyph **blocks[LAST_CHARACTER / BLOCK + 1];
};

static void open_face(HsGlyphs *glyphs, const HsFontFile *file, int index)
{
    if (!hs_is_file(file->path) || hs_names_find(&glyphs->opened, file->path) != HS_NONE) {
        return;
    }
    hs_names_add(&glyphs->opened, file->path);
    TTF_Font *font = TTF_OpenFontIndex(file->path, file->size, index);
    if (font == NULL) {
        return;
    }
    TTF_SetFontHinting(font, file->pixels ? TTF_HINTING_NONE : TTF_HINTING_MONO);
    if (!HS_PUSH(NULL, glyphs->faces, (Face){font, file->pixels})) {
        TTF_CloseFont(font);
    }
}

static HsFontFile describe(const char *path, uint32_t character)
{
    bool pixels = SDL_strstr(path, "nifont") != NULL;
    bool dense = character >= 0x2E80;
    return (HsFontFile){path, pixels ? 16 : dense ? 15 : 13, pixels};
}

static const Face *face_with(HsGlyphs *glyphs, uint32_t character)
{
    bool asked = false;
    for (uint32_t i = 0;; i++) {
        while (i == glyphs->faces.count && hs_usual_font(glyphs->next_usual) != NULL) {
            open_face(glyphs, hs_usual_font(glyphs->next_usual++), 0);
        }
        if (i == glyphs->faces.count && !asked) {
            HsBuffer path = {0};
            int index = 0;
            asked = glyphs->asked_system = true;
            if (hs_find_font(character, &path, &index)) {
                HsFontFile file = describe(hs_buffer_text(&path), character);
                open_face(glyphs, &file, index);
            }
            hs_buffer_free(&path);
        }
        if (i == glyphs->faces.count) {
            return NULL;
        }
        if (TTF_GlyphIsProvided32(glyphs->faces.at[i].font, character) != 0) {
            return &glyphs->faces.at[i];
        }
    }
}

// Copies the inked part of `picture` into the next free slot.
static void store(HsGlyphs *glyphs, HsGlyph *glyph, const SDL_Surface *picture, SDL_Rect ink)
{
    if (glyphs->sheets.count == 0 || glyphs->slots_used == SLOTS_ACROSS * SLOTS_ACROSS) {
        SDL_Texture *sheet = SDL_CreateTexture(glyphs->renderer, SDL_PIXELFORMAT_ARGB8888,
                                               SDL_TEXTUREACCESS_STREAMING, SHEET, SHEET);
        if (sheet == NULL || !HS_PUSH(NULL, glyphs->sheets, sheet)) {
            return;
        }
        SDL_SetTextureBlendMode(sheet, SDL_BLENDMODE_BLEND);
        glyphs->slots_used = 0;
    }
    int slot = glyphs->slots_used++;
    glyph->texture = glyphs->sheets.at[glyphs->sheets.count - 1];
    glyph->from = (SDL_Rect){slot % SLOTS_ACROSS * SLOT, slot / SLOTS_ACROSS * SLOT,
                             SDL_min(ink.w, SLOT), SDL_min(ink.h, SLOT)};
    const uint8_t *pixels = picture->pixels;
    SDL_UpdateTexture(glyph->texture, &glyph->from, pixels + ink.y * picture->pitch + ink.x * 4,
                      picture->pitch);
}

// Makes every pixel white or clear, and returns the bounds of the white ones.
static SDL_Rect sharpen(SDL_Surface *picture)
{
    SDL_Rect ink = {0};
    for (int y = 0; y < picture->h; y++) {
        uint32_t *row = (uint32_t *)picture->pixels + y * (picture->pitch / 4);
        for (int x = 0; x < picture->w; x++) {
            row[x] = row[x] >> 24 >= 128 ? 0xFFFFFFFFU : 0;
            if (row[x] != 0) {
                SDL_UnionRect(&ink, &(SDL_Rect){x, y, 1, 1}, &ink);
            }
        }
    }
    return ink;
}

static bool is_combining(uint32_t character)
{
    return (character >= 0x300 && character <= 0x36F) || (character >= 0x483 && character <= 0x489);
}

static void render(HsGlyphs *glyphs, HsGlyph *glyph, const Face *face, uint32_t character)
{
    int left = 0;
    TTF_GlyphMetrics32(face->font, character, &left, NULL, NULL, NULL, &glyph->advance);
    SDL_Surface *picture =
        TTF_RenderGlyph32_Blended(face->font, character, (SDL_Color){255, 255, 255, 255});
    SDL_Rect ink = picture != NULL ? sharpen(picture) : (SDL_Rect){0};
    if (!SDL_RectEmpty(&ink)) {
        store(glyphs, glyph, picture, ink);
        glyph->left = ink.x + SDL_min(left, 0);
        glyph->top = ink.y + BASELINE - TTF_FontAscent(face->font);
        if (is_combining(character)) {
            glyph->left = -4 - ink.w / 2;
            glyph->advance = 0;
        } else if (face->pixels && character < 0x2E80 && glyph->advance > 0) {
            // Unifont is monospaced. Spacing by each glyph's inked width makes it proportional.
            bool is_digit = character >= '0' && character <= '9';
            glyph->advance = is_digit ? 7 : ink.w + (ink.w <= 2 ? 2 : 1);
            glyph->left = ink.w <= 2 ? 1 : 0;
        }
    }
    SDL_FreeSurface(picture);
}

static void render_box(HsGlyphs *glyphs, HsGlyph *glyph)
{
    *glyph = (HsGlyph){.top = 4, .advance = 8, .missing = true};
    SDL_Rect all = {0, 0, 7, 10};
    SDL_Surface *box =
        SDL_CreateRGBSurfaceWithFormat(0, all.w, all.h, 32, SDL_PIXELFORMAT_ARGB8888);
    if (box != NULL) {
        SDL_FillRect(box, NULL, 0xFFFFFFFFU);
        SDL_FillRect(box, &(SDL_Rect){1, 1, all.w - 2, all.h - 2}, 0);
        store(glyphs, glyph, box, all);
        SDL_FreeSurface(box);
    }
}

// Fonts draw these as labelled boxes, but they are meant to be unseen.
static bool is_invisible(uint32_t character)
{
    return character < ' ' || (character >= 0x7F && character < 0xA0) || character == 0xAD ||
           (character >= 0x200B && character <= 0x200F) || character == 0x2060 ||
           (character >= 0xFE00 && character <= 0xFE0F) || character == 0xFEFF;
}

HsGlyphs *hs_glyphs_create(SDL_Renderer *renderer, const char *font)
{
    HsGlyphs *glyphs = hs_alloc(NULL, 1, sizeof *glyphs);
    if (glyphs == NULL || TTF_Init() != 0) {
        hs_free(NULL, glyphs);
        return NULL;
    }
    glyphs->renderer = renderer;
    if (font != NULL) {
        HsFontFile file = describe(font, 'a');
        open_face(glyphs, &file, 0);
    }
    return glyphs;
}

void hs_glyphs_destroy(HsGlyphs *glyphs)
{
    if (glyphs == NULL) {
        return;
    }
    for (uint32_t i = 0; i < glyphs->faces.count; i++) {
        TTF_CloseFont(glyphs->faces.at[i].font);
    }
    for (uint32_t i = 0; i < glyphs->sheets.count; i++) {
        SDL_DestroyTexture(glyphs->sheets.at[i]);
    }
    if (glyphs->asked_system) {
        hs_forget_found_fonts();
    }
    hs_free(NULL, glyphs->faces.at);
    hs_free(NULL, glyphs->sheets.at);
    hs_names_free(&glyphs->opened);
    hs_arena_free(&glyphs->arena);
    hs_free(NULL, glyphs);
    TTF_Quit();
}

const HsGlyph *hs_glyph(HsGlyphs *glyphs, uint32_t character)
{
    static const HsGlyph nothing = {0};
    static const HsGlyph space = {.advance = SPACE_WIDTH};
    if (character == ' ' || character == '\t' || character == 0xA0 || character == 0x202F) {
        return &space;
    }
    if (is_invisible(character) || character > LAST_CHARACTER) {
        return &nothing;
    }
    const HsGlyph ***block = &glyphs->blocks[character / BLOCK];
    if (*block == NULL &&
        (*block = hs_arena_alloc(&glyphs->arena, BLOCK, sizeof **block)) == NULL) {
        return &nothing;
    }
    if ((*block)[character % BLOCK] != NULL) {
        return (*block)[character % BLOCK];
    }
    HsGlyph *glyph = hs_arena_alloc(&glyphs->arena, 1, sizeof *glyph);
    if (glyph == NULL) {
        return &nothing;
    }
    const Face *face = face_with(glyphs, character);
    if (face != NULL) {
        render(glyphs, glyph, face, character);
    } else {
        render_box(glyphs, glyph);
    }
    (*block)[character % BLOCK] = glyph;
    return glyph;
}
