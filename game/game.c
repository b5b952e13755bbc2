#include "game/game.h"

#include "cli/console.h"
#include "game/ui/box_input.h"
#include "game/ui/folders.h"
#include "game/ui/thumbnail.h"
#include "game/world/figure.h"
#include "platform/user.h"

#include <string.h>
#include <time.h>

void game_call_hook(Game *game, GameHook moment)
{
    if (game->hook != NULL) {
        game->hook(game->hook_user, moment);
    }
}

// Takes what an encounter_ function returned, and reports the library's reason if it failed.
static void check_talk(Game *game, bool ok)
{
    if (!ok) {
        hs_problems_append(&game->problems, hs_world_problems(game->story->world));
    }
}

// ---- Opening and closing ----

int game_language_number(const HsStory *story, const char *code)
{
    for (uint32_t i = 0; i < story->translations.count && code != NULL; i++) {
        if (strcmp(story->translations.at[i].code, code) == 0) {
            return (int)i + 1;
        }
    }
    return 0;
}

// Rather than for a writer, who has named the files on the command line.
static bool is_for_players(const GameOptions *options)
{
    return options->path_count == 0 || options->in_page;
}

// The player's own choice, or else the system's. A route's output depends on neither.
static void pick_usual_language(Game *game)
{
    HsNames wanted = {0};
    if (game->settings.language[0] != '\0') {
        hs_names_add(&wanted, game->settings.language);
    } else if (is_for_players(&game->options)) {
        hs_user_languages(&wanted);
    }
    for (uint32_t i = 0; i < wanted.list.count; i++) {
        const char *code = wanted.list.at[i];
        if (game_language_number(game->story, code) > 0) {
            game_set_language(game, code);
            break;
        }
        if (strcmp(code, "en") == 0) {
            break; // The source text is taken to be English.
        }
    }
    hs_names_free(&wanted);
}

HsStory *game_open_story(const GameOptions *options, HsProblems *problems)
{
    HsStoryOptions wanted = {.seed = options->seed, .language = options->language, .room = true};
    wanted.keep_places = !options->headless; // The inspector shows where a node is written.
    if (options->path_count > 0) {
        return hs_story_open(options->paths, options->path_count, &wanted, problems);
    }
    HsBuffer bundled = {0};
    data_folder(&bundled);
    hs_buffer_put(&bundled, "maps/story.json");
    const char *path = hs_buffer_text(&bundled);
    HsStory *story = hs_story_open(&path, 1, &wanted, problems);
    hs_buffer_free(&bundled);
    return story;
}

static void read_player_files(Game *game)
{
    char *folder = hs_user_folder("hearsay");
    if (folder != NULL) {
        hs_buffer_format(&game->settings_file, "%ssettings.json", folder);
        settings_read(&game->settings, hs_buffer_text(&game->settings_file), &game->problems);
        // A page has the whole folder to itself.
        slots_find_folder(&game->saves.folder, folder, game->story->id, game->options.paths,
                          game->options.in_page ? 0 : game->options.path_count);
        progress_open(&game->progress, hs_buffer_text(&game->saves.folder), &game->problems);
    }
    SDL_free(folder);
}

static bool open_window(Game *game)
{
    const GameOptions *options = &game->options;
    HsWindowOptions wanted = {
        .title = story_text(game->story, game->story->title, "Hearsay"),
        .width = options->size.x > 0 ? options->size.x : 1280,
        .height = options->size.y > 0 ? options->size.y : 720,
        .headless = options->headless,
        .embedded = options->in_page,
    };
    if (!hs_window_open(&game->window, &wanted, &game->problems) ||
        !ui_open(&game->ui, &game->window.canvas, game->window.renderer, &game->problems)) {
        return false;
    }
    game->ui.story_path = options->path_count > 0 ? options->paths[0] : NULL;
    game->ui.bindings = &game->settings.bindings;
    hs_window_set_icon(&game->window, ui_asset(&game->ui, "ui/icon.png"));
    ui_set_language(&game->ui, options->language, &game->problems);
    return true;
}

