#include "base/yarn_files.h"

#include "base/json.h"
#include "base/path.h"
#include "base/system.h"
#include "base/text.h"

enum { NEWEST_PROJECT_FILE = 4, DEEPEST_FOLDER = 64, LONGEST_PATTERN = 1000 };

// One call of hs_yarn_files_add().
typedef struct {
    HsYarnFiles *files;
    HsNames excluded; // Patterns.
    HsNames entered;  // Real paths, since a link may lead back to a folder.
    uint32_t first;
} ScriptSearch;

bool hs_is_yarn_path(const char *path)
{
    return hs_has_extension(path, "yarn") || hs_has_extension(path, "yarnproject") ||
           hs_is_folder(path);
}

bool hs_is_yarn_source(const HsSource *source)
{
    const char *text = source->text;
    for (text += strspn(text, " \t\r\n"); strncmp(text, "//", 2) == 0 || *text == '#';) {
        text += strcspn(text, "\n");
        text += strspn(text, " \t\r\n");
    }
    size_t key = strcspn(text, " \t\r\n:{[\"/");
    return hs_has_extension(source->file, "yarn") ||
           (key > 0 && text[key + strspn(text + key, " \t")] == ':' &&
            strstr(text, "\n---") != NULL);
}

static uint32_t note_path(HsYarnFiles *files, HsNames *names, const char *path)
{
    uint32_t number = hs_names_add(names, path);
    hs_check_memory(files->problems, number != HS_NONE);
    return number;
}

static uint32_t note_real_path(HsYarnFiles *files, HsNames *names, const char *path)
{
    HsBuffer real = {.allocator = names->arena.allocator};
    uint32_t number =
        note_path(files, names, hs_real_path(path, &real) && !real.failed ? real.text : path);
    hs_buffer_free(&real);
    return number;
}

static void add_script(ScriptSearch *search, const char *path)
{
    HsYarnFiles *files = search->files;
    note_path(files, &files->watched, path);
    if (!hs_check_memory(files->problems, HS_RESERVE(files->watched.arena.allocator, files->sources,
                                                     files->sources.count + 1))) {
        return;
    }
    uint32_t number = note_real_path(files, &files->real_paths, path);
    if (number == files->sources.count) {
        hs_source_read(&files->sources.at[files->sources.count++], path, files->problems);
    }
    search->first = search->first != HS_NONE ? search->first : number;
}

// ---- Patterns ----

// Both end at a slash. `*` stands for any characters, and letter case is ignored.
static bool matches_name(const char *pattern, const char *name)
{
    const char *star = NULL;
    const char *retry = name;
    while (*name != '\0' && *name != '/') {
        if (*pattern == '*') {
            star = ++pattern;
            retry = name;
        } else if (hs_same_word((char[]){*pattern, '\0'}, (char[]){*name, '\0'})) {
            pattern++;
            name++;
        } else if (star != NULL) {
            pattern = star;
            name = ++retry;
        } else {
            return false;
        }
    }
    pattern += strspn(pattern, "*");
    return *pattern == '\0' || *pattern == '/';
}

static const char *next_part(const char *path)
{
    path += strcspn(path, "/");
    return path + (*path == '/');
}

// `**` stands for any number of folders. A pattern that matches a folder matches all that is in it.
static bool matches_path(const char *pattern, const char *path)
{
    const char *star = NULL;
    const char *retry = path;
    while (*path != '\0' && *pattern != '\0') {
        if (strncmp(pattern, "**", 2) == 0) {
            // "**.yarn" is short for "**/*.yarn".
            star = pattern = pattern[2] == '/' ? pattern + 3 : pattern + 1;
            retry = path;
        } else if (matches_name(pattern, path)) {
            pattern = next_part(pattern);
            path = next_part(path);
        } else if (star != NULL) {
            pattern = star;
            path = retry = next_part(retry);
        } else {
            return false;
        }
    }
    return *pattern == '\0';
}

static bool is_excluded(const ScriptSearch *search, const char *path)
{
    for (uint32_t i = 0; i < search->excluded.list.count; i++) {
        if (matches_path(search->excluded.list.at[i], path)) {
            return true;
        }
    }
    return false;
}

// ---- Folders ----

