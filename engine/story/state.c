#include "story/state.h"

#include "base/system.h"
#include "base/text.h"
#include "story/functions.h"

#include <string.h>

void hs_story_new_game(HsStory *story, uint64_t seed)
{
    hearsay_reset(story->world, seed);
    hs_forget_answers(story);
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
    attach_all(story, story->own.switching.at, story->own.switching.count);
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

const HsActor *hs_find_place(const HsStory *story, const HsStoryMap *map, const char *name)
{
    const HsActor *first = hs_find_actor(map, name);
    const HsActor *actor = first;
    while (actor != NULL && first->next_place != 0 && !hs_rule_holds(story, actor->present_if)) {
        actor = actor->next_place != 0 ? &map->actors.at[actor->next_place] : NULL;
    }
    return actor != NULL ? actor : first;
}

const HsActor *hs_find_character(const HsStory *story, const char *name)
{
    const HsActor *actor = hs_find_place(story, story->map, name);
    uint32_t unplaced = hs_names_find(&story->unplaced_names, name);
    if (actor == NULL && unplaced != HS_NONE) {
        return &story->unplaced.at[unplaced];
    }
    for (uint32_t i = 0; i < story->maps.count && actor == NULL; i++) {
        actor = hs_find_place(story, story->maps.at[i], name);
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
    HearsayStatus status = language != NULL ? hs_load_translation(story->world, language->path,
                                                                  language->strings, language->code)
                                            : hearsay_set_translation(story->world, NULL);
    hs_problems_append(problems, hs_world_problems(story->world));
    if (status == HEARSAY_OK) {
        story->language = language != NULL ? language->code : NULL;
    }
    return status == HEARSAY_OK;
}

// ---- Rules: `presentIf` and `always` ----

bool hs_rule_holds(const HsStory *story, HsRule rule)
{
    int32_t holds = 0;
    return rule.code == NULL ||
           (hs_evaluate(story->world, rule.code, hs_rule_expr(rule.code), &holds) && holds != 0);
}

void hs_warn_of_zero_divisions(HsStory *story, HsProblems *problems)
{
    HsStoryPrivate *own = &story->own;
    if (hearsay_talking_to(story->world) != NULL || hearsay_ending(story->world) != NULL) {
        return;
    }
    uint32_t kept = 0;
    for (uint32_t i = 0; i < own->dividing.count; i++) {
        HsDividingRule watched = own->dividing.at[i];
        bool applies = watched.map == NULL || watched.map == story->map;
        int32_t holds = 0;
        if (applies && !hs_evaluate(story->world, watched.rule.code,
                                    hs_rule_expr(watched.rule.code), &holds)) {
            hs_report(problems, HS_WARNING, watched.rule.place,
                      "the %s rule `%s` divides by zero, so it counts as false",
                      watched.map != NULL ? "presentIf" : "always", watched.rule.text);
        } else {
            own->dividing.at[kept++] = watched;
        }
    }
    own->dividing.count = kept;
}

// ---- Watching files ----

void hs_watch_file(HsStory *story, const char *path, HsProblems *problems)
{
    HsNames *names = &story->own.file_names;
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

static const HsActor *find_namesake(const HsActor *actors, uint32_t count, const char *speaker)
{
    for (uint32_t i = 0; actors != NULL && i < count; i++) {
        if (hs_same_word(actors[i].name, speaker) ||
            (actors[i].display_name != NULL && hs_same_word(actors[i].display_name, speaker))) {
            return &actors[i];
        }
    }
    return NULL;
}

const char *hs_speaker_meant(const HsStory *story, const char *speaker)
{
    if (story->yarn != NULL) {
        speaker = hs_untranslated_speaker(story->world, story->yarn, speaker);
    }
    if (story->yarn == NULL || hs_find_character(story, speaker) != NULL) {
        return speaker;
    }
    if (hs_same_word(speaker, HEARSAY_HERO) || hs_same_word(speaker, HEARSAY_NARRATOR)) {
        return hs_same_word(speaker, HEARSAY_HERO) ? HEARSAY_HERO : HEARSAY_NARRATOR;
    }
    const HsActor *actor =
        story->map != NULL ? find_namesake(story->map->actors.at, story->map->actors.count, speaker)
                           : NULL;
    actor =
        actor != NULL ? actor : find_namesake(story->unplaced.at, story->unplaced.count, speaker);
    for (uint32_t i = 0; actor == NULL && i < story->maps.count; i++) {
        actor =
            find_namesake(story->maps.at[i]->actors.at, story->maps.at[i]->actors.count, speaker);
    }
    return actor != NULL ? actor->name : speaker;
}

const uint32_t *hs_further_starts(const HsStory *story, const HsActor *actor, uint32_t *count)
{
    const HsProgram *config = actor->config;
    if (config->is_yarn) {
        *count = strcmp(actor->name, config->name) == 0 ? story->own.yarn_starts.count : 0;
        return story->own.yarn_starts.at;
    }
    *count = config->entries.count;
    return *count > 0 ? config->links.at + config->entries.first : NULL;
}
