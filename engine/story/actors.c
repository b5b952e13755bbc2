#include "story/actors.h"

#include "base/text.h"
#include "story/configs.h"
#include "story/scripts.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

enum {
    CONFIG,
    ENTRY,
    PRESENT_IF,
    RANGE,
    TRIGGER,
    BEHAVIOUR,
    SOLID,
    DISPLAY_NAME,
    SPRITE,
    PORTRAIT
};

enum { MOST_PLACES = 32 }; // Of one entity on one map.

const char *const hs_actor_properties[HS_ACTOR_PROPERTY_COUNT] = {
    "chatConfig", "entry", "presentIf",   "range",  "trigger",
    "behaviour",  "solid", "displayName", "sprite", "portrait",
};
const char *const hs_trigger_names[3] = {"touch", "range", "use"};
const char *const hs_behaviour_names[3] = {"still", "wander", "chase"};

typedef struct {
    HsReader *reader;
    const HsProperty *given[HS_ACTOR_PROPERTY_COUNT];
    HsSeverity severity; // Of a wrong value.
    HsActor actor;
} Draft;

static bool is_actor(const HsMapObject *object)
{
    return object->role == HS_ROLE_NPC || object->role == HS_ROLE_MONSTER ||
           object->role == HS_ROLE_PROP;
}

static bool has_our_properties(const HsMapObject *object)
{
    for (size_t i = 0; i < HS_ACTOR_PROPERTY_COUNT; i++) {
        if (hs_own_property(object, hs_actor_properties[i]) != NULL) {
            return true;
        }
    }
    return hs_given_property(object, hs_actor_properties[CONFIG]) != NULL;
}

static void wrong_value(const Draft *draft, int which, const char *wanted)
{
    const HsProperty *property = draft->given[which];
    hs_report(draft->reader->problems, draft->severity, property->place,
              "'%s' of '%s' must be %s, not '%s'", hs_actor_properties[which], draft->actor.name,
              wanted, hs_property_word(property));
}

// Returns the word's position in `words`, or 0, which is the default.
static int read_word(const Draft *draft, int which, const char *const words[3], const char *wanted)
{
    if (draft->given[which] == NULL ||
        hs_report_bare_enum(draft->reader, draft->given[which], draft->severity)) {
        return 0;
    }
    const char *text = hs_property_word(draft->given[which]);
    text += strspn(text, " \t");
    for (int i = 0; i < 3; i++) {
        if (hs_begins_with_word(text, words[i])) {
            const char *rest = text + strlen(words[i]);
            if (rest[strspn(rest, " \t\r\n")] == '\0') {
                return i;
            }
        }
    }
    wrong_value(draft, which, wanted);
    hs_suggest(draft->reader->problems, hs_nearest(text, words, 3));
    return 0;
}

static void read_settings(Draft *draft)
{
    HsActor *actor = &draft->actor;
    const HsMap *tiled = actor->map != NULL ? actor->map->tiled : NULL;
    double usual_range = tiled != NULL ? 2 * fmax(tiled->cell_width, tiled->cell_height) : 0;
    actor->range = usual_range;
    if (draft->given[RANGE] != NULL &&
        (!hs_property_number(draft->given[RANGE], &actor->range) || !(actor->range >= 0))) {
        wrong_value(draft, RANGE, "a number of pixels from 0 up");
        actor->range = usual_range;
    }
    actor->range = fmin(actor->range, HS_MAP_MAX_PIXELS);
    actor->solid = true;
    if (draft->given[SOLID] != NULL && !hs_property_bool(draft->given[SOLID], &actor->solid)) {
        wrong_value(draft, SOLID, "true or false");
    }
    actor->trigger = (HsTrigger)read_word(draft, TRIGGER, hs_trigger_names, "touch, range or use");
    actor->behaviour =
        (HsBehaviour)read_word(draft, BEHAVIOUR, hs_behaviour_names, "still, wander or chase");
    if (draft->given[DISPLAY_NAME] != NULL) {
        actor->display_name = hs_property_word(draft->given[DISPLAY_NAME]);
    }
    actor->sprite = hs_property_path(draft->reader, draft->given[SPRITE]);
    actor->portrait = hs_property_path(draft->reader, draft->given[PORTRAIT]);
}

static void read_dialogue(Draft *draft)
{
    HsActor *actor = &draft->actor;
    HsProblems *problems = draft->reader->problems;
    const HsProperty *entry = draft->given[ENTRY];
    actor->entry = entry != NULL ? hs_property_word(entry) : "entry";
    actor->entry_node = HS_NONE;
    const HsProperty *config = draft->given[CONFIG];
    bool chosen = entry != NULL && !(entry->is_default && strcmp(actor->entry, "entry") == 0);
    const char *path =
        config != NULL && hs_names_a_file(config) ? hs_property_path(draft->reader, config) : NULL;
    if (path != NULL && hs_is_yarn_path(path)) { // It gets its config once all scripts are known.
        actor->script = hs_want_scripts(draft->reader, path, config->place);
        actor->entry = chosen ? actor->entry : NULL;
        actor->entry_place = chosen ? entry->place : actor->place;
    } else if (config != NULL) {
        actor->config = hs_config_from_property(draft->reader, actor->name, config);
    }
    if (actor->config == NULL) {
        return;
    }
    hs_attach_actor(draft->reader, actor);
    actor->entry_node = hs_find_id(actor->config, actor->entry);
    if (actor->entry_node == HS_NONE && chosen &&
        !hs_report_bare_enum(draft->reader, entry, HS_ERROR)) {
        hs_report(problems, HS_ERROR, entry->place,
                  "'entry' of '%s' is '%s', but config '%s' has no such node", actor->name,
                  actor->entry, actor->config->name);
        hs_suggest(problems, hs_likely_name(problems, &actor->config->ids, actor->entry));
    }
}

