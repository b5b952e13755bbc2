#include "platform/font_files.h"

#ifdef HS_HAVE_FONTCONFIG
#include <fontconfig/fontconfig.h>
#endif

const HsFontFile *hs_usual_font(size_t index)
{
    // Micro Hei comes after DejaVu because its quotation marks are full-width.
    static const HsFontFile usual[] = {
        {"/usr/share/fonts/opentype/unifont/unifont.otf", 16, true},
        {"/usr/share/fonts/truetype/unifont/unifont.ttf", 16, true},
        {"/usr/share/fonts/unifont/unifont.otf", 16, true},
        {"/usr/share/fonts/truetype/dejavu/DejaVuSans.ttf", 13, false},
        {"/usr/share/fonts/dejavu-sans-fonts/DejaVuSans.ttf", 13, false},
        {"/usr/share/fonts/TTF/DejaVuSans.ttf", 13, false},
        {"/usr/share/fonts/truetype/wqy/wqy-microhei.ttc", 15, false},
        {"/usr/share/fonts/opentype/noto/NotoSansCJK-Regular.ttc", 15, false},
        {"/System/Library/Fonts/Supplemental/Arial Unicode.ttf", 14, false},
        {"C:/Windows/Fonts/tahoma.ttf", 13, false},
        {"C:/Windows/Fonts/msyh.ttc", 15, false},
    };
    return index < HS_COUNT(usual) ? &usual[index] : NULL;
}

#ifdef HS_HAVE_FONTCONFIG

bool hs_find_font(uint32_t character, HsBuffer *path, int *face)
{
    FcPattern *wanted = FcNameParse((const FcChar8 *)"sans-serif:scalable=true:color=false");
    FcCharSet *needed = FcCharSetCreate();
    FcPattern *match = NULL;
    if (wanted != NULL && needed != NULL) {
        FcResult result;
        FcCharSetAddChar(needed, character);
        FcPatternAddCharSet(wanted, FC_CHARSET, needed);
        FcConfigSubstitute(NULL, wanted, FcMatchPattern);
        FcDefaultSubstitute(wanted);
        match = FcFontMatch(NULL, wanted, &result);
    }
    // There is always a match, even when no font has the character.
    FcCharSet *has = NULL;
    FcChar8 *file = NULL;
    bool found = match != NULL &&
                 FcPatternGetCharSet(match, FC_CHARSET, 0, &has) == FcResultMatch &&
                 FcCharSetHasChar(has, character) &&
                 FcPatternGetString(match, FC_FILE, 0, &file) == FcResultMatch &&
                 FcPatternGetInteger(match, FC_INDEX, 0, face) == FcResultMatch;
    if (found) {
        hs_buffer_put(path, (const char *)file);
    }
    FcPatternDestroy(match);
    FcPatternDestroy(wanted);
    FcCharSetDestroy(needed);
    return found;
}

void hs_forget_found_fonts(void)
{
    FcFini();
}

#else

bool hs_find_font(uint32_t character, HsBuffer *path, int *face)
{
    (void)character;
    (void)path;
    (void)face;
    return false;
}

void hs_forget_found_fonts(void)
{
}

#endif
