#include "base/text.h"

#include <errno.h>
#include <stdlib.h>

enum { LONGEST_TYPO = 64 };

// The length of the well-formed character at `at`, or 0.
static size_t decode_utf8(const unsigned char *at, uint32_t *code_point)
{
    static const uint32_t smallest[] = {0, 0, 0x80, 0x800, 0x10000};
    size_t length = at[0] < 0x80 ? 1 : at[0] < 0xC0 ? 0 : at[0] < 0xE0 ? 2 : at[0] < 0xF0 ? 3 : 4;
    uint32_t value = length < 2 ? at[0] : at[0] & (0xFFU >> length);
    for (size_t i = 1; i < length; i++) {
        if ((at[i] & 0xC0) != 0x80) {
            return 0;
        }
        value = value << 6 | (at[i] & 0x3FU);
    }
    *code_point = value;
    bool surrogate = value >= 0xD800 && value <= 0xDFFF;
    return value < smallest[length] || value > 0x10FFFF || surrogate ? 0 : length;
}

uint32_t hs_utf8_next(const char **text)
{
    uint32_t code_point = 0;
    size_t length = decode_utf8((const unsigned char *)*text, &code_point);
    if (length == 0) {
        ++*text;
        return HS_BAD_CHARACTER;
    }
    *text += code_point != 0 ? length : 0;
    return code_point;
}

size_t hs_utf8_span(const char *text, size_t length)
{
    size_t at = 0;
    while (at < length) {
        if (length - at >= 8 && hs_is_ascii_from(text + at, 1)) {
            at += 8;
            continue;
        }
        uint32_t code_point = 0;
        size_t size = decode_utf8((const unsigned char *)text + at, &code_point);
        if (size == 0 || code_point == 0) {
            break;
        }
        at += size;
    }
    return at;
}

bool hs_is_utf8(const char *text)
{
    size_t length = strlen(text);
    return hs_utf8_span(text, length) == length;
}

static uint32_t lower_case(uint32_t c)
{
    return c >= 'A' && c <= 'Z' ? c + ('a' - 'A') : c;
}

// How many leading bytes are equal but for case.
static size_t common_length(const char *a, const char *b)
{
    size_t i = 0;
    while (b[i] != '\0' && lower_case((unsigned char)a[i]) == lower_case((unsigned char)b[i])) {
        i++;
    }
    return i;
}

int hs_compare_words(const char *a, const char *b)
{
    size_t i = common_length(a, b);
    return (int)lower_case((unsigned char)a[i]) - (int)lower_case((unsigned char)b[i]);
}

bool hs_same_word(const char *a, const char *b)
{
    return hs_compare_words(a, b) == 0;
}

bool hs_begins_with_word(const char *text, const char *prefix)
{
    return prefix[common_length(text, prefix)] == '\0';
}

static int compare_strings(const void *a, const void *b)
{
    return strcmp(*(const char *const *)a, *(const char *const *)b);
}

void hs_sort_strings(const char **strings, size_t count)
{
    if (count > 0) {
        qsort((void *)strings, count, sizeof *strings, compare_strings);
    }
}

static const char *after_spaces(const char *text)
{
    return text + strspn(text, " \t\r\n");
}

bool hs_parse_bool(const char *text, bool *value)
{
    text = after_spaces(text);
    bool is_true = hs_begins_with_word(text, "true");
    if ((!is_true && !hs_begins_with_word(text, "false")) ||
        *after_spaces(text + (is_true ? 4 : 5)) != '\0') {
        return false;
    }
    *value = is_true;
    return true;
}

bool hs_parse_int(const char *text, int32_t *value)
{
    text = after_spaces(text);
    bool negative = *text == '-';
    text += negative || *text == '+';
    const char *digits = text;
    int64_t number = 0;
    for (; *text >= '0' && *text <= '9' && number <= INT32_MAX; text++) {
        number = number * 10 + (*text - '0');
    }
    number = negative ? -number : number;
    if (text == digits || number < INT32_MIN || number > INT32_MAX) {
        return false;
    }
    if (*text == '.') {
        text += 1 + strspn(text + 1, "0");
    }
    if (*after_spaces(text) != '\0') {
        return false;
    }
    *value = (int32_t)number;
    return true;
}

bool hs_parse_count(const char *text, uint64_t *number)
{
    char *end = NULL;
    errno = 0;
    uint64_t value = strtoull(text, &end, 10);
    bool good = *text >= '0' && *text <= '9' && *end == '\0' && errno == 0;
    *number = good ? value : *number;
    return good;
}

typedef struct {
    uint32_t letters[LONGEST_TYPO];
    int length;
} Spelling;

static bool spell(const char *text, Spelling *spelling)
{
    for (spelling->length = 0; *text != '\0' && spelling->length < LONGEST_TYPO;) {
        spelling->letters[spelling->length++] = lower_case(hs_utf8_next(&text));
    }
    return *text == '\0';
}

static int smaller(int a, int b)
{
    return a < b ? a : b;
}

// How many letters must be added, dropped, changed or swapped; anything above `limit` if too many.
static int edit_distance(const Spelling *a, const Spelling *b, int limit)
{
    int rows[3][LONGEST_TYPO + 1] = {{0}};
    for (int j = 0; j <= b->length; j++) {
        rows[0][j] = j;
    }
    for (int i = 1; i <= a->length; i++) {
        int *row = rows[i % 3];
        const int *above = rows[(i + 2) % 3];
        int best = row[0] = i;
        for (int j = 1; j <= b->length; j++) {
            bool differ = a->letters[i - 1] != b->letters[j - 1];
            row[j] = smaller(smaller(above[j], row[j - 1]) + 1, above[j - 1] + differ);
            if (i > 1 && j > 1 && a->letters[i - 1] == b->letters[j - 2] &&
                a->letters[i - 2] == b->letters[j - 1]) {
                row[j] = smaller(row[j], rows[(i + 1) % 3][j - 2] + 1);
            }
            best = smaller(best, row[j]);
        }
        if (best > limit) {
            return best;
        }
    }
    return rows[a->length % 3][b->length];
}

const char *hs_nearest(const char *typo, const char *const *words, size_t count)
{
    Spelling wanted;
    if (!spell(typo, &wanted)) {
        return NULL;
    }
    int limit = wanted.length < 2 ? 0 : wanted.length < 6 ? 1 : wanted.length < 12 ? 2 : 3;
    const char *nearest = NULL;
    for (size_t i = 0; i < count && limit >= 0; i++) {
        Spelling word;
        if (!spell(words[i], &word) || word.length > wanted.length + limit ||
            word.length < wanted.length - limit || strcmp(words[i], typo) == 0) {
            continue;
        }
        int distance = edit_distance(&wanted, &word, limit);
        if (distance <= limit) {
            nearest = words[i];
            limit = distance - 1;
        }
    }
    return nearest;
}
