#include "platform/font_files.h"

#include "base/path.h"

#include <string.h>

#ifdef HS_HAVE_FONTCONFIG
#include <fontconfig/fontconfig.h>
#endif

HsFontFile hs_font_file(const char *path)
{
    for (size_t i = 0; hs_usual_font(i) != NULL; i++) {
        HsFontFile usual = *hs_usual_font(i);
        if (strstr(hs_path_name(path), hs_path_name(usual.path)) != NULL) {
            usual.path = path;
            return usual;
        }
    }
    bool pixels = strstr(path, "nifont") != NULL || strstr(path, "hearsay-hand") != NULL;
    return (HsFontFile){path, pixels ? 16 : 14, pixels, 0};
}

const HsFontFile *hs_usual_font(size_t index)
{
    // DejaVu's bold has stems as wide as those of the game's own font.
    static const HsFontFile usual[] = {
        {"/usr/share/fonts/truetype/dejavu/DejaVuSans-Bold.ttf", 13, false, 0},
        {"/usr/share/fonts/dejavu-sans-fonts/DejaVuSans-Bold.ttf", 13, false, 0},
        {"/usr/share/fonts/TTF/DejaVuSans-Bold.ttf", 13, false, 0},
        {"/usr/share/fonts/truetype/noto/NotoSansArabic-Bold.ttf", 13, false, 0}, // For Urdu.
        {"/usr/share/fonts/X11/misc/wenquanyi_13px.pcf", 14, true, 0},
        {"/usr/share/fonts/opentype/unifont/unifont.otf", 16, true, 0},
        {"/usr/share/fonts/opentype/unifont/unifont_upper.otf", 16, true, 0},
        {"/usr/share/fonts/truetype/unifont/unifont.ttf", 16, true, 0},
        {"/usr/share/fonts/unifont/unifont.otf", 16, true, 0},
        {"/usr/share/fonts/truetype/wqy/wqy-microhei.ttc", 15, false, 0},
        {"/usr/share/fonts/opentype/noto/NotoSansCJK-Regular.ttc", 15, false, 0},
        {"/System/Library/Fonts/Supplemental/Arial Unicode.ttf", 14, false, 0},
        {"C:/Windows/Fonts/tahomabd.ttf", 13, false, 0},
        {"C:/Windows/Fonts/Nirmala.ttf", 14, false, 0},
        {"C:/Windows/Fonts/msyh.ttc", 15, false, 0},
    };
    return index < HS_COUNT(usual) ? &usual[index] : NULL;
}

#ifdef HS_HAVE_FONTCONFIG

struct HsSystemFonts {
    FcFontSet *sorted;
};

HsSystemFonts *hs_system_fonts_open(void)
{
    HsSystemFonts *fonts = hs_alloc(NULL, 1, sizeof *fonts);
    FcPattern *wanted = FcNameParse((const FcChar8 *)"sans-serif:scalable=true:color=false");
    if (fonts != NULL && wanted != NULL) {
        FcResult result;
        FcConfigSubstitute(NULL, wanted, FcMatchPattern);
        FcDefaultSubstitute(wanted);
        fonts->sorted = FcFontSort(NULL, wanted, FcFalse, NULL, &result);
    }
    FcPatternDestroy(wanted);
    return fonts;
}

void hs_system_fonts_close(HsSystemFonts *fonts)
{
    if (fonts != NULL) {
        if (fonts->sorted != NULL) {
            FcFontSetDestroy(fonts->sorted);
        }
        hs_free(NULL, fonts);
        FcFini();
    }
}

static bool is_set(const FcPattern *font, const char *property)
{
    FcBool value = FcFalse;
    return FcPatternGetBool(font, property, 0, &value) == FcResultMatch && value;
}

bool hs_system_fonts_find(const HsSystemFonts *fonts, uint32_t character, HsFontFile *file)
{
    for (int i = 0; fonts != NULL && fonts->sorted != NULL && i < fonts->sorted->nfont; i++) {
        const FcPattern *font = fonts->sorted->fonts[i];
        FcCharSet *has = NULL;
        FcChar8 *path = NULL;
        if (FcPatternGetCharSet(font, FC_CHARSET, 0, &has) == FcResultMatch &&
            FcCharSetHasChar(has, character) && is_set(font, FC_OUTLINE) &&
            !is_set(font, FC_COLOR) &&
            FcPatternGetString(font, FC_FILE, 0, &path) == FcResultMatch) {
            *file = hs_font_file((const char *)path);
            FcPatternGetInteger(font, FC_INDEX, 0, &file->face);
            if (!file->pixels) {
                return true;
            }
        }
    }
    return false;
}

#else

HsSystemFonts *hs_system_fonts_open(void)
{
    return NULL;
}

void hs_system_fonts_close(HsSystemFonts *fonts)
{
    (void)fonts;
}

bool hs_system_fonts_find(const HsSystemFonts *fonts, uint32_t character, HsFontFile *file)
{
    (void)fonts, (void)character, (void)file;
    return false;
}

#endif