// A misspelt property would silently get the default. Others belong to whoever else reads the map.
static void warn_of_near_misses(const Draft *draft)
{
    HsProperties own = draft->actor.object->properties[0];
    for (uint32_t i = 0; i < own.count; i++) {
        const char *name = own.at[i].name;
        const char *meant = hs_nearest(name, hs_actor_properties, HS_ACTOR_PROPERTY_COUNT);
        bool is_ours = draft->given[CONFIG] != NULL || meant == hs_actor_properties[CONFIG];
        const HsProperty *set =
            meant != NULL ? hs_object_property(draft->actor.object, meant) : NULL;
        if (meant != NULL && is_ours && !hs_same_word(name, "behavior") &&
            (set == NULL || set->is_default)) {
            hs_report(draft->reader->problems, HS_WARNING, own.at[i].place,
                      "unknown property '%s' on '%s'", name, draft->actor.name);
            hs_suggest(draft->reader->problems, meant);
        }
    }
}

static HsActor finish_draft(Draft *draft)
{
    HsActor *actor = &draft->actor;
    read_settings(draft);
    read_dialogue(draft);
    const HsProperty *rule = draft->given[PRESENT_IF];
    if (rule != NULL) {
        actor->present_if =
            hs_read_rule(draft->reader, actor->map, actor->name, rule->text, rule->place);
    }
    return *actor;
}

static HsActor read_actor(HsReader *reader, const HsStoryMap *map, const HsMapObject *object,
                          const char *name)
{
    Draft draft = {.reader = reader,
                   .actor = {.name = name,
                             .kind = object->role == HS_ROLE_MONSTER ? HS_MONSTER
                                     : object->role == HS_ROLE_PROP  ? HS_PROP
                                                                     : HS_NPC,
                             .map = map,
                             .object = object,
                             .box = hs_footprint(map->tiled, object),
                             .place = object->place}};
    for (size_t i = 0; i < HS_ACTOR_PROPERTY_COUNT; i++) {
        draft.given[i] = hs_given_property(object, hs_actor_properties[i]);
    }
    const HsProperty *respelt = hs_given_property(object, "behavior");
    if (respelt != NULL && draft.given[CONFIG] != NULL &&
        hs_own_property(object, hs_actor_properties[BEHAVIOUR]) == NULL) {
        draft.given[BEHAVIOUR] = respelt;
    }
    draft.severity = draft.given[CONFIG] != NULL ? HS_ERROR : HS_WARNING;
    warn_of_near_misses(&draft);
    return finish_draft(&draft);
}

// The name that the object goes by, or NULL if it is to be left out.
static const char *actor_name(HsReader *reader, const HsMapObject *object, uint32_t index)
{
    if (object->name[0] != '\0') {
        return object->name;
    }
    if (hs_given_property(object, hs_actor_properties[CONFIG]) != NULL) {
        hs_report(reader->problems, HS_ERROR, object->place,
                  "this %s (object %d) has a chatConfig but no name; give it one in Tiled",
                  object->class_name, object->id);
        return NULL;
    }
    if (!has_our_properties(object)) {
        return NULL;
    }
    char name[16];
    snprintf(name, sizeof name, "#%u", object->id > 0 ? (unsigned)object->id : (unsigned)index);
    return hs_keep(reader, name);
}

static bool has_rule(const HsMapObject *object)
{
    return hs_given_property(object, hs_actor_properties[PRESENT_IF]) != NULL;
}

// Nobody is in two places at once. That becomes an `always` rule, so that the explorer proves it.
static void forbid_two_places(HsReader *reader, const HsActor *one, const HsActor *other)
{
    if (one->present_if.code == NULL || other->present_if.code == NULL) {
        return;
    }
    HsBuffer text = {0};
    hs_buffer_format(&text, "NOT ((%s) AND (%s))", one->present_if.text, other->present_if.text);
    HsRule rule =
        hs_read_rule(reader, NULL, other->name, hs_buffer_text(&text), other->present_if.place);
    hs_check_memory(reader->problems,
                    rule.code == NULL || HS_PUSH(NULL, reader->story->always, rule));
    hs_buffer_free(&text);
}

