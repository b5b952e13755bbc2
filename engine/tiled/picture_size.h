// picture_size.h: finds a picture's size without decoding it: for the tool, which has no image
// library, and to refuse a huge picture before memory is spent on it.
#ifndef HS_TILED_PICTURE_SIZE_H
#define HS_TILED_PICTURE_SIZE_H

#include "base/memory.h"

// Reads the size from the head of a PNG, JPEG, GIF or BMP file. False for anything else.
bool hs_picture_size(const char *path, int *width, int *height);

#endif
