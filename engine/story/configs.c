#include "story/configs.h"

#include "base/system.h"
#include "story/file_kind.h"

#include <string.h>

static const HsProgram *compile(HsReader *reader, HsSource *source, const char *name)
{
    const HsStoryOptions *given = &reader->story->options;
    HsLoadOptions options = {.for_tools = given->keep_places, .lenient = given->despite_errors};
    const HsProgram *config = hs_load_source(reader->story->world, source, name, options);
    hs_take_problems(reader);
    return config;
}

static const HsProgram *read_and_compile(HsReader *reader, const char *path, HsPlace place)
{
    HsSource source;
    HsFileKind kind = hs_read_and_identify(&source, path, reader->problems);
    const HsProgram *config = kind == HS_FILE_CONFIG ? compile(reader, &source, NULL) : NULL;
    if (kind == HS_FILE_MAP || kind == HS_FILE_STORY) {
        hs_report(reader->problems, HS_ERROR, place, "'%s' is a %s, not a dialogue file", path,
                  kind == HS_FILE_MAP ? "map" : "story file");
    }
    hs_source_close(&source);
    return config;
}

const HsProgram *hs_config_from_file(HsReader *reader, const char *path, HsPlace place,
                                     HsSource *source)
{
    HsBuffer key = {0};
    bool found = true;
    if (source == NULL) {
        found = hs_want_file(reader, path, "dialogue file", place, &key);
    } else if (!hs_real_path(path, &key)) {
        hs_buffer_put(&key, path); // A pipe has none.
    }
    bool is_new = false;
    const void **slot = found ? hs_cache_slot(reader, &reader->configs, &key, &is_new) : NULL;
    hs_buffer_free(&key);
    if (is_new) {
        *slot =
            source != NULL ? compile(reader, source, NULL) : read_and_compile(reader, path, place);
    }
    const HsProgram *config = slot != NULL ? *slot : NULL;
    reader->incomplete |= config == NULL;
    return config;
}

// An object that was copied, or made from a template, repeats its text. The copies are one config
// if they would get one name.
static const HsProgram *inline_config(HsReader *reader, const char *entity, HsSource *source)
{
    HsBuffer key = {0};
    hs_buffer_format(&key, "\n%s\n", strstr(source->text, "\"$name\"") != NULL ? "" : entity);
    hs_buffer_add(&key, source->text, source->length);
    bool is_new = false;
    const void **slot = hs_cache_slot(reader, &reader->configs, &key, &is_new);
    hs_buffer_free(&key);
    if (is_new) {
        *slot = compile(reader, source, entity);
    }
    return slot != NULL ? *slot : NULL;
}

// Old maps have no property types, and people pick "string" for a file's name.
bool hs_names_a_file(const HsProperty *property)
{
    return property->type == HS_PROPERTY_FILE ||
           (property->type == HS_PROPERTY_STRING && strpbrk(property->text, "{\"") == NULL);
}

const HsProgram *hs_config_from_property(HsReader *reader, const char *entity,
                                         const HsProperty *property)
{
    if (property->raw) {
        hs_report(reader->problems, HS_WARNING, property->place,
                  "Tiled deletes a raw 'chatConfig' key when it saves the map; make it a custom "
                  "property of '%s'",
                  entity);
    }
    if (hs_names_a_file(property)) {
        return hs_config_from_file(reader, hs_property_path(reader, property), property->place,
                                   NULL);
    }
    HsBuffer context = {0};
    hs_buffer_format(&context, "chatConfig of '%s'", entity);
    HsSource source = {0};
    const HsProgram *config = NULL;
    if (hs_property_open(property, hs_keep(reader, hs_buffer_text(&context)), &source,
                         reader->problems)) {
        config = inline_config(reader, entity, &source);
    }
    hs_source_close(&source);
    hs_buffer_free(&context);
    reader->incomplete |= config == NULL;
    return config;
}

void hs_attach_actor(HsReader *reader, const HsActor *actor)
{
    HearsayWorld *world = reader->story->world;
    hearsay_attach(world, actor->name, actor->config->name);
    for (uint32_t i = 0; i < hs_world_problems(world)->list.count; i++) {
        const HsProblem *problem = &hs_world_problems(world)->list.at[i];
        hs_report(reader->problems, problem->severity,
                  problem->place.file[0] != '\0' ? problem->place : actor->place, "%s",
                  problem->message);
    }
    hs_check_memory(reader->problems, !hs_world_problems(world)->out_of_memory);
}

bool hs_add_unplaced_actor(HsReader *reader, const HsActor *actor)
{
    HsStory *story = reader->story;
    return hs_names_find(&story->unplaced_names, actor->name) == HS_NONE &&
           hs_check_memory(reader->problems,
                           HS_RESERVE(NULL, story->unplaced, story->unplaced.count + 1) &&
                               hs_names_add(&story->unplaced_names, actor->name) != HS_NONE &&
                               HS_PUSH(NULL, story->unplaced, *actor));
}

void hs_add_unplaced(HsReader *reader, const HsProgram *config, HsPlace place)
{
    if (config == NULL) {
        return;
    }
    HsActor actor = {.name = config->name,
                     .config = config,
                     .entry = "entry",
                     .entry_node = hs_find_id(config, "entry"),
                     .place = place};
    if (hs_add_unplaced_actor(reader, &actor)) {
        hs_attach_actor(reader, &actor);
    }
}