void game_fit(Game *game)
{
    SDL_Point view =
        game->playing ? scene_wanted_view(&game->scene) : screens_title_view(&game->screens);
    hs_window_fit(&game->window, view, game->settings.values[SETTING_TEXT_SIZE] - 1);
    const HsCanvas *canvas = &game->window.canvas;
    SDL_Rect area = {0, 0, canvas->width - game->side_panel, canvas->height};
    if (!SDL_RectEquals(&area, &game->box.area)) {
        game->box.area = game->hud.area = area;
        game->screens.width = area.w;
        game->box_reach = 0;
        box_fit(&game->box);
    }
}

void game_apply_settings(Game *game)
{
    const int32_t *values = game->settings.values;
    hs_window_set_full_screen(&game->window, values[SETTING_FULL_SCREEN] != 0);
    hs_sound_set_volume(game->ui.sound, values[SETTING_SOUND] * 10, values[SETTING_MUSIC] * 10);
    game->box.text_speed = values[SETTING_TEXT_SPEED];
    game->ui.steady = values[SETTING_SHAKE] == 0;
    game->hero.always_runs = values[SETTING_ALWAYS_RUN] != 0;
}

static void connect_parts(Game *game)
{
    Ui *ui = &game->ui;
    game->input.bindings = &game->settings.bindings;
    game->scene =
        (Scene){.window = &game->window, .ui = ui, .stage = &game->stage, .data = &game->data};
    game->hero = (Hero){.stage = &game->stage, .scene = &game->scene};
    game->box = (Box){.ui = ui, .progress = &game->progress, .data = &game->data};
    game->hud = (Hud){.ui = ui, .scene = &game->scene, .data = &game->data};
    game->staging = (Staging){
        .stage = &game->stage, .scene = &game->scene, .ui = ui, .problems = &game->problems};
    game->encounter = (Encounter){
        .staging = &game->staging, .stage = &game->stage, .box = &game->box, .hud = &game->hud};
    game->saves = (Saves){.staging = &game->staging,
                          .stage = &game->stage,
                          .offered = &game->box.offered,
                          .history = &game->box.history};
    game->screens.scene = &game->scene;
    game->screens.from = (PageSources){.ui = ui,
                                       .data = &game->data,
                                       .settings = &game->settings,
                                       .history = &game->box.history,
                                       .saves = &game->saves,
                                       .progress = &game->progress,
                                       .may_quit = !game->options.in_page};
}

void game_adopt_story(Game *game, HsStory *story)
{
    game->screens.from.story = game->box.story = game->hud.story = game->story = story;
    game_data_free(&game->data);
    game_data_read(&game->data, story, &game->problems);
    game->staging.story = story;
    game->stage.hero_sprite = game->data.hero.sprite;
    encounter_open(&game->encounter, story->world);
    game_call_hook(game, HOOK_NEW_STORY);
}

bool game_open(Game *game, const GameOptions *options)
{
    *game = (Game){.options = *options, .settings = settings_default()};
    connect_parts(game);
    HsStory *story = game_open_story(options, &game->problems);
    if (story == NULL) {
        return false;
    }
    game_adopt_story(game, story);
    if (!open_window(game)) {
        return false;
    }
    if (!options->headless) {
        read_player_files(game);
    }
    if (options->language == NULL && !options->scripted && !options->headless) {
        pick_usual_language(game);
    }
    game_apply_settings(game);
    game_fit(game);
    return true;
}

void game_begin(Game *game)
{
    if (!is_for_players(&game->options) || game->options.scripted) {
        game_start_new(game);
    } else {
        screens_open(&game->screens, SCREEN_TITLE);
    }
}

void game_wake_devices(Game *game)
{
    hs_input_find_gamepads();
    game->ui.sound = hs_sound_open();
    game->devices_awake = true;
    game_apply_settings(game);
}