// Takes the scripts below `folder` that match the pattern, in the order of their paths. Hidden
// files are left alone. `folder` is "" or ends in a slash.
static void search_folder(ScriptSearch *search, const char *folder, const char *pattern, int levels)
{
    HsYarnFiles *files = search->files;
    const char *here = folder[0] != '\0' ? folder : ".";
    uint32_t known = search->entered.list.count;
    if (levels == 0 || !hs_is_folder(here) ||
        note_real_path(files, &search->entered, here) != known) {
        return;
    }
    note_path(files, &files->watched, here);
    HsNames names = {.arena.allocator = files->watched.arena.allocator};
    HsBuffer path = {.allocator = names.arena.allocator};
    hs_list_folder(here, &names, files->problems);
    hs_sort_strings(names.list.at, names.list.count);
    for (uint32_t i = 0; i < names.list.count; i++) {
        hs_buffer_clear(&path);
        hs_buffer_format(&path, "%s%s", folder, names.list.at[i]);
        if (!hs_check_memory(files->problems, !path.failed) || names.list.at[i][0] == '.' ||
            is_excluded(search, path.text)) {
            continue;
        }
        if (hs_is_folder(path.text)) {
            hs_buffer_char(&path, '/');
            search_folder(search, hs_buffer_text(&path), pattern, levels - 1);
        } else if (hs_has_extension(path.text, "yarn") && matches_path(pattern, path.text)) {
            add_script(search, path.text);
        }
    }
    hs_buffer_free(&path);
    hs_names_free(&names);
}

static void search_pattern(ScriptSearch *search, const char *pattern)
{
    const char *star = strchr(pattern, '*');
    if (star == NULL && !hs_is_folder(pattern)) {
        if (!is_excluded(search, pattern)) {
            add_script(search, pattern);
        }
        return;
    }
    const char *end = star != NULL ? star : pattern + strlen(pattern);
    while (star != NULL && end > pattern && end[-1] != '/') {
        end--;
    }
    HsBuffer folder = {.allocator = search->entered.arena.allocator};
    hs_buffer_add(&folder, pattern, (size_t)(end - pattern));
    hs_buffer_put(&folder, end > pattern && end[-1] != '/' ? "/" : "");
    int levels = star == NULL || strstr(star, "**") != NULL ? DEEPEST_FOLDER : 1;
    for (; *end != '\0'; end++) {
        levels += *end == '/';
    }
    if (hs_check_memory(search->files->problems, !folder.failed)) {
        search_folder(search, hs_buffer_text(&folder), star != NULL ? pattern : "", levels);
    }
    hs_buffer_free(&folder);
    hs_names_free(&search->entered);
}

// ---- Project files ----

// Adds each of the field's patterns, as seen from the working folder.
static void read_patterns(HsYarnFiles *files, HsJson *json, const char *field, HsNames *patterns)
{
    const cJSON *list = hs_json_get(json->root, field);
    HsBuffer pattern = {.allocator = patterns->arena.allocator};
    for (const cJSON *item = cJSON_IsArray(list) ? list->child : list; item != NULL;
         item = item != list ? item->next : NULL) {
        const char *text = hs_json_string(item);
        if (text == NULL || strlen(text) > LONGEST_PATTERN) {
            hs_json_report(json, HS_ERROR, item,
                           "'%s' must list patterns such as \"**/*.yarn\", of up to %d bytes",
                           field, LONGEST_PATTERN);
        } else if (text[0] != '\0') {
            hs_buffer_clear(&pattern);
            hs_path_resolve(&pattern, json->source->file, text);
            note_path(files, patterns, hs_buffer_text(&pattern));
            hs_check_memory(files->problems, !pattern.failed);
        }
    }
    hs_buffer_free(&pattern);
}

static void add_language(HsYarnFiles *files, HsJson *json, const char *code, const cJSON *strings)
{
    HsBuffer path = {.allocator = files->arena.allocator};
    hs_path_resolve(&path, json->source->file, strings->valuestring);
    HsYarnLanguage language = {hs_arena_string(&files->arena, code),
                               hs_arena_string(&files->arena, hs_buffer_text(&path)),
                               hs_json_place(json, strings)};
    language.place.file = hs_arena_string(&files->arena, language.place.file);
    hs_check_memory(files->problems,
                    !path.failed && language.code != NULL && language.path != NULL &&
                        language.place.file != NULL &&
                        HS_PUSH(files->arena.allocator, files->languages, language));
    hs_buffer_free(&path);
}

static void read_languages(HsYarnFiles *files, HsJson *json)
{
    const char *base = hs_json_string(hs_json_get(json->root, "baseLanguage"));
    if (base != NULL) {
        files->base_language = hs_arena_string(&files->arena, base);
        hs_check_memory(files->problems, files->base_language != NULL);
    }
    const cJSON *languages = hs_json_get(json->root, "localisation");
    for (const cJSON *item = cJSON_IsObject(languages) ? languages->child : NULL; item != NULL;
         item = item->next) {
        const cJSON *strings = hs_json_get(item, "strings");
        // The base language's text is in the scripts.
        if (hs_json_string(strings) != NULL && strings->valuestring[0] != '\0' &&
            (base == NULL || !hs_same_word(base, item->string))) {
            add_language(files, json, item->string, strings);
        }
    }
}

