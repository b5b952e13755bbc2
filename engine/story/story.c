// A story in play: where the hero is, who is there, and in which language they speak.
#include "story/story.h"

#include "base/system.h"
#include "base/text.h"
#include "story/reader.h"

#include <string.h>

void hs_story_new_game(HsStory *story, uint64_t seed)
{
    hearsay_reset(story->world, seed);
    story->options.seed = seed;
    story->extra = NULL;
    hs_story_enter(story, story->maps.count > 0 ? story->maps.at[0] : NULL, NULL);
}

static void attach_all(HsStory *story, const HsActor *const *actors, uint32_t count)
{
    // Every pair was attached when the story opened. So the only one refused is the partner in a
    // restored talk, who rightly keeps the config that the talk is in.
    for (uint32_t i = 0; i < count; i++) {
        hearsay_attach(story->world, actors[i]->name, actors[i]->config->name);
    }
}

void hs_story_enter(HsStory *story, const HsStoryMap *map, const HsSpawn *spawn)
{
    story->map = map;
    story->spawn = spawn == NULL && map != NULL ? map->start : spawn;
    attach_all(story, story->private_part->switching.at, story->private_part->switching.count);
    if (map != NULL) {
        attach_all(story, map->switching.at, map->switching.count);
    }
}

const HsStoryMap *hs_find_map(const HsStory *story, const char *name)
{
    uint32_t number = hs_names_find(&story->map_names, name);
    return number != HS_NONE ? story->maps.at[number] : NULL;
}

const HsActor *hs_find_actor(const HsStoryMap *map, const char *name)
{
    uint32_t number = map != NULL ? hs_names_find(&map->actor_names, name) : HS_NONE;
    return number != HS_NONE ? &map->actors.at[number] : NULL;
}

const HsSpawn *hs_find_spawn(const HsStoryMap *map, const char *name)
{
    uint32_t number = map != NULL ? hs_names_find(&map->spawn_names, name) : HS_NONE;
    return number != HS_NONE ? &map->spawns.at[number] : NULL;
}

const HsActor *hs_find_character(const HsStory *story, const char *name)
{
    const HsActor *actor = hs_find_actor(story->map, name);
    uint32_t unplaced = hs_names_find(&story->unplaced_names, name);
    if (actor == NULL && unplaced != HS_NONE) {
        return &story->unplaced.at[unplaced];
    }
    for (uint32_t i = 0; i < story->maps.count && actor == NULL; i++) {
        actor = hs_find_actor(story->maps.at[i], name);
    }
    return actor;
}

static const HsLanguage *find_language(const HsStory *story, const char *code)
{
    const HsLanguage *found = NULL;
    for (uint32_t i = 0; i < story->translations.count; i++) {
        const HsLanguage *language = &story->translations.at[i];
        if (strcmp(language->code, code) == 0 ||
            (found == NULL && hs_same_word(language->code, code))) {
            found = language;
        }
    }
    return found;
}

static void report_unknown_language(const HsStory *story, const char *code, HsProblems *problems)
{
    HsBuffer known = {0};
    for (uint32_t i = 0; i < story->translations.count; i++) {
        hs_buffer_format(&known, "%s%s", i > 0 ? ", " : "the story has ",
                         story->translations.at[i].code);
    }
    hs_report(problems, HS_UNREADABLE, (HsPlace){.file = story->file},
              "there is no translation '%s': %s", code,
              known.length > 0 ? known.text : "a story file lists them under 'translations'");
    hs_buffer_free(&known);
}

bool hs_story_set_language(HsStory *story, const char *code, HsProblems *problems)
{
    const HsLanguage *language = code != NULL ? find_language(story, code) : NULL;
    if (code != NULL && language == NULL) {
        report_unknown_language(story, code, problems);
        return false;
    }
    HearsayStatus status = language != NULL
                               ? hearsay_set_translation_file(story->world, language->path)
                               : hearsay_set_translation(story->world, NULL);
    hs_problems_append(problems, &story->world->problems);
    if (status == HEARSAY_OK) {
        story->language = language != NULL ? language->code : NULL;
    }
    return status == HEARSAY_OK;
}

// ---- Live reload ----

bool hs_story_changed(HsStory *story)
{
    bool changed = false;
    for (uint32_t i = 0; i < story->files.count; i++) {
        HsStoryFile *file = &story->files.at[i];
        uint64_t stamp = hs_file_stamp(file->path);
        changed |= stamp != file->stamp;
        file->stamp = stamp;
    }
    return changed;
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
    if (inner.out_of_memory) {
        hs_out_of_memory(problems);
    }
    hs_problems_free(&inner);
    return ok;
}

HsStory *hs_story_reload(HsStory *story, const char *extra, HsProblems *problems)
{
    uint32_t errors = problems->errors;
    HsStoryOptions options = story->options;
    options.language = story->language;
    const char *save = hs_story_save(story, extra, problems);
    HsStory *fresh = save == NULL
                         ? NULL
                         : hs_read_story(story->private_part->paths.at,
                                         story->private_part->paths.count, &options, problems);
    if (fresh == NULL) {
        return NULL;
    }
    if (problems->errors == errors && carry_over(fresh, save, problems)) {
        hearsay_explain(fresh->world, story->world->explain);
        return fresh;
    }
    for (uint32_t i = 0; i < fresh->files.count; i++) {
        hs_watch_file(story, fresh->files.at[i].path, problems);
    }
    hs_story_close(fresh);
    return NULL;
}
