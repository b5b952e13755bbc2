#include "story/story.h"

#include "base/system.h"
#include "nav/floor.h"
#include "story/configs.h"
#include "story/file_kind.h"
#include "story/functions.h"
#include "story/maps.h"
#include "story/regions.h"
#include "story/scripts.h"
#include "story/story_file.h"

// Maps are named from here, so that a save does not depend on the working folder.
static void set_folder(HsReader *reader, const char *path)
{
    if (hs_real_path(hs_keep_path(reader, path, "."), &reader->folder)) {
        hs_buffer_put(&reader->folder, reader->folder.length > 1 ? "/" : "");
    }
}

static void read_path(HsReader *reader, const char *path, bool alone)
{
    HsStory *story = reader->story;
    HsPlace place = {.file = path};
    HsSource source;
    hs_watch_file(story, path, reader->problems);
    if (hs_is_yarn_path(path)) {
        hs_want_unplaced_scripts(reader, path, place);
        return;
    }
    HsFileKind kind = hs_read_and_identify(&source, path, reader->problems);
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
        hs_add_map(reader, path, place);
        hs_read_maps(reader);
    } else {
        story->file = path;
        story->own.source = source;
        source = (HsSource){0};
        set_folder(reader, path);
        hs_read_story_file(reader);
    }
    hs_source_close(&source);
}

static bool list_switching_actors(HsStory *story)
{
    bool ok = true;
    for (uint32_t i = 0; i < story->unplaced.count && ok; i++) {
        const HsActor *actor = &story->unplaced.at[i];
        ok = actor->config == NULL || !hs_has_several_configs(story->world, actor->name) ||
             HS_PUSH(NULL, story->own.switching, actor);
    }
    for (uint32_t m = 0; m < story->maps.count; m++) {
        HsStoryMap *map = story->maps.at[m];
        for (uint32_t i = 0; i < map->actors.count && ok; i++) {
            const HsActor *actor = &map->actors.at[i];
            ok = actor->config == NULL || !hs_has_several_configs(story->world, actor->name) ||
                 HS_PUSH(NULL, map->switching, actor);
        }
    }
    return ok;
}

static void finish_story(HsReader *reader)
{
    HsStory *story = reader->story;
    hs_load_scripts(reader);
    if (story->options.room && story->maps.count == 0) {
        hs_make_room(reader);
    }
    hs_check_memory(reader->problems, list_switching_actors(story));
    hs_check_memory(reader->problems, hs_define_functions(story));
    hs_check_functions(story, reader->problems);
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
    if (story == NULL || (story->world = hearsay_create(NULL)) == NULL) {
        hs_free(NULL, story);
        return NULL;
    }
    story->options = options != NULL ? *options : (HsStoryOptions){0};
    hearsay_set_saliency(story->world, story->options.saliency);
    return story;
}

// Returns the story even if it has errors; NULL only when out of memory.
static HsStory *read_story(const char *const *paths, size_t count, const HsStoryOptions *options,
                           HsProblems *problems)
{
    HsReader reader = {.story = create_story(options), .problems = problems};
    if (reader.story == NULL) {
        hs_out_of_memory(problems);
        return NULL;
    }
    hs_yarn_files_open(&reader.scripts, problems);
    if (count == 0) {
        hs_report(problems, HS_UNREADABLE, (HsPlace){0},
                  "no story, map or dialogue file was given");
    }
    for (size_t i = 0; i < count; i++) {
        const char *path = hs_keep(&reader, paths[i]);
        hs_check_memory(problems, HS_PUSH(NULL, reader.story->own.paths, path));
        read_path(&reader, path, count == 1);
    }
    finish_story(&reader);
    reader.story->json.problems = NULL;

    hs_buffer_free(&reader.folder);
    hs_yarn_files_close(&reader.scripts);
    hs_names_free(&reader.configs.keys);
    hs_names_free(&reader.maps.keys);
    hs_free(NULL, reader.configs.values.at);
    hs_free(NULL, reader.maps.values.at);
    hs_free(NULL, reader.doors.at);
    hs_map_options_free(&reader.map_options);
    return reader.story;
}

