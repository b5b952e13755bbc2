#include "platform/shaper.h"

#ifdef HS_HAVE_HARFBUZZ

#include "base/memory.h"

#include <hb-ft.h>

// Hinted for two colours, so that advances are whole pixels and joined letters meet.
enum { LOAD_FLAGS = FT_LOAD_TARGET_MONO | FT_LOAD_NO_BITMAP };

struct HsShaper {
    FT_Library library;
    FT_Face face;
    hb_font_t *font;
    hb_buffer_t *buffer;
};

uint32_t hs_shaped_script(uint32_t character)
{
    // Several scripts share Arabic's stretching stroke and Devanagari's stops, so Unicode gives
    // them none.
    if (character == 0x0640 || character == 0x0964 || character == 0x0965) {
        return character == 0x0640 ? HB_SCRIPT_ARABIC : HB_SCRIPT_DEVANAGARI;
    }
    hb_script_t script = hb_unicode_script(hb_unicode_funcs_get_default(), character);
    switch (script) {
    case HB_SCRIPT_COMMON:
    case HB_SCRIPT_INHERITED:
    case HB_SCRIPT_UNKNOWN:
    case HB_SCRIPT_LATIN:
    case HB_SCRIPT_CYRILLIC:
    case HB_SCRIPT_GREEK:
    case HB_SCRIPT_HAN:
    case HB_SCRIPT_HIRAGANA:
    case HB_SCRIPT_KATAKANA:
    case HB_SCRIPT_BOPOMOFO: return 0;
    case HB_SCRIPT_HANGUL: return character < 0x1200 ? script : 0; // Only loose jamo combine.
    default: return script;
    }
}

bool hs_is_mark(uint32_t character)
{
    hb_unicode_general_category_t category =
        hb_unicode_general_category(hb_unicode_funcs_get_default(), character);
    return category == HB_UNICODE_GENERAL_CATEGORY_NON_SPACING_MARK ||
           category == HB_UNICODE_GENERAL_CATEGORY_SPACING_MARK ||
           category == HB_UNICODE_GENERAL_CATEGORY_ENCLOSING_MARK;
}

bool hs_is_virama(uint32_t character)
{
    enum { TAMIL_PULLI = 0x0BCD }; // It is written out, and ends its syllable.
    return character != TAMIL_PULLI &&
           hb_unicode_combining_class(hb_unicode_funcs_get_default(), character) ==
               HB_UNICODE_COMBINING_CLASS_VIRAMA;
}

HsShaper *hs_shaper_open(const HsFontFile *file)
{
    HsShaper *shaper = hs_alloc(NULL, 1, sizeof *shaper);
    if (shaper == NULL || FT_Init_FreeType(&shaper->library) != 0 ||
        FT_New_Face(shaper->library, file->path, file->face, &shaper->face) != 0 ||
        !FT_IS_SCALABLE(shaper->face) ||
        FT_Set_Pixel_Sizes(shaper->face, 0, (FT_UInt)file->size) != 0) {
        hs_shaper_close(shaper);
        return NULL;
    }
    shaper->font = hb_ft_font_create(shaper->face, NULL);
    shaper->buffer = hb_buffer_create();
    hb_ft_font_set_load_flags(shaper->font, LOAD_FLAGS);
    return shaper;
}

void hs_shaper_close(HsShaper *shaper)
{
    if (shaper != NULL) {
        hb_buffer_destroy(shaper->buffer);
        hb_font_destroy(shaper->font);
        FT_Done_FreeType(shaper->library); // And its face.
        hs_free(NULL, shaper);
    }
}

uint32_t hs_shape(HsShaper *shaper, HsTextRun run)
{
    hb_buffer_t *buffer = shaper->buffer;
    hb_buffer_clear_contents(buffer);
    hb_buffer_set_flags(buffer, HB_BUFFER_FLAG_REMOVE_DEFAULT_IGNORABLES);
    hb_buffer_add_utf32(buffer, run.text, (int)run.length, run.start, (int)(run.end - run.start));
    hb_buffer_set_direction(buffer, run.right_to_left ? HB_DIRECTION_RTL : HB_DIRECTION_LTR);
    // Or HarfBuzz would take the language from the player's locale.
    hb_buffer_set_language(buffer, hb_language_from_string("und", -1));
    hb_buffer_guess_segment_properties(buffer);
    hb_shape(shaper->font, buffer, NULL, 0);
    return hb_buffer_allocation_successful(buffer) ? hb_buffer_get_length(buffer) : 0;
}

static int to_pixels(hb_position_t sixty_fourths)
{
    return (sixty_fourths + (sixty_fourths < 0 ? -31 : 32)) / 64;
}

HsShapedGlyph hs_shaped_glyph(const HsShaper *shaper, uint32_t index)
{
    const hb_glyph_info_t *info = hb_buffer_get_glyph_infos(shaper->buffer, NULL) + index;
    const hb_glyph_position_t *place = hb_buffer_get_glyph_positions(shaper->buffer, NULL) + index;
    return (HsShapedGlyph){info->codepoint, info->cluster, to_pixels(place->x_offset),
                           -to_pixels(place->y_offset), to_pixels(place->x_advance)};
}

void hs_shaper_draw(HsShaper *shaper, uint32_t id, HsBitmap *bitmap)
{
    if (FT_Load_Glyph(shaper->face, id, LOAD_FLAGS | FT_LOAD_RENDER) != 0) {
        return;
    }
    const FT_GlyphSlotRec *glyph = shaper->face->glyph;
    for (int y = 0; y < (int)glyph->bitmap.rows; y++) {
        const uint8_t *row = glyph->bitmap.buffer + (ptrdiff_t)y * glyph->bitmap.pitch;
        for (int x = 0; x < (int)glyph->bitmap.width; x++) {
            if ((row[x / 8] & 0x80 >> x % 8) != 0) {
                hs_bitmap_set(bitmap, glyph->bitmap_left + x, y - glyph->bitmap_top);
            }
        }
    }
}

#else

uint32_t hs_shaped_script(uint32_t character)
{
    (void)character;
    return 0;
}

bool hs_is_mark(uint32_t character)
{
    (void)character;
    return false;
}

bool hs_is_virama(uint32_t character)
{
    (void)character;
    return false;
}

HsShaper *hs_shaper_open(const HsFontFile *file)
{
    (void)file;
    return NULL;
}

void hs_shaper_close(HsShaper *shaper)
{
    (void)shaper;
}

uint32_t hs_shape(HsShaper *shaper, HsTextRun run)
{
    (void)shaper, (void)run;
    return 0;
}

HsShapedGlyph hs_shaped_glyph(const HsShaper *shaper, uint32_t index)
{
    (void)shaper, (void)index;
    return (HsShapedGlyph){0};
}

void hs_shaper_draw(HsShaper *shaper, uint32_t id, HsBitmap *bitmap)
{
    (void)shaper, (void)id, (void)bitmap;
}

#endif
