#include "tiled/picture_size.h"

#include "base/system.h"

#include <stdlib.h>
#include <string.h>

typedef struct {
    int64_t width, height;
} PictureSize;

static uint32_t big_endian(const unsigned char *bytes, int count)
{
    return count == 0 ? 0 : big_endian(bytes, count - 1) << 8 | bytes[count - 1];
}

static uint32_t little_endian(const unsigned char *bytes, int count)
{
    return count == 0 ? 0 : little_endian(bytes + 1, count - 1) << 8 | bytes[0];
}

// Steps from segment to segment, up to the one that starts the frame.
static PictureSize jpeg_size(FILE *file)
{
    unsigned char head[9];
    long at = 2;
    while (fseek(file, at, SEEK_SET) == 0 && fread(head, sizeof head, 1, file) == 1 &&
           head[0] == 0xFF) {
        if ((head[1] & 0xF0) == 0xC0 && head[1] != 0xC4 && head[1] != 0xC8 && head[1] != 0xCC) {
            return (PictureSize){big_endian(head + 7, 2), big_endian(head + 5, 2)};
        }
        at += head[1] == 0xFF ? 1 : 2 + (long)big_endian(head + 2, 2);
    }
    return (PictureSize){0, 0};
}

static PictureSize size_in_file(FILE *file)
{
    unsigned char head[26];
    if (fread(head, sizeof head, 1, file) != 1) {
        return (PictureSize){0, 0};
    }
    if (memcmp(head, "\x89PNG", 4) == 0) {
        return (PictureSize){big_endian(head + 16, 4), big_endian(head + 20, 4)};
    }
    if (memcmp(head, "GIF8", 4) == 0) {
        return (PictureSize){little_endian(head + 6, 2), little_endian(head + 8, 2)};
    }
    if (memcmp(head, "BM", 2) == 0 && little_endian(head + 14, 4) >= 40) {
        // A negative height means that the rows run from the top down.
        return (PictureSize){little_endian(head + 18, 4),
                             llabs((int32_t)little_endian(head + 22, 4))};
    }
    return head[0] == 0xFF && head[1] == 0xD8 ? jpeg_size(file) : (PictureSize){0, 0};
}

bool hs_picture_size(const char *path, int *width, int *height)
{
    FILE *file = hs_is_file(path) ? fopen(path, "rb") : NULL;
    if (file == NULL) {
        return false;
    }
    PictureSize size = size_in_file(file);
    fclose(file);
    if (size.width == 0 || size.height == 0) {
        return false;
    }
    *width = size.width < INT32_MAX ? (int)size.width : INT32_MAX;
    *height = size.height < INT32_MAX ? (int)size.height : INT32_MAX;
    return true;
}
