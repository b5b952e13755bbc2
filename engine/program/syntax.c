#include "program/syntax.h"

#include "base/text.h"

const char *const hs_read_words[HS_READ_WORD_COUNT] = {"GETINT",      "GETBOOL", "GETSTR",
                                                       "HAS_VISITED", "VISITS",  "PASSED"};

const char *const hs_command_words[HS_COMMAND_WORD_COUNT] = {
    "ADDINT", "SETINT", "SETBOOL", "SETSTR", "ADD_VISITED", "EMIT", "ADDNUM", "SETNUM"};

HsCommandWord hs_find_command_word(const char *word, bool format_2)
{
    for (int i = 0; i < (format_2 ? HS_COMMAND_WORD_COUNT : HS_WORD_ADDNUM); i++) {
        if (hs_same_word(word, hs_command_words[i])) {
            return (HsCommandWord)i;
        }
    }
    return HS_COMMAND_WORD_COUNT;
}

// Outside ASCII, whatever is not in a block of punctuation or symbols counts as a letter. That
// takes in every script, with its combining marks, and needs no Unicode tables.
bool hs_is_name_character(uint32_t c)
{
    static const uint32_t symbols[][2] = {
        {0x0080, 0x00A9}, {0x00AB, 0x00B4}, {0x00B6, 0x00B9},  {0x00BB, 0x00BF}, {0x00D7, 0x00D7},
        {0x00F7, 0x00F7}, {0x2000, 0x200B}, {0x200E, 0x2BFF},  {0x2E00, 0x2E7F}, {0x3000, 0x3004},
        {0x3008, 0x3020}, {0xFE10, 0xFE6F}, {0xFEFF, 0xFF0F},  {0xFF1A, 0xFF20}, {0xFF3B, 0xFF40},
        {0xFF5B, 0xFF65}, {0xFFE0, 0xFFFF}, {0x1F000, 0x1FAFF}};
    if (c < 0x80) {
        return ((c | 0x20) >= 'a' && (c | 0x20) <= 'z') || (c >= '0' && c <= '9') || c == '_' ||
               c == '.';
    }
    for (size_t i = 0; i < HS_COUNT(symbols); i++) {
        if (c >= symbols[i][0] && c <= symbols[i][1]) {
            return false;
        }
    }
    return true;
}

size_t hs_name_length(const char *text)
{
    for (const char *at = text;;) {
        const char *start = at;
        uint32_t c = (unsigned char)*at < 0x80 ? (uint32_t)*at++ : hs_utf8_next(&at);
        if (!hs_is_name_character(c)) {
            return (size_t)(start - text);
        }
    }
}

const char *hs_after_self(const char *name)
{
    return hs_begins_with_word(name, "SELF.") ? name + strlen("SELF.") : NULL;
}

static bool begins_with_read(const char *text)
{
    size_t length = hs_name_length(text);
    for (size_t i = 0; i < HS_READ_WORD_COUNT; i++) {
        if (strlen(hs_read_words[i]) == length && hs_begins_with_word(text, hs_read_words[i])) {
            return true;
        }
    }
    return false;
}

bool hs_opens_expression(const char *brace)
{
    const char *word = brace + 1;
    size_t length = strspn(word, "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz_0123456789");
    if (length > 0 && word[length] == '(') {
        return word[0] < '0' || word[0] > '9';
    }
    return word[length + strspn(word + length, " ")] == '(' && begins_with_read(word);
}

const char *hs_find_brace(const char *text, bool any)
{
    for (const char *at = strchr(text, '{'); at != NULL; at = strchr(at + 1, '{')) {
        if (at > text && at[-1] == '\\') {
            return at - 1;
        }
        if (any || hs_opens_expression(at)) {
            return at;
        }
    }
    return NULL;
}

bool hs_take_command_word(const char **text, HsBuffer *word)
{
    const char *at = *text + strspn(*text, " \t");
    bool found = *at != '\0';
    bool quoted = *at == '"';
    for (at += quoted; *at != '\0' && (quoted ? *at != '"' : *at != ' ' && *at != '\t'); at++) {
        at += quoted && at[0] == '\\' && (at[1] == '"' || at[1] == '\\');
        hs_buffer_char(word, *at);
    }
    *text = at + (*at != '\0');
    return found;
}