void game_close(Game *game)
{
    game_call_hook(game, HOOK_BEFORE_CLOSE);
    screens_close_all(&game->screens);
    hud_free(&game->hud);
    box_free(&game->box);
    staging_free(&game->staging);
    scene_free(&game->scene);
    stage_free(&game->stage);
    game_data_free(&game->data);
    hs_story_close(game->story);
    ui_close(&game->ui);
    hs_input_close(&game->input);
    hs_window_close(&game->window);
    hs_problems_free(&game->problems);
    hs_buffer_free(&game->settings_file);
    saves_free(&game->saves);
    progress_free(&game->progress);
}

void game_flush_problems(Game *game)
{
    hs_warn_of_zero_divisions(game->story, &game->problems);
    if (game->problems.errors > 0) {
        hud_alarm(&game->hud, hs_first_error(&game->problems));
    }
    if (game->problems.errors + game->problems.warnings > 0) {
        hs_flush_problems(&game->problems);
    }
}

// ---- Going places ----

// Builds the stage afresh from the story's map.
static void build_stage(Game *game)
{
    bool is_elsewhere = game->stage.map != game->story->map || !game->playing;
    encounter_leave_map(&game->encounter);
    hero_stop(&game->hero);
    game->leaving_by = NULL;
    game->playing = true;
    if (!stage_enter(&game->stage, game->story, (uint32_t)game->options.seed) ||
        !scene_enter(&game->scene)) {
        hs_out_of_memory(&game->problems);
        game->quit = true;
    }
    figures_enter(&game->stage);
    hud_clear_bubbles(&game->hud);
    game->hud.place_ticks = is_elsewhere ? PLACE_TICKS : 0;
}

// Likewise, and drops the talk or scene that was on show.
static void enter_map(Game *game)
{
    box_close(&game->box);
    staging_end(&game->staging);
    game->staging.dark = 0;
    build_stage(game);
}

// A `goto` has moved the hero in the middle of a talk.
static void follow_talk(Game *game)
{
    const char *name = hearsay_talking_to(game->story->world);
    const HsActor *partner = name != NULL ? hs_find_character(game->story, name) : NULL;
    build_stage(game);
    game->box_reach = 0;
    if (partner != NULL) {
        encounter_follow(&game->encounter, stage_entity(&game->stage, partner));
    }
}

void game_arrive(Game *game, const HsActor *beside)
{
    enter_map(game);
    stage_stand_beside(&game->stage, beside);
    entity_update_presence(&game->stage);
    encounter_update_range(&game->encounter);
}

static void tell_of_last_game(Game *game)
{
    const char *folder = hs_buffer_text(&game->saves.folder);
    if (game->options.scripted || !slot_describe(folder, AUTOSAVE).exists) {
        return;
    }
    Slot replaced = slot_describe(folder, slots_place_for_autosave(folder));
    bool is_full = replaced.exists && replaced.began != slot_describe(folder, AUTOSAVE).began;
    hud_tell(
        &game->hud,
        is_full
            ? TR_LATER("Your last game is kept under Load, in place of the shortest earlier one.")
            : TR_LATER("Your last game is kept under Load."));
}

void game_start_new(Game *game)
{
    if (!game->options.has_seed) {
        game->options.seed = (uint64_t)time(NULL) % 1000000 + game->ticks;
    }
    hs_story_new_game(game->story, game->options.seed);
    game_call_hook(game, HOOK_NEW_GAME);
    game->playing = game->has_progress = game->autopilot = false;
    saves_begin_game(&game->saves);
    game->fade = FADE_TICKS;
    game->stage.gait.facing = FACE_DOWN;
    box_free(&game->box);
    screens_close_all(&game->screens);
    hud_sync(&game->hud);
    game->hud.hint_ticks = HINT_TICKS;
    game_arrive(game, NULL);
    tell_of_last_game(game);
}

