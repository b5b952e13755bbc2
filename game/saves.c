#include "game/saves.h"

#include "base/system.h"

#include <math.h>
#include <time.h>

void saves_find_folder(Game *game, const char *folder)
{
    HsBuffer paths = {0};
    for (size_t i = 0; i < game->options.path_count; i++) {
        hs_real_path(game->options.paths[i], &paths);
        hs_buffer_char(&paths, '\n');
    }
    if (game->options.path_count == 0) {
        hs_buffer_format(&game->saves_folder, "%ssaves/", folder);
    } else {
        hs_buffer_format(&game->saves_folder, "%ssaves-%08x/", folder,
                         (unsigned)hs_hash_string(hs_buffer_text(&paths)));
    }
    hs_buffer_free(&paths);
}

static const char *slot_path(const Game *game, int slot, HsBuffer *path)
{
    if (game->saves_folder.length > 0 && slot == AUTOSAVE) {
        hs_buffer_format(path, "%sautosave.json", game->saves_folder.text);
    } else if (game->saves_folder.length > 0) {
        hs_buffer_format(path, "%sslot%d.json", game->saves_folder.text, slot);
    }
    return hs_buffer_text(path);
}

Slot saves_describe(const Game *game, int slot)
{
    HsBuffer path = {0};
    HsProblems ignored = {0}; // Loading a damaged save will say what is wrong with it.
    HsSource source = {0};
    HsJson json = {.source = &source, .problems = &ignored};
    Slot found = {.exists = hs_is_file(slot_path(game, slot, &path))};
    if (found.exists && hs_source_read(&source, path.text, &ignored) && hs_json_parse(&json)) {
        const cJSON *host = hs_json_get(json.root, "host");
        const cJSON *extra = hs_json_get(host, "game");
        const char *map = hs_json_string(hs_json_get(host, "map"));
        SDL_strlcpy(found.map, map != NULL ? map : "", sizeof found.map);
        hs_json_number(hs_json_get(extra, "saved"), &found.saved);
        hs_json_int(hs_json_get(extra, "seconds"), &found.minutes);
        found.minutes /= 60;
        found.saved = found.saved > 0 && found.saved < 1e11 ? found.saved : 0;
    }
    hs_json_close(&json);
    hs_source_close(&source);
    hs_problems_free(&ignored);
    hs_buffer_free(&path);
    return found;
}

int saves_newest(const Game *game)
{
    int newest = -1;
    double latest = 0;
    for (int i = 0; i < SLOT_COUNT; i++) {
        Slot slot = saves_describe(game, i);
        if (slot.saved > latest) {
            newest = i;
            latest = slot.saved;
        }
    }
    return newest;
}

bool saves_write(Game *game, int slot)
{
    HsBuffer path = {0};
    bool written = false;
    if (game->saves_folder.length == 0) {
        hs_report(&game->problems, HS_ERROR, (HsPlace){0}, "there is no folder to keep saves in");
    } else {
        hs_make_folders(game->saves_folder.text); // If it fails, so will writing, with the reason.
        written = hs_story_save_file(game->story, saves_write_extra(game),
                                     slot_path(game, slot, &path), &game->problems);
    }
    hs_buffer_free(&path);
    return written;
}

bool saves_load(Game *game, int slot)
{
    HsBuffer path = {0};
    HsStep load = {.kind = HS_STEP_LOAD, .name = slot_path(game, slot, &path)};
    HsStepResult result = hs_run_step(&game->run, &load, &game->problems);
    hs_buffer_free(&path);
    if (result.ok) {
        route_player_stop(&game->player);
        history_free(&game->box.history);
        game->fade = FADE_TICKS;
    }
    return game_carry_out(game, result);
}

void saves_autosave(Game *game)
{
    // After an ending the autosave stays as it was, at the last choice before it.
    if (game->playing && !game->options.scripted && game->saves_folder.length > 0 &&
        game->run.route.length > game->route_when_new &&
        hearsay_ending(game->story->world) == NULL) {
        saves_write(game, AUTOSAVE);
    }
}