HsStory *hs_story_open(const char *const *paths, size_t count, const HsStoryOptions *options,
                       HsProblems *problems)
{
    uint32_t errors = problems->errors;
    HsStory *story = read_story(paths, count, options, problems);
    if (story != NULL && (problems->out_of_memory ||
                          (problems->errors > errors && !story->options.despite_errors))) {
        hs_story_close(story);
        return NULL;
    }
    return story;
}

static void free_map(HsStoryMap *map)
{
    hs_walls_free(map->walls);
    hs_map_free(map->tiled);
    hs_free(NULL, map->actors.at);
    hs_free(NULL, map->doors.at);
    hs_free(NULL, map->spawns.at);
    hs_free(NULL, map->switching.at);
    hs_names_free(&map->actor_names);
    hs_names_free(&map->door_names);
    hs_names_free(&map->spawn_names);
    hs_free(NULL, map);
}

void hs_story_close(HsStory *story)
{
    if (story == NULL) {
        return;
    }
    HsStoryPrivate *own = &story->own;
    hearsay_destroy(story->world);
    for (uint32_t i = 0; i < story->maps.count; i++) {
        free_map(story->maps.at[i]);
    }
    for (uint32_t i = 0; i < story->host_flags.count; i++) {
        hs_free(NULL, story->host_flags.at[i].values.at);
    }
    hs_free(NULL, story->maps.at);
    hs_free(NULL, story->unplaced.at);
    for (uint32_t i = 0; i < story->host_functions.count; i++) {
        hs_free(NULL, story->host_functions.at[i].values.at);
    }
    hs_forget_answers(story);
    hs_free(NULL, story->answers.at);
    hs_free(NULL, story->host_functions.at);
    hs_free(NULL, story->host_flags.at);
    hs_free(NULL, story->always.at);
    hs_free(NULL, story->translations.at);
    hs_free(NULL, story->files.at);
    hs_names_free(&story->map_names);
    hs_names_free(&story->unplaced_names);
    hs_json_close(&story->json);
    hs_problems_free(&story->traps);

    hs_regions_free(own->regions);
    hs_source_close(&own->source);
    hs_names_free(&own->file_names);
    hs_free(NULL, own->paths.at);
    hs_free(NULL, own->yarn_starts.at);
    hs_free(NULL, own->switching.at);
    hs_free(NULL, own->dividing.at);
    hs_free(NULL, own->extra);
    hs_arena_free(&own->arena);
    hs_free(NULL, story);
}

// The save is in no file, so a place in it would mean nothing to the reader of a message.
static bool carry_over(HsStory *fresh, const char *save, HsProblems *problems)
{
    HsProblems inner = {0};
    bool ok = hs_story_restore(fresh, save, "", &inner);
    for (uint32_t i = 0; i < inner.list.count; i++) {
        hs_report(problems, inner.list.at[i].severity, (HsPlace){0},
                  "carrying the game over the edit, as a save: %s", inner.list.at[i].message);
    }
    hs_check_memory(problems, !inner.out_of_memory);
    hs_problems_free(&inner);
    return ok;
}

HsStory *hs_story_reload(HsStory *story, const char *extra, HsProblems *problems)
{
    uint32_t errors = problems->errors;
    HsStoryOptions options = story->options;
    options.language = story->language;
    const char *save = hs_story_save(story, extra, problems);
    HsStory *fresh =
        save == NULL ? NULL
                     : read_story(story->own.paths.at, story->own.paths.count, &options, problems);
    if (fresh == NULL) {
        return NULL;
    }
    if (problems->errors == errors && carry_over(fresh, save, problems)) {
        hearsay_explain(fresh->world, hs_is_explaining(story->world));
        return fresh;
    }
    for (uint32_t i = 0; i < fresh->files.count; i++) {
        hs_watch_file(story, fresh->files.at[i].path, problems);
    }
    hs_story_close(fresh);
    return NULL;
}
