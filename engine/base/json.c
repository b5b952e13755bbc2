#include "base/json.h"

#include "base/names.h"
#include "base/text.h"

#include <math.h>
#include <string.h>

size_t hs_json_offset(const cJSON *item)
{
    return (size_t)item->valueint;
}

size_t hs_json_key_offset(const HsJson *json, const cJSON *item)
{
    const char *text = json->source->text;
    size_t at = hs_json_offset(item);
    // Back to the second quote that is not escaped. A key's closing quote is the first one met,
    // and no backslash can stand before its opening one.
    for (int quotes = 0; item->string != NULL && at > 0 && quotes < 2;) {
        at--;
        quotes += text[at] == '"' && (quotes == 0 || at == 0 || text[at - 1] != '\\');
    }
    return at;
}

HsPlace hs_json_place(HsJson *json, const cJSON *item)
{
    return hs_source_place(json->source, item != NULL ? hs_json_offset(item) : 0);
}

void hs_json_report(HsJson *json, HsSeverity severity, const cJSON *item, const char *format, ...)
{
    va_list args;
    va_start(args, format);
    hs_source_vreport(json->source, json->problems, severity,
                      item != NULL ? hs_json_offset(item) : 0, format, args);
    va_end(args);
}

static bool repeats_earlier_key(const cJSON *object, const cJSON *item)
{
    for (const cJSON *other = object->child; other != item; other = other->next) {
        if (other->string[0] == item->string[0] && strcmp(other->string, item->string) == 0) {
            return true;
        }
    }
    return false;
}

static void report_duplicate_keys(HsJson *json, const cJSON *object, uint32_t size)
{
    enum { WORTH_A_TABLE = 24 };
    HsNames keys = {.arena.allocator = json->source->allocator};
    for (const cJSON *item = object->child; item != NULL; item = item->next) {
        uint32_t known = keys.list.count;
        uint32_t number = size < WORTH_A_TABLE ? known : hs_names_add(&keys, item->string);
        if (number == HS_NONE) {
            hs_out_of_memory(json->problems);
        } else if (size < WORTH_A_TABLE ? repeats_earlier_key(object, item) : number < known) {
            hs_source_report(json->source, json->problems, HS_ERROR, hs_json_key_offset(json, item),
                             "duplicate key '%s'", item->string);
        }
    }
    if (size >= WORTH_A_TABLE) {
        hs_names_free(&keys);
    }
}

// The length of the scanned string, number or keyword at `text`, or 1 for punctuation.
static size_t token_length(const char *text)
{
    size_t length = *text == '"' ? 1 : strcspn(text, " \t\r\n,:[]{}");
    while (*text == '"' && text[length] != '"') {
        length += text[length] == '\\' ? 2 : 1;
    }
    return *text == '"' || length == 0 ? length + 1 : length;
}

static void restore_backslashes(const HsJson *json, cJSON *item)
{
    const char *token = json->source->text + hs_json_offset(item);
    if (memchr(token, HS_JSON_BACKSLASH, token_length(token)) != NULL) {
        for (char *at = item->valuestring; (at = strchr(at, HS_JSON_BACKSLASH)) != NULL;) {
            *at = '\\';
        }
    }
}

// Children keep file order, so the tree is walked in step with the scan's offsets.
static bool place_items(HsJson *json, cJSON *item, uint32_t *next)
{
    uint32_t offset = json->offsets.at[(*next)++];
    item->valueint = (int)(offset & ~HS_JSON_PACKED);
    item->type = (offset & HS_JSON_PACKED) != 0 ? cJSON_Raw : item->type;
    if (item->type == cJSON_Number && !isfinite(item->valuedouble)) {
        hs_json_report(json, HS_UNREADABLE, item, "this number is too large");
        return false;
    }
    if (json->source->has_marked_paths && item->type == cJSON_String) {
        restore_backslashes(json, item);
    }
    uint32_t size = 0;
    for (cJSON *child = item->child; child != NULL; child = child->next, size++) {
        if (!place_items(json, child, next)) {
            return false;
        }
    }
    if (item->type == cJSON_Object) {
        report_duplicate_keys(json, item, size);
    }
    return true;
}

// Parses the values from `first` up to `last`, whose text stops at `end`.
static cJSON *parse_values(HsJson *json, uint32_t first, uint32_t last, size_t end)
{
    size_t start = json->offsets.at[first] & ~HS_JSON_PACKED;
    if (last - first > HS_MAX_JSON_VALUES) {
        hs_source_report(json->source, json->problems, HS_UNREADABLE, start,
                         "this JSON is too large: the limit is %u values", HS_MAX_JSON_VALUES);
        return NULL;
    }
    cJSON *item = cJSON_ParseWithLength(json->source->text + start, end - start);
    if (item == NULL) {
        hs_out_of_memory(json->problems); // The scan has ruled out everything else.
    } else if (!place_items(json, item, &first)) {
        cJSON_Delete(item);
        item = NULL;
    }
    return item;
}

