#include "story/story_file.h"

#include "base/text.h"
#include "program/syntax.h"
#include "program/value.h"
#include "story/actors.h"
#include "story/configs.h"
#include "story/functions.h"
#include "story/maps.h"
#include "story/scripts.h"

#include <string.h>

enum {
    FORMAT,
    ID,
    TITLE,
    START,
    DIALOGUES,
    FLAGS,
    HOST_FLAGS,
    ALWAYS,
    TRANSLATIONS,
    GAME,
    MAPS,
    WALLS,
    ENTITIES,
    HOST_FUNCTIONS,
    RENAMED
};

const char *const hs_story_fields[HS_STORY_FIELD_COUNT] = {
    "$format",      "id",   "title", "start", "dialogues", "flags",         "hostFlags", "always",
    "translations", "game", "maps",  "walls", "entities",  "hostFunctions", "renamed",
};

// One value is as good as a list of one.
static const cJSON *first_of(const cJSON *list)
{
    return cJSON_IsArray(list) ? list->child : list;
}

static const cJSON *next_of(const cJSON *list, const cJSON *item)
{
    return item == list ? NULL : item->next;
}

static const char *text_of(HsJson *json, const cJSON *item, const char *what)
{
    const char *text = hs_json_string(item);
    if (item != NULL && text == NULL) {
        hs_json_report(json, HS_ERROR, item, "%s must be a string, not %s", what,
                       hs_json_kind(item));
    }
    return text;
}

static const char *read_id(HsJson *json, const cJSON *item)
{
    const char *id = hs_json_string(item);
    if (item != NULL && id == NULL) {
        hs_json_report(json, HS_WARNING, item, "'id' is ignored: it must be a string, not %s",
                       hs_json_kind(item));
    }
    return id != NULL && id[0] != '\0' ? id : NULL;
}

static const cJSON *object_of(HsJson *json, const cJSON *item)
{
    if (item != NULL && !cJSON_IsObject(item)) {
        hs_json_report(json, HS_ERROR, item, "'%s' must be an object, not %s", item->string,
                       hs_json_kind(item));
        return NULL;
    }
    return item;
}

static const cJSON *members_of(HsJson *json, const cJSON *item)
{
    return object_of(json, item) != NULL ? item->child : NULL;
}

static void read_dialogues(HsReader *reader, const cJSON *list)
{
    HsJson *json = &reader->story->json;
    for (const cJSON *item = first_of(list); item != NULL; item = next_of(list, item)) {
        const char *name = text_of(json, item, "a dialogue file's name");
        if (name == NULL) {
            reader->incomplete = true;
            continue;
        }
        const char *path = hs_keep_path(reader, reader->story->file, name);
        HsPlace place = hs_json_place(json, item);
        if (hs_is_yarn_path(path)) {
            hs_want_unplaced_scripts(reader, path, place);
        } else {
            hs_add_unplaced(reader, hs_config_from_file(reader, path, place, NULL), place);
        }
    }
}

static void read_walls(HsReader *reader, const cJSON *list)
{
    enum { MOST_NAMES = 256 }; // Each is tried on every object, layer and described tile.
    HsJson *json = &reader->story->json;
    if (cJSON_IsArray(list) && cJSON_GetArraySize(list) > MOST_NAMES) {
        hs_json_report(json, HS_ERROR, list, "'walls' is too long: the limit is %d", MOST_NAMES);
        return;
    }
    for (const cJSON *item = first_of(list); item != NULL; item = next_of(list, item)) {
        HsWallName wall = {.name = text_of(json, item, "a name in 'walls'"),
                           .place = hs_json_place(json, item)};
        if (wall.name != NULL && wall.name[0] != '\0') {
            hs_check_memory(reader->problems, HS_PUSH(NULL, reader->map_options.walls, wall));
        }
    }
}

// A misspelt name would leave the map without its walls.
static void warn_of_unused_walls(HsReader *reader)
{
    for (uint32_t i = 0; i < reader->map_options.walls.count && !reader->incomplete; i++) {
        const HsWallName *wall = &reader->map_options.walls.at[i];
        if (!wall->used) {
            hs_report(reader->problems, HS_WARNING, wall->place,
                      "'%s' makes no walls: no layer, object or tile has it as its name, its class "
                      "or a bool property",
                      wall->name);
        }
    }
}

