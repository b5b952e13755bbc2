// Opens and closes a story: sorts the paths by what they hold, and hands each to its reader.
#include "base/path.h"
#include "base/system.h"
#include "story/reader.h"

#include <string.h>

const char *hs_keep(HsReader *reader, const char *text)
{
    const char *kept = hs_arena_string(&reader->story->private_part->arena, text);
    if (kept == NULL) {
        hs_out_of_memory(reader->problems);
    }
    return kept != NULL ? kept : "";
}

const char *hs_keep_path(HsReader *reader, const char *file, const char *relative)
{
    HsBuffer path = {0};
    hs_path_resolve(&path, file, relative);
    if (path.failed) {
        hs_out_of_memory(reader->problems);
    }
    const char *kept = hs_keep(reader, hs_buffer_text(&path));
    hs_buffer_free(&path);
    return kept;
}

void hs_take_problems(HsReader *reader)
{
    hs_problems_append(reader->problems, &reader->story->world->problems);
    hs_problems_free(&reader->story->world->problems);
}

void hs_watch_file(HsStory *story, const char *path, HsProblems *problems)
{
    HsNames *names = &story->private_part->file_names;
    uint32_t number = HS_RESERVE(NULL, story->files, (size_t)story->files.count + 1)
                          ? hs_names_add(names, path)
                          : HS_NONE;
    if (number == HS_NONE) {
        hs_out_of_memory(problems);
    } else if (number == story->files.count) {
        story->files.at[story->files.count++] =
            (HsStoryFile){names->list.at[number], hs_file_stamp(path)};
    }
}

bool hs_want_file(HsReader *reader, const char *path, const char *what, HsPlace place,
                  HsBuffer *real)
{
    hs_watch_file(reader->story, path, reader->problems);
    if (!hs_is_file(path) || !hs_real_path(path, real)) {
        hs_report(reader->problems, HS_MISSING, place, "cannot read the %s '%s': %s", what, path,
                  hs_is_folder(path) ? "it is a folder" : "there is no such file");
        return false;
    }
    return !real->failed || hs_out_of_memory(reader->problems);
}

// Maps are named from here, so that a save does not depend on the working folder.
static void set_folder(HsReader *reader, const char *path)
{
    if (!hs_real_path(hs_keep_path(reader, path, "."), &reader->folder)) {
        return;
    }
    hs_buffer_put(&reader->folder, reader->folder.length > 1 ? "/" : "");
}

static void read_path(HsReader *reader, const char *path, bool alone)
{
    HsStory *story = reader->story;
    HsPlace place = {.file = path};
    HsSource source;
    hs_watch_file(story, path, reader->problems);
    HsFileKind kind = hs_source_read(&source, path, reader->problems)
                          ? hs_file_kind(&source, reader->problems)
                          : HS_FILE_UNUSABLE;
    if (kind == HS_FILE_UNUSABLE) {
        reader->incomplete = true;
    } else if (kind == HS_FILE_CONFIG) {
        hs_add_unplaced(reader, hs_config_from_file(reader, path, place, &source), place);
    } else if (!alone) {
        reader->incomplete = true;
        hs_report(reader->problems, HS_UNREADABLE, place,
                  "this is a %s, which must be the only path; only dialogue files can be given "
                  "together",
                  kind == HS_FILE_MAP ? "map" : "story file");
    } else if (kind == HS_FILE_MAP) {
        hs_source_close(&source);
        set_folder(reader, path);
        hs_read_maps(reader, path, place);
    } else {
        story->file = path;
        story->private_part->source = source;
        source = (HsSource){0};
        set_folder(reader, path);
        hs_read_story_file(reader);
    }
    hs_source_close(&source);
}

static bool has_several_configs(const HsStory *story, const HsActor *actor)
{
    const HsRole *role =
        actor->config != NULL ? hs_find_role(story->world, actor->name, NULL) : NULL;
    return role != NULL && story->world->entities.at[role->entity].roles->sibling != NULL;
}

static bool list_switching_actors(HsStory *story)
{
    bool ok = true;
    for (uint32_t i = 0; i < story->unplaced.count && ok; i++) {
        const HsActor *actor = &story->unplaced.at[i];
        ok = !has_several_configs(story, actor) ||
             HS_PUSH(NULL, story->private_part->switching, actor);
    }
    for (uint32_t m = 0; m < story->maps.count; m++) {
        HsStoryMap *map = story->maps.at[m];
        for (uint32_t i = 0; i < map->actors.count && ok; i++) {
            const HsActor *actor = &map->actors.at[i];
            ok = !has_several_configs(story, actor) || HS_PUSH(NULL, map->switching, actor);
        }
    }
    return ok;
}

