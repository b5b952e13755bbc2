#include "tiled/project.h"

#include "base/path.h"
#include "base/system.h"
#include "base/text.h"
#include "cli/folder.h"
#include "tiled/files.h"
#include "tiled/properties.h"

#include <string.h>

// ---- Finding it. Paths here are real ones ----

static bool is_within(const char *path, const char *folder)
{
    size_t length = strlen(folder);
    return strncmp(path, folder, length) == 0 &&
           (path[length] == '/' || path[length] == '\0' || folder[length - 1] == '/');
}

// Whether the map's folder is among the project's `folders`. One that lists none, or cannot be
// read, is taken to cover all below it.
static bool covers(const char *project, const char *map_folder)
{
    HsProblems ignored = {0};
    HsSource source;
    HsJson json = {.source = &source, .problems = &ignored, .has_paths = true};
    if (hs_source_read(&source, project, &ignored)) {
        hs_json_parse(&json);
    }
    const cJSON *item = cJSON_GetArrayItem(hs_json_get(json.root, "folders"), 0);
    bool found = item == NULL;
    for (; item != NULL && !found; item = item->next) {
        HsBuffer path = {0};
        HsBuffer real = {0};
        hs_path_resolve(&path, project, hs_json_string(item) != NULL ? item->valuestring : "");
        found = hs_real_path(hs_buffer_text(&path), &real) && !real.failed &&
                is_within(map_folder, real.text);
        hs_buffer_free(&path);
        hs_buffer_free(&real);
    }
    hs_json_close(&json);
    hs_source_close(&source);
    hs_problems_free(&ignored);
    return found;
}

// A project beside the map counts whatever its `folders` say.
static const char *project_in(TiledReader *reader, const char *folder, const char *map_folder)
{
    HsNames files = {0};
    const char *found = NULL;
    hs_check_memory(reader->problems, hs_list_files(folder, false, &files));
    for (uint32_t i = 0; i < files.list.count; i++) {
        const char *path = files.list.at[i];
        if (!hs_has_extension(path, "tiled-project") ||
            !(strcmp(folder, map_folder) == 0 || covers(path, map_folder))) {
            continue;
        }
        if (found != NULL) {
            hs_report(reader->problems, HS_WARNING, (HsPlace){.file = path},
                      "this project's classes are not applied, since '%s' is in the same folder",
                      hs_path_name(found));
        } else {
            found = hs_arena_string(&reader->options->folders.arena, path);
            hs_check_memory(reader->problems, found != NULL);
        }
    }
    hs_names_free(&files);
    return found;
}

static const char *nearest_project(TiledReader *reader, const char *map_folder)
{
    HsBuffer folder = {0};
    hs_buffer_put(&folder, map_folder);
    const char *found = NULL;
    while (found == NULL && folder.length > 0) {
        found = project_in(reader, folder.text, map_folder);
        size_t name = (size_t)(hs_path_name(folder.text) - folder.text);
        hs_buffer_cut(&folder, name > 0 ? name - 1 : 0);
    }
    hs_check_memory(reader->problems, !folder.failed);
    hs_buffer_free(&folder);
    return found != NULL ? found : "";
}

// "" if there is none.
static const char *find_project(TiledReader *reader, const char *map_path)
{
    HsMapOptions *options = reader->options;
    HsBuffer folder = {0};
    HsBuffer real = {0};
    hs_path_resolve(&folder, map_path, ".");
    uint32_t count = options->projects.count;
    uint32_t number = HS_NONE;
    if (hs_real_path(hs_buffer_text(&folder), &real)) {
        bool room = !real.failed && HS_RESERVE(NULL, options->projects, (size_t)count + 1);
        number = room ? hs_names_add(&options->folders, real.text) : HS_NONE;
        hs_check_memory(reader->problems, number != HS_NONE);
    }
    if (number == count) {
        options->projects.at[options->projects.count++] = nearest_project(reader, real.text);
    }
    hs_buffer_free(&folder);
    hs_buffer_free(&real);
    return number != HS_NONE ? options->projects.at[number] : "";
}

// ---- Reading it ----

static unsigned read_uses(const cJSON *item)
{
    static const char *const names[] = {"object", "tile", "layer"};
    const cJSON *list = hs_json_get(item, "useAs");
    unsigned uses = list == NULL ? ~0U : 0;
    for (const cJSON *use = list != NULL ? list->child : NULL; use != NULL; use = use->next) {
        for (size_t i = 0; i < HS_COUNT(names); i++) {
            uses |= hs_json_string(use) != NULL && hs_same_word(use->valuestring, names[i])
                        ? 1U << i
                        : 0;
        }
    }
    return uses;
}