void game_resume(Game *game)
{
    screens_close_all(&game->screens);
    enter_map(game);
    const char *name = hearsay_talking_to(game->story->world);
    const HsActor *partner = name != NULL ? hs_find_character(game->story, name) : NULL;
    if (!saves_read_extra(&game->saves, game->story->extra, &game->problems)) {
        stage_stand_beside(&game->stage, partner);
    }
    game->box.history.restored = name != NULL;
    entity_update_presence(&game->stage);
    hud_sync(&game->hud);
    Body *body = stage_body(&game->stage, partner);
    if (body != NULL) {
        body->present = true; // It may have died in this very talk, and must finish it.
        body->figure.shown = true;
        figures_settle(&game->stage);
    }
    encounter_update_range(&game->encounter);
    encounter_skip_triggers(&game->encounter);
    if (partner != NULL) {
        encounter_meet(&game->encounter, stage_entity(&game->stage, partner));
        saves_read_scene(&game->saves, game->story->extra);
    } else if (hearsay_ending(game->story->world) != NULL) {
        screens_open(&game->screens, SCREEN_ENDING);
    }
}

void game_leave_by(Game *game, const HsDoor *door)
{
    game->leaving_by = door;
    hero_stop(&game->hero);
    stage_halt(&game->stage);
    ui_sound(&game->ui, "door", 100);
}

static void go_through_door(Game *game)
{
    game_call_hook(game, HOOK_BEFORE_DOOR);
    hs_story_enter(game->story, game->leaving_by->to, game->leaving_by->spawn);
    game_arrive(game, NULL);
    game->has_progress = true;
    game_autosave(game);
}

// ---- Playing ----

void game_aim_camera(Game *game, bool at_once)
{
    SDL_Rect clear = game->box.area;
    if (game->box.open) {
        // The camera makes room as the box grows, but does not bob back with every short line. A
        // direction to the camera frames the scene afresh.
        int reach = game->box.waiting ? 0 : clear.h - game->box.frame.y + 16;
        game->box_reach =
            SDL_max(game->scene.gliding || game->scene.has_cut ? 0 : game->box_reach, reach);
        clear.h -= game->box_reach;
    } else {
        game->box_reach = 0;
    }
    const Entity *partner = game->encounter.partner;
    scene_aim(&game->scene, partner != NULL ? partner->body : NULL, clear, at_once, game->ticks);
}

bool game_write_slot(Game *game, int slot)
{
    if (!saves_write(&game->saves, game->story, slot, &game->problems)) {
        return false;
    }
    Scene *scene = &game->scene;
    if (game->fade == FADE_TICKS) {
        game_aim_camera(game, true); // It is still aimed at the last map.
    }
    scene_draw(scene, 0, false);
    SDL_Point hero = {(int)game->stage.hero.x - scene->camera.x,
                      (int)(game->stage.hero.y - game->stage.tile / 2) - scene->camera.y};
    HsBuffer path = {0};
    thumbnail_write(&game->window, hero, slot_picture_path(game->saves.folder.text, slot, &path));
    hs_buffer_free(&path);
    return true;
}

// After an ending the autosave stays as it was, at the last choice before it.
void game_autosave(Game *game)
{
    if (!game->playing || game->options.scripted || game->saves.folder.length == 0) {
        return;
    }
    const char *ending = hearsay_ending(game->story->world);
    if (ending != NULL) {
        progress_note_ending(&game->progress, ending);
    } else if (game->has_progress) {
        game_write_slot(game, AUTOSAVE);
    }
    progress_write(&game->progress, &game->problems);
}

void game_advance(Game *game)
{
    check_talk(game, encounter_advance(&game->encounter));
}

// Acts out directions until one takes time, or the talk has something for the box. Dice come first.
static void play_scene(Game *game, bool hurry)
{
    StagingResult result = STAGING_RESTS;
    bool at_once = game->box.pace == PACE_INSTANT;
    // A talk may send directions without end, so one tick takes only so many.
    for (int taken = 0; taken < 1000 && game->box.open && !game->box.roll.on_show; taken++) {
        result = staging_update(&game->staging, hurry || at_once);
        if (result == STAGING_NEW_MAP) {
            follow_talk(game);
        } else if (result == STAGING_GO_ON) {
            check_talk(game, encounter_resume(&game->encounter));
        } else {
            break;
        }
        hurry = false;
    }
    game->box.waiting = result != STAGING_RESTS && !game->box.roll.on_show;
}

