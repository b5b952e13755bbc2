#include "story/saves.h"

#include "base/system.h"
#include "story/functions.h"

#include <string.h>

const char *hs_story_save(HsStory *story, const char *extra, HsProblems *problems)
{
    HsBuffer host = {0};
    hs_buffer_put(&host, "{\"map\": ");
    hs_buffer_json_string(&host, story->map != NULL ? story->map->name : "");
    if (story->spawn != NULL) {
        hs_buffer_put(&host, ", \"spawn\": ");
        hs_buffer_json_string(&host, story->spawn->name);
    }
    if (story->answers.count > 0) {
        hs_buffer_put(&host, ", \"answers\": ");
        hs_write_answers(story, &host);
    }
    if (extra != NULL) {
        hs_buffer_format(&host, ", \"game\": %s", extra);
    }
    hs_buffer_char(&host, '}');
    const char *text = NULL;
    if (host.failed) {
        hs_out_of_memory(problems);
    } else if (hearsay_save(story->world, host.text, &text) != HEARSAY_OK) {
        hs_problems_append(problems, hs_world_problems(story->world));
        text = NULL;
    }
    hs_buffer_free(&host);
    return text;
}

bool hs_story_save_file(HsStory *story, const char *extra, const char *path, HsProblems *problems)
{
    const char *text = hs_story_save(story, extra, problems);
    return text != NULL && hs_write_file(path, text, strlen(text), problems);
}

typedef struct {
    const HsStoryMap *map;
    const HsSpawn *spawn;
    HsBuffer extra;
} HostPart;

// A save from a program that uses the library directly has another host part, or none. The hero is
// then at the start.
static HostPart read_host_part(const HsStory *story, const char *host, const char *file,
                               HsProblems *problems)
{
    HostPart part = {.map = story->maps.count > 0 ? story->maps.at[0] : NULL};
    HsProblems ignored = {0};
    HsSource source = {0};
    HsJson json = {.source = &source, .problems = &ignored};
    if (host != NULL && hs_source_open(&source, file, host, strlen(host), &ignored)) {
        hs_json_parse(&json);
    }
    const char *name = hs_json_string(hs_json_get(json.root, "map"));
    const char *spawn = hs_json_string(hs_json_get(json.root, "spawn"));
    const cJSON *extra = hs_json_get(json.root, "game");
    const HsStoryMap *map = name != NULL ? hs_find_map(story, name) : NULL;
    if (map != NULL) {
        part.map = map;
        part.spawn = spawn != NULL ? hs_find_spawn(map, spawn) : NULL;
    } else if (name != NULL && name[0] != '\0') {
        hs_report(problems, HS_WARNING, (HsPlace){.file = file},
                  "the save was made on the map '%s', which this story no longer has; the hero is "
                  "back at the start",
                  name);
    }
    if (extra != NULL && (map != NULL || (part.map == NULL && name != NULL && name[0] == '\0'))) {
        hs_json_copy_text(&json, extra, &part.extra);
    }
    hs_json_close(&json);
    hs_source_close(&source);
    hs_problems_free(&ignored);
    return part;
}

// The answers have to be in force while the world is restored, as its menu may depend on them.
static void read_answers(HsStory *story, const char *text)
{
    HsProblems ignored = {0};
    HsSource source = {0};
    HsJson json = {.source = &source, .problems = &ignored};
    bool any = strstr(text, "\"answers\"") != NULL &&
               hs_source_open(&source, "", text, strlen(text), &ignored) && hs_json_parse(&json);
    const cJSON *list = any ? hs_json_get(hs_json_get(json.root, "host"), "answers") : NULL;
    hs_forget_answers(story);
    for (const cJSON *item = list != NULL && cJSON_IsArray(list) ? list->child : NULL; item != NULL;
         item = item->next) {
        hs_give_answer(story, hs_json_string(item) != NULL ? item->valuestring : "");
    }
    hs_json_close(&json);
    hs_source_close(&source);
    hs_problems_free(&ignored);
}

bool hs_story_restore(HsStory *story, const char *text, const char *file, HsProblems *problems)
{
    HearsayWorld *world = story->world;
    const char *host = NULL;
    HsBuffer before = {0};
    hs_buffer_put(&before, "{\"host\": {\"answers\": ");
    hs_write_answers(story, &before);
    hs_buffer_put(&before, "}}");
    read_answers(story, text);
    HearsayStatus status =
        hearsay_restore(world, &(HearsaySource){.text = text, .file = file}, &host);
    hs_problems_append(problems, hs_world_problems(world));
    if (status != HEARSAY_OK) {
        read_answers(story, hs_buffer_text(&before));
    }
    hs_buffer_free(&before);
    if (status != HEARSAY_OK) {
        return false;
    }
    HostPart part = read_host_part(story, host, file, problems);
    hs_story_enter(story, part.map, part.spawn);
    hs_free(NULL, story->own.extra);
    story->own.extra = part.extra.text;
    story->extra = part.extra.failed ? NULL : part.extra.text;
    return true;
}

bool hs_story_restore_file(HsStory *story, const char *path, HsProblems *problems)
{
    HsSource source;
    bool ok = hs_source_read(&source, path, problems) &&
              hs_story_restore(story, source.text, path, problems);
    hs_source_close(&source);
    return ok;
}
