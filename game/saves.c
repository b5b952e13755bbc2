#include "game/saves.h"

#include "base/system.h"
#include "story/saves.h"

#include <SDL.h>
#include <math.h>
#include <time.h>

void saves_find_folder(Saves *saves, const char *user_folder, const char *const *paths,
                       size_t count)
{
    HsBuffer all = {0};
    for (size_t i = 0; i < count; i++) {
        hs_real_path(paths[i], &all);
        hs_buffer_char(&all, '\n');
    }
    if (count == 0) {
        hs_buffer_format(&saves->folder, "%ssaves/", user_folder);
    } else {
        hs_buffer_format(&saves->folder, "%ssaves-%08x/", user_folder,
                         (unsigned)hs_hash_string(hs_buffer_text(&all)));
    }
    hs_buffer_free(&all);
}

void saves_free(Saves *saves)
{
    hs_buffer_free(&saves->folder);
    hs_buffer_free(&saves->scratch);
}

static const char *slot_path(const Saves *saves, int slot, HsBuffer *path)
{
    if (saves->folder.length > 0 && slot == AUTOSAVE) {
        hs_buffer_format(path, "%sautosave.json", saves->folder.text);
    } else if (saves->folder.length > 0) {
        hs_buffer_format(path, "%sslot%d.json", saves->folder.text, slot);
    }
    return hs_buffer_text(path);
}

Slot saves_describe(const Saves *saves, int slot)
{
    HsBuffer path = {0};
    HsProblems ignored = {0}; // Loading a damaged save will say what is wrong with it.
    HsSource source = {0};
    HsJson json = {.source = &source, .problems = &ignored};
    Slot found = {.exists = hs_is_file(slot_path(saves, slot, &path))};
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

int saves_newest(const Saves *saves)
{
    int newest = -1;
    double latest = 0;
    for (int i = 0; i < SLOT_COUNT; i++) {
        Slot slot = saves_describe(saves, i);
        if (slot.saved > latest) {
            newest = i;
            latest = slot.saved;
        }
    }
    return newest;
}

bool saves_write(Saves *saves, HsStory *story, int slot, HsProblems *problems)
{
    HsBuffer path = {0};
    bool written = false;
    if (saves->folder.length == 0) {
        hs_report(problems, HS_ERROR, (HsPlace){0}, "there is no folder to keep saves in");
    } else {
        hs_make_folders(saves->folder.text); // If it fails, so will writing, with the reason.
        written = hs_story_save_file(story, saves_write_extra(saves), slot_path(saves, slot, &path),
                                     problems);
    }
    hs_buffer_free(&path);
    return written;
}

bool saves_load(const Saves *saves, HsStory *story, int slot, HsProblems *problems)
{
    HsBuffer path = {0};
    bool loaded = hs_story_restore_file(story, slot_path(saves, slot, &path), problems);
    if (!loaded) {
        hs_report(problems, HS_ERROR, (HsPlace){0},
                  "the save cannot be used, and nothing has changed");
    }
    hs_buffer_free(&path);
    return loaded;
}

const char *saves_write_extra(void *user)
{
    Saves *saves = user;
    const Stage *stage = saves->stage;
    HsBuffer *out = &saves->scratch;
    struct timespec now = {0};
    timespec_get(&now, TIME_UTC);
    hs_buffer_clear(out);
    hs_buffer_format(out,
                     "{\"x\": %.4f, \"y\": %.4f, \"facing\": %d, \"seconds\": %u, "
                     "\"saved\": %lld.%03ld, \"moved\": {",
                     stage->hero.x, stage->hero.y, (int)stage->gait.facing,
                     saves->ticks_played / TICKS_PER_SECOND, (long long)now.tv_sec,
                     now.tv_nsec / 1000000);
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
    for (uint32_t i = 0; i < saves->offered->list.count; i++) {
        hs_buffer_put(out, i > 0 ? ", " : "");
        hs_buffer_json_string(out, saves->offered->list.at[i]);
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

bool saves_read_extra(Saves *saves, const char *extra)
{
    Stage *stage = saves->stage;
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
    saves->ticks_played = (uint32_t)SDL_clamp(seconds, 0, 1e7) * TICKS_PER_SECOND;
    read_bodies(stage, hs_json_get(root, "moved"));

    hs_names_free(saves->offered);
    *saves->offered = (HsNames){0};
    const cJSON *offered = hs_json_get(root, "offered");
    const cJSON *item = NULL;
    cJSON_ArrayForEach(item, offered)
    {
        if (cJSON_IsString(item)) {
            hs_names_add(saves->offered, item->valuestring);
        }
    }
    cJSON_Delete(root);
    return placed;
}
