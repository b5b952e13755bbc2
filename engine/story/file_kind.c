#include "story/file_kind.h"

#include "base/text.h"
#include "program/program.h"
#include "tiled/tiled.h"
#include "tiled/xml.h"

#include <stdio.h>
#include <string.h>

enum {
    ENTRY = 1 << 0,
    STORY = 1 << 1,
    LAYERS = 1 << 2,
    TILE_SIZE = 1 << 3,
    PACKAGES = 1 << 4,
    SAVE = 1 << 5,
    PROJECT = 1 << 6,
    WORLD = 1 << 7,
};

static const struct {
    const char *key;
    const char *openings; // The characters that its value may begin with.
    unsigned sign;
} signs[] = {
    {"entry", "{", ENTRY},           {"start", "\"", STORY},
    {"title", "\"", STORY},          {"dialogues", "[\"", STORY},
    {"always", "[\"", STORY},        {"layers", "[", LAYERS},
    {"tilesets", "[", LAYERS},       {"tilewidth", "\"0123456789", TILE_SIZE},
    {"Packages", "[", PACKAGES},     {"dice", "\"", SAVE},
    {"propertyTypes", "[", PROJECT}, {"maps", "[", WORLD},
    {"patterns", "[", WORLD},
};

// A config may have a node called "entities", but then a node's fields are all that it holds.
static bool lists_entities(HsJson *json, uint32_t member)
{
    HsProblems *problems = json->problems;
    HsProblems ignored = {0};
    json->problems = &ignored;
    cJSON *object = hs_json_member_value(json, member);
    json->problems = problems;
    bool lists = false;
    for (const cJSON *item = cJSON_IsObject(object) ? object->child : NULL; item != NULL;
         item = item->next) {
        bool is_field = item->string[0] == '$';
        for (size_t i = 0; i < HS_FIELD_COUNT; i++) {
            is_field |= hs_same_word(item->string, hs_node_fields[i]);
        }
        lists |= !is_field;
    }
    cJSON_Delete(object);
    hs_problems_free(&ignored);
    return lists;
}

static unsigned find_signs(HsJson *json)
{
    unsigned found = 0;
    HsBuffer key = {0};
    for (uint32_t i = 0;
         i < json->members.count && (found & ENTRY) == 0 && hs_json_member_key(json, i, &key);
         i++) {
        char opening =
            json->source->text[json->offsets.at[json->members.at[i].first] & ~HS_JSON_PACKED];
        found |= hs_same_word(hs_buffer_text(&key), "entities") && opening == '{' &&
                         lists_entities(json, i)
                     ? STORY
                     : 0;
        for (size_t s = 0; s < HS_COUNT(signs); s++) {
            if (hs_same_word(hs_buffer_text(&key), signs[s].key) &&
                strchr(signs[s].openings, opening) != NULL) {
                found |= signs[s].sign;
            }
        }
    }
    hs_buffer_free(&key);
    return found;
}

// Packing the tile data keeps a large map cheap, but spoils the text, so it is done on a copy.
static bool is_map(const HsSource *source)
{
    if (strstr(source->text, "\"layers\"") == NULL) {
        return false;
    }
    HsProblems ignored = {0};
    HsSource copy;
    HsJson json = {.source = &copy, .problems = &ignored, .packed_key = "data", .has_paths = true};
    bool found = hs_source_open(&copy, source->file, source->text, source->length, &ignored) &&
                 hs_json_scan(&json) && (find_signs(&json) & (LAYERS | ENTRY)) == LAYERS;
    hs_json_close(&json);
    hs_source_close(&copy);
    hs_problems_free(&ignored);
    return found;
}

static const char *mistake(unsigned found)
{
    if ((found & SAVE) != 0) {
        return "this is a saved game, not a story; open the story, then `load` the save";
    }
    if ((found & PACKAGES) != 0) {
        return "this is an articy:draft export; convert it first with "
               "`hearsay import articy EXPORT -o FILE`";
    }
    if ((found & TILE_SIZE) != 0) {
        return "this is a Tiled tileset; give a map that uses it";
    }
    if ((found & (WORLD | STORY)) == WORLD) {
        return HS_WORLD_REFUSAL;
    }
    if ((found & PROJECT) != 0) {
        return "this is a Tiled project; give the story file or one of the maps";
    }
    return NULL;
}

// Anything that may be a map goes to the map reader, which says what is wrong with it.
static HsFileKind identify_xml(HsSource *source, HsProblems *problems)
{
    if (strstr(source->text, "<map") != NULL) {
        return HS_FILE_MAP;
    }
    hs_report(problems, HS_UNREADABLE, (HsPlace){source->file, 1, 1}, "%s",
              strstr(source->text, "<template") != NULL
                  ? "this is a Tiled template; give a map that uses it"
              : strstr(source->text, "<tileset") != NULL ? mistake(TILE_SIZE)
                                                         : "this is XML, but not a Tiled map");
    return HS_FILE_UNUSABLE;
}

HsFileKind hs_read_and_identify(HsSource *source, const char *path, HsProblems *problems)
{
    if (!hs_source_read(source, path, problems)) {
        return HS_FILE_UNUSABLE;
    }
    if (hs_is_xml(source)) {
        return identify_xml(source, problems);
    }
    if (is_map(source)) {
        return HS_FILE_MAP;
    }
    HsJson json = {.source = source, .problems = problems, .has_paths = true};
    bool is_json = hs_json_scan(&json);
    unsigned found = is_json ? find_signs(&json) : 0;
    if (is_json) {
        hs_json_leave_scan(&json);
    }
    hs_json_close(&json);

    if (!is_json || (found & ENTRY) != 0) {
        return is_json ? HS_FILE_CONFIG : HS_FILE_UNUSABLE;
    }
    if ((found & LAYERS) != 0) {
        return HS_FILE_MAP; // If it is damaged, its reader says what it lacks.
    }
    if (mistake(found) != NULL) {
        hs_report(problems, HS_UNREADABLE, (HsPlace){source->file, 1, 1}, "%s", mistake(found));
        return HS_FILE_UNUSABLE;
    }
    return (found & STORY) != 0 ? HS_FILE_STORY : HS_FILE_CONFIG;
}

// 0 if the text is not JSON.
static unsigned signs_of_text(HsSource *text)
{
    HsProblems ignored = {0};
    HsJson json = {.source = text, .problems = &ignored};
    unsigned found = hs_json_scan(&json) ? find_signs(&json) : 0;
    hs_json_close(&json);
    hs_problems_free(&ignored);
    return found;
}

static bool is_config(HsSource *text)
{
    return (signs_of_text(text) & ENTRY) != 0;
}

static bool is_save(HsSource *text)
{
    // One that was cut short is not JSON, but still opens as we wrote it.
    int opening = 0;
    sscanf(text->text, " { \"$format\" : %*[0-9] , \"dice\" : \"%n", &opening);
    return opening > 0 || signs_of_text(text) == SAVE;
}

const HsOutputKind hs_config_kind = {"a dialogue file", .matches = is_config};
const HsOutputKind hs_save_kind = {"a saved game", .matches = is_save};
