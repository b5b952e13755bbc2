// unpack.h: base64, and the only use of zlib and zstd. The room is fixed, so no file can make the
// data grow.
#ifndef HS_TILED_UNPACK_H
#define HS_TILED_UNPACK_H

#include "base/memory.h"

// Decodes base64 text, compressed or not, which must give exactly `size` bytes. Returns NULL, or
// what is wrong with it.
const char *hs_tiled_unpack(const char *text, const char *compression, void *out, size_t size);

#endif
