#include "articy/archive.h"

#include <string.h>

enum { HEADER_SIZE = 20, ENTRY_SIZE = 28 };

static uint64_t number_at(const char *bytes, size_t size)
{
    uint64_t number = 0;
    while (size > 0) {
        number = number << 8 | (unsigned char)bytes[--size];
    }
    return number;
}

bool articy_is_archive(const char *bytes, size_t length)
{
    return length >= 4 && memcmp(bytes, "ADFA", 4) == 0;
}

const char *articy_archive_find(const char *bytes, size_t length, const char *name,
                                const char **content, size_t *size)
{
    static const char damaged[] = "the archive is cut short or damaged";
    if (length < HEADER_SIZE) {
        return damaged;
    }
    if (bytes[4] != 1) {
        return "only version 1 of the archive format is known; export as JSON instead";
    }
    uint64_t count = number_at(bytes + 8, 4);
    uint64_t at = number_at(bytes + 12, 8);
    if (count > ARTICY_MAX_PARTS) {
        return "the archive is damaged, or lists more than 4096 files";
    }
    for (; count > 0; count--) {
        if (at > length || length - at < ENTRY_SIZE) {
            return damaged;
        }
        const char *entry = bytes + at;
        uint64_t start = number_at(entry, 8);
        uint64_t stored = number_at(entry + 16, 8);
        size_t name_length = (size_t)number_at(entry + 26, 2);
        at += ENTRY_SIZE + name_length;
        if (at > length || start > length || stored > length - start) {
            return damaged;
        }
        if (name_length == strlen(name) && memcmp(entry + ENTRY_SIZE, name, name_length) == 0) {
            *content = bytes + start;
            *size = (size_t)stored;
            return stored == number_at(entry + 8, 8) ? NULL
                                                     : "it is compressed; export as JSON instead";
        }
    }
    return "it is not in the archive";
}
