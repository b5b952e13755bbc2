// text.h: UTF-8, and comparing words as people type them. Nothing here depends on the locale.
#ifndef HS_TEXT_H
#define HS_TEXT_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

#define HS_BAD_CHARACTER 0xFFFDU

// Reads one character of NUL-terminated text and moves past it, but never past the NUL. A byte
// that is not UTF-8 reads as HS_BAD_CHARACTER.
uint32_t hs_utf8_next(const char **text);
// How many leading bytes are UTF-8 without a NUL: `length` if all are. A NUL must follow the text.
size_t hs_utf8_span(const char *text, size_t length);
bool hs_is_utf8(const char *text);

// A character that a terminal may obey instead of showing: C0, which has the line break and the
// tab, DEL and C1.
static inline bool hs_is_control(uint32_t character)
{
    return character < ' ' || (character >= 0x7F && character < 0xA0);
}

// Those, and the marks that reverse the text after them. Users' text is printed without them.
static inline bool hs_is_unprintable(uint32_t character)
{
    return hs_is_control(character) || (character >= 0x202A && character <= 0x202E) ||
           (character >= 0x2066 && character <= 0x2069);
}

// As strcmp(), and as equality, but ignoring the case of ASCII letters.
int hs_compare_words(const char *a, const char *b);
bool hs_same_word(const char *a, const char *b);
// Whether `text` begins with `prefix`, likewise.
bool hs_begins_with_word(const char *text, const char *prefix);

// In the order of strcmp(). `strings` may be NULL if there are none.
void hs_sort_strings(const char **strings, size_t count);

// "true" or "false" in any case, and a whole number such as "-5" or "5.0". Spaces may surround it.
bool hs_parse_bool(const char *text, bool *value);
bool hs_parse_int(const char *text, int32_t *value);
// Digits only, up to the largest uint64_t.
bool hs_parse_count(const char *text, uint64_t *number);

// The word that `typo` most likely meant, or NULL if none is near.
const char *hs_nearest(const char *typo, const char *const *words, size_t count);

// Whether each of the eight bytes is ASCII, and none is below `lowest`.
static inline bool hs_is_ascii_from(const char *eight, uint8_t lowest)
{
    uint64_t word;
    memcpy(&word, eight, sizeof word);
    return ((word | (word - 0x0101010101010101U * lowest)) & 0x8080808080808080U) == 0;
}

#endif
