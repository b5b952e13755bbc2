// json.h: the one JSON reader. It gives a cJSON tree in which every item knows its place.
//
// It forgives what people type (comments, trailing commas) and refuses what cJSON would silently
// misread (duplicate keys, \u0000, 01, 1e999). An item's `valueint` holds its offset in the text:
// never read it as a number.
#ifndef HS_JSON_H
#define HS_JSON_H

#include "base/json_scan.h"

// A copy of cJSON in the host's own project wins over an installed one.
#if defined(__has_include)
#if __has_include("cJSON.h")
#include "cJSON.h"
#endif
#endif
#ifndef CJSON_VERSION_MAJOR
#include <cjson/cJSON.h>
#endif

// cJSON takes about 80 bytes a value, so this bounds one tree at about 600 MB.
#define HS_MAX_JSON_VALUES 7000000U

// Fills `root`. Returns false if the text is not JSON. A duplicate key is reported as an error but
// still gives a tree, so that the caller can go on to find more. Close it either way.
bool hs_json_parse(HsJson *json);
void hs_json_close(HsJson *json);

// For large files, call hs_json_scan() instead of hs_json_parse(), then take one member at a time.
// Finding duplicates among them is the caller's job.
bool hs_json_is_object(const HsJson *json);
bool hs_json_member_key(HsJson *json, uint32_t index, HsBuffer *key);
// Free it with cJSON_Delete(). NULL after reporting why.
cJSON *hs_json_member_value(HsJson *json, uint32_t index);

// Opens the JSON that `item` holds, as a string or directly, as a source of its own whose places
// are in this file. `json->source` and `context` must outlive it.
bool hs_json_embed(HsJson *json, const cJSON *item, const char *context, HsSource *inner);

size_t hs_json_offset(const cJSON *item);
// The offset of the key under which `item` stands.
size_t hs_json_key_offset(const HsJson *json, const cJSON *item);
HsPlace hs_json_place(HsJson *json, const cJSON *item);
void hs_json_report(HsJson *json, HsSeverity severity, const cJSON *item, const char *format, ...)
    HS_PRINTF(4, 5);

// The member named `key`, or else one that differs only in letter case. NULL if there is none, if
// it is `null`, or if `object` is not an object.
const cJSON *hs_json_get(const cJSON *object, const char *key);
// Sorts an object's members into `found` by the names in `fields`, in any letter case. `null` and
// "" count as absent. An unknown field is a warning, unless it begins with `$`; one given twice is
// an error.
void hs_json_fields(HsJson *json, const cJSON *object, const char *const *fields, size_t count,
                    const cJSON **found);
// The field that an unknown key most likely meant, or NULL.
const char *hs_json_likely_field(const HsJson *json, const char *key, const char *const *fields,
                                 size_t count);

// These accept NULL, forgive "True", "5" and 5.0, and leave `*value` alone when they return false.
bool hs_json_bool(const cJSON *item, bool *value);
bool hs_json_int(const cJSON *item, int32_t *value);
bool hs_json_number(const cJSON *item, double *value);
// As hs_json_number(), for text that is in no document.
bool hs_parse_number(const char *text, double *value);
// NULL unless it is a string.
const char *hs_json_string(const cJSON *item);
// "a string", "a list" and so on, for messages.
const char *hs_json_kind(const cJSON *item);

// Reports an error and returns false unless `item`, a `$format`, is absent or from 1 to `newest`.
bool hs_json_check_format(HsJson *json, const cJSON *item, int newest);
// Adds the item's own text without the white space, so its numbers keep every digit.
void hs_json_copy_text(const HsJson *json, const cJSON *item, HsBuffer *out);

#endif
