#include "tiled/properties.h"

#include "base/text.h"
#include "tiled/reader.h"

#include <stdlib.h>
#include <string.h>

static int compare_name(const void *name, const void *property)
{
    return hs_compare_words(name, ((const HsProperty *)property)->name);
}

static int compare_exact_name(const void *name, const void *property)
{
    int order = compare_name(name, property);
    return order != 0 ? order : strcmp(name, ((const HsProperty *)property)->name);
}

// Of two with one name, the one that should win comes first: as in Tiled, the later one.
static int compare_properties(const void *left, const void *right)
{
    const HsProperty *a = left;
    const HsProperty *b = right;
    int order = compare_exact_name(a->name, b);
    order = order != 0 ? order : a->raw - b->raw;
    return order != 0 ? order : (a->offset < b->offset) - (a->offset > b->offset);
}

const HsProperty *hs_property_find(HsProperties properties, const char *name)
{
    if (properties.count == 0) {
        return NULL;
    }
    const HsProperty *at = properties.at;
    const HsProperty *exact = bsearch(name, at, properties.count, sizeof *at, compare_exact_name);
    return exact != NULL ? exact : bsearch(name, at, properties.count, sizeof *at, compare_name);
}

const HsProperty *hs_property_among(const HsProperties *lists, size_t count, const char *name)
{
    const HsProperty *found = NULL;
    for (size_t i = 0; found == NULL && i < count; i++) {
        found = hs_property_find(lists[i], name);
    }
    return found;
}

const HsProperty *hs_object_property(const HsMapObject *object, const char *name)
{
    return hs_property_among(object->properties, HS_COUNT(object->properties), name);
}

static cJSON as_string(const HsProperty *property)
{
    return (cJSON){.type = cJSON_String,
                   .valuestring = (char *)(property != NULL ? property->text : ""),
                   .valueint = property != NULL ? (int)property->offset : 0};
}

bool hs_property_bool(const HsProperty *property, bool *value)
{
    cJSON item = as_string(property);
    return property != NULL && hs_json_bool(&item, value);
}

bool hs_property_number(const HsProperty *property, double *value)
{
    cJSON item = as_string(property);
    double number = 0;
    bool good = property != NULL && hs_json_number(&item, &number);
    *value = good ? number : *value;
    return good;
}

bool hs_property_open(const HsProperty *property, const char *context, HsSource *inner,
                      HsProblems *problems)
{
    HsSource *outer = property->source;
    if (property->from_xml != NULL) {
        bool opened = hs_source_open(inner, outer->file, property->from_xml,
                                     strlen(property->from_xml), problems);
        inner->outer = outer;
        inner->outer_offset = property->offset;
        inner->in_xml = true;
        inner->context = context;
        return opened;
    }
    // The tree is gone by now, but embedding needs only the item's kind, text and offset.
    HsJson json = {.source = outer, .problems = problems};
    cJSON item = as_string(property);
    item.type = outer->text[property->offset] == '"' ? cJSON_String : cJSON_Object;
    return hs_json_embed(&json, &item, context, inner);
}

// ---- Reading ----

static HsPropertyType type_of_value(const cJSON *value)
{
    int32_t whole = 0;
    if (cJSON_IsNumber(value)) {
        return hs_json_int(value, &whole) ? HS_PROPERTY_INT : HS_PROPERTY_FLOAT;
    }
    if (cJSON_IsArray(value) || cJSON_IsRaw(value)) {
        return HS_PROPERTY_LIST;
    }
    return cJSON_IsObject(value) ? HS_PROPERTY_CLASS
           : cJSON_IsBool(value) ? HS_PROPERTY_BOOL
                                 : HS_PROPERTY_STRING;
}

static void apply_type(TiledReader *reader, TiledFile *file, HsProperty *property, const char *type)
{
    static const char *const names[] = {"string", "int",  "float", "bool",
                                        "color",  "file", "object"};
    if (type == NULL || property->type == HS_PROPERTY_CLASS || property->type == HS_PROPERTY_LIST) {
        return;
    }
    for (size_t i = 0; i < HS_COUNT(names); i++) {
        property->type = hs_same_word(type, names[i]) ? (HsPropertyType)i : property->type;
    }
    if (property->type == HS_PROPERTY_FILE && property->text[0] != '\0') {
        property->path = hs_tiled_path(reader, file, property->text);
    }
}

