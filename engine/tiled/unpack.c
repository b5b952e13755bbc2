#include "tiled/unpack.h"

#include "base/text.h"

#include <string.h>

#ifdef HS_HAVE_ZLIB
#include <zlib.h>
#endif
#ifdef HS_HAVE_ZSTD
#include <zstd.h>
#include <zstd_errors.h>
#endif

static const char too_long[] = "unpacks to more cells than its width and height allow";
static const char too_short[] = "holds fewer cells than its width and height need";

// Returns false at a character that is neither base64 nor white space.
static bool decode_base64(const char *text, unsigned char *out, size_t *length)
{
    static const char alphabet[] =
        "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    unsigned char values[256] = {0}; // One more than each character's value.
    for (unsigned char i = 0; i < 64; i++) {
        values[(unsigned char)alphabet[i]] = (unsigned char)(i + 1);
    }
    size_t count = 0;
    uint32_t bits = 0;
    for (int held = 0; *text != '\0' && *text != '='; text++) {
        uint32_t value = values[(unsigned char)*text];
        if (value == 0 && strchr(" \t\r\n", *text) == NULL) {
            return false;
        }
        if (value != 0) {
            bits = bits << 6 | (value - 1);
            held += 6;
        }
        if (held >= 8) {
            held -= 8;
            out[count++] = (unsigned char)(bits >> held);
        }
    }
    *length = count;
    return text[strspn(text, "= \t\r\n")] == '\0';
}

static const char *unpack_zlib(const unsigned char *bytes, size_t length, void *out, size_t size)
{
#ifdef HS_HAVE_ZLIB
    enum { ZLIB_OR_GZIP = MAX_WBITS + 32 };
    z_stream stream = {.next_in = (Bytef *)bytes,
                       .avail_in = (uInt)length,
                       .next_out = out,
                       .avail_out = (uInt)size};
    int status = inflateInit2(&stream, ZLIB_OR_GZIP);
    status = status == Z_OK ? inflate(&stream, Z_FINISH) : status;
    inflateEnd(&stream);
    if (status == Z_STREAM_END) {
        return stream.avail_out > 0 ? too_short : NULL;
    }
    return status == Z_BUF_ERROR && stream.avail_in > 0 ? too_long
                                                        : "is damaged: zlib cannot unpack it";
#else
    (void)bytes, (void)length, (void)out, (void)size;
    return "is compressed with zlib or gzip, and this build lacks zlib: install zlib1g-dev and "
           "build again, or set Tile Layer Format to CSV in Tiled's Map Properties";
#endif
}

static const char *unpack_zstd(const unsigned char *bytes, size_t length, void *out, size_t size)
{
#ifdef HS_HAVE_ZSTD
    size_t result = ZSTD_decompress(out, size, bytes, length);
    if (ZSTD_isError(result)) {
        return ZSTD_getErrorCode(result) == ZSTD_error_dstSize_tooSmall
                   ? too_long
                   : "is damaged: zstd cannot unpack it";
    }
    return result < size ? too_short : NULL;
#else
    (void)bytes, (void)length, (void)out, (void)size;
    return "is compressed with zstd, and this build lacks it: install libzstd-dev and build again, "
           "or set Tile Layer Format to CSV in Tiled's Map Properties";
#endif
}

const char *hs_tiled_unpack(const char *text, const char *compression, void *out, size_t size)
{
    unsigned char *bytes = hs_alloc(NULL, strlen(text) / 4 + 1, 3);
    size_t length = 0;
    const char *fault = NULL;
    if (bytes == NULL) {
        fault = "does not fit in memory";
    } else if (!decode_base64(text, bytes, &length)) {
        fault = "is not valid base64";
    } else if (hs_same_word(compression, "zlib") || hs_same_word(compression, "gzip")) {
        fault = unpack_zlib(bytes, length, out, size);
    } else if (hs_same_word(compression, "zstd")) {
        fault = unpack_zstd(bytes, length, out, size);
    } else if (*compression != '\0') {
        fault = "has an unknown 'compression': it must be zlib, gzip or zstd";
    } else if (length != size) {
        fault = length < size ? too_short : too_long;
    } else {
        memcpy(out, bytes, size);
    }
    hs_free(NULL, bytes);
    return fault;
}
