#include "game/world/game_data.h"

#include "base/path.h"
#include "base/system.h"
#include "base/text.h"

#include <string.h>

typedef struct {
    GameData *data;
    HsStory *story;
    HsJson *json;
} Reader;

static void warn_of_kind(Reader *reader, const cJSON *item, const char *wanted)
{
    hs_json_report(reader->json, HS_WARNING, item, "the game ignores this: it should be %s, not %s",
                   wanted, hs_json_kind(item));
}

static const char *read_text(Reader *reader, const cJSON *object, const char *key)
{
    const cJSON *item = hs_json_get(object, key);
    const char *text = hs_json_string(item);
    if (item != NULL && text == NULL) {
        warn_of_kind(reader, item, "a string");
    }
    return text != NULL && text[0] != '\0' ? text : NULL;
}

static int32_t read_number(Reader *reader, const cJSON *object, const char *key)
{
    const cJSON *item = hs_json_get(object, key);
    int32_t number = 0;
    if (item != NULL && !hs_json_int(item, &number)) {
        warn_of_kind(reader, item, "a whole number");
    }
    return number;
}

static const char *read_path(Reader *reader, const cJSON *object, const char *key)
{
    const char *relative = read_text(reader, object, key);
    if (relative == NULL) {
        return NULL;
    }
    HsBuffer buffer = {0};
    hs_path_resolve(&buffer, reader->story->file, relative);
    const char *path = hs_arena_string(&reader->data->arena, hs_buffer_text(&buffer));
    hs_buffer_free(&buffer);
    if (path != NULL && !hs_is_file(path)) {
        hs_json_report(reader->json, HS_WARNING, hs_json_get(object, key), "there is no file '%s'",
                       path);
        return NULL;
    }
    return path;
}

// Returns false if the condition is there but cannot be used.
static bool read_rule(Reader *reader, const cJSON *object, const char *key, HsRule *rule)
{
    *rule = (HsRule){.text = read_text(reader, object, key)};
    if (rule->text == NULL) {
        return true;
    }
    HearsayWorld *world = reader->story->world;
    const cJSON *item = hs_json_get(object, key);
    rule->place = hs_json_place(reader->json, item);
    rule->code = hs_compile_rule(world, NULL, rule->text, rule->place);
    if (rule->code != NULL) {
        return true;
    }
    HearsayProblem problem = {.message = "out of memory"};
    hearsay_problem(world, 0, &problem);
    hs_json_report(reader->json, HS_WARNING, item, "the game ignores this entry: %s",
                   problem.message);
    return false;
}

// A mistyped flag would read as 0 for ever.
static const char *read_flag(Reader *reader, const cJSON *object)
{
    const HearsayWorld *world = reader->story->world;
    const char *flag = read_text(reader, object, "flag");
    if (flag != NULL && hearsay_get(world, flag).type == HEARSAY_NONE) {
        hs_json_report(reader->json, HS_WARNING, hs_json_get(object, "flag"),
                       "nothing in the story uses the flag '%s'", flag);
        hs_suggest(reader->json->problems, hs_names_nearest(hs_flag_names(world), flag));
    }
    return flag;
}

static const char *either(const char *first, const char *second)
{
    return first != NULL ? first : second;
}

static const char *read_colour(Reader *reader, const cJSON *object, const char *key)
{
    const char *text = read_text(reader, object, key);
    if (text != NULL &&
        (text[0] != '#' || strlen(text) != 7 || strspn(text + 1, "0123456789abcdefABCDEF") != 6)) {
        hs_json_report(reader->json, HS_WARNING, hs_json_get(object, key),
                       "the game ignores this: a colour is written like \"#ffd080\"");
        return NULL;
    }
    return text;
}

