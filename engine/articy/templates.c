#include "articy/templates.h"

#include "articy/objects.h"
#include "articy/texts.h"
#include "base/text.h"

#include <string.h>

// A template value, and the feature that it is in.
typedef struct {
    const cJSON *feature, *value;
} Property;

// Start with both NULL.
static bool next_property(const ArticyObject *object, Property *it)
{
    it->value = it->value != NULL ? it->value->next : NULL;
    while (it->value == NULL) {
        it->feature = it->feature != NULL ? it->feature->next : articy_members(object->features);
        if (it->feature == NULL) {
            return false;
        }
        it->value = articy_members(it->feature);
    }
    return true;
}

static bool is_ours(Property property)
{
    const char *name = property.value->string;
    return hs_same_word(name, "bRecordToWS") || hs_same_word(name, "WSFlagName") ||
           hs_same_word(name, "NodeVisibilityCondition");
}

static bool is_named(Property property, const char *path)
{
    size_t length = strlen(property.feature->string);
    return strncmp(path, property.feature->string, length) == 0 && path[length] == '.' &&
           strcmp(path + length + 1, property.value->string) == 0;
}

static bool is_run(const ArticyProject *project, Property property)
{
    for (size_t i = 0; i < project->options->run_count; i++) {
        if (is_named(property, project->options->run[i])) {
            return true;
        }
    }
    return false;
}

static const char *type_of(const ArticyObject *object, Property property)
{
    return articy_property_type(object, property.feature->string, property.value->string);
}

static const char *path_of(ArticyProject *project, Property property)
{
    return articy_format(project, "%s.%s", property.feature->string, property.value->string);
}

static bool is_blank(const char *text)
{
    return text == NULL || text[strspn(text, " \t\r\n")] == '\0';
}

static void check_run(ArticyProject *project, const char *path, const HsNames *scripts)
{
    bool found = false;
    for (uint32_t i = 0; i < project->objects.count; i++) {
        const ArticyObject *object = &project->objects.at[i];
        for (Property it = {0}; next_property(object, &it);) {
            if (is_named(it, path) && (cJSON_IsString(it.value) || cJSON_IsNull(it.value))) {
                if (articy_in_flow(object)) {
                    return;
                }
                found = true;
            }
        }
    }
    if (found) {
        articy_fail(project, "--run: only objects outside the flow have '%s'", path);
    } else {
        articy_fail(project, "--run: no template has a script '%s'; write FEATURE.PROPERTY", path);
        hs_suggest(project->problems, hs_names_nearest(scripts, path));
    }
}

void articy_check_template_scripts(ArticyProject *project)
{
    HsNames scripts = {0};
    for (uint32_t i = 0; i < project->objects.count; i++) {
        const ArticyObject *object = &project->objects.at[i];
        for (Property it = {0}; articy_in_flow(object) && next_property(object, &it);) {
            if (is_blank(hs_json_string(it.value)) || is_ours(it) || is_run(project, it) ||
                !hs_begins_with_word(type_of(object, it), "Script")) {
                continue;
            }
            const char *path = path_of(project, it);
            if (hs_names_find(&scripts, path) == HS_NONE) {
                articy_have(project, hs_names_add(&scripts, path) != HS_NONE);
                articy_warn(project, object, it.value,
                            "the template scripts in %s, here and elsewhere, only go to `tags`; "
                            "add --run %s to run them",
                            path, path);
            }
        }
    }
    for (size_t i = 0; i < project->options->run_count; i++) {
        check_run(project, project->options->run[i], &scripts);
    }
    hs_names_free(&scripts);
}

const char *articy_both(ArticyProject *project, const char *left, const char *right)
{
    if (left == NULL || right == NULL) {
        return left != NULL ? left : right;
    }
    if (strcmp(left, "false") == 0 || strcmp(right, "false") == 0) {
        return "false";
    }
    return articy_format(project, "(%s) AND (%s)", left, right);
}

const char *articy_then(ArticyProject *project, const char *first, const char *second)
{
    if (first == NULL || second == NULL) {
        return first != NULL ? first : second;
    }
    size_t length = strlen(first);
    while (length > 0 && strchr("; \t\r\n", first[length - 1]) != NULL) {
        length--;
    }
    return length > 0 ? articy_format(project, "%.*s; %s", (int)length, first, second) : second;
}

// A field may say HAS_VISITED(0x...), and then every way through that object must count.
static void count_mentioned(ArticyProject *project, const char *text)
{
    for (const char *at = strstr(text, "0x"); at != NULL; at = strstr(at + 2, "0x")) {
        int length = 2 + (int)strspn(at + 2, "0123456789ABCDEFabcdef");
        ArticyObject *object = articy_by_id(project, articy_format(project, "%.*s", length, at));
        if (object != NULL) {
            object->counted = true;
        }
    }
}