static void read_words(TiledReader *reader, const cJSON *item, TiledType *type)
{
    const cJSON *values = hs_json_get(item, "values");
    hs_json_bool(hs_json_get(item, "valuesAsFlags"), &type->as_flags);
    type->words = hs_tiled_alloc(reader, (size_t)cJSON_GetArraySize(values), sizeof *type->words);
    const cJSON *value = type->words != NULL ? cJSON_GetArrayItem(values, 0) : NULL;
    for (; value != NULL; value = value->next) {
        type->words[type->word_count++] =
            hs_json_string(value) != NULL ? hs_tiled_keep(reader, value->valuestring) : NULL;
    }
}

static void read_members(TiledReader *reader, TiledFile *file, const cJSON *item, TiledType *type)
{
    const cJSON *members = hs_json_get(item, "members");
    members = members != NULL ? members : hs_json_get(item, "properties");
    type->uses = read_uses(item);
    type->members = hs_tiled_property_list(reader, file, members, NULL);
    for (uint32_t i = 0; i < type->members.count; i++) {
        ((HsProperty *)type->members.at)[i].is_default = true;
    }
}

// Reads the list's enums, or its classes. Of two with one name, the first wins.
static void read_types(TiledReader *reader, TiledFile *file, const cJSON *list, bool enums)
{
    for (const cJSON *item = cJSON_GetArrayItem(list, 0); item != NULL; item = item->next) {
        const char *name = hs_json_string(hs_json_get(item, "name"));
        if (name == NULL || enums != (hs_json_get(item, "values") != NULL) ||
            hs_names_find(&reader->type_names, name) != HS_NONE) {
            continue;
        }
        TiledType type = {0};
        if (enums) {
            read_words(reader, item, &type);
        } else {
            read_members(reader, file, item, &type);
        }
        if (!hs_check_memory(reader->problems,
                             HS_RESERVE(NULL, reader->types, (size_t)reader->types.count + 1) &&
                                 hs_names_add(&reader->type_names, name) != HS_NONE)) {
            return;
        }
        reader->types.at[reader->types.count++] = type;
    }
}

// Tiled 1.9 added `useAs`, and moved the object types into the project.
static bool has_object_classes(const cJSON *types)
{
    for (const cJSON *item = cJSON_GetArrayItem(types, 0); item != NULL; item = item->next) {
        if (hs_json_get(item, "useAs") != NULL) {
            return true;
        }
    }
    return false;
}

// Before Tiled 1.9, the classes of objects and tiles were in a file of their own.
static void read_object_types(TiledReader *reader, TiledFile *project, const char *loss)
{
    const char *name = hs_tiled_text(reader, project->json.root, "objectTypesFile", NULL);
    const char *path = name != NULL ? hs_tiled_path(reader, project, name) : NULL;
    // Tiled names the file before it has anything to write there.
    TiledFile *file =
        path != NULL && hs_is_file(path) ? hs_tiled_open_optional(reader, path, loss) : NULL;
    if (file != NULL) {
        const cJSON *root = file->json.root;
        read_types(reader, file, file->is_xml ? hs_json_get(root, "objecttypes") : root, false);
    }
}

void hs_tiled_read_project(TiledReader *reader, const char *map_path)
{
    static const char loss[] =
        "the defaults of these classes are not applied, so walls may be missing";
    const char *path = find_project(reader, map_path);
    TiledFile *file = *path != '\0' ? hs_tiled_open_optional(reader, path, loss) : NULL;
    if (file != NULL) {
        const cJSON *types = hs_json_get(file->json.root, "propertyTypes");
        read_types(reader, file, types, true);
        read_types(reader, file, types, false);
        if (!has_object_classes(types)) {
            read_object_types(reader, file, loss);
        }
    }
}

HsProperties hs_tiled_defaults(const TiledReader *reader, const char *class_name, unsigned uses)
{
    uint32_t number = hs_names_find(&reader->type_names, class_name);
    bool applies = number != HS_NONE && (reader->types.at[number].uses & uses) != 0;
    return applies ? reader->types.at[number].members : (HsProperties){0};
}