static void read_maps(HsReader *reader, const cJSON *start, const cJSON *further)
{
    HsJson *json = &reader->story->json;
    const char *file = reader->story->file;
    const char *name = text_of(json, start, "'start'");
    if (name == NULL) {
        return;
    }
    hs_add_map(reader, hs_keep_path(reader, file, name), hs_json_place(json, start));
    for (const cJSON *item = first_of(further); item != NULL; item = next_of(further, item)) {
        if ((name = text_of(json, item, "a map's name")) != NULL) {
            hs_add_map(reader, hs_keep_path(reader, file, name), hs_json_place(json, item));
        }
    }
    hs_read_maps(reader);
}

static bool read_value(HsJson *json, const char *flag, const cJSON *item, HearsayValue *value)
{
    // A whole number that is too large is a mistake, and would silently lose digits as a decimal.
    if (!hs_any_value_from_json(item, value) ||
        (cJSON_IsNumber(item) &&
         (item->valuedouble > INT32_MAX || item->valuedouble < INT32_MIN))) {
        hs_json_report(json, HS_ERROR, item,
                       "a value of flag '%s' must be true, false, a 32-bit number or a string",
                       flag);
        return false;
    }
    return true;
}

static void read_flags(HsReader *reader, const cJSON *flags)
{
    HsJson *json = &reader->story->json;
    for (const cJSON *item = members_of(json, flags); item != NULL; item = item->next) {
        HearsayValue value;
        if (cJSON_IsNull(item)) {
            hs_json_report(json, HS_WARNING, item,
                           "flag '%s' is null, so it gets no starting value", item->string);
        } else if (read_value(json, item->string, item, &value)) {
            hs_set_default_at(reader->story->world, item->string, value, hs_json_place(json, item));
            hs_take_problems(reader);
        }
    }
}

static bool read_host_value(HsReader *reader, const char *name, const cJSON *item,
                            HearsayValue *value)
{
    HearsayWorld *world = reader->story->world;
    HsJson *json = &reader->story->json;
    if (!read_value(json, name, item, value)) {
        return false;
    }
    uint32_t flag = hs_find_flag(world, name);
    hs_convert_text(value, flag != HS_NONE ? hs_flag_info(world, flag).type : HEARSAY_NONE);
    return hs_use_flag(world, name, value->type, hs_json_place(json, item)) == HEARSAY_OK;
}

static void read_host_flag(HsReader *reader, const cJSON *list)
{
    HsStory *story = reader->story;
    HsHostFlag flag = {.name = list->string, .place = hs_json_place(&story->json, list)};
    bool ok = true;
    if (first_of(list) == NULL) {
        hs_json_report(&story->json, HS_ERROR, list, "host flag '%s' needs at least one value",
                       flag.name);
    }
    for (const cJSON *item = first_of(list); item != NULL && ok; item = next_of(list, item)) {
        HearsayValue value;
        ok = read_host_value(reader, flag.name, item, &value) &&
             (HS_PUSH(NULL, flag.values, value) || hs_out_of_memory(reader->problems));
    }
    hs_take_problems(reader);
    if (flag.values.count == 0 ||
        !(HS_PUSH(NULL, story->host_flags, flag) || hs_out_of_memory(reader->problems))) {
        hs_free(NULL, flag.values.at);
    }
}

static void read_host_function(HsReader *reader, const cJSON *list)
{
    HsStory *story = reader->story;
    HsHostFunction function = {.name = list->string, .place = hs_json_place(&story->json, list)};
    if (first_of(list) == NULL || function.name[0] == '\0' ||
        function.name[hs_name_length(function.name)] != '\0') {
        hs_json_report(
            &story->json, HS_ERROR, list,
            "host function '%s' needs a plain name, with no brackets, and at least one answer",
            function.name);
        return;
    }
    for (const cJSON *item = first_of(list); item != NULL; item = next_of(list, item)) {
        HearsayValue value;
        if (hs_any_value_from_json(item, &value)) {
            hs_check_memory(reader->problems, HS_PUSH(NULL, function.values, value));
        } else {
            hs_json_report(&story->json, HS_ERROR, item,
                           "an answer of '%s' must be true, false, a number or a string",
                           function.name);
        }
    }
    if (function.values.count == 0 ||
        !(HS_PUSH(NULL, story->host_functions, function) || hs_out_of_memory(reader->problems))) {
        hs_free(NULL, function.values.at);
    }
}

