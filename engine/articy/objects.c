#include "articy/objects.h"

#include "base/text.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define MAX_NAME 4096U // Each use of an object repeats its name.

bool articy_is_set(const char *id)
{
    return id != NULL && id[0] != '\0' && strcmp(id, "0x0000000000000000") != 0;
}

void articy_add_definitions(ArticyProject *project, const cJSON *list)
{
    for (const cJSON *it = list != NULL ? list->child : NULL; it != NULL; it = it->next) {
        articy_table_add(project, &project->definitions, articy_string(it, "Type"), it);
    }
}

static const cJSON *find_in_list(const cJSON *item, const char *key, const char *value)
{
    while (item != NULL && strcmp(articy_string(item, key), value) != 0) {
        item = item->next;
    }
    return item;
}

const char *articy_property_type(const ArticyObject *object, const char *feature,
                                 const char *property)
{
    const cJSON *features = articy_first(hs_json_get(object->definition, "Template"), "Features");
    const cJSON *found = find_in_list(features, "TechnicalName", feature);
    return articy_string(find_in_list(articy_first(found, "Properties"), "Property", property),
                         "Type");
}

static bool read_start(const cJSON *variable, HearsayValue *value)
{
    const char *type = articy_string(variable, "Type");
    const cJSON *start = hs_json_get(variable, "Value");
    if (hs_same_word(type, "Boolean")) {
        bool on = false;
        bool ok = start == NULL || hs_json_bool(start, &on);
        *value = (HearsayValue){.type = HEARSAY_BOOL, .number = on};
        return ok;
    }
    if (hs_same_word(type, "Integer")) {
        *value = (HearsayValue){.type = HEARSAY_INT};
        return start == NULL || hs_json_int(start, &value->number);
    }
    *value = (HearsayValue){.type = HEARSAY_STRING, .string = articy_string(variable, "Value")};
    return start == NULL || cJSON_IsString(start);
}

static void add_variable(ArticyProject *project, ArticyFile *file, const char *space,
                         const cJSON *variable)
{
    const char *name = articy_format(project, "%s.%s", space, articy_string(variable, "Variable"));
    const char *type = articy_string(variable, "Type");
    ArticyFlag flag = {.declared = true};
    if (!read_start(variable, &flag.value)) {
        hs_json_report(&file->json, HS_ERROR, variable,
                       "the Value of the variable %s does not fit its Type, '%s'", name, type);
    } else if (hs_names_find(&project->flag_names, name) != HS_NONE) {
        hs_json_report(&file->json, HS_ERROR, variable, "the variable %s is declared twice", name);
    } else if (flag.value.type == HEARSAY_STRING && strstr(type, "String") == NULL) {
        hs_json_report(&file->json, HS_WARNING, variable,
                       "the variable %s has the unknown Type '%s', and becomes a string", name,
                       type);
    }
    articy_add_flag(project, name, flag);
    project->counts.variables++;
}

void articy_add_variables(ArticyProject *project, ArticyFile *file, const cJSON *list)
{
    for (const cJSON *set = list != NULL ? list->child : NULL; set != NULL; set = set->next) {
        articy_have(project,
                    hs_names_add(&project->namespaces, articy_string(set, "Namespace")) != HS_NONE);
        for (const cJSON *it = articy_first(set, "Variables"); it != NULL; it = it->next) {
            add_variable(project, file, articy_string(set, "Namespace"), it);
        }
    }
}

// An export may leave the definitions out, and then a templated object shows only its shape.
static ArticyKind kind_by_shape(const cJSON *properties)
{
    if (hs_json_get(properties, "InputPins") == NULL) {
        return ARTICY_OTHER;
    }
    if (hs_json_get(properties, "MenuText") != NULL || hs_json_get(properties, "Speaker") != NULL) {
        return ARTICY_LINE;
    }
    if (hs_json_get(properties, "Expression") != NULL) {
        return cJSON_GetArraySize(hs_json_get(properties, "OutputPins")) == 2 ? ARTICY_CONDITION
                                                                              : ARTICY_INSTRUCTION;
    }
    if (hs_json_get(properties, "Target") != NULL) {
        return ARTICY_JUMP;
    }
    bool wired = articy_first(articy_first(properties, "InputPins"), "Connections") != NULL;
    return wired || hs_json_get(properties, "Attachments") != NULL ? ARTICY_CONTAINER : ARTICY_HUB;
}

