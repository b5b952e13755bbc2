#include "articy/export.h"

#include "articy/objects.h"
#include "articy/texts.h"
#include "base/path.h"
#include "base/system.h"
#include "base/text.h"

#include <string.h>

// Of articy:draft X's packages, and of the files in an archive.
#define ARTICY_MAX_PARTS 4096U

// ---- X's .articyue archive. Its numbers are little-endian ----
//
//   header     "ADFA", u8 version, u8 padding, u16 flags, u32 file count, u64 directory offset
//   directory  for each file: u64 start, u64 size, u64 stored size, u16 flags, u16 name length,
//              name

enum { HEADER_SIZE = 20, ENTRY_SIZE = 28 };

static uint64_t number_at(const char *bytes, size_t size)
{
    uint64_t number = 0;
    while (size > 0) {
        number = number << 8 | (unsigned char)bytes[--size];
    }
    return number;
}

static bool is_archive(const char *bytes, size_t length)
{
    return length >= 4 && memcmp(bytes, "ADFA", 4) == 0;
}

// Returns NULL, or what is wrong.
static const char *find_in_archive(const char *bytes, size_t length, const char *name,
                                   const char **content, size_t *size)
{
    static const char damaged[] = "the archive is cut short or damaged";
    if (length < HEADER_SIZE) {
        return damaged;
    }
    if (bytes[4] != 1) {
        return "only version 1 of the archive format is known; export as JSON instead";
    }
    uint64_t count = number_at(bytes + 8, 4);
    uint64_t at = number_at(bytes + 12, 8);
    if (count > ARTICY_MAX_PARTS) {
        return "the archive is damaged, or lists more than 4096 files";
    }
    for (; count > 0; count--) {
        if (at > length || length - at < ENTRY_SIZE) {
            return damaged;
        }
        const char *entry = bytes + at;
        uint64_t start = number_at(entry, 8);
        uint64_t stored = number_at(entry + 16, 8);
        size_t name_length = (size_t)number_at(entry + 26, 2);
        at += ENTRY_SIZE + name_length;
        if (at > length || start > length || stored > length - start) {
            return damaged;
        }
        if (name_length == strlen(name) && memcmp(entry + ENTRY_SIZE, name, name_length) == 0) {
            *content = bytes + start;
            *size = (size_t)stored;
            return stored == number_at(entry + 8, 8) ? NULL
                                                     : "it is compressed; export as JSON instead";
        }
    }
    return "it is not in the archive";
}

// ---- Exports ----

typedef struct {
    ArticyProject *project;
    const char *path; // Of the file that was opened first.
    const char *bytes;
    size_t length;
    ArticyFile *manifest;
    HsNames opened;
    size_t total; // Bytes read so far. An archive's entries may overlap, so its size is no bound.
} Export;

// Reads one of the export's files, unless the output would replace it.
static bool read_file(ArticyProject *project, const char *path, HsBuffer *content)
{
    HsBuffer input = {0};
    HsBuffer output = {0};
    bool same = hs_real_path(path, &input) && hs_real_path(project->options->output, &output) &&
                strcmp(hs_buffer_text(&input), hs_buffer_text(&output)) == 0;
    hs_buffer_free(&input);
    hs_buffer_free(&output);
    return same ? articy_fail(project, "the output would overwrite %s, which is being read", path)
                : hs_read_file(path, HS_MAX_FILE_SIZE, content, project->problems);
}

static ArticyFile *open_json(Export *export, const char *name, const char *bytes, size_t length)
{
    ArticyProject *project = export->project;
    export->total += length;
    if (export->total > HS_MAX_FILE_SIZE) {
        articy_fail(project, "the export is larger than %zu MB", HS_MAX_FILE_SIZE >> 20);
        return NULL;
    }
    ArticyFile *file = hs_arena_alloc(&project->arena, 1, sizeof *file);
    if (file == NULL || !HS_PUSH(NULL, project->files, file)) {
        articy_have(project, false);
        return NULL;
    }
    file->number = project->files.count;
    file->json = (HsJson){.source = &file->source, .problems = project->problems};
    bool ok = hs_source_open(&file->source, name, bytes, length, project->problems) &&
              hs_json_parse(&file->json);
    return ok ? file : NULL;
}

