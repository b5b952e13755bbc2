// Finds the config that a file name or a map's property means, and compiles each one once.
#include "base/system.h"
#include "story/reader.h"

#include <string.h>

// The place in `configs` for this key, or HS_NONE. `*is_new` tells whether it is still to compile.
static uint32_t config_slot(HsReader *reader, const HsBuffer *key, bool *is_new)
{
    uint32_t count = reader->configs.count;
    uint32_t slot = !key->failed && HS_RESERVE(NULL, reader->configs, (size_t)count + 1)
                        ? hs_names_add(&reader->config_keys, hs_buffer_text(key))
                        : HS_NONE;
    *is_new = slot == count;
    if (slot == HS_NONE) {
        hs_out_of_memory(reader->problems);
    } else if (*is_new) {
        reader->configs.at[reader->configs.count++] = NULL;
    }
    return slot;
}

static const HsConfig *compile(HsReader *reader, HsSource *source, const char *name)
{
    const HsConfig *config = NULL;
    hs_load_config(reader->story->world, source, name, &config);
    hs_take_problems(reader);
    return config;
}

static const HsConfig *read_and_compile(HsReader *reader, const char *path, HsPlace place)
{
    HsSource source;
    HsFileKind kind = hs_source_read(&source, path, reader->problems)
                          ? hs_file_kind(&source, reader->problems)
                          : HS_FILE_UNUSABLE;
    const HsConfig *config = kind == HS_FILE_CONFIG ? compile(reader, &source, NULL) : NULL;
    if (kind == HS_FILE_MAP || kind == HS_FILE_STORY) {
        hs_report(reader->problems, HS_ERROR, place, "'%s' is a %s, not a dialogue file", path,
                  kind == HS_FILE_MAP ? "map" : "story file");
    }
    hs_source_close(&source);
    return config;
}

const HsConfig *hs_config_from_file(HsReader *reader, const char *path, HsPlace place,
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
    uint32_t slot = found ? config_slot(reader, &key, &is_new) : HS_NONE;
    hs_buffer_free(&key);
    if (is_new) {
        reader->configs.at[slot] =
            source != NULL ? compile(reader, source, NULL) : read_and_compile(reader, path, place);
    }
    const HsConfig *config = slot != HS_NONE ? reader->configs.at[slot] : NULL;
    reader->incomplete |= config == NULL;
    return config;
}

// An object that was copied, or made from a template, repeats its text. The copies are one config
// if they would get one name.
static const HsConfig *inline_config(HsReader *reader, const char *entity, HsSource *source)
{
    HsBuffer key = {0};
    hs_buffer_format(&key, "\n%s\n", strstr(source->text, "\"$name\"") != NULL ? "" : entity);
    hs_buffer_add(&key, source->text, source->length);
    bool is_new = false;
    uint32_t slot = config_slot(reader, &key, &is_new);
    hs_buffer_free(&key);
    if (is_new) {
        reader->configs.at[slot] = compile(reader, source, entity);
    }
    return slot != HS_NONE ? reader->configs.at[slot] : NULL;
}

// Old maps have no property types, and people pick "string" for a file's name.
static bool names_a_file(const HsProperty *property)
{
    return property->type == HS_PROPERTY_FILE ||
           (property->type == HS_PROPERTY_STRING && strpbrk(property->text, "{\"") == NULL);
}

const HsConfig *hs_config_from_property(HsReader *reader, const char *entity,
                                        const HsProperty *property)
{
    if (property->raw) {
        hs_report(reader->problems, HS_WARNING, property->place,
                  "Tiled deletes a raw 'chatConfig' key when it saves the map; make it a custom "
                  "property of '%s'",
                  entity);
    }
    if (names_a_file(property)) {
        return hs_config_from_file(reader, hs_property_path(reader, property), property->place,
                                   NULL);
    }
    HsBuffer context = {0};
    hs_buffer_format(&context, "chatConfig of '%s'", entity);
    HsSource source = {0};
    const HsConfig *config = NULL;
    if (hs_property_open(property, hs_keep(reader, hs_buffer_text(&context)), &source,
                         reader->problems)) {
        config = inline_config(reader, entity, &source);
    }
    hs_source_close(&source);
    hs_buffer_free(&context);
    reader->incomplete |= config == NULL;
    return config;
}

void hs_add_unplaced(HsReader *reader, const HsConfig *config, HsPlace place)
{
    HsStory *story = reader->story;
    if (config == NULL || hs_names_find(&story->unplaced_names, config->name) != HS_NONE) {
        return;
    }
    HsActor actor = {.name = config->name,
                     .config = config,
                     .entry = "entry",
                     .entry_node = hs_names_find(&config->ids, "entry"),
                     .present_if.number = HS_NONE,
                     .place = place};
    if (!HS_RESERVE(NULL, story->unplaced, (size_t)story->unplaced.count + 1) ||
        hs_names_add(&story->unplaced_names, actor.name) == HS_NONE) {
        hs_out_of_memory(reader->problems);
        return;
    }
    story->unplaced.at[story->unplaced.count++] = actor;
    hs_attach_actor(reader, &actor);
}
