#include "game/saves.h"

#include "base/system.h"
#include "cli/process.h"
#include "game/ui/player_file.h"
#include "game/world/placement.h"
#include "story/saves.h"

#include <SDL.h>
#include <math.h>

void saves_begin_game(Saves *saves)
{
    saves->began = (double)hs_date_milliseconds();
    saves->ticks_played = 0;
}

void saves_free(Saves *saves)
{
    hs_buffer_free(&saves->folder);
    hs_buffer_free(&saves->scratch);
}

bool saves_write(Saves *saves, HsStory *story, int slot, HsProblems *problems)
{
    const char *folder = hs_buffer_text(&saves->folder);
    HsBuffer path = {0};
    bool written = false;
    if (saves->folder.length == 0) {
        hs_report(problems, HS_ERROR, (HsPlace){0}, "there is no folder to keep saves in");
    } else if (slot == AUTOSAVE && !slots_keep_autosave(folder, saves->began)) {
        hs_report(problems, HS_ERROR, (HsPlace){.file = slot_path(folder, slot, &path)},
                  "cannot move the last game's autosave aside, so this one is not autosaved");
    } else {
        hs_make_folders(folder); // If it fails, so will writing, with the reason.
        written = hs_story_save_file(story, saves_write_extra(saves),
                                     slot_path(folder, slot, &path), problems);
    }
    hs_buffer_free(&path);
    return written;
}

bool saves_load_file(HsStory *story, const char *path, HsProblems *problems)
{
    bool loaded = hs_story_restore_file(story, path, problems);
    if (!loaded) {
        hs_report(problems, HS_ERROR, (HsPlace){0},
                  "the save cannot be used, and nothing has changed");
    }
    return loaded;
}

const char *saves_write_extra(void *user)
{
    Saves *saves = user;
    const Stage *stage = saves->stage;
    HsBuffer *out = &saves->scratch;
    long long now = hs_date_milliseconds();
    hs_buffer_clear(out);
    hs_buffer_format(out,
                     "{\"x\": %.4f, \"y\": %.4f, \"facing\": %d, \"seconds\": %u, "
                     "\"began\": %.0f, \"saved\": %lld.%03lld, \"moved\": {",
                     stage->hero.x, stage->hero.y, (int)stage->gait.facing,
                     saves->ticks_played / TICKS_PER_SECOND, saves->began, now / 1000, now % 1000);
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
    hs_buffer_put(out, "}, \"offered\": ");
    player_file_put_names(out, saves->offered);
    hs_buffer_put(out, ", \"history\": ");
    history_write(saves->history, out);
    if (stage->map != NULL && hearsay_talking_to(saves->staging->story->world) != NULL) {
        hs_buffer_put(out, ", \"scene\": ");
        staging_write(saves->staging, out);
    }
    hs_buffer_put(out, stage->jumped ? ", \"jumped\": true}" : "}");
    return out->failed ? NULL : out->text;
}

static void read_bodies(Stage *stage, const cJSON *moved, HsProblems *problems)
{
    const cJSON *item = NULL;
    cJSON_ArrayForEach(item, moved)
    {
        const HsActor *actor = item->string ? hs_find_actor(stage->map, item->string) : NULL;
        HsMapPoint at;
        if (actor != NULL && actor->behaviour != HS_STILL && read_point(item, &at)) {
            place_body(stage, stage_body(stage, actor), at, problems);
        }
    }
}

bool saves_read_extra(Saves *saves, const char *extra, HsProblems *problems)
{
    Stage *stage = saves->stage;
    cJSON *root = extra != NULL ? cJSON_Parse(extra) : NULL;
    HsMapPoint at;
    bool placed = read_point(root, &at);
    if (placed) {
        stage->jumped = cJSON_IsTrue(hs_json_get(root, "jumped"));
        place_hero(stage, at, problems);
    }
    double facing = 0;
    double seconds = 0;
    double began = 0;
    hs_json_number(hs_json_get(root, "facing"), &facing);
    hs_json_number(hs_json_get(root, "seconds"), &seconds);
    hs_json_number(hs_json_get(root, "began"), &began);
    saves->began = SDL_clamp(began, 0, 1e15);
    stage->gait.facing = (Facing)SDL_clamp(facing, 0, FACE_UP);
    saves->ticks_played = (uint32_t)SDL_clamp(seconds, 0, 1e7) * TICKS_PER_SECOND;
    read_bodies(stage, hs_json_get(root, "moved"), problems);
    history_read(saves->history, hs_json_get(root, "history"));

    hs_names_free(saves->offered);
    player_file_get_names(hs_json_get(root, "offered"), saves->offered);
    cJSON_Delete(root);
    return placed;
}

void saves_read_scene(Saves *saves, const char *extra)
{
    bool in_talk = hearsay_talking_to(saves->stage->story->world) != NULL;
    cJSON *root = extra != NULL && in_talk ? cJSON_Parse(extra) : NULL;
    staging_read(saves->staging, hs_json_get(root, "scene"));
    cJSON_Delete(root);
}