const char *saves_write_extra(void *user)
{
    Game *game = user;
    const Stage *stage = &game->stage;
    HsBuffer *out = &game->extra;
    struct timespec now = {0};
    timespec_get(&now, TIME_UTC);
    hs_buffer_clear(out);
    hs_buffer_format(out,
                     "{\"x\": %.4f, \"y\": %.4f, \"facing\": %d, \"seconds\": %u, "
                     "\"saved\": %lld.%03ld, \"moved\": {",
                     stage->hero.x, stage->hero.y, (int)stage->gait.facing,
                     game->played / TICKS_PER_SECOND, (long long)now.tv_sec, now.tv_nsec / 1000000);
    const char *comma = "";
    for (uint32_t i = 0; i < stage->bodies.count; i++) {
        const Body *body = &stage->bodies.at[i];
        if (body->box.x != body->actor->box.x || body->box.y != body->actor->box.y) {
            hs_buffer_put(out, comma);
            hs_buffer_json_string(out, body->actor->name);
            hs_buffer_format(out, ": {\"x\": %.2f, \"y\": %.2f}", body->box.x, body->box.y);
            comma = ", ";
        }
    }
    hs_buffer_put(out, "}, \"offered\": [");
    for (uint32_t i = 0; i < game->box.offered.list.count; i++) {
        hs_buffer_put(out, i > 0 ? ", " : "");
        hs_buffer_json_string(out, game->box.offered.list.at[i]);
    }
    hs_buffer_put(out, "]}");
    return out->failed ? NULL : out->text;
}

static bool read_point(const cJSON *object, HsMapPoint *point)
{
    return hs_json_number(hs_json_get(object, "x"), &point->x) &&
           hs_json_number(hs_json_get(object, "y"), &point->y) &&
           fabs(point->x) < HS_MAP_MAX_PIXELS && fabs(point->y) < HS_MAP_MAX_PIXELS;
}

static void read_bodies(Stage *stage, const cJSON *moved)
{
    const cJSON *item = NULL;
    cJSON_ArrayForEach(item, moved)
    {
        const HsActor *actor = item->string ? hs_find_actor(stage->map, item->string) : NULL;
        HsMapPoint at;
        if (actor != NULL && actor->behaviour != HS_STILL && read_point(item, &at)) {
            Body *body = stage_body(stage, actor);
            body->box.x = at.x;
            body->box.y = at.y;
        }
    }
}

bool saves_read_extra(Game *game, const char *extra)
{
    Stage *stage = &game->stage;
    cJSON *root = extra != NULL ? cJSON_Parse(extra) : NULL;
    HsMapPoint at;
    bool placed = read_point(root, &at);
    if (placed) {
        // The map may have been edited since.
        bool walled_in = hs_hits_wall(stage->map->walls, hs_hero_body(stage->map->walls, at));
        stage->hero = walled_in ? hs_free_position(stage->map, at) : at;
    }
    double facing = 0;
    double seconds = 0;
    hs_json_number(hs_json_get(root, "facing"), &facing);
    hs_json_number(hs_json_get(root, "seconds"), &seconds);
    stage->gait.facing = (Facing)SDL_clamp(facing, 0, FACE_UP);
    game->played = (uint32_t)SDL_clamp(seconds, 0, 1e7) * TICKS_PER_SECOND;
    read_bodies(stage, hs_json_get(root, "moved"));

    hs_names_free(&game->box.offered);
    game->box.offered = (HsNames){0};
    const cJSON *offered = hs_json_get(root, "offered");
    const cJSON *item = NULL;
    cJSON_ArrayForEach(item, offered)
    {
        if (cJSON_IsString(item)) {
            hs_names_add(&game->box.offered, item->valuestring);
        }
    }
    cJSON_Delete(root);
    return placed;
}
