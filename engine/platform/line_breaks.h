// line_breaks.h: where a line of text may end, by Unicode's rules. It uses libunibreak, and
// without that library lines end at spaces.
#ifndef HS_PLATFORM_LINE_BREAKS_H
#define HS_PLATFORM_LINE_BREAKS_H

#include <stdbool.h>
#include <stdint.h>

// Sets `breaks[i]` to 1 if a line may end after character i, and otherwise to 0.
void hs_find_line_breaks(const uint32_t *text, uint32_t length, char *breaks);

// White space that hangs past the end of a line.
static inline bool hs_is_blank(uint32_t character)
{
    return character == ' ' || character == '\t' || character == '\n' || character == '\r';
}

// Two of these letters make a flag.
static inline bool hs_is_flag_letter(uint32_t character)
{
    return character >= 0x1F1E6 && character <= 0x1F1FF;
}

#endif
