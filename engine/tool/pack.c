#include "tool/pack.h"

#include <string.h>

enum { PART_SIZE = 3 << 16 }; // A multiple of three, so only the last part is padded.

static PackedBytes store(Pack *pack, const HsBuffer *content)
{
    for (uint32_t i = 0; i < pack->contents.count && !pack->bytes.failed; i++) {
        PackedBytes known = pack->contents.at[i];
        if (known.length == content->length && memcmp(hs_buffer_text(&pack->bytes) + known.start,
                                                      hs_buffer_text(content), known.length) == 0) {
            return known;
        }
    }
    PackedBytes added = {pack->bytes.length, content->length};
    hs_buffer_add(&pack->bytes, hs_buffer_text(content), content->length);
    pack->bytes.failed |= content->failed || !HS_PUSH(NULL, pack->contents, added);
    return added;
}

void pack_add(Pack *pack, const char *path, const HsBuffer *content)
{
    PackedBytes where = store(pack, content);
    hs_buffer_put(&pack->list, pack->list.length > 0 ? ",\n[" : "[");
    hs_buffer_json_string(&pack->list, path);
    hs_buffer_format(&pack->list, ", %zu, %zu]", where.start, where.length);
}

// In JSON a "<" can only be inside a string. Spelt this way, it cannot end the script.
static void put_json(HsBuffer *page, const char *json)
{
    for (; *json != '\0'; json++) {
        hs_buffer_add(page, *json == '<' ? "\\u003c" : json, *json == '<' ? 6 : 1);
    }
}

static void put_base64(HsBuffer *page, const unsigned char *bytes, size_t length)
{
    static const char digits[] =
        "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/=";
    enum { PADDING = 64 };
    for (size_t i = 0; i < length; i += 3) {
        size_t left = length - i;
        uint32_t bits = (uint32_t)(bytes[i] << 16 | (left > 1 ? bytes[i + 1] << 8 : 0) |
                                   (left > 2 ? bytes[i + 2] : 0));
        const char four[] = {digits[bits >> 18], digits[bits >> 12 & 63],
                             digits[left > 1 ? bits >> 6 & 63 : PADDING],
                             digits[left > 2 ? bits & 63 : PADDING]};
        hs_buffer_add(page, four, sizeof four);
    }
}

void pack_write(const Pack *pack, const char *members, HsBuffer *page)
{
    const HsBuffer *bytes = &pack->bytes;
    hs_buffer_put(page, "<script>expect({");
    put_json(page, members);
    hs_buffer_format(page, ", \"size\": %zu, \"files\": [\n", bytes->length);
    put_json(page, hs_buffer_text(&pack->list));
    hs_buffer_put(page, "]})</script>\n");
    for (size_t done = 0; done < bytes->length; done += PART_SIZE) {
        size_t left = bytes->length - done;
        hs_buffer_put(page, "<script>receive(\"");
        put_base64(page, (const unsigned char *)bytes->text + done,
                   left < PART_SIZE ? left : PART_SIZE);
        hs_buffer_put(page, "\")</script>\n");
    }
    page->failed |= pack->list.failed || bytes->failed;
}

void pack_free(Pack *pack)
{
    hs_buffer_free(&pack->list);
    hs_buffer_free(&pack->bytes);
    hs_free(NULL, pack->contents.at);
}
