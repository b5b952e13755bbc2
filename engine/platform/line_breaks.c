#include "platform/line_breaks.h"

static bool is_chinese(uint32_t character)
{
    return (character >= 0x2E80 && character <= 0x9FFF) ||
           (character >= 0xFF00 && character <= 0xFF60) || character >> 16 == 2;
}

#ifdef HS_HAVE_UNIBREAK

#include "base/memory.h"

#include <linebreak.h>

static void find_breaks(const uint32_t *text, uint32_t length, char *breaks)
{
    utf32_t *safe = hs_alloc(NULL, length, sizeof *safe);
    // Quotation marks break one way in Chinese and another elsewhere. The text itself tells which
    // it is, since an untranslated line may turn up in any language.
    const char *language = NULL;
    for (uint32_t i = 0; safe != NULL && i < length; i++) {
        language = is_chinese(text[i]) ? "zh" : language;
        // libunibreak 1.1 aborts on flags, and on U+FFFF, which it takes for the end.
        safe[i] = hs_is_flag_letter(text[i]) || text[i] == 0xFFFF ? 'A' : text[i];
    }
    if (safe != NULL) {
        init_linebreak();
        set_linebreaks_utf32(safe, length, language, breaks);
    }
    for (uint32_t i = 0; i < length; i++) {
        breaks[i] = (char)(safe != NULL &&
                           (breaks[i] == LINEBREAK_ALLOWBREAK || breaks[i] == LINEBREAK_MUSTBREAK));
    }
    hs_free(NULL, safe);
}

#else

static bool is_ideograph(uint32_t character)
{
    bool is_punctuation = character >> 6 == 0x3000 >> 6 || character >> 8 == 0xFF;
    return is_chinese(character) && !is_punctuation;
}

// After a space, and before an ideograph unless a bracket or a quotation has just been opened.
static void find_breaks(const uint32_t *text, uint32_t length, char *breaks)
{
    static const uint32_t openers[] = U"(“‘（《「『【";
    for (uint32_t i = 0; i < length; i++) {
        uint32_t next = i + 1 < length ? text[i + 1] : ' ';
        bool opens = false;
        for (const uint32_t *opener = openers; *opener != 0; opener++) {
            opens = opens || text[i] == *opener;
        }
        breaks[i] =
            (char)(hs_is_blank(text[i]) ? !hs_is_blank(next) : is_ideograph(next) && !opens);
    }
}

#endif

void hs_find_line_breaks(const uint32_t *text, uint32_t length, char *breaks)
{
    enum { EM_DASH = 0x2014 };
    find_breaks(text, length, breaks);
    // Unicode lets a line begin with a dash; Russian typography does not.
    for (uint32_t i = 1; i < length; i++) {
        breaks[i - 1] = (char)(breaks[i - 1] && text[i] != EM_DASH);
    }
}
