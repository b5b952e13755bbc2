#include "platform/bidi.h"

#include <string.h>

#ifdef HS_HAVE_FRIBIDI

#include "base/memory.h"

#include <fribidi.h>

// NULL if no character runs from right to left, as in most text.
static FriBidiCharType *mixed_types(const uint32_t *text, uint32_t length)
{
    uint32_t i = 0;
    while (i < length && !FRIBIDI_IS_RTL(fribidi_get_bidi_type(text[i]))) {
        i++;
    }
    FriBidiCharType *types = i < length ? hs_alloc(NULL, length, sizeof *types) : NULL;
    if (types != NULL) {
        fribidi_get_bidi_types(text, (FriBidiStrIndex)length, types);
    }
    return types;
}

// Unicode asks only the first letter, but a line of Hebrew may well begin with a Latin name.
static FriBidiParType direction_of(const uint32_t *text, const FriBidiCharType *types,
                                   uint32_t length)
{
    int64_t lead = 0;
    for (uint32_t i = 0; i < length; i++) {
        lead += !FRIBIDI_IS_LETTER(types[i]) ? 0 : FRIBIDI_IS_RTL(types[i]) ? 1 : -1;
    }
    return lead > 0 && text[0] != FRIBIDI_CHAR_LRM ? FRIBIDI_PAR_RTL : FRIBIDI_PAR_ON;
}

bool hs_bidi_levels(const uint32_t *text, uint32_t length, HsBidiLevel *levels)
{
    memset(levels, 0, length);
    FriBidiCharType *types = mixed_types(text, length);
    FriBidiBracketType *brackets = types != NULL ? hs_alloc(NULL, length, sizeof *brackets) : NULL;
    bool right_to_left = false;
    if (brackets != NULL) {
        FriBidiStrIndex count = (FriBidiStrIndex)length;
        FriBidiParType direction = direction_of(text, types, length);
        fribidi_get_bracket_types(text, count, types, brackets);
        right_to_left =
            fribidi_get_par_embedding_levels_ex(types, brackets, count, &direction, levels) != 0 &&
            FRIBIDI_IS_RTL(direction);
    }
    hs_free(NULL, brackets);
    hs_free(NULL, types);
    return right_to_left;
}

void hs_bidi_reorder(const uint32_t *text, uint32_t length, const HsBidiLevel *levels,
                     bool right_to_left, int *order)
{
    uint32_t plain = 0;
    while (plain < length && levels[plain] == 0) {
        plain++;
    }
    if (plain == length) {
        return;
    }
    FriBidiCharType *types = hs_alloc(NULL, length, sizeof *types);
    FriBidiLevel *copy = hs_alloc(NULL, length, sizeof *copy); // FriBidi changes them.
    if (types != NULL && copy != NULL) {
        FriBidiStrIndex count = (FriBidiStrIndex)length;
        memcpy(copy, levels, length);
        fribidi_get_bidi_types(text, count, types);
        FriBidiLevel deepest = fribidi_reorder_line(
            0, types, count, 0, right_to_left ? FRIBIDI_PAR_RTL : FRIBIDI_PAR_LTR, copy, NULL,
            order);
        (void)deepest;
    }
    hs_free(NULL, copy);
    hs_free(NULL, types);
}

uint32_t hs_bidi_mirror(uint32_t character)
{
    FriBidiChar mirrored = character;
    fribidi_get_mirror_char(character, &mirrored);
    return mirrored;
}

#else

bool hs_bidi_levels(const uint32_t *text, uint32_t length, HsBidiLevel *levels)
{
    (void)text;
    memset(levels, 0, length);
    return false;
}

// NOLINTBEGIN(readability-non-const-parameter)
void hs_bidi_reorder(const uint32_t *text, uint32_t length, const HsBidiLevel *levels,
                     bool right_to_left, int *order)
{
    (void)text, (void)length, (void)levels, (void)right_to_left, (void)order;
}
// NOLINTEND(readability-non-const-parameter)

uint32_t hs_bidi_mirror(uint32_t character)
{
    return character;
}

#endif
