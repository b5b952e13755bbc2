// buffer.h: builds text. Running out of memory sticks, so a writer checks `failed` once at the end.
#ifndef HS_BUFFER_H
#define HS_BUFFER_H

#include "base/memory.h"

#include <stdarg.h>

#if defined(__MINGW32__) && !defined(__clang__)
#define HS_PRINTF(format_at, first_at) __attribute__((format(gnu_printf, format_at, first_at)))
#elif defined(__GNUC__)
#define HS_PRINTF(format_at, first_at) __attribute__((format(printf, format_at, first_at)))
#else
#define HS_PRINTF(format_at, first_at)
#endif

// Zeroed is empty.
typedef struct {
    const HsAllocator *allocator;
    char *text; // Ends in a NUL; NULL until something is added.
    size_t length, capacity;
    bool failed;
} HsBuffer;

// Makes room for `extra` more bytes and a NUL.
bool hs_buffer_reserve(HsBuffer *buffer, size_t extra);
void hs_buffer_add(HsBuffer *buffer, const char *bytes, size_t length);
void hs_buffer_put(HsBuffer *buffer, const char *text);
void hs_buffer_char(HsBuffer *buffer, char c);
void hs_buffer_code_point(HsBuffer *buffer, uint32_t code_point);
void hs_buffer_format(HsBuffer *buffer, const char *format, ...) HS_PRINTF(2, 3);
void hs_buffer_vformat(HsBuffer *buffer, const char *format, va_list args) HS_PRINTF(2, 0);
// Adds `text` as a JSON string, quotes included.
void hs_buffer_json_string(HsBuffer *buffer, const char *text);

// Never NULL.
const char *hs_buffer_text(const HsBuffer *buffer);
// Shortens the text to `length` bytes.
void hs_buffer_cut(HsBuffer *buffer, size_t length);
// Empties it and forgets a failure, but keeps the memory.
void hs_buffer_clear(HsBuffer *buffer);
void hs_buffer_free(HsBuffer *buffer);

#endif