static ArticyFile *open_in_archive(Export *export, const char *name)
{
    const char *content = NULL;
    size_t size = 0;
    const char *fault = find_in_archive(export->bytes, export->length, name, &content, &size);
    if (fault != NULL) {
        articy_fail(export->project, "cannot read %s: %s", name, fault);
        return NULL;
    }
    return open_json(export, articy_format(export->project, "%s/%s", export->path, name), content,
                     size);
}

static ArticyFile *open_beside_manifest(Export *export, const char *name)
{
    ArticyProject *project = export->project;
    if (project->options->bytes != NULL) {
        articy_fail(project, "a manifest needs the files beside it, such as %s", name);
        return NULL;
    }
    HsBuffer path = {0};
    HsBuffer content = {0};
    hs_path_resolve(&path, export->path, name);
    ArticyFile *file = NULL;
    if (articy_have(project, !path.failed) && read_file(project, hs_buffer_text(&path), &content)) {
        file = open_json(export, hs_buffer_text(&path), hs_buffer_text(&content), content.length);
    }
    hs_buffer_free(&path);
    hs_buffer_free(&content);
    return file;
}

// Opens the file that part of the manifest names. NULL if it names none, or after an error.
static ArticyFile *open_part(Export *export, const cJSON *part)
{
    const char *name = articy_string(part, "FileName");
    if (name[0] == '\0' || export->project->problems->errors > 0 ||
        hs_names_find(&export->opened, name) != HS_NONE) {
        return NULL;
    }
    if (strpbrk(name, "/\\") != NULL) {
        hs_json_report(&export->manifest->json, HS_ERROR, part,
                       "'%s' is not a file in the export's own folder", name);
        return NULL;
    }
    articy_have(export->project, hs_names_add(&export->opened, name) != HS_NONE);
    return is_archive(export->bytes, export->length) ? open_in_archive(export, name)
                                                     : open_beside_manifest(export, name);
}

// A member that must be a list, if it is there at all.
static const cJSON *list_in(ArticyFile *file, const cJSON *object, const char *key, bool needed)
{
    const cJSON *list = hs_json_get(object, key);
    if (list != NULL ? cJSON_IsArray(list) : !needed) {
        return list;
    }
    hs_json_report(&file->json, HS_ERROR, list != NULL ? list : object,
                   "expected a list named '%s'", key);
    return NULL;
}

// Version 3 has in one file the lists that X spreads over several, under the same keys.
static void read_declarations(ArticyProject *project, ArticyFile *file)
{
    if (file == NULL) {
        return;
    }
    const cJSON *root = file->json.root;
    articy_add_definitions(project, list_in(file, root, "ObjectDefinitions", false));
    articy_add_variables(project, file, list_in(file, root, "GlobalVariables", false));
    for (const cJSON *it = articy_first(root, "ScriptMethods"); it != NULL; it = it->next) {
        articy_table_add(project, &project->functions, articy_string(it, "Name"), it);
    }
}

static void read_x_package(Export *export, const cJSON *package)
{
    const cJSON *files = hs_json_get(package, "Files");
    bool included = true;
    hs_json_bool(hs_json_get(package, "IsIncluded"), &included);
    if (!included || articy_string(hs_json_get(files, "Objects"), "FileName")[0] == '\0') {
        hs_json_report(&export->manifest->json, HS_WARNING, package,
                       "the package '%s' is not included in this export",
                       articy_string(package, "Name"));
        return;
    }
    ArticyFile *objects = open_part(export, hs_json_get(files, "Objects"));
    if (objects != NULL) {
        articy_add_objects(export->project, objects,
                           list_in(objects, objects->json.root, "Objects", true));
    }
    ArticyFile *texts = open_part(export, hs_json_get(files, "Texts"));
    if (texts != NULL) {
        articy_add_texts(export->project, texts->json.root);
    }
}