static void finish_story(HsReader *reader)
{
    HsStory *story = reader->story;
    if (story->options.room && story->maps.count == 0) {
        hs_make_room(reader);
    }
    if (!list_switching_actors(story)) {
        hs_out_of_memory(reader->problems);
    }
    if (!reader->incomplete) {
        hearsay_verify(story->world);
        hs_take_problems(reader);
    }
    if (story->options.language != NULL && !reader->incomplete) {
        hs_story_set_language(story, story->options.language, reader->problems);
    }
    story->options.language = story->language; // The caller's string may not last.
    hs_story_new_game(story, story->options.seed);
}

static HsStory *create_story(const HsStoryOptions *options)
{
    HsStory *story = hs_alloc(NULL, 1, sizeof *story);
    if (story == NULL) {
        return NULL;
    }
    story->options = options != NULL ? *options : (HsStoryOptions){0};
    story->private_part = hs_alloc(NULL, 1, sizeof *story->private_part);
    story->world = hearsay_create(NULL);
    if (story->private_part == NULL || story->world == NULL) {
        hearsay_destroy(story->world);
        hs_free(NULL, story->private_part);
        hs_free(NULL, story);
        return NULL;
    }
    story->world->keep_places = story->options.keep_places;
    story->world->keep_broken = story->options.despite_errors;
    return story;
}

HsStory *hs_read_story(const char *const *paths, size_t count, const HsStoryOptions *options,
                       HsProblems *problems)
{
    HsReader reader = {.story = create_story(options), .problems = problems};
    if (reader.story == NULL) {
        hs_out_of_memory(problems);
        return NULL;
    }
    if (count == 0) {
        hs_report(problems, HS_UNREADABLE, (HsPlace){0},
                  "no story, map or dialogue file was given");
    }
    for (size_t i = 0; i < count; i++) {
        const char *path = hs_keep(&reader, paths[i]);
        if (!HS_PUSH(NULL, reader.story->private_part->paths, path)) {
            hs_out_of_memory(problems);
        }
        read_path(&reader, path, count == 1);
    }
    finish_story(&reader);
    reader.story->json.problems = NULL;

    hs_buffer_free(&reader.folder);
    hs_names_free(&reader.config_keys);
    hs_names_free(&reader.map_keys);
    hs_free(NULL, reader.configs.at);
    hs_free(NULL, reader.maps.at);
    hs_free(NULL, reader.doors.at);
    return reader.story;
}

HsStory *hs_story_open(const char *const *paths, size_t count, const HsStoryOptions *options,
                       HsProblems *problems)
{
    uint32_t errors = problems->errors;
    HsStory *story = hs_read_story(paths, count, options, problems);
    if (story != NULL && (problems->out_of_memory ||
                          (problems->errors > errors && !story->options.despite_errors))) {
        hs_story_close(story);
        return NULL;
    }
    return story;
}

void hs_story_close(HsStory *story)
{
    if (story == NULL) {
        return;
    }
    HsStoryPrivate *own = story->private_part;
    hearsay_destroy(story->world);
    for (uint32_t i = 0; i < story->maps.count; i++) {
        hs_story_map_free(story->maps.at[i]);
    }
    for (uint32_t i = 0; i < story->host_flags.count; i++) {
        hs_free(NULL, story->host_flags.at[i].values.at);
    }
    hs_free(NULL, story->maps.at);
    hs_free(NULL, story->unplaced.at);
    hs_free(NULL, story->host_flags.at);
    hs_free(NULL, story->always.at);
    hs_free(NULL, story->translations.at);
    hs_free(NULL, story->files.at);
    hs_names_free(&story->map_names);
    hs_names_free(&story->unplaced_names);
    hs_json_close(&story->json);

    hs_regions_free(own->regions);
    hs_source_close(&own->source);
    hs_names_free(&own->file_names);
    hs_free(NULL, own->paths.at);
    hs_free(NULL, own->switching.at);
    hs_free(NULL, own->dividing.at);
    hs_free(NULL, own->extra);
    hs_arena_free(&own->arena);
    hs_free(NULL, own);
    hs_free(NULL, story);
}
