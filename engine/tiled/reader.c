#include "tiled/reader.h"

#include "base/path.h"
#include "base/text.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

bool hs_tiled_failed(const TiledReader *reader)
{
    return reader->problems->errors > reader->errors_before || reader->problems->out_of_memory;
}

void *hs_tiled_alloc(TiledReader *reader, size_t count, size_t size)
{
    void *memory = hs_arena_alloc(reader->arena, count > 0 ? count : 1, size);
    hs_check_memory(reader->problems, memory != NULL);
    return memory;
}

const char *hs_tiled_keep(TiledReader *reader, const char *text)
{
    const char *copy = text != NULL ? hs_arena_string(reader->arena, text) : NULL;
    hs_check_memory(reader->problems, copy != NULL);
    return copy != NULL ? copy : "";
}

double hs_tiled_number(TiledFile *file, const cJSON *object, const char *key, double fallback)
{
    const cJSON *item = hs_json_get(object, key);
    double value = fallback;
    if (item != NULL && !hs_json_number(item, &value)) {
        hs_json_report(&file->json, HS_ERROR, item, "'%s' must be a number, not %s", key,
                       hs_json_kind(item));
        return fallback;
    }
    if (item != NULL && fabs(value) > HS_MAP_MAX_PIXELS) {
        hs_json_report(&file->json, HS_ERROR, item, "'%s' is too large: the limit is %d", key,
                       HS_MAP_MAX_PIXELS);
        return fallback;
    }
    return value;
}

int hs_tiled_int(TiledFile *file, const cJSON *object, const char *key, int fallback, int least,
                 int most)
{
    const cJSON *item = hs_json_get(object, key);
    double value = 0;
    if (item == NULL) {
        return fallback;
    }
    if (!hs_json_number(item, &value) || value != floor(value)) {
        hs_json_report(&file->json, HS_ERROR, item, "'%s' must be a whole number", key);
    } else if (value < least) {
        hs_json_report(&file->json, HS_ERROR, item, "'%s' must be at least %d", key, least);
    } else if (value > most) {
        hs_json_report(&file->json, HS_ERROR, item, "'%s' is too large: the limit is %d", key,
                       most);
    } else {
        return (int)value;
    }
    return fallback;
}

bool hs_tiled_bool(TiledFile *file, const cJSON *object, const char *key, bool fallback)
{
    const cJSON *item = hs_json_get(object, key);
    if (item != NULL && !hs_json_bool(item, &fallback)) {
        hs_json_report(&file->json, HS_ERROR, item, "'%s' must be true or false", key);
    }
    return fallback;
}

bool hs_tiled_gid(TiledFile *file, const cJSON *item, uint32_t *gid)
{
    double value = 0;
    // Some exporters write the 32 bits as a signed number, which makes a mirrored tile negative.
    if (!hs_json_number(item, &value) || value != floor(value) || value < INT32_MIN ||
        value > UINT32_MAX) {
        hs_json_report(&file->json, HS_ERROR, item,
                       "a tile id must be a whole number from 0 to 4294967295");
        return false;
    }
    *gid = (uint32_t)(int64_t)value;
    return true;
}

bool hs_tiled_is(const cJSON *object, const char *key, const char *word)
{
    const char *text = hs_json_string(hs_json_get(object, key));
    return text != NULL && hs_same_word(text, word);
}

const char *hs_tiled_text(TiledReader *reader, const cJSON *object, const char *key,
                          const char *fallback)
{
    const char *text = hs_json_string(hs_json_get(object, key));
    return text != NULL && *text != '\0' ? hs_tiled_keep(reader, text) : fallback;
}

const char *hs_tiled_class(TiledReader *reader, const cJSON *object, const char *fallback)
{
    // Only Tiled 1.9 wrote "class".
    return hs_tiled_text(reader, object, "class", hs_tiled_text(reader, object, "type", fallback));
}

HsMapColor hs_tiled_color(TiledFile *file, const cJSON *object, const char *key,
                          HsMapColor fallback)
{
    const cJSON *item = hs_json_get(object, key);
    const char *text = hs_json_string(item);
    if (item == NULL || (text != NULL && *text == '\0')) {
        return fallback;
    }
    const char *digits = text == NULL ? "" : text + (*text == '#');
    size_t length = strspn(digits, "0123456789abcdefABCDEF");
    if (digits[length] != '\0' || (length != 6 && length != 8)) {
        hs_json_report(&file->json, HS_WARNING, item,
                       "'%s' is ignored: a colour is written #RRGGBB or #AARRGGBB", key);
        return fallback;
    }
    unsigned long bits = strtoul(digits, NULL, 16);
    return (HsMapColor){(uint8_t)(bits >> 16), (uint8_t)(bits >> 8), (uint8_t)bits,
                        length == 8 ? (uint8_t)(bits >> 24) : 255};
}

const char *hs_tiled_path(TiledReader *reader, const TiledFile *file, const char *relative)
{
    HsBuffer path = {0};
    hs_path_resolve(&path, file->source.file, relative);
    const char *copy = hs_tiled_keep(reader, path.failed ? NULL : path.text);
    hs_buffer_free(&path);
    return copy;
}

HsMapImage hs_tiled_image(TiledReader *reader, TiledFile *file, const cJSON *object)
{
    const cJSON *item = hs_json_get(object, "image");
    const char *name = hs_json_string(item);
    if (name == NULL || *name == '\0') {
        return (HsMapImage){0};
    }
    return (HsMapImage){hs_tiled_path(reader, file, name),
                        hs_tiled_color(file, object, "transparentcolor", (HsMapColor){0}),
                        hs_json_place(&file->json, item)};
}

const cJSON *hs_tiled_list(TiledFile *file, const cJSON *object, const char *key)
{
    const cJSON *list = hs_json_get(object, key);
    if (list != NULL && !cJSON_IsArray(list)) {
        hs_json_report(&file->json, HS_ERROR, list, "'%s' must be a list, not %s", key,
                       hs_json_kind(list));
        return NULL;
    }
    return list != NULL ? list->child : NULL;
}

bool hs_tiled_expect_object(TiledFile *file, const cJSON *item, const char *what)
{
    if (!cJSON_IsObject(item)) {
        hs_json_report(&file->json, HS_ERROR, item, "%s must be a JSON object, not %s", what,
                       hs_json_kind(item));
    }
    return cJSON_IsObject(item);
}