// Adds a further place for the entity whose first is `map->actors.at[number]`.
static void add_place(HsReader *reader, HsStoryMap *map, const HsMapObject *object, uint32_t number)
{
    HsActor *last = &map->actors.at[number];
    HsActor actor = read_actor(reader, map, object, last->name);
    int places = 2;
    for (; last->next_place != 0; last = &map->actors.at[last->next_place]) {
        places++;
    }
    if (places > MOST_PLACES) {
        hs_report(reader->problems, HS_ERROR, object->place,
                  "'%s' has more than %d places on this map", actor.name, MOST_PLACES);
        return;
    }
    // A key that is no name keeps `actor_names` numbered like `actors`.
    char key[16];
    snprintf(key, sizeof key, "\n%u", (unsigned)map->actors.count);
    if (hs_names_add(&map->actor_names, key) != map->actors.count) {
        hs_out_of_memory(reader->problems);
        return;
    }
    last->next_place = map->actors.count;
    map->actors.at[map->actors.count++] = actor;
    for (uint32_t i = number; map->actors.at[i].next_place != 0; i = map->actors.at[i].next_place) {
        forbid_two_places(reader, &map->actors.at[i], &actor);
    }
}

static void add_actor(HsReader *reader, HsStoryMap *map, const HsMapObject *object,
                      const char *name)
{
    uint32_t number = hs_names_add(&map->actor_names, name);
    if (number == HS_NONE) {
        hs_out_of_memory(reader->problems);
        return;
    }
    if (number == map->actors.count) {
        map->actors.at[map->actors.count++] = read_actor(reader, map, object, name);
        return;
    }
    HsActor *first = &map->actors.at[number];
    if (has_rule(first->object) && has_rule(object)) {
        add_place(reader, map, object, number);
        return;
    }
    bool is_ours = has_our_properties(object);
    bool first_is_ours = has_our_properties(first->object);
    hs_report(reader->problems, is_ours && first_is_ours ? HS_ERROR : HS_WARNING, object->place,
              "duplicate name: the entity at line %d of this map is also called '%s'%s",
              first->place.line, name, is_ours && first_is_ours ? "" : ", so one is left out");
    if (is_ours && !first_is_ours) {
        *first = read_actor(reader, map, object, name);
    }
}

void hs_read_actors(HsReader *reader, HsStoryMap *map)
{
    const HsMap *tiled = map->tiled;
    for (uint32_t i = 0; i < tiled->objects.count; i++) {
        const HsMapObject *object = &tiled->objects.at[i];
        const char *name = is_actor(object) ? actor_name(reader, object, i) : NULL;
        if (!HS_RESERVE(NULL, map->actors, (size_t)map->actors.count + 1)) {
            hs_out_of_memory(reader->problems);
        } else if (name != NULL) {
            add_actor(reader, map, object, name);
        } else if (!is_actor(object) &&
                   hs_given_property(object, hs_actor_properties[CONFIG]) != NULL) {
            hs_report(reader->problems, HS_WARNING, object->place,
                      "'%s' has a chatConfig but cannot talk: its class is '%s', not npc, monster "
                      "or prop",
                      object->name, object->class_name);
        }
    }
}

// ---- Entities in the story file ----

// A JSON value as the property that a map would have.
static HsProperty as_property(HsReader *reader, const cJSON *item)
{
    HsJson *json = &reader->story->json;
    HsBuffer text = {0};
    if (hs_json_string(item) == NULL) {
        hs_json_copy_text(json, item, &text);
    }
    HsProperty property = {
        .name = item->string,
        .type = hs_json_string(item) != NULL ? HS_PROPERTY_STRING : HS_PROPERTY_CLASS,
        .text = hs_json_string(item) != NULL ? item->valuestring
                                             : hs_keep(reader, hs_buffer_text(&text)),
        .place = hs_json_place(json, item),
        .source = json->source,
        .offset = hs_json_offset(item)};
    hs_buffer_free(&text);
    return property;
}

void hs_read_entity(HsReader *reader, const cJSON *item)
{
    HsJson *json = &reader->story->json;
    const cJSON *fields[HS_ACTOR_PROPERTY_COUNT] = {[CONFIG] = item};
    if (cJSON_IsObject(item)) {
        hs_json_fields(json, item, hs_actor_properties, HS_ACTOR_PROPERTY_COUNT, fields);
    }
    if (item->string[0] == '\0' ||
        !(cJSON_IsString(fields[CONFIG]) || cJSON_IsObject(fields[CONFIG]))) {
        hs_json_report(
            json, HS_ERROR, item,
            "entity '%s' needs a name, and a dialogue file or an object with a 'chatConfig'",
            item->string);
        reader->incomplete = true;
        return;
    }
    HsProperty properties[HS_ACTOR_PROPERTY_COUNT];
    Draft draft = {.reader = reader,
                   .severity = HS_ERROR,
                   .actor = {.name = item->string, .place = hs_json_place(json, item)}};
    for (size_t i = 0; i < HS_ACTOR_PROPERTY_COUNT; i++) {
        if (fields[i] != NULL) {
            properties[i] = as_property(reader, fields[i]);
            draft.given[i] = &properties[i];
        }
    }
    HsActor actor = finish_draft(&draft);
    if (actor.config != NULL || actor.script != NULL) {
        hs_add_unplaced_actor(reader, &actor);
    }
}
