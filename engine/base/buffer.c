#include "base/buffer.h"

#include "base/text.h"

#include <stdio.h>
#include <string.h>

bool hs_buffer_reserve(HsBuffer *buffer, size_t extra)
{
    if (buffer->failed || extra < buffer->capacity - buffer->length) {
        return !buffer->failed;
    }
    size_t wanted = buffer->length + extra + 1;
    size_t capacity = buffer->capacity + buffer->capacity / 2 + 64;
    capacity = capacity > wanted ? capacity : wanted;
    char *text = wanted > extra ? hs_realloc(buffer->allocator, buffer->text, capacity) : NULL;
    if (text == NULL) {
        buffer->failed = true;
        return false;
    }
    text[buffer->length] = '\0';
    buffer->text = text;
    buffer->capacity = capacity;
    return true;
}

void hs_buffer_add(HsBuffer *buffer, const char *bytes, size_t length)
{
    if (hs_buffer_reserve(buffer, length) && length > 0) {
        memcpy(buffer->text + buffer->length, bytes, length);
        buffer->length += length;
        buffer->text[buffer->length] = '\0';
    }
}

void hs_buffer_put(HsBuffer *buffer, const char *text)
{
    hs_buffer_add(buffer, text, strlen(text));
}

void hs_buffer_char(HsBuffer *buffer, char c)
{
    hs_buffer_add(buffer, &c, 1);
}

void hs_buffer_code_point(HsBuffer *buffer, uint32_t code_point)
{
    static const uint8_t leads[] = {0x00, 0xC0, 0xE0, 0xF0};
    size_t more = code_point < 0x80 ? 0 : code_point < 0x800 ? 1 : code_point < 0x10000 ? 2 : 3;
    char bytes[4];
    for (size_t i = more; i > 0; i--) {
        bytes[i] = (char)(0x80 | (code_point & 0x3F));
        code_point >>= 6;
    }
    bytes[0] = (char)(leads[more] | code_point);
    hs_buffer_add(buffer, bytes, more + 1);
}

void hs_buffer_vformat(HsBuffer *buffer, const char *format, va_list args)
{
    va_list again;
    va_copy(again, args);
    // NOLINTNEXTLINE(clang-analyzer-valist.Uninitialized): the analyzer loses track of va_copy.
    int length = vsnprintf(NULL, 0, format, again);
    va_end(again);
    if (length < 0) {
        buffer->failed = true;
    } else if (hs_buffer_reserve(buffer, (size_t)length)) {
        // NOLINTNEXTLINE(clang-analyzer-valist.Uninitialized)
        vsnprintf(buffer->text + buffer->length, (size_t)length + 1, format, args);
        buffer->length += (size_t)length;
    }
}

void hs_buffer_format(HsBuffer *buffer, const char *format, ...)
{
    va_list args;
    va_start(args, format);
    hs_buffer_vformat(buffer, format, args);
    va_end(args);
}

void hs_buffer_json_string(HsBuffer *buffer, const char *text)
{
    static const char special[] = "\"\\\n\r\t";
    static const char letters[] = "\"\\nrt";
    hs_buffer_char(buffer, '"');
    const char *run = text;
    while (*text != '\0') {
        const char *start = text;
        uint32_t c = (unsigned char)*text < 0x80 ? (unsigned char)*text++ : hs_utf8_next(&text);
        if (!hs_is_unprintable(c) && c != '"' && c != '\\') {
            continue;
        }
        hs_buffer_add(buffer, run, (size_t)(start - run));
        run = text;
        const char *found = strchr(special, *start);
        if (found != NULL) {
            hs_buffer_format(buffer, "\\%c", letters[found - special]);
        } else {
            hs_buffer_format(buffer, "\\u%04x", (unsigned)c);
        }
    }
    hs_buffer_put(buffer, run);
    hs_buffer_char(buffer, '"');
}

const char *hs_buffer_text(const HsBuffer *buffer)
{
    return buffer->text != NULL ? buffer->text : "";
}

void hs_buffer_cut(HsBuffer *buffer, size_t length)
{
    if (length < buffer->length) {
        buffer->length = length;
        buffer->text[length] = '\0';
    }
}

void hs_buffer_clear(HsBuffer *buffer)
{
    hs_buffer_cut(buffer, 0);
    buffer->failed = false;
}

void hs_buffer_free(HsBuffer *buffer)
{
    hs_free(buffer->allocator, buffer->text);
    *buffer = (HsBuffer){.allocator = buffer->allocator};
}
