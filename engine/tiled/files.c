#include "tiled/files.h"

#include "base/system.h"
#include "tiled/xml.h"

#include <string.h>

// Tiled itself goes two deep. The limit stops a loop that links hide from the check for cycles.
enum { MAX_FILE_DEPTH = 16 };

// The JSON reader disguises packed arrays as strings. A property that is opened later as text
// must find its brackets again.
static void restore_brackets(HsJson *json)
{
    for (uint32_t i = 0; i < json->offsets.count; i++) {
        if ((json->offsets.at[i] & HS_JSON_PACKED) != 0) {
            char *open = json->source->text + (json->offsets.at[i] & ~HS_JSON_PACKED);
            *open = '[';
            open[strcspn(open, "\"")] = ']';
        }
    }
}

static bool parse_file(TiledFile *file)
{
    file->is_xml = hs_is_xml(&file->source);
    if (file->is_xml) {
        return hs_tiled_parse_xml(&file->json);
    }
    if (!hs_json_parse(&file->json)) {
        return false;
    }
    restore_brackets(&file->json);
    return true;
}

static TiledFile *add_file(TiledReader *reader, const char *path)
{
    TiledFile *file = hs_tiled_alloc(reader, 1, sizeof *file);
    const char *name = hs_arena_string(reader->arena, path);
    if (file == NULL || name == NULL || !HS_PUSH(NULL, reader->map->private_part->files, file) ||
        !HS_PUSH(NULL, reader->map->files, name) || hs_names_add(&reader->paths, path) == HS_NONE) {
        hs_out_of_memory(reader->problems);
        return NULL;
    }
    file->json = (HsJson){.source = &file->source,
                          .problems = reader->problems,
                          .packed_key = "data",
                          .has_paths = true};
    return file;
}

TiledFile *hs_tiled_open_map(TiledReader *reader, const char *path, const char *bytes,
                             size_t length)
{
    TiledFile *file = add_file(reader, path);
    if (file == NULL) {
        return NULL;
    }
    file->busy = true;
    bool opened = bytes != NULL
                      ? hs_source_open(&file->source, path, bytes, length, reader->problems)
                      : hs_source_read(&file->source, path, reader->problems);
    return opened && parse_file(file) ? file : NULL;
}

TiledFile *hs_tiled_open_optional(TiledReader *reader, const char *path, const char *loss)
{
    if (hs_names_find(&reader->paths, path) != HS_NONE) {
        return NULL;
    }
    TiledFile *file = add_file(reader, path);
    if (file == NULL) {
        return NULL;
    }
    HsProblems found = {0};
    file->json.problems = &found;
    bool good = hs_source_read(&file->source, path, &found) && parse_file(file);
    file->json.problems = reader->problems;
    if (!good && found.list.count > 0) {
        hs_report(reader->problems, HS_WARNING, found.list.at[0].place, "%s; %s",
                  found.list.at[0].message, loss);
    }
    hs_check_memory(reader->problems, !found.out_of_memory);
    hs_problems_free(&found);
    return good ? file : NULL;
}

static TiledFile *open_named_file(TiledReader *reader, TiledFile *from, const cJSON *name,
                                  const char *path, const char *what)
{
    uint32_t known = hs_names_find(&reader->paths, path);
    if (known != HS_NONE) {
        return reader->map->private_part->files.at[known];
    }
    TiledFile *file = add_file(reader, path);
    if (file != NULL && !hs_is_file(path)) {
        hs_json_report(&from->json, HS_MISSING, name,
                       "cannot read the %s '%s': there is no such file", what, path);
    } else if (file != NULL && hs_source_read(&file->source, path, reader->problems)) {
        parse_file(file);
    }
    return file;
}

TiledFile *hs_tiled_enter(TiledReader *reader, TiledFile *from, const cJSON *name, const char *what)
{
    if (hs_json_string(name) == NULL) {
        hs_json_report(&from->json, HS_ERROR, name, "the %s's file name must be a string, not %s",
                       what, hs_json_kind(name));
        return NULL;
    }
    const char *path = hs_tiled_path(reader, from, name->valuestring);
    TiledFile *file = open_named_file(reader, from, name, path, what);
    if (file == NULL || file->json.root == NULL) {
        return NULL;
    }
    if (file->busy || reader->depth == MAX_FILE_DEPTH) {
        hs_json_report(&from->json, HS_ERROR, name,
                       file->busy ? "the %s '%s' leads back to itself: these files form a cycle"
                                  : "the %s '%s' is nested too deeply, or the files form a cycle",
                       what, path);
        return NULL;
    }
    hs_tiled_reenter(reader, file);
    return file;
}

void hs_tiled_reenter(TiledReader *reader, TiledFile *file)
{
    file->busy = true;
    reader->depth++;
}

void hs_tiled_leave(TiledReader *reader, TiledFile *file)
{
    file->busy = false;
    reader->depth--;
}