void game_talk_to(Game *game, Entity *entity)
{
    hero_stop(&game->hero);
    check_talk(game, encounter_start(&game->encounter, entity));
    play_scene(game, false);
    game->has_progress = game->has_progress || game->box.open;
}

static void update_map(Game *game, const HsActions *actions)
{
    const HsDoor *door = hero_move(&game->hero, actions);
    stage_move_bodies(&game->stage);
    encounter_update_range(&game->encounter);
    if (door != NULL) {
        game_leave_by(game, door);
        return;
    }
    Entity *entity = encounter_next_trigger(&game->encounter);
    entity = entity != NULL ? entity : hero_wants_talk(&game->hero, actions->press.kind);
    if (entity != NULL) {
        game_talk_to(game, entity);
    }
}

// While the box is open it gets all the input, and the map stands still.
static void update_talk(Game *game, const HsActions *actions)
{
    bool was_asking = box_is_asking(&game->box);
    HsActions passed_on = skip_update(&game->skip, &game->box, *actions);
    HsPressKind press = passed_on.press.kind;
    play_scene(game, false);
    bool in_scene = game->box.waiting;
    BoxResult result = in_scene ? (BoxResult){BOX_WAITS, 0} : box_update(&game->box, &passed_on);
    check_talk(game, encounter_respond(&game->encounter, result));
    play_scene(game, in_scene && (press == HS_PRESS_CONFIRM || press == HS_PRESS_CLICK));
    if (result.kind == BOX_CLOSED) {
        hero_end_talk(&game->hero);
        game->skip.on = false;
    }
    if (result.kind == BOX_CLOSED && hearsay_ending(game->story->world) != NULL) {
        screens_open(&game->screens, SCREEN_ENDING);
    }
    if (result.kind == BOX_CLOSED || (!was_asking && box_is_asking(&game->box))) {
        game_autosave(game); // A save may be made at any beat, so a menu is as good as any.
    }
}

static Pace pace_of(const Game *game)
{
    if (game->autopilot) {
        return game->options.headless ? PACE_INSTANT : PACE_BRISK;
    }
    return game->settings.values[SETTING_AUTO_ADVANCE] != 0 ? PACE_READER : PACE_PLAYER;
}

void game_update_play(Game *game, const HsActions *actions)
{
    game->saves.ticks_played++;
    if (game->leaving_by != NULL) {
        if (++game->fade >= FADE_TICKS) {
            go_through_door(game);
        }
        return;
    }
    game->box.pace = pace_of(game);
    game->box.in_fight = game->hud.fight.is_on;
    if (game->box.open) {
        update_talk(game, actions);
    } else if (!game->autopilot && !game->frozen) {
        update_map(game, actions);
    }
    if (game->autopilot) {
        game_call_hook(game, HOOK_AUTOPILOT);
    }
    stage_animate(&game->stage);
    staging_tick(&game->staging);
    // What a roll brought is held back until the dice have landed.
    if (!game->box.roll.on_show || game->box.roll.ticks >= ROLL_LANDS) {
        hud_update(&game->hud, game->box.open);
    }
}

// ---- The language ----

bool game_set_language(Game *game, const char *code)
{
    if (!hs_story_set_language(game->story, code, &game->problems)) {
        return false;
    }
    ui_set_language(&game->ui, code, &game->problems);
    hud_sync(&game->hud);
    if (hearsay_talking_to(game->story->world) != NULL && game->playing &&
        game->staging.phase == STAGING_IDLE) {
        // The line and the menu are fetched again; no node is entered twice.
        bool was_asking = game->box.choices.list.count > 0;
        uint32_t selected = game->box.choices.selected;
        game->box.repeating = true;
        box_close(&game->box);
        hearsay_repeat(game->story->world);
        game_advance(game);
        if (was_asking && game->box.choices.list.count == 0) {
            game_advance(game);
        }
        choices_select(&game->box.choices, selected);
        game->box.repeating = false;
    }
    return true;
}
