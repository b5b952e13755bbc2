#include "game/game.h"

#include "cli/console.h"
#include "game/devtools/inspector/inspector.h"
#include "game/encounter.h"
#include "game/saves.h"
#include "game/ui/folders.h"
#include "game/ui/screens.h"
#include "game/world/hero.h"

#include <string.h>

// ---- Opening and closing ----

static bool has_language(const HsStory *story, const char *code)
{
    for (uint32_t i = 0; i < story->translations.count; i++) {
        if (strcmp(story->translations.at[i].code, code) == 0) {
            return true;
        }
    }
    return false;
}

// The player's own choice, or else the system's. A route's output depends on neither.
static void pick_usual_language(Game *game)
{
    SDL_Locale *locales = game->settings.language[0] == '\0' ? SDL_GetPreferredLocales() : NULL;
    bool by_system = locales != NULL && locales->language != NULL && game->options.path_count == 0;
    const char *code = by_system ? locales->language : game->settings.language;
    if (has_language(game->story, code)) {
        game_set_language(game, code);
    }
    SDL_free(locales);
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
    HsBuffer folder = {0};
    if (user_folder(&folder)) {
        hs_buffer_format(&game->settings_file, "%ssettings.json", folder.text);
        settings_read(&game->settings, hs_buffer_text(&game->settings_file), &game->problems);
        saves_find_folder(game, folder.text);
    }
    hs_buffer_free(&folder);
}

static bool open_window(Game *game)
{
    const GameOptions *options = &game->options;
    HsWindowOptions wanted = {
        .title = story_text(game->story, game->story->title, "Hearsay"),
        .width = options->size.x > 0 ? options->size.x : 1280,
        .height = options->size.y > 0 ? options->size.y : 720,
        .headless = options->headless,
    };
    if (!hs_window_open(&game->window, &wanted, &game->problems) ||
        !ui_open(&game->ui, &game->window.canvas, game->window.renderer, &game->problems)) {
        return false;
    }
    hs_window_set_icon(&game->window, ui_asset(&game->ui, "ui/icon.png"));
    ui_set_language(&game->ui, options->language, &game->problems);
    return true;
}

static void fit(Game *game)
{
    SDL_Point view = game->playing ? scene_wanted_view(&game->scene) : screens_title_view(game);
    hs_window_fit(&game->window, view, game->settings.values[SETTING_TEXT_SIZE] - 1);
    const HsCanvas *canvas = &game->window.canvas;
    SDL_Rect area = {0, 0, canvas->width - game->side_panel, canvas->height};
    if (!SDL_RectEquals(&area, &game->box.area)) {
        game->box.area = game->hud.area = area;
        game->box_reach = 0;
        box_fit(&game->box);
    }
}

bool game_open(Game *game, const GameOptions *options)
{
    *game = (Game){.options = *options, .settings = settings_default()};
    game->run = (HsRun){.records = !options->headless, .extra = saves_write_extra, .user = game};
    game->box.ui = game->hud.ui = game->scene.ui = &game->ui;
    game->box.data = game->hud.data = game->scene.data = &game->data;
    game->scene.window = &game->window;
    game->scene.stage = &game->stage;
    game->hud.scene = &game->scene;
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
    if (!inspector_create(game)) {
        return false;
    }
    game->reload.on = options->path_count > 0 && !options->headless;
    if (options->language == NULL && !options->scripted && !options->headless) {
        pick_usual_language(game);
    }
    game_apply_settings(game);
    fit(game);
    if (options->path_count > 0 || options->scripted) {
        game_start_new(game);
    } else {
        screens_open(game, SCREEN_TITLE);
    }
    return true;
}

void game_wake_devices(Game *game)
{
    hs_input_find_gamepads();
    game->ui.sound = hs_sound_open();
    game_apply_settings(game);
}

void game_apply_settings(Game *game)
{
    const int32_t *values = game->settings.values;
    hs_window_set_full_screen(&game->window, values[SETTING_FULL_SCREEN] != 0);
    hs_sound_set_volume(game->ui.sound, values[SETTING_SOUND] * 10, values[SETTING_MUSIC] * 10);
    game->box.text_speed = values[SETTING_TEXT_SPEED];
}