static ArticyKind kind_of(const ArticyObject *object)
{
    static const struct {
        const char *name;
        ArticyKind kind;
    } classes[] = {
        {"DialogueFragment", ARTICY_LINE},
        {"Dialogue", ARTICY_CONTAINER},
        {"FlowFragment", ARTICY_CONTAINER},
        {"Hub", ARTICY_HUB},
        {"Jump", ARTICY_JUMP},
        {"Condition", ARTICY_CONDITION},
        {"Instruction", ARTICY_INSTRUCTION},
        {"Entity", ARTICY_ENTITY},
    };
    const char *name = object->definition != NULL ? articy_string(object->definition, "Class")
                                                  : articy_string(object->model, "Type");
    for (size_t i = 0; i < HS_COUNT(classes); i++) {
        if (strcmp(name, classes[i].name) == 0) {
            return classes[i].kind;
        }
    }
    return kind_by_shape(object->properties);
}

static bool is_id(const char *text)
{
    if (text[0] != '0' || text[1] != 'x') {
        return false;
    }
    size_t digits = strspn(text + 2, "0123456789ABCDEFabcdef");
    return digits > 0 && digits <= 16 && text[2 + digits] == '\0';
}

// A wire that cannot be read would lose a branch without a word, so its shape is checked here.
static void check_pins(const ArticyObject *object, const char *key)
{
    HsJson *json = &object->file->json;
    const cJSON *pins = hs_json_get(object->properties, key);
    if (pins != NULL && !cJSON_IsArray(pins)) {
        hs_json_report(json, HS_ERROR, pins, "the %s of %s must be a list", key, object->id);
    }
    for (const cJSON *pin = articy_first(object->properties, key); pin != NULL; pin = pin->next) {
        const cJSON *wires = hs_json_get(pin, "Connections");
        const cJSON *script = hs_json_get(pin, "Text");
        if (!is_id(articy_string(pin, "Id")) || (wires != NULL && !cJSON_IsArray(wires)) ||
            (script != NULL && !cJSON_IsString(script))) {
            hs_json_report(json, HS_ERROR, pin,
                           "a pin of %s needs an Id such as \"0x0100000000000123\"; its Text must "
                           "be a string and its Connections a list",
                           object->id);
        }
    }
}

static void check_flow_object(const ArticyObject *object)
{
    static const char *const strings[] = {"Text", "MenuText", "StageDirections", "Expression",
                                          "Speaker"};
    for (size_t i = 0; i < HS_COUNT(strings); i++) {
        const cJSON *item = hs_json_get(object->properties, strings[i]);
        if (item != NULL && !cJSON_IsString(item)) {
            hs_json_report(&object->file->json, HS_ERROR, item,
                           "the %s of %s must be a string, not %s", strings[i], object->id,
                           hs_json_kind(item));
        }
    }
    check_pins(object, "InputPins");
    check_pins(object, "OutputPins");
}

void articy_add_objects(ArticyProject *project, ArticyFile *file, const cJSON *list)
{
    for (const cJSON *model = list != NULL ? list->child : NULL; model; model = model->next) {
        const cJSON *properties = hs_json_get(model, "Properties");
        ArticyObject object = {
            .id = articy_string(properties, "Id"),
            .name = articy_string(properties, "TechnicalName"),
            .file = file,
            .model = model,
            .properties = properties,
            .features = hs_json_get(model, "Template"),
            .definition = articy_table_find(&project->definitions, articy_string(model, "Type")),
            .order = project->objects.count,
        };
        if (!is_id(object.id)) {
            hs_json_report(&file->json, HS_ERROR, model,
                           "an object needs Properties with an Id such as \"0x0100000000000123\"");
            continue;
        }
        if (strlen(object.name) > MAX_NAME) {
            hs_json_report(&file->json, HS_ERROR, model,
                           "the technical name of %s is longer than %u bytes", object.id, MAX_NAME);
            continue;
        }
        object.kind = kind_of(&object);
        hs_json_number(hs_json_get(hs_json_get(properties, "Position"), "x"), &object.x);
        hs_json_number(hs_json_get(hs_json_get(properties, "Position"), "y"), &object.y);
        if (articy_in_flow(&object)) {
            check_flow_object(&object);
        }
        articy_have(project, HS_PUSH(NULL, project->objects, object));
    }
}