bool hs_json_parse(HsJson *json)
{
    if (hs_json_scan(json)) {
        json->root = parse_values(json, 0, json->offsets.count, json->source->length);
    }
    return json->root != NULL;
}

void hs_json_close(HsJson *json)
{
    cJSON_Delete(json->root);
    hs_free(json->allocator, json->offsets.at);
    hs_free(json->allocator, json->members.at);
    *json = (HsJson){.source = json->source, .problems = json->problems};
}

bool hs_json_is_object(const HsJson *json)
{
    return json->offsets.count > 0 && json->source->text[json->offsets.at[0]] == '{';
}

bool hs_json_member_key(HsJson *json, uint32_t index, HsBuffer *key)
{
    HsJsonMember member = json->members.at[index];
    const char *quote = json->source->text + member.key;
    size_t length = strcspn(quote + 1, "\"\\");
    hs_buffer_clear(key);
    if (quote[1 + length] == '"') {
        hs_buffer_add(key, quote + 1, length);
    } else {
        cJSON *unescaped = cJSON_ParseWithLength(quote, member.end - member.key);
        key->failed = unescaped == NULL;
        hs_buffer_put(key, unescaped != NULL ? unescaped->valuestring : "");
        cJSON_Delete(unescaped);
    }
    return !key->failed || hs_out_of_memory(json->problems);
}

cJSON *hs_json_member_value(HsJson *json, uint32_t index)
{
    const HsJsonMember *member = &json->members.at[index];
    uint32_t last = index + 1 < json->members.count ? member[1].first : json->offsets.count;
    return parse_values(json, member->first, last, member->end);
}

// Returns the item's length in the text, and adds all but its white space to `out` if given.
static size_t walk_item_text(const HsJson *json, const cJSON *item, HsBuffer *out)
{
    const char *start = json->source->text + hs_json_offset(item);
    const char *at = start;
    int depth = 0;
    do {
        at += strspn(at, " \t\r\n");
        depth += (*at == '{' || *at == '[') - (*at == '}' || *at == ']');
        const char *end = at + token_length(at);
        for (; out != NULL && at < end; at++) {
            // We forgive a raw tab in a string, but the next reader may not.
            hs_buffer_add(out, *at == '\t' ? "\\t" : at, *at == '\t' ? 2 : 1);
        }
        at = end;
    } while (depth > 0);
    return (size_t)(at - start);
}

void hs_json_copy_text(const HsJson *json, const cJSON *item, HsBuffer *out)
{
    walk_item_text(json, item, out);
}

bool hs_json_embed(HsJson *json, const cJSON *item, const char *context, HsSource *inner)
{
    bool quoted = cJSON_IsString(item);
    const char *text = quoted ? item->valuestring : json->source->text + hs_json_offset(item);
    size_t length = quoted ? strlen(text) : walk_item_text(json, item, NULL);
    if (!hs_source_open(inner, json->source->file, text, length, json->problems)) {
        return false;
    }
    inner->outer = json->source;
    inner->outer_offset = hs_json_offset(item);
    inner->quoted = quoted;
    inner->context = context;
    return true;
}

// ---- Fields and simple values ----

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

const char *hs_json_likely_field(const HsJson *json, const char *key, const char *const *fields,
                                 size_t count)
{
    for (const HsJsonSynonym *at = json->synonyms; at != NULL && at->theirs != NULL; at++) {
        if (hs_same_word(key, at->theirs) && field_number(at->ours, fields, count) < count) {
            return at->ours;
        }
    }
    return hs_nearest(key, fields, count);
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
            hs_suggest(json->problems, hs_json_likely_field(json, item->string, fields, count));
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
    cJSON *parsed =
        text != NULL && strpbrk(text, "[{") == NULL ? cJSON_ParseWithOpts(text, NULL, true) : NULL;
    const cJSON *number = text != NULL ? parsed : item;
    bool is_number = number != NULL && cJSON_IsNumber(number) && isfinite(number->valuedouble);
    if (is_number) {
        *value = number->valuedouble;
    }
    cJSON_Delete(parsed);
    return is_number;
}

bool hs_parse_number(const char *text, double *value)
{
    return hs_json_number(&(cJSON){.type = cJSON_String, .valuestring = (char *)text}, value);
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