// It comes last, when it is known which names are still in use.
static void read_renamed(HsReader *reader, const cJSON *renamed)
{
    HearsayWorld *world = reader->story->world;
    HsJson *json = &reader->story->json;
    for (const cJSON *item = members_of(json, renamed); item != NULL; item = item->next) {
        const char *name = text_of(json, item, "a flag's new name");
        if (name != NULL && (name[0] == '\0' || (hs_after_self(name) == NULL) !=
                                                    (hs_after_self(item->string) == NULL))) {
            hs_json_report(json, HS_ERROR, item,
                           "'%s' needs a new name, with SELF. if and only if it has that itself",
                           item->string);
        } else if (name != NULL && hs_find_flag(world, item->string) != HS_NONE) {
            hs_json_report(json, HS_ERROR, item,
                           "flag '%s' is renamed to '%s', but the story still uses it",
                           item->string, name);
        } else if (name != NULL) {
            hs_rename_flag(world, item->string, name);
            hs_take_problems(reader);
        }
    }
}

static void read_always(HsReader *reader, const cJSON *list)
{
    HsJson *json = &reader->story->json;
    for (const cJSON *item = first_of(list); item != NULL; item = next_of(list, item)) {
        const char *text = text_of(json, item, "an 'always' rule");
        if (text == NULL) {
            continue;
        }
        HsRule rule = hs_read_rule(reader, NULL, NULL, text, hs_json_place(json, item));
        if (rule.code != NULL && !HS_PUSH(NULL, reader->story->always, rule)) {
            hs_out_of_memory(reader->problems);
        }
    }
}

static void read_translations(HsReader *reader, const cJSON *translations)
{
    HsStory *story = reader->story;
    HsJson *json = &story->json;
    for (const cJSON *item = members_of(json, translations); item != NULL; item = item->next) {
        const char *name = text_of(json, item, "a translation's file");
        if (name == NULL) {
            continue;
        }
        HsLanguage language = {item->string, hs_keep_path(reader, story->file, name),
                               hs_json_place(json, item), NULL};
        hs_watch_file(story, language.path, reader->problems);
        hs_check_memory(reader->problems, HS_PUSH(NULL, story->translations, language));
    }
}

void hs_read_story_file(HsReader *reader)
{
    HsStory *story = reader->story;
    HsJson *json = &story->json;
    *json = (HsJson){.source = &story->own.source, .problems = reader->problems, .has_paths = true};
    if (!hs_json_parse(json) ||
        !hs_json_check_format(json, hs_json_get(json->root, "$format"), HS_STORY_FORMAT)) {
        reader->incomplete = true;
        return;
    }
    const cJSON *field[HS_STORY_FIELD_COUNT];
    hs_json_fields(json, json->root, hs_story_fields, HS_STORY_FIELD_COUNT, field);
    if (field[START] == NULL && first_of(field[DIALOGUES]) == NULL && field[ENTITIES] == NULL) {
        hs_json_report(json, HS_ERROR, json->root,
                       "a story needs 'start' (its first map) or 'dialogues' (a list of files), or "
                       "'entities'");
    }
    story->id = read_id(json, field[ID]);
    story->title = text_of(json, field[TITLE], "'title'");
    story->title_place = hs_json_place(json, field[TITLE]);
    story->game = object_of(json, field[GAME]);
    read_translations(reader, field[TRANSLATIONS]);

    read_walls(reader, field[WALLS]);
    for (const cJSON *item = members_of(json, field[HOST_FUNCTIONS]); item != NULL;
         item = item->next) {
        read_host_function(reader, item);
    }
    hs_check_memory(reader->problems, hs_define_functions(story));

    read_maps(reader, field[START], field[MAPS]);
    warn_of_unused_walls(reader);
    for (const cJSON *item = members_of(json, field[ENTITIES]); item != NULL; item = item->next) {
        hs_read_entity(reader, item);
    }
    read_dialogues(reader, field[DIALOGUES]);
    hs_load_scripts(reader);
    // Values come after all that uses them, so that "5" in quotes can take the type of its use.
    read_always(reader, field[ALWAYS]);
    read_flags(reader, field[FLAGS]);
    for (const cJSON *item = members_of(json, field[HOST_FLAGS]); item != NULL; item = item->next) {
        read_host_flag(reader, item);
    }
    read_renamed(reader, field[RENAMED]);
}