static int compare_objects(const void *left, const void *right)
{
    const ArticyObject *a = left;
    const ArticyObject *b = right;
    int by_id = strcmp(a->id, b->id);
    return by_id != 0 ? by_id : (a->order > b->order) - (a->order < b->order);
}

// cJSON_Compare() takes time that doubles with each level of nesting.
static bool same_text(const ArticyObject *a, const ArticyObject *b)
{
    HsBuffer first = {0};
    HsBuffer second = {0};
    hs_json_copy_text(&a->file->json, a->model, &first);
    hs_json_copy_text(&b->file->json, b->model, &second);
    bool same = strcmp(hs_buffer_text(&first), hs_buffer_text(&second)) == 0;
    hs_buffer_free(&first);
    hs_buffer_free(&second);
    return same;
}

void articy_index_objects(ArticyProject *project)
{
    ArticyObject *all = project->objects.at;
    if (project->objects.count > 1) {
        qsort(all, project->objects.count, sizeof *all, compare_objects);
    }
    uint32_t kept = 0;
    for (uint32_t i = 0; i < project->objects.count; i++) {
        if (kept > 0 && strcmp(all[kept - 1].id, all[i].id) == 0) {
            // Packages may overlap, and then each has the same copy.
            if (!same_text(&all[kept - 1], &all[i])) {
                articy_warn(project, &all[i], NULL,
                            "another object has the same Id, so this one is left out");
            }
            continue;
        }
        all[kept] = all[i];
        project->counts.objects[all[kept].kind]++;
        articy_table_add(project, &project->by_name, all[kept].name, &all[kept]);
        kept++;
    }
    project->objects.count = kept;
}

static int compare_id(const void *id, const void *object)
{
    return strcmp(id, ((const ArticyObject *)object)->id);
}

ArticyObject *articy_by_id(const ArticyProject *project, const char *id)
{
    if (!articy_is_set(id) || project->objects.count == 0) {
        return NULL;
    }
    return bsearch(id, project->objects.at, project->objects.count, sizeof(ArticyObject),
                   compare_id);
}

// A script may write an id in decimal or in any form of hex, and with "_0" for the first instance.
static ArticyObject *by_number(const ArticyProject *project, const char *text)
{
    if (text[0] < '0' || text[0] > '9') {
        return NULL;
    }
    char *end = NULL;
    unsigned long long number = strtoull(text, &end, hs_begins_with_word(text, "0x") ? 16 : 10);
    ArticyObject *found = NULL;
    for (int form = 0; form < 4 && found == NULL && (*end == '\0' || strcmp(end, "_0") == 0);
         form++) {
        char id[24];
        snprintf(id, sizeof id, form % 2 == 0 ? "0x%0*llX" : "0x%0*llx", form < 2 ? 16 : 1, number);
        found = articy_by_id(project, id);
    }
    return found;
}

ArticyObject *articy_by_name_or_id(const ArticyProject *project, const char *name)
{
    const ArticyObject *named =
        articy_is_set(name) ? articy_table_find(&project->by_name, name) : NULL;
    ArticyObject *found = articy_by_id(project, named != NULL ? named->id : name);
    return found == NULL && name != NULL ? by_number(project, name) : found;
}

const char *articy_unique_name(const ArticyProject *project, const ArticyObject *object)
{
    return articy_table_find(&project->by_name, object->name) == object &&
                   articy_is_set(object->name)
               ? object->name
               : object->id;
}