static void read_our_field(ArticyProject *project, const ArticyObject *object, const cJSON *value,
                           ArticyTemplate *found)
{
    const char *text = articy_text(project, object, value).text;
    if (cJSON_IsNull(value) || (cJSON_IsString(value) && is_blank(text))) {
        return;
    }
    const char *fault = "is in two features";
    if (hs_same_word(value->string, "bRecordToWS")) {
        if (!found->has_record) {
            found->has_record = hs_json_bool(value, &found->record);
            fault = found->has_record ? NULL : "is neither true nor false";
        }
    } else if (!cJSON_IsString(value)) {
        fault = "is not a text";
    } else {
        bool is_commands = hs_same_word(value->string, "WSFlagName");
        const char **field = is_commands ? &found->commands : &found->condition;
        if (*field == NULL) {
            *field = text;
            fault = NULL;
            count_mentioned(project, text);
        }
    }
    if (fault != NULL) {
        articy_warn(project, object, value, "%s %s, so this value is left out", value->string,
                    fault);
    }
}

static void read_script(ArticyProject *project, ArticyObject *object, Property property,
                        ArticyTemplate *found)
{
    ArticyScript script = {.owner = object, .text = property.value};
    if (strcmp(type_of(object, property), "Script_Condition") == 0) {
        ArticyCondition condition = articy_condition(project, script);
        ArticyTest test = condition.holds;
        found->run_draws = articy_then(project, found->run_draws, condition.draws);
        found->run_test.first = articy_both(project, found->run_test.first, test.first);
        found->run_test.second = articy_both(project, found->run_test.second, test.second);
    } else {
        found->run_commands =
            articy_then(project, found->run_commands, articy_commands(project, script));
    }
}

ArticyTemplate articy_template(ArticyProject *project, ArticyObject *object)
{
    ArticyTemplate found = {0};
    for (Property it = {0}; next_property(object, &it);) {
        if (is_run(project, it)) {
            read_script(project, object, it, &found);
        } else if (is_ours(it)) {
            read_our_field(project, object, it.value, &found);
        }
    }
    return found;
}

static void add_key(HsBuffer *out, const char *key)
{
    hs_buffer_put(out, out->length == 0 ? "{" : ", ");
    hs_buffer_json_string(out, key);
    hs_buffer_put(out, ": ");
}

static void add_text(HsBuffer *out, const char *key, const char *text)
{
    if (articy_is_set(text)) {
        add_key(out, key);
        hs_buffer_json_string(out, text);
    }
}

static void add_value(ArticyProject *project, const ArticyObject *object, Property property,
                      HsBuffer *out)
{
    const cJSON *value = property.value;
    int32_t whole = 0;
    if (cJSON_IsString(value)) {
        add_text(out, path_of(project, property), articy_text(project, object, value).text);
    } else if (cJSON_IsNumber(value) && hs_json_int(value, &whole)) {
        add_key(out, path_of(project, property));
        hs_buffer_format(out, "%ld", (long)whole);
    } else if (!cJSON_IsNull(value) && (!cJSON_IsArray(value) || value->child != NULL)) {
        add_key(out, path_of(project, property));
        hs_json_copy_text(&object->file->json, value, out);
    }
}

static const char *voice_of(ArticyProject *project, const ArticyObject *line)
{
    const cJSON *entry = articy_text_of(project, line, "Text").entry;
    const char *id = articy_string(hs_json_get(entry, project->language), "VOAsset");
    const ArticyObject *asset = articy_by_id(project, id);
    return asset != NULL ? articy_string(asset->model, "AssetRef") : id;
}

// articy's own players do not show a wire's label, but a host may want to.
static void add_wire_labels(ArticyProject *project, const ArticyObject *object, HsBuffer *out)
{
    static const char *const sides[] = {"InputPins", "OutputPins"};
    HsBuffer labels = {0};
    for (size_t i = 0; i < HS_COUNT(sides); i++) {
        for (const cJSON *pin = articy_first(object->properties, sides[i]); pin; pin = pin->next) {
            for (const cJSON *it = articy_first(pin, "Connections"); it != NULL; it = it->next) {
                const char *label = articy_text(project, object, hs_json_get(it, "Label")).text;
                if (label[0] != '\0') {
                    hs_buffer_put(&labels, labels.length > 0 ? ", {\"to\": " : "{\"to\": ");
                    hs_buffer_json_string(&labels, articy_string(it, "Target"));
                    add_key(&labels, "label");
                    hs_buffer_json_string(&labels, label);
                    hs_buffer_char(&labels, '}');
                }
            }
        }
    }
    if (labels.text != NULL || labels.failed) {
        add_key(out, "wires");
        hs_buffer_format(out, "[%s]", articy_keep(project, &labels));
    }
}

void articy_tags(ArticyProject *project, const ArticyObject *object, HsBuffer *out)
{
    if (object->kind == ARTICY_LINE) {
        add_text(out, "stageDirections", articy_text_of(project, object, "StageDirections").text);
        add_text(out, "voice", voice_of(project, object));
    } else {
        if (object->kind == ARTICY_CONTAINER || object->kind == ARTICY_HUB) {
            add_text(out, "displayName", articy_text_of(project, object, "DisplayName").text);
        }
        add_text(out, "text", articy_text_of(project, object, "Text").text);
    }
    for (Property it = {0}; next_property(object, &it);) {
        if (!is_ours(it) && !is_run(project, it)) {
            add_value(project, object, it, out);
        }
    }
    add_wire_labels(project, object, out);
    if (out->length > 0) {
        hs_buffer_char(out, '}');
    }
}
