#include "tool/letters.h"

#include "base/text.h"

#include <stdio.h>
#include <stdlib.h>

static void add_number(Letters *letters, const char *digits, int most, int base)
{
    char copy[8];
    snprintf(copy, sizeof copy, "%.*s", most, digits);
    unsigned long character = strtoul(copy, NULL, base);
    letters->used[character < CHARACTER_COUNT ? character : 0] = true;
}

void letters_add(Letters *letters, const char *text)
{
    while (*text != '\0') {
        if (text[0] == '\\' && text[1] == 'u') {
            add_number(letters, text + 2, 4, 16);
        } else if (text[0] == '&' && text[1] == '#') {
            bool hex = text[2] == 'x';
            add_number(letters, text + 2 + hex, 7, hex ? 16 : 10);
        }
        letters->used[hs_utf8_next(&text)] = true;
    }
}

#ifdef HS_HAVE_SUBSET

#include <hb-ft.h>
#include <hb-subset.h>

// Puts the used characters that the font has in `kept`. Returns whether any is new.
static bool find_letters(Letters *letters, FT_Face face, hb_set_t *kept)
{
    bool needed = false;
    for (uint32_t character = ' '; character < CHARACTER_COUNT; character++) {
        if (letters->used[character] && FT_Get_Char_Index(face, character) != 0) {
            hb_set_add(kept, character);
            needed = needed || !letters->covered[character];
            letters->covered[character] = true;
        }
    }
    return needed;
}

// The rules that join letters stay, with every glyph that they can lead to.
static void cut_outlines(const HsBuffer *font, hb_subset_input_t *wanted, HsBuffer *out)
{
    hb_blob_t *blob =
        hb_blob_create(font->text, (unsigned)font->length, HB_MEMORY_MODE_READONLY, NULL, NULL);
    hb_face_t *whole = hb_face_create(blob, 0);
    hb_face_t *part = hb_subset_or_fail(whole, wanted);
    hb_blob_t *result = part != NULL ? hb_face_reference_blob(part) : hb_blob_reference(blob);
    unsigned length = 0;
    const char *bytes = hb_blob_get_data(result, &length);
    hs_buffer_add(out, bytes, length);
    hb_blob_destroy(result);
    hb_face_destroy(part);
    hb_face_destroy(whole);
    hb_blob_destroy(blob);
}

static void put_bitmap(HsBuffer *out, uint32_t character, const FT_GlyphSlotRec *glyph)
{
    const FT_Bitmap *bitmap = &glyph->bitmap;
    hs_buffer_format(out, "STARTCHAR u\nENCODING %u\nSWIDTH 0 0\nDWIDTH %d 0\nBBX %u %u %d %d\n",
                     (unsigned)character, (int)(glyph->advance.x / 64), bitmap->width, bitmap->rows,
                     glyph->bitmap_left, glyph->bitmap_top - (int)bitmap->rows);
    hs_buffer_put(out, "BITMAP\n");
    for (unsigned y = 0; y < bitmap->rows; y++) {
        for (unsigned x = 0; x < (bitmap->width + 7) / 8; x++) {
            hs_buffer_format(out, "%02X", bitmap->buffer[y * (unsigned)bitmap->pitch + x]);
        }
        hs_buffer_char(out, '\n');
    }
    hs_buffer_put(out, "ENDCHAR\n");
}

// HarfBuzz cannot cut a bitmap font, so its letters are written out as BDF, which is plain text.
static void cut_bitmaps(FT_Face face, const hb_set_t *kept, HsBuffer *out)
{
    FT_Select_Size(face, 0);
    int size = face->size->metrics.y_ppem;
    int ascent = (int)(face->size->metrics.ascender / 64);
    int descent = (int)(-face->size->metrics.descender / 64);
    hs_buffer_format(out,
                     "STARTFONT 2.1\nFONT part\nSIZE %d 72 72\nFONTBOUNDINGBOX %d %d 0 %d\n"
                     "STARTPROPERTIES 5\nPIXEL_SIZE %d\nFONT_ASCENT %d\nFONT_DESCENT %d\n"
                     "CHARSET_REGISTRY \"ISO10646\"\nCHARSET_ENCODING \"1\"\nENDPROPERTIES\n"
                     "CHARS %u\n",
                     size, size, ascent + descent, -descent, size, ascent, descent,
                     hb_set_get_population(kept));
    for (hb_codepoint_t character = HB_SET_VALUE_INVALID; hb_set_next(kept, &character);) {
        if (FT_Load_Char(face, character, FT_LOAD_DEFAULT) == 0) {
            put_bitmap(out, character, face->glyph);
        }
    }
    hs_buffer_put(out, "ENDFONT\n");
}

// Returns false if the font cannot be read. `part` may be NULL.
static bool look_at_font(Letters *letters, const HsBuffer *font, HsBuffer *part)
{
    FT_Library library = NULL;
    FT_Face face = NULL;
    hb_subset_input_t *wanted = hb_subset_input_create_or_fail();
    bool read =
        wanted != NULL && FT_Init_FreeType(&library) == 0 &&
        FT_New_Memory_Face(library, (FT_Byte *)font->text, (FT_Long)font->length, 0, &face) == 0;
    if (read && find_letters(letters, face, hb_subset_input_unicode_set(wanted)) && part != NULL) {
        if (FT_IS_SCALABLE(face)) {
            cut_outlines(font, wanted, part);
        } else {
            cut_bitmaps(face, hb_subset_input_unicode_set(wanted), part);
        }
    }
    FT_Done_FreeType(library); // And its face.
    hb_subset_input_destroy(wanted);
    return read;
}

void letters_cover(Letters *letters, const HsBuffer *font)
{
    look_at_font(letters, font, NULL);
}

void letters_cut_font(Letters *letters, HsBuffer *font)
{
    HsBuffer part = {0};
    if (look_at_font(letters, font, &part)) {
        hs_buffer_free(font);
        *font = part;
    }
}

#else

void letters_cover(Letters *letters, const HsBuffer *font)
{
    (void)letters, (void)font;
}

void letters_cut_font(Letters *letters, HsBuffer *font)
{
    (void)letters, (void)font;
}

#endif
