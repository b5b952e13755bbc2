#include "qa/check/setting.h"

#include "base/path.h"
#include "base/system.h"
#include "qa/check/wall_names.h"
#include "runtime/api.h"

static void note_rule(HsChecker *checker, HsRule rule, const char *what, const char *owner)
{
    if (rule.code != NULL) {
        HsBuffer text = {0};
        hs_buffer_put(&text, what);
        if (owner != NULL) {
            hs_buffer_format(&text, " of '%s'", owner);
        }
        hs_usage_add_rule(checker->usage, rule.code, hs_buffer_text(&text), rule.place);
        hs_buffer_free(&text);
    }
}

// Yarn's writers declare a variable as false, 0 or "" for its type. That does not set it.
static bool is_only_declared(const HsStory *story, HsFlagInfo flag)
{
    uint32_t symbol =
        story->yarn != NULL ? hs_names_find(&story->yarn->flag_names, flag.name) : HS_NONE;
    return symbol != HS_NONE && story->yarn->flags.at[symbol].start_type != HEARSAY_NONE &&
           flag.start.number == 0 && flag.start.string[0] == '\0' &&
           hs_json_get(hs_json_get(story->json.root, "flags"), flag.name) == NULL;
}

static void note_story_flags(HsChecker *checker)
{
    const HsStory *story = checker->story;
    const HearsayWorld *world = checker->world;
    for (uint32_t i = 0; i < hs_flag_count(world); i++) {
        if (hs_flag_info(world, i).has_start && !is_only_declared(story, hs_flag_info(world, i))) {
            hs_usage_add(checker->usage, i, true, "starting value", hs_flag_info(world, i).place);
        }
    }
    for (uint32_t i = 0; i < story->host_flags.count; i++) {
        const HsHostFlag *flag = &story->host_flags.at[i];
        hs_usage_add(checker->usage, hs_find_flag(world, flag->name), true, "hostFlags",
                     flag->place);
    }
    for (uint32_t i = 0; i < story->always.count; i++) {
        note_rule(checker, story->always.at[i], "always", NULL);
    }
}

static void check_file(HsChecker *checker, const char *path, const char *key, HsPlace place)
{
    if (path != NULL && !hs_is_file(path)) {
        hs_report(checker->problems, HS_ERROR, place, "%s: the file '%s' is missing", key, path);
    }
}

static void check_images(HsChecker *checker, const HsMap *map)
{
    for (uint32_t i = 0; i < map->layers.count; i++) {
        check_file(checker, map->layers.at[i].image.path, "image", map->layers.at[i].image.place);
    }
    const HsTileset *checked = NULL;
    for (uint32_t i = 1; i < map->tiles.count; i++) {
        const HsTile *tile = &map->tiles.at[i];
        check_file(checker, tile->image.path, "image", tile->image.place);
        if (tile->tileset != NULL && tile->tileset != checked) {
            checked = tile->tileset;
            check_file(checker, checked->image.path, "image", checked->image.place);
        }
    }
}

static void check_maps(HsChecker *checker)
{
    const HsStory *story = checker->story;
    HsActorCursor cursor = {0};
    for (const HsActor *actor; (actor = hs_next_actor(story, &cursor)) != NULL;) {
        note_rule(checker, actor->present_if, "presentIf", actor->name);
        check_file(checker, actor->sprite, "sprite", actor->place);
        check_file(checker, actor->portrait, "portrait", actor->place);
    }
    for (uint32_t i = 0; i < story->maps.count; i++) {
        const HsStoryMap *map = story->maps.at[i];
        check_images(checker, map->tiled);
        hs_check_wall_names(map->tiled, checker->problems);
        for (uint32_t door = 0; door < map->doors.count; door++) {
            note_rule(checker, map->doors.at[door].present_if, "presentIf",
                      map->doors.at[door].name);
        }
    }
}

static void check_game_condition(HsChecker *checker, const cJSON *item, const char *what,
                                 HsPlace place)
{
    HearsayWorld *world = checker->world;
    HsRule rule = {.code = hs_compile_rule(world, NULL, item->valuestring, place), .place = place};
    if (rule.code != NULL) {
        hs_verify_rule(world, rule.code);
        note_rule(checker, rule, what, NULL);
    }
    hs_problems_append(checker->problems, hs_world_problems(world));
}

static void check_game_string(void *user, const char *section, const cJSON *item)
{
    static const char *const flags[] = {"flag", NULL};
    static const char *const conditions[] = {"if", "doneIf", NULL};
    static const char *const files[] = {"titleImage", "image", "icon",     "sprite",
                                        "portrait",   "music", "ambience", NULL};
    HsChecker *checker = user;
    HsPlace place = hs_json_place(&checker->story->json, item);
    HsBuffer text = {0};
    hs_buffer_format(&text, "game.%s", section);
    const char *what = hs_buffer_text(&text);
    if (hs_has_key(item, flags)) {
        hs_use_flag(checker->world, item->valuestring, HEARSAY_NONE, place);
        hs_usage_add(checker->usage, hs_find_flag(checker->world, item->valuestring), false, what,
                     place);
    } else if (hs_has_key(item, conditions)) {
        check_game_condition(checker, item, what, place);
    } else if (hs_has_key(item, files)) {
        HsBuffer path = {0};
        hs_path_resolve(&path, checker->story->file, item->valuestring);
        check_file(checker, hs_buffer_text(&path), item->string, place);
        hs_buffer_free(&path);
    }
    hs_buffer_free(&text);
}

// Warns of each key of `game.TABLE` that is not among `names`.
static void check_game_table(HsChecker *checker, const char *table, const HsNames *names,
                             const char *fault)
{
    HsJson *json = &checker->story->json;
    const cJSON *object = hs_json_get(checker->story->game, table);
    for (const cJSON *item = cJSON_IsObject(object) ? object->child : NULL; item != NULL;
         item = item->next) {
        if (hs_names_find(names, item->string) == HS_NONE) {
            HsPlace place = hs_source_place(json->source, hs_json_key_offset(json, item));
            hs_report(checker->problems, HS_WARNING, place, "game.%s: %s '%s'", table, fault,
                      item->string);
            hs_suggest_name(checker, names, item->string);
        }
    }
}

static void check_game_tables(HsChecker *checker)
{
    const HearsayWorld *world = checker->world;
    HsNames endings = {0};
    for (uint32_t i = 0; i < hs_program_count(world); i++) {
        const HsProgram *config = hs_program_at(world, i);
        for (uint32_t extra = 0; extra < config->extras.count; extra++) {
            uint32_t ending = config->extras.at[extra].ending;
            if (ending != 0 &&
                hs_names_add(&endings, hs_program_string(config, ending)) == HS_NONE) {
                hs_out_of_memory(checker->problems);
            }
        }
    }
    check_game_table(checker, "endings", &endings, "no node has the ending");
    check_game_table(checker, "places", &checker->story->map_names, "no door leads to the map");
    hs_names_free(&endings);
}

void hs_check_setting(HsChecker *checker)
{
    // After an error a map or a config may be lacking, and its endings with it.
    bool whole = checker->problems->errors == 0;
    note_story_flags(checker);
    check_maps(checker);
    hs_each_game_string(checker->story, check_game_string, checker);
    if (whole) {
        check_game_tables(checker);
    }
}
