// Reads fields and simple values out of a tree, forgiving the ways that people type them.
#include "base/json.h"

#include "base/text.h"

#include <string.h>

const cJSON *hs_json_get(const cJSON *object, const char *key)
{
    const cJSON *found = NULL;
    const cJSON *item = object != NULL && cJSON_IsObject(object) ? object->child : NULL;
    for (; item != NULL; item = item->next) {
        if (!hs_same_word(item->string, key)) {
            continue;
        }
        bool exact = strcmp(item->string, key) == 0;
        found = exact || found == NULL ? item : found;
        if (exact) {
            break;
        }
    }
    return cJSON_IsNull(found) ? NULL : found;
}

static size_t field_number(const char *key, const char *const *fields, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        if ((key[0] | 0x20) == (fields[i][0] | 0x20) &&
            (strcmp(key, fields[i]) == 0 || hs_same_word(key, fields[i]))) {
            return i;
        }
    }
    return count;
}

void hs_json_fields(HsJson *json, const cJSON *object, const char *const *fields, size_t count,
                    const cJSON **found)
{
    for (size_t i = 0; i < count; i++) {
        found[i] = NULL;
    }
    const cJSON *item = object != NULL && cJSON_IsObject(object) ? object->child : NULL;
    for (; item != NULL; item = item->next) {
        size_t i = field_number(item->string, fields, count);
        if (i == count && item->string[0] != '$') {
            hs_source_report(json->source, json->problems, HS_WARNING,
                             hs_json_key_offset(json, item), "unknown field '%s'", item->string);
            hs_suggest(json->problems, hs_nearest(item->string, fields, count));
        }
        if (i == count || item->type == cJSON_NULL ||
            (item->type == cJSON_String && item->valuestring[0] == '\0')) {
            continue;
        }
        if (found[i] == NULL) {
            found[i] = item;
        } else if (strcmp(found[i]->string, item->string) != 0) { // Else parsing reported it.
            hs_source_report(json->source, json->problems, HS_ERROR, hs_json_key_offset(json, item),
                             "duplicate key: '%s' is the same field as '%s'", item->string,
                             found[i]->string);
        }
    }
}

const char *hs_json_string(const cJSON *item)
{
    return item != NULL && item->type == cJSON_String ? item->valuestring : NULL;
}

bool hs_json_bool(const cJSON *item, bool *value)
{
    if (cJSON_IsBool(item)) {
        *value = cJSON_IsTrue(item);
        return true;
    }
    if (hs_json_string(item) != NULL && hs_parse_bool(item->valuestring, value)) {
        return true;
    }
    int32_t number = 0;
    if (!hs_json_int(item, &number) || (number != 0 && number != 1)) {
        return false;
    }
    *value = number == 1;
    return true;
}

bool hs_json_number(const cJSON *item, double *value)
{
    const char *text = hs_json_string(item);
    // cJSON reads a quoted number too, since strtod() would depend on the locale.
    cJSON *parsed = text != NULL && strpbrk(text, "[{eE") == NULL
                        ? cJSON_ParseWithOpts(text, NULL, true)
                        : NULL;
    const cJSON *number = text != NULL ? parsed : item;
    bool is_number = number != NULL && cJSON_IsNumber(number);
    if (is_number) {
        *value = number->valuedouble;
    }
    cJSON_Delete(parsed);
    return is_number;
}

bool hs_json_int(const cJSON *item, int32_t *value)
{
    if (hs_json_string(item) != NULL) {
        return hs_parse_int(item->valuestring, value);
    }
    double number = 0;
    if (!hs_json_number(item, &number) || number < INT32_MIN || number > INT32_MAX ||
        number != (int32_t)number) {
        return false;
    }
    *value = (int32_t)number;
    return true;
}

const char *hs_json_kind(const cJSON *item)
{
    switch (item != NULL ? item->type : cJSON_NULL) {
    case cJSON_String: return "a string";
    case cJSON_Number: return "a number";
    case cJSON_Object: return "an object";
    case cJSON_Array:
    case cJSON_Raw: return "a list";
    case cJSON_True:
    case cJSON_False: return "a bool";
    default: return "null";
    }
}

bool hs_json_check_format(HsJson *json, const cJSON *item, int newest)
{
    int32_t format = 1;
    if (item != NULL && !cJSON_IsNull(item) && (!hs_json_int(item, &format) || format < 1)) {
        hs_json_report(json, HS_ERROR, item, "'$format' must be a whole number from 1");
        return false;
    }
    if (format > newest) {
        hs_json_report(json, HS_ERROR, item,
                       "this file has format %d, from a newer Hearsay; this version reads up to "
                       "format %d",
                       (int)format, newest);
    }
    return format <= newest;
}