static void read_project(ScriptSearch *search, HsJson *json)
{
    HsYarnFiles *files = search->files;
    const cJSON *version = hs_json_get(json->root, "projectFileVersion");
    int32_t number = 0;
    if (!cJSON_IsObject(json->root)) {
        hs_json_report(json, HS_ERROR, json->root, "a .yarnproject must be a JSON object");
        return;
    }
    if (hs_json_int(version, &number) && number > NEWEST_PROJECT_FILE) {
        hs_json_report(json, HS_WARNING, version,
                       "project file version %d is newer than %d, and is read as that", (int)number,
                       NEWEST_PROJECT_FILE);
    }
    read_languages(files, json);
    HsNames included = {.arena.allocator = files->watched.arena.allocator};
    read_patterns(files, json, "excludeFiles", &search->excluded);
    read_patterns(files, json, "sourceFiles", &included);
    if (hs_json_get(json->root, "sourceFiles") == NULL) {
        HsBuffer all = {.allocator = included.arena.allocator};
        hs_path_resolve(&all, json->source->file, "**/*.yarn");
        note_path(files, &included, hs_buffer_text(&all));
        hs_check_memory(files->problems, !all.failed);
        hs_buffer_free(&all);
    }
    for (uint32_t i = 0; i < included.list.count; i++) {
        search_pattern(search, included.list.at[i]);
    }
    hs_names_free(&included);
}

static void add_project(ScriptSearch *search, const char *path)
{
    HsYarnFiles *files = search->files;
    HsSource source;
    HsJson json = {.source = &source, .problems = files->problems};
    note_path(files, &files->watched, path);
    if (hs_source_read(&source, path, files->problems)) {
        if (hs_is_yarn_source(&source)) {
            // Early project files are scripts that hold declarations. Unity kept their list.
            HsBuffer all = {.allocator = source.allocator};
            hs_path_resolve(&all, path, "**/*.yarn");
            search_pattern(search, hs_buffer_text(&all));
            add_script(search, path);
            hs_check_memory(files->problems, !all.failed);
            hs_buffer_free(&all);
        } else if (hs_json_parse(&json)) {
            read_project(search, &json);
        }
    }
    hs_json_close(&json);
    hs_source_close(&source);
}

// ---- The whole ----

void hs_yarn_files_open(HsYarnFiles *files, HsProblems *problems)
{
    HsNames none = {.arena.allocator = problems->arena.allocator};
    *files = (HsYarnFiles){
        .problems = problems, .real_paths = none, .watched = none, .arena = none.arena};
}

uint32_t hs_yarn_files_add(HsYarnFiles *files, const char *path)
{
    HsNames none = {.arena.allocator = files->watched.arena.allocator};
    ScriptSearch search = {files, none, none, HS_NONE};
    uint32_t errors = files->problems->errors;
    if (hs_is_folder(path)) {
        HsBuffer folder = {.allocator = none.arena.allocator};
        hs_buffer_format(&folder, "%s%s", path, path[strlen(path) - 1] != '/' ? "/" : "");
        if (hs_check_memory(files->problems, !folder.failed)) {
            search_folder(&search, folder.text, "", DEEPEST_FOLDER);
        }
        hs_buffer_free(&folder);
    } else if (hs_has_extension(path, "yarnproject")) {
        add_project(&search, path);
    } else {
        add_script(&search, path);
    }
    if (search.first == HS_NONE && files->problems->errors == errors) {
        hs_report(files->problems, HS_UNREADABLE, (HsPlace){.file = path}, "%s",
                  hs_is_folder(path) ? "this is a folder with no .yarn file in or below it"
                                     : "its 'sourceFiles' match no .yarn file");
    }
    hs_names_free(&search.excluded);
    hs_names_free(&search.entered);
    return files->problems->errors == errors ? search.first : HS_NONE;
}

void hs_yarn_files_close(HsYarnFiles *files)
{
    for (uint32_t i = 0; i < files->sources.count; i++) {
        hs_source_close(&files->sources.at[i]);
    }
    hs_free(files->watched.arena.allocator, files->sources.at);
    hs_names_free(&files->real_paths);
    hs_names_free(&files->watched);
    hs_free(files->arena.allocator, files->languages.at);
    hs_arena_free(&files->arena);
    hs_yarn_files_open(files, files->problems);
}