void game_close(Game *game)
{
    inspector_destroy(game);
    reload_free(&game->reload);
    route_player_stop(&game->player);
    for (int i = 0; i < MAX_SCREENS; i++) {
        page_free(&game->screens[i]);
    }
    hud_free(&game->hud);
    box_free(&game->box);
    scene_free(&game->scene);
    stage_free(&game->stage);
    hs_run_free(&game->run);
    game_data_free(&game->data);
    hs_story_close(game->story);
    ui_close(&game->ui);
    hs_input_close(&game->input);
    hs_window_close(&game->window);
    hs_problems_free(&game->problems);
    hs_buffer_free(&game->settings_file);
    hs_buffer_free(&game->saves_folder);
    hs_buffer_free(&game->extra);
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

// ---- A tick ----

static HsActions next_actions(Game *game)
{
    HsActions actions = hs_input_next(&game->input);
    SDL_Point pixels = hs_window_to_pixels(&game->window, actions.pointer);
    int scale = SDL_max(1, game->window.canvas.scale);
    actions.pointer = (SDL_Point){pixels.x / scale, pixels.y / scale};
    if (actions.press.kind == HS_PRESS_CLICK && game->screen_count == 0) {
        actions.press.kind = hud_click(&game->hud, actions.pointer);
    }
    game->device = actions.device;
    game->pointer = actions.pointer;
    game->quit = game->quit || actions.quit;
    return actions;
}

static Pace pace_of(const Game *game)
{
    if (game->player.active) {
        return game->options.headless ? PACE_INSTANT : PACE_BRISK;
    }
    return game->settings.values[SETTING_AUTO_ADVANCE] != 0 ? PACE_READER : PACE_PLAYER;
}

static void update_play(Game *game, const HsActions *actions)
{
    game->played++;
    if (game->leaving_by != NULL) {
        if (++game->fade >= FADE_TICKS) {
            const HsDoor *door = game->leaving_by;
            game->leaving_by = NULL;
            game_step(game, &(HsStep){.kind = HS_STEP_DOOR, .name = door->name});
        }
        return;
    }
    game->box.pace = pace_of(game);
    if (game->box.open) {
        encounter_update_talk(game, actions);
    } else if (!game->player.active && !inspector_has_keys(game)) {
        hero_update(game, actions);
    }
    if (game->player.active) {
        route_player_update(game);
    }
    stage_animate(&game->stage);
    // What a roll brought is held back until the dice have landed.
    if (!game->box.roll.on_show || game->box.roll.ticks >= ROLL_LANDS) {
        hud_update(&game->hud, game->box.open);
    }
}

static void aim_camera(Game *game, bool at_once)
{
    SDL_Rect clear = game->box.area;
    if (game->box.open) {
        // The camera makes room as the box grows, but does not bob back with every short line.
        game->box_reach = SDL_max(game->box_reach, clear.h - game->box.frame.y + 16);
        clear.h -= game->box_reach;
    } else {
        game->box_reach = 0;
    }
    scene_aim(&game->scene, stage_body(&game->stage, game->partner), clear, at_once, game->ticks);
}

static void play_music(Game *game)
{
    const char *place = game->playing ? game->stage.map->name : NULL;
    const char *music = game_data_find(&game->data.places, place)->music;
    hs_sound_music(game->ui.sound, music != NULL ? music : game->data.music);
}

void game_tick(Game *game)
{
    fit(game);
    HsActions actions = next_actions(game);
    double walked = game->stage.gait.walked;
    game->ticks++;
    reload_update(game);
    inspector_update(game, &actions);
    game->fade -= game->fade > 0 && game->leaving_by == NULL;
    if (!screens_update(game, &actions)) {
        update_play(game, &actions);
    } else if (game->player.active && screens_top(game) == SCREEN_ENDING) {
        route_player_update(game); // A route may go on after an ending, to test it or to load.
    }
    while (inspector_wants_tick(game)) {
        update_play(game, &(HsActions){0});
    }
    hud_age_alarm(&game->hud);

    int step = (int)(game->stage.gait.walked * 0.75 + 0.7);
    if (step > (int)(walked * 0.75 + 0.7)) {
        ui_sound(&game->ui, step % 2 == 0 ? "step1" : "step2", 100);
    }
    fit(game);
    if (game->playing) {
        aim_camera(game, game->fade == FADE_TICKS);
    }
    play_music(game);
}

// ---- A frame ----

void game_settle(Game *game)
{
    fit(game);
    game->fade = 0;
    game->stage.lean = game->stage.wanted_lean;
    hud_settle(&game->hud);
    game->box.scene_ticks = game->box.scene.length > 0 ? SCENE_TICKS : 0;
    game->box.line.shown = game->box.note.shown = UINT32_MAX;
    box_fit(&game->box);
    screens_fit(game);
    if (game->playing) {
        aim_camera(game, true);
    }
}

void game_draw(Game *game)
{
    int dimming = SDL_max(255 * game->fade / FADE_TICKS, screens_dimming(game));
    dimming = SDL_max(dimming, 255 * game->box.scene_ticks / SCENE_TICKS);
    if (game->playing) {
        scene_draw(&game->scene, dimming, game->box.open || game->screen_count > 0);
    } else {
        screens_draw_backdrop(game);
        scene_dim(&game->scene, dimming);
    }

    hs_canvas_begin(&game->window.canvas);
    if (game->screen_count > 0) {
        screens_draw(game);
    } else {
        bool may_talk = !game->box.open && !game->player.active && game->fade == 0;
        if (game->box.scene_ticks > 0) {
            hud_draw_buttons(&game->hud);
        } else {
            hud_draw(&game->hud, may_talk ? hero_cue(game) : NULL, game->device,
                     game->box.open ? game->box.frame.y - 16 : game->box.area.h);
        }
        if (game->box.open) {
            box_draw(&game->box);
        }
    }
    hud_draw_alarm(&game->hud);
    hs_window_compose(&game->window);
    inspector_draw(game);
}