static HsProperty read_value(TiledReader *reader, TiledFile *file, const char *name,
                             const cJSON *value)
{
    HsProperty property = {.name = hs_tiled_keep(reader, name),
                           .type = type_of_value(value),
                           .text = "",
                           .place = hs_json_place(&file->json, value),
                           .source = &file->source,
                           .offset = hs_json_offset(value)};
    if (cJSON_IsString(value)) {
        property.text = hs_tiled_keep(reader, value->valuestring);
        property.from_xml = file->is_xml ? property.text : NULL;
    } else if (file->is_xml) {
        char *printed = cJSON_PrintUnformatted(value);
        property.from_xml = hs_tiled_keep(reader, printed);
        cJSON_free(printed);
    } else if (cJSON_IsNumber(value) || cJSON_IsBool(value)) {
        HsBuffer text = {0};
        hs_json_copy_text(&file->json, value, &text);
        property.text = hs_tiled_keep(reader, text.failed ? NULL : text.text);
        hs_buffer_free(&text);
    }
    return property;
}

// An enum that is saved as a number is an index into its values, or for flags a bit for each.
static void apply_enum(TiledReader *reader, HsProperty *property, const char *name)
{
    int32_t number = 0;
    if (name == NULL || property->type != HS_PROPERTY_INT ||
        !hs_parse_int(property->text, &number)) {
        return;
    }
    property->enum_name = hs_tiled_keep(reader, name);
    uint32_t type = hs_names_find(&reader->type_names, name);
    const TiledType *known = type != HS_NONE ? &reader->types.at[type] : NULL;
    if (known == NULL || number < 0) {
        return;
    }
    uint32_t index = known->as_flags ? HS_NONE : (uint32_t)number;
    for (uint32_t bit = 0; known->as_flags && bit < 31; bit++) {
        index = number == 1 << bit ? bit : index;
    }
    property->enum_word = index < known->word_count ? known->words[index] : NULL;
}

static bool read_entry(TiledReader *reader, TiledFile *file, const cJSON *entry, HsProperty *out)
{
    const char *name = hs_json_string(hs_json_get(entry, "name"));
    const cJSON *value = hs_json_get(entry, "value");
    value = value != NULL ? value : hs_json_get(entry, "default"); // In a file of object types.
    if (name == NULL) {
        hs_json_report(&file->json, HS_WARNING, entry, "a property without a 'name' is ignored");
    }
    if (name == NULL || value == NULL) {
        return false;
    }
    *out = read_value(reader, file, name, value);
    apply_type(reader, file, out, hs_json_string(hs_json_get(entry, "type")));
    apply_enum(reader, out, hs_json_string(hs_json_get(entry, "propertytype")));
    return true;
}

static uint32_t sort_without_repeats(TiledReader *reader, HsProperty *at, uint32_t count)
{
    qsort(at, count, sizeof *at, compare_properties);
    uint32_t kept = 0;
    for (uint32_t i = 0; i < count; i++) {
        if (kept > 0 && strcmp(at[i].name, at[kept - 1].name) == 0) {
            hs_report(reader->problems, HS_WARNING, at[i].place,
                      "duplicate property '%s': the one on line %d is used", at[i].name,
                      at[kept - 1].place.line);
        } else {
            at[kept++] = at[i];
        }
    }
    return kept;
}

HsProperties hs_tiled_property_list(TiledReader *reader, TiledFile *file, const cJSON *list,
                                    const cJSON *raw)
{
    if (list != NULL && !cJSON_IsArray(list) && !cJSON_IsObject(list)) {
        hs_json_report(&file->json, HS_ERROR, list, "'properties' must be a list, not %s",
                       hs_json_kind(list));
    }
    size_t room = (size_t)cJSON_GetArraySize(list) + (raw != NULL);
    HsProperty *at = room > 0 ? hs_tiled_alloc(reader, room, sizeof *at) : NULL;
    if (at == NULL) {
        return (HsProperties){0};
    }
    uint32_t count = 0;
    for (const cJSON *item = list != NULL ? list->child : NULL; item != NULL; item = item->next) {
        if (cJSON_IsArray(list)) {
            count += read_entry(reader, file, item, &at[count]);
        } else if (!cJSON_IsNull(item)) {
            at[count++] = read_value(reader, file, item->string, item);
        }
    }
    if (raw != NULL) {
        at[count] = read_value(reader, file, "chatConfig", raw);
        at[count++].raw = true;
    }
    return (HsProperties){at, sort_without_repeats(reader, at, count)};
}

void hs_tiled_old_types(TiledReader *reader, TiledFile *file, HsProperties properties,
                        const cJSON *types)
{
    const cJSON *type = types != NULL && cJSON_IsObject(types) ? types->child : NULL;
    for (; type != NULL; type = type->next) {
        HsProperty *property = (HsProperty *)hs_property_find(properties, type->string);
        if (property != NULL && property->path == NULL) {
            apply_type(reader, file, property, hs_json_string(type));
        }
    }
}

HsProperties hs_tiled_properties(TiledReader *reader, TiledFile *file, const cJSON *owner,
                                 const cJSON *raw)
{
    HsProperties properties =
        hs_tiled_property_list(reader, file, hs_json_get(owner, "properties"), raw);
    hs_tiled_old_types(reader, file, properties, hs_json_get(owner, "propertytypes"));
    return properties;
}