static bool read_fields(Reader *reader, const cJSON *item, Entry *entry)
{
    if (item != NULL && !cJSON_IsObject(item)) {
        warn_of_kind(reader, item, "an object");
        return false;
    }
    entry->key = read_flag(reader, item);
    entry->name = either(read_text(reader, item, "name"), read_text(reader, item, "title"));
    entry->text = read_text(reader, item, "text");
    entry->hint = read_text(reader, item, "hint");
    entry->picture = either(read_path(reader, item, "portrait"), read_path(reader, item, "icon"));
    entry->picture = either(entry->picture, read_path(reader, item, "image"));
    entry->sprite = read_path(reader, item, "sprite");
    entry->music = read_path(reader, item, "music");
    entry->ambience = read_path(reader, item, "ambience");
    entry->sound = read_text(reader, item, "sound");
    entry->every = read_number(reader, item, "every");
    entry->light = read_colour(reader, item, "light");
    entry->glow = read_colour(reader, item, "glow");
    entry->has_fog = hs_json_get(item, "fog") != NULL;
    entry->voice = read_number(reader, item, "voice");
    entry->fog = read_number(reader, item, "fog");
    entry->max = read_number(reader, item, "max");
    return read_rule(reader, item, "if", &entry->when) &&
           read_rule(reader, item, "doneIf", &entry->done);
}

static bool read_entry(Reader *reader, const cJSON *item, Entry *entry)
{
    if (!read_fields(reader, item, entry)) {
        return false;
    }
    const cJSON *list = hs_json_get(item, "variants");
    if (list == NULL || !cJSON_IsArray(list)) {
        if (list != NULL) {
            warn_of_kind(reader, list, "a list");
        }
        return true;
    }
    Entry *variants =
        hs_arena_alloc(&reader->data->arena, (size_t)cJSON_GetArraySize(list) + 1, sizeof(Entry));
    hs_check_memory(reader->json->problems, variants != NULL);
    entry->variants = variants;
    for (const cJSON *one = list->child; one != NULL && variants != NULL; one = one->next) {
        entry->variant_count += read_fields(reader, one, &variants[entry->variant_count]);
    }
    return true;
}

// `needed` is the field without which an entry of a list means nothing; NULL reads an object.
static void read_entries(Reader *reader, const char *key, const char *needed, Entries *entries)
{
    const cJSON *all = hs_json_get(reader->story->game, key);
    if (all != NULL && !(needed != NULL ? cJSON_IsArray(all) : cJSON_IsObject(all))) {
        warn_of_kind(reader, all, needed != NULL ? "a list" : "an object");
        return;
    }
    for (const cJSON *item = all != NULL ? all->child : NULL; item != NULL; item = item->next) {
        Entry entry = {0};
        if (!read_entry(reader, item, &entry)) {
            continue;
        }
        entry.key = needed != NULL ? entry.key : item->string;
        if (needed != NULL && (strcmp(needed, "flag") == 0 ? entry.key : entry.text) == NULL) {
            hs_json_report(reader->json, HS_WARNING, item,
                           "the game ignores this entry: it has no '%s'", needed);
        } else if (!HS_PUSH(NULL, *entries, entry)) {
            hs_out_of_memory(reader->json->problems);
        }
    }
}

void game_data_read(GameData *data, HsStory *story, HsProblems *problems)
{
    *data = (GameData){0};
    const cJSON *game = story->game;
    Reader reader = {data, story, &story->json};
    story->json.problems = problems;
    data->subtitle = read_text(&reader, game, "subtitle");
    data->title_image = read_path(&reader, game, "titleImage");
    data->music = read_path(&reader, game, "music");
    read_entry(&reader, hs_json_get(game, "hero"), &data->hero);
    read_entry(&reader, hs_json_get(game, "health"), &data->health);
    read_entries(&reader, "places", NULL, &data->places);
    read_entries(&reader, "speakers", NULL, &data->speakers);
    read_entries(&reader, "endings", NULL, &data->endings);
    read_entries(&reader, "skills", "flag", &data->skills);
    read_entries(&reader, "items", "flag", &data->items);
    read_entries(&reader, "journal", "text", &data->journal);
    read_entries(&reader, "testimony", "text", &data->testimony);
    read_entries(&reader, "evidence", "text", &data->evidence);
    read_entries(&reader, "fights", "flag", &data->fights);
    read_entries(&reader, "credits", "text", &data->credits);
    read_entries(&reader, "recall", "text", &data->recall);
}

