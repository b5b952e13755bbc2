#include "story/scripts.h"

#include "base/system.h"
#include "base/text.h"
#include "story/configs.h"

#include <string.h>

// ---- Gathering ----

static const char *add_scripts(HsReader *reader, const char *path)
{
    HsYarnFiles *files = &reader->scripts;
    uint32_t watched = files->watched.list.count;
    uint32_t first = hs_yarn_files_add(files, path);
    for (uint32_t i = watched; i < files->watched.list.count; i++) {
        hs_watch_file(reader->story, files->watched.list.at[i], reader->problems);
    }
    return first != HS_NONE ? hs_keep(reader, files->sources.at[first].file) : NULL;
}

const char *hs_want_scripts(HsReader *reader, const char *path, HsPlace place)
{
    HsBuffer key = {0};
    bool is_named_here = place.file != NULL && strcmp(place.file, path) != 0;
    bool found = !is_named_here || hs_is_folder(path) ||
                 hs_want_file(reader, path, "dialogue file", place, &key);
    hs_buffer_cut(&key, 0);
    hs_buffer_format(&key, "\nyarn %s", path);
    bool is_new = false;
    const void **slot = found ? hs_cache_slot(reader, &reader->configs, &key, &is_new) : NULL;
    hs_buffer_free(&key);
    if (is_new) {
        *slot = add_scripts(reader, path);
    }
    const char *first = slot != NULL ? *slot : NULL;
    reader->incomplete |= first == NULL;
    reader->lacks_script |= first == NULL;
    return first;
}

void hs_want_unplaced_scripts(HsReader *reader, const char *path, HsPlace place)
{
    HsActor actor = {.name = HS_YARN_CONFIG,
                     .script = hs_want_scripts(reader, path, place),
                     .entry_node = HS_NONE,
                     .place = place};
    if (actor.script != NULL) {
        hs_add_unplaced_actor(reader, &actor);
    }
}

// ---- Where talks start ----

static bool is_whole_project(const HsActor *actor)
{
    return actor->map == NULL && strcmp(actor->name, HS_YARN_CONFIG) == 0;
}

// The first title in the file that has something to play.
static uint32_t first_title_in(const HsProgram *yarn, const char *script)
{
    for (uint32_t i = 0; i < yarn->files.count; i++) {
        for (uint32_t node = yarn->files.at[i].first_node;
             strcmp(yarn->files.at[i].name, script) == 0 && node < yarn->nodes.count; node++) {
            uint32_t traits = yarn->nodes.at[node].traits;
            if ((traits & (HS_IS_TITLE | HS_IS_IMPLIED)) == HS_IS_TITLE) {
                return node;
            }
        }
    }
    return HS_NONE;
}

static void find_entry(HsReader *reader, HsActor *actor)
{
    const HsProgram *yarn = actor->config;
    if (actor->entry != NULL) {
        actor->entry_node = hs_find_id(yarn, actor->entry);
    } else if (!is_whole_project(actor)) {
        actor->entry_node = hs_find_title(yarn, actor->name);
        actor->entry_node =
            actor->entry_node != HS_NONE ? actor->entry_node : first_title_in(yarn, actor->script);
    }
    if (actor->entry_node == HS_NONE && actor->entry != NULL) {
        hs_report(reader->problems, HS_ERROR, actor->entry_place,
                  "'entry' of '%s' is '%s', but the Yarn project has no such title", actor->name,
                  actor->entry);
        hs_suggest(reader->problems, hs_likely_name(reader->problems, &yarn->ids, actor->entry));
    }
    actor->entry = actor->entry_node != HS_NONE ? hs_node_id(yarn, actor->entry_node) : "Start";
}

// Notes in `taken` the title that the actor starts at.
static void give_project(HsReader *reader, HsActor *actor, bool *taken)
{
    if (actor->script == NULL) {
        return;
    }
    actor->config = reader->story->yarn;
    hs_attach_actor(reader, actor);
    find_entry(reader, actor);
    if (actor->entry_node != HS_NONE) {
        taken[actor->entry_node] = true;
    }
}