static void read_x(Export *export)
{
    ArticyProject *project = export->project;
    const cJSON *root = export->manifest->json.root;
    project->is_x = true;
    read_declarations(project, open_part(export, hs_json_get(root, "GlobalVariables")));
    read_declarations(project, open_part(export, hs_json_get(root, "ScriptMethods")));
    read_declarations(
        project, open_part(export, hs_json_get(hs_json_get(root, "ObjectDefinitions"), "Types")));
    if ((unsigned)cJSON_GetArraySize(hs_json_get(root, "Packages")) > ARTICY_MAX_PARTS) {
        articy_fail(project, "the export has more than %u packages", ARTICY_MAX_PARTS);
        return;
    }
    for (const cJSON *it = articy_first(root, "Packages"); it != NULL; it = it->next) {
        read_x_package(export, it);
    }
}

static bool holds_text_keys(const ArticyProject *project)
{
    static const char *const texts[] = {"Text", "MenuText", "DisplayName"};
    for (uint32_t i = 0; i < project->objects.count; i++) {
        const ArticyObject *object = &project->objects.at[i];
        for (size_t k = 0; k < HS_COUNT(texts); k++) {
            if (articy_is_text_key(object, articy_string(object->properties, texts[k]))) {
                return true;
            }
        }
    }
    return false;
}

static void read_version_3(ArticyProject *project, ArticyFile *file)
{
    const cJSON *root = file->json.root;
    read_declarations(project, file);
    for (const cJSON *it = articy_first(root, "Packages"); it != NULL; it = it->next) {
        articy_add_objects(project, file, list_in(file, it, "Models", true));
    }
    const cJSON *setting = hs_json_get(hs_json_get(root, "Settings"), "set_Localization");
    bool localised = false;
    if (hs_json_bool(setting, &localised) && localised && holds_text_keys(project)) {
        hs_json_report(&file->json, HS_ERROR, setting,
                       "the texts are not in this file but in spreadsheets (.xlsx) beside it; "
                       "export again with Localization switched off, so that set_Localization "
                       "is \"False\"");
    }
}

static void read_root(Export *export)
{
    ArticyFile *file = export->manifest;
    const cJSON *root = file->json.root;
    if (!cJSON_IsArray(hs_json_get(root, "Packages"))) {
        hs_json_report(&file->json, HS_ERROR, root,
                       "this is not an articy:draft export: it has no list named 'Packages'. Give "
                       "version 3's JSON file, or X's folder, manifest.json or .articyue archive");
        return;
    }
    const cJSON *version = hs_json_get(hs_json_get(root, "Settings"), "ExportVersion");
    double number = 0;
    if (hs_json_number(version, &number) && number >= 3) {
        hs_json_report(&file->json, HS_WARNING, version,
                       "this export's format is newer than 2, the newest known");
    }
    const cJSON *package = articy_first(root, "Packages");
    if (hs_json_get(package, "Models") == NULL &&
        (number >= 2 || hs_json_get(package, "Files") != NULL)) {
        read_x(export);
    } else {
        read_version_3(export->project, file);
    }
}

bool articy_read_export(ArticyProject *project)
{
    const HsArticyOptions *options = project->options;
    Export export = {.project = project,
                     .path = options->path,
                     .bytes = options->bytes,
                     .length = options->length};
    HsBuffer content = {0};
    if (options->bytes == NULL) {
        if (hs_is_folder(options->path)) {
            export.path = articy_format(project, "%s/manifest.json", options->path);
        }
        read_file(project, export.path, &content);
        export.bytes = hs_buffer_text(&content);
        export.length = content.length;
    }
    if (project->problems->errors == 0) {
        export.manifest = is_archive(export.bytes, export.length)
                              ? open_in_archive(&export, "manifest.json")
                              : open_json(&export, export.path, export.bytes, export.length);
    }
    if (export.manifest != NULL) {
        read_root(&export);
    }
    hs_names_free(&export.opened);
    hs_buffer_free(&content);
    if (project->problems->errors == 0) {
        articy_index_objects(project);
        articy_choose_language(project);
    }
    if (project->problems->errors == 0) {
        articy_mark_hero(project);
    }
    return project->problems->errors == 0;
}
