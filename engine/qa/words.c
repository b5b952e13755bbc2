#include "qa/words.h"

#include "base/text.h"

#include <string.h>

typedef struct {
    uint32_t words;
    bool in_word;
} Counter;

static bool is_within(uint32_t c, uint32_t first, uint32_t last)
{
    return c >= first && c <= last;
}

static bool is_word_by_itself(uint32_t c)
{
    return (is_within(c, 0x3041, 0x30FF) && c != 0x30FB) || is_within(c, 0x3400, 0x9FFF) ||
           is_within(c, 0xF900, 0xFAFF) || is_within(c, 0x20000, 0x3FFFF);
}

// Spaces, dashes and the punctuation of scripts that put no space after it.
static bool parts_words(uint32_t c)
{
    return c <= ' ' || c == 0xA0 || is_within(c, 0x2000, 0x200B) || is_within(c, 0x2013, 0x2015) ||
           c == 0x2026 || is_within(c, 0x3000, 0x303F) || c == 0x30FB ||
           is_within(c, 0xFF01, 0xFF0F) || is_within(c, 0xFF1A, 0xFF20);
}

static bool is_letter_or_digit(uint32_t c)
{
    return is_within(c, '0', '9') || is_within(c, 'A', 'Z') || is_within(c, 'a', 'z') ||
           (is_within(c, 0xC0, 0xFFFF) && !is_within(c, 0x2000, 0x2BFF));
}

static void count_character(Counter *counter, uint32_t c)
{
    if (is_word_by_itself(c) || parts_words(c)) {
        counter->words += is_word_by_itself(c);
        counter->in_word = false;
    } else if (is_letter_or_digit(c)) {
        counter->words += !counter->in_word;
        counter->in_word = true;
    }
}

static void count_stretch(Counter *counter, const char *text, size_t length)
{
    for (const char *end = text + length; text < end;) {
        count_character(counter, hs_utf8_next(&text));
    }
}

static uint32_t count_text(const HsCode *code, const char *text, uint32_t first_piece)
{
    Counter counter = {0};
    if (first_piece == HS_NONE) {
        count_stretch(&counter, text, strlen(text));
    }
    for (uint32_t i = first_piece; i != HS_NONE; i = code->pieces.at[i].last ? HS_NONE : i + 1) {
        const HsPiece *piece = &code->pieces.at[i];
        if (piece->value == HS_NONE) {
            count_stretch(&counter, text + piece->start, piece->length);
        } else {
            count_character(&counter, '0');
        }
    }
    return counter.words;
}

uint32_t hs_count_words(const HsProgram *config, uint32_t node)
{
    const HsExtra *extra = hs_node_extra(config, node);
    const char *words = hs_node_words(config, node);
    const char *label = hs_node_label(config, node);
    return count_text(&config->code, words, extra->words_pieces) +
           (strcmp(words, label) != 0 ? count_text(&config->code, label, extra->label_pieces) : 0);
}