static void note_called_titles(const HsStory *story, bool *taken)
{
    static const char prefix[] = HS_YARN_CONFIG "/";
    for (uint32_t i = 0; i < hs_program_count(story->world); i++) {
        const HsProgram *config = hs_program_at(story->world, i);
        for (uint32_t node = 0; config->has_calls && node < config->nodes.count; node++) {
            const char *call = hs_node_call(config, node);
            uint32_t title = call != NULL && strncmp(call, prefix, strlen(prefix)) == 0
                                 ? hs_find_id(story->yarn, call + strlen(prefix))
                                 : HS_NONE;
            if (title != HS_NONE) {
                taken[title] = true;
            }
        }
    }
}

// The entity "yarn" has the titles that nothing else leads to. Its own start is "Start", if that is
// one.
static void give_other_titles(HsReader *reader, HsActor *actor, bool *taken)
{
    HsStory *story = reader->story;
    const HsProgram *yarn = story->yarn;
    note_called_titles(story, taken);
    for (uint32_t i = 0; i < yarn->entries.count; i++) {
        uint32_t node = yarn->links.at[yarn->entries.first + i];
        if (taken[node] ||
            !hs_check_memory(reader->problems, HS_PUSH(NULL, story->own.yarn_starts, node))) {
            continue;
        }
        if (actor->entry_node == HS_NONE || strcmp(hs_node_id(yarn, node), "Start") == 0) {
            actor->entry_node = node;
            actor->entry = hs_node_id(yarn, node);
        }
    }
}

static const char *tell_start(void *user, const char *entity)
{
    const HsActor *actor = hs_find_character(user, entity);
    return actor != NULL && actor->script != NULL ? actor->entry : NULL;
}

// The project's languages join the story's. Where both have one, its two files are read together.
static void add_language(HsReader *reader, const HsYarnLanguage *given)
{
    HsStory *story = reader->story;
    hs_watch_file(story, given->path, reader->problems);
    if (!hs_is_file(given->path)) {
        hs_report(&story->traps, HS_WARNING, given->place,
                  "the '%s' translation is left out: the file '%s' is missing", given->code,
                  given->path);
        return;
    }
    HsLanguage language = {hs_keep(reader, given->code), hs_keep(reader, given->path), given->place,
                           NULL};
    language.place.file = hs_keep(reader, given->place.file);
    for (uint32_t i = 0; i < story->translations.count; i++) {
        HsLanguage *known = &story->translations.at[i];
        if (hs_same_word(known->code, given->code)) {
            const char *dot = strrchr(known->path, '.');
            known->strings = dot != NULL && hs_same_word(dot, ".csv") ? NULL : language.path;
            return;
        }
    }
    hs_check_memory(reader->problems, HS_PUSH(NULL, story->translations, language));
}

void hs_load_scripts(HsReader *reader)
{
    HsStory *story = reader->story;
    if (reader->scripts.sources.count == 0 || reader->lacks_script) {
        return;
    }
    // A line's place is worth having in play too, as a bad jump only fails then.
    HsLoadOptions options = {.for_tools = true, .lenient = story->options.despite_errors};
    story->yarn = hs_load_yarn(story->world, &reader->scripts, options,
                               story->options.keep_places ? &story->traps : NULL);
    hs_take_problems(reader);
    for (uint32_t i = 0; i < reader->scripts.languages.count; i++) {
        add_language(reader, &reader->scripts.languages.at[i]);
    }
    hs_yarn_files_close(&reader->scripts);
    reader->incomplete |= story->yarn == NULL;
    if (story->yarn == NULL) {
        return;
    }
    bool *taken = hs_alloc(NULL, story->yarn->nodes.count + 1, sizeof *taken);
    if (taken == NULL) {
        hs_out_of_memory(reader->problems);
        return;
    }
    for (uint32_t m = 0; m < story->maps.count; m++) {
        for (uint32_t i = 0; i < story->maps.at[m]->actors.count; i++) {
            give_project(reader, &story->maps.at[m]->actors.at[i], taken);
        }
    }
    for (uint32_t i = 0; i < story->unplaced.count; i++) {
        give_project(reader, &story->unplaced.at[i], taken);
    }
    uint32_t whole = hs_names_find(&story->unplaced_names, HS_YARN_CONFIG);
    if (whole != HS_NONE && story->unplaced.at[whole].script != NULL) {
        give_other_titles(reader, &story->unplaced.at[whole], taken);
    }
    hs_free(NULL, taken);
    hs_set_start_hook(story->world, tell_start, story);
}