void game_data_free(GameData *data)
{
    Entries *lists[] = {&data->places,   &data->speakers, &data->endings, &data->skills,
                        &data->items,    &data->journal,  &data->recall,  &data->testimony,
                        &data->evidence, &data->fights,   &data->credits};
    for (size_t i = 0; i < HS_COUNT(lists); i++) {
        hs_free(NULL, lists[i]->at);
    }
    hs_arena_free(&data->arena);
    *data = (GameData){0};
}

const Entry *game_data_find(const Entries *entries, const char *key)
{
    static const Entry empty = {0};
    for (uint32_t i = 0; key != NULL && i < entries->count; i++) {
        if (strcmp(entries->at[i].key, key) == 0) {
            return &entries->at[i];
        }
    }
    return &empty;
}

Look actor_look(const HsActor *actor)
{
    return (Look){
        .name = actor->name,
        .portrait = actor->portrait,
        .sprite = actor->sprite,
        .kind = actor->kind == HS_MONSTER ? LOOK_MONSTER
                : actor->kind == HS_PROP  ? LOOK_THING
                                          : LOOK_PERSON,
        .tint = hs_hash_string(actor->name),
    };
}

Look game_data_look(const GameData *data, const HsStory *story, const char *written)
{
    const char *speaker = hs_speaker_meant(story, written);
    const Entry *entry = game_data_find(&data->speakers, speaker);
    const HsActor *actor = hs_find_character(story, speaker);
    written = story->yarn != NULL ? story_text(story, written, written) : written;
    Look look = {.name = written, .tint = hs_hash_string(speaker)};
    if (strcmp(speaker, HEARSAY_HERO) == 0) {
        entry = &data->hero;
        look = (Look){.kind = LOOK_HERO, .sprite = entry->sprite, .voice = 100};
    } else if (strcmp(speaker, HEARSAY_NARRATOR) == 0) {
        look = (Look){.kind = LOOK_NARRATOR, .name = "", .voice = 60};
    } else if (actor != NULL) {
        look = actor_look(actor);
        look.name = story_text(story, actor->display_name, written);
    }
    look.name = story_text(story, entry->name, look.name);
    look.portrait = either(entry->picture, look.portrait);
    if (entry->voice > 0 || look.voice == 0) {
        look.voice = entry->voice > 0 ? entry->voice : 75 + (int)(look.tint % 8) * 10;
    }
    return look;
}

const char *story_text(const HsStory *story, const char *text, const char *otherwise)
{
    return text != NULL ? hearsay_translate(story->world, "story", text) : otherwise;
}

Entry story_entry_now(const HsStory *story, const Entry *entry)
{
    Entry now = *entry;
    for (uint32_t i = 0; i < entry->variant_count; i++) {
        const Entry *variant = &entry->variants[i];
        if (!hs_rule_holds(story, variant->when)) {
            continue;
        }
        now.text = either(variant->text, now.text);
        now.picture = either(variant->picture, now.picture);
        now.sprite = either(variant->sprite, now.sprite);
        now.music = either(variant->music, now.music);
        now.ambience = either(variant->ambience, now.ambience);
        now.sound = either(variant->sound, now.sound);
        now.light = either(variant->light, now.light);
        now.glow = either(variant->glow, now.glow);
        now.every = variant->every > 0 ? variant->every : now.every;
        now.fog = variant->has_fog ? variant->fog : now.fog;
    }
    return now;
}

int32_t story_amount(const HsStory *story, const Entry *item)
{
    HearsayValue value = hearsay_get(story->world, item->key);
    if (value.type == HEARSAY_STRING && !hs_parse_int(value.string, &value.number)) {
        return value.string[0] != '\0';
    }
    return value.number;
}

TaskState story_task(const HsStory *story, const Entry *task)
{
    if (!hs_rule_holds(story, task->when)) {
        return TASK_UNKNOWN;
    }
    return task->done.text != NULL && hs_rule_holds(story, task->done) ? TASK_DONE : TASK_OPEN;
}
