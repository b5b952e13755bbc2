#include "game/loop.h"

#include "game/commands.h"
#include "game/world/figure.h"

// ---- A tick ----

// A driver may lose every texture, as when the computer sleeps or the driver is updated.
static void remake_textures(Game *game)
{
    hs_window_forget_textures(&game->window);
    hs_images_forget_textures(game->ui.images);
    hs_glyphs_remake_textures(game->ui.glyphs);
    scene_forget_textures(&game->scene);
    game_fit(game);
    screens_rewrite(&game->screens);
}

static void read_input(Game *game)
{
    HsActions *actions = &game->actions;
    game->input.finger_steers =
        game->screens.count == 0 && !game->box.open && game->side_panel == 0;
    game->input.swipe_step = LINE * game->window.canvas.scale;
    *actions = hs_input_next(&game->input);
    SDL_Point pixels = hs_window_to_pixels(&game->window, actions->pointer);
    int scale = SDL_max(1, game->window.canvas.scale);
    actions->pointer = (SDL_Point){pixels.x / scale, pixels.y / scale};
    if (actions->press.kind == HS_PRESS_CLICK && game->screens.count == 0) {
        actions->press.kind = hud_click(&game->hud, actions->pointer);
    }
    game->quit = game->quit || actions->quit;
    if (actions->textures_lost) {
        remake_textures(game);
    }
}

static void update_screens_or_play(Game *game)
{
    if (game->actions.press.kind == HS_PRESS_FULL_SCREEN) {
        settings_turn(&game->settings, SETTING_FULL_SCREEN, 1);
        commands_keep_settings(game);
    }
    game->screens.from.has_gamepad = SDL_NumJoysticks() > 0;
    game->screens.from.may_call = !game->box.open && !game->autopilot && game->leaving_by == NULL;
    MenuResult picked = screens_update(&game->screens, &game->actions);
    commands_run(game, picked);
    if (!picked.used_tick) {
        game_update_play(game, &game->actions);
    } else if (game->autopilot && screens_top(&game->screens) == SCREEN_ENDING) {
        game_call_hook(game,
                       HOOK_AUTOPILOT); // A route may go on after an ending, to test it or to load.
    }
}

// The place gives the music and the ambience, unless a scene has asked for something else.
static void play_music(Game *game)
{
    const Staging *staging = &game->staging;
    Entry place = game->playing ? scene_place(&game->scene) : (Entry){0};
    HsLoops loops = {place.music != NULL ? place.music : game->data.music, place.ambience,
                     game->playing && staging->hushed};
    if (game->playing && staging->music.length > 0) {
        loops.music = staging->music.text;
    }
    hs_sound_loop(game->ui.sound, loops);
    if (place.sound != NULL && place.every > 0 && !loops.hushed && game->screens.count == 0 &&
        game->ticks % ((int64_t)place.every * TICKS_PER_SECOND) == 0) {
        ui_sound(&game->ui, place.sound, 100);
    }
}

void game_tick(Game *game)
{
    double walked = game->stage.gait.walked;
    game_fit(game);
    read_input(game);
    game->ticks++;
    game->ui.ticks++;
    game_call_hook(game, HOOK_BEFORE_TICK);
    game->fade -= game->fade > 0 && game->leaving_by == NULL;
    update_screens_or_play(game);
    game_call_hook(game, HOOK_AFTER_TICK);
    game->hud.alarm_ticks -= game->hud.alarm_ticks > 0;

    int step = (int)(game->stage.gait.walked * 0.75 + 0.7);
    if (step > (int)(walked * 0.75 + 0.7)) {
        ui_sound(&game->ui, step % 2 == 0 ? "step1" : "step2", 100);
    }
    game_fit(game);
    if (game->playing) {
        game_aim_camera(game, game->fade == FADE_TICKS);
    }
    play_music(game);
}

// ---- A frame ----

void game_settle(Game *game)
{
    game_fit(game);
    game->fade = 0;
    game->stage.lean = game->stage.wanted_lean;
    figures_settle(&game->stage);
    hud_settle(&game->hud);
    game->box.scene_ticks = game->box.scene.length > 0 ? SCENE_TICKS : 0;
    game->box.line.shown = game->box.note.shown = UINT32_MAX;
    box_fit(&game->box);
    screens_fit(&game->screens);
    if (game->playing) {
        game_aim_camera(game, true);
    }
}

void game_draw(Game *game)
{
    int dimming = SDL_max(255 * game->fade / FADE_TICKS, screens_dimming(&game->screens));
    dimming = SDL_max(dimming, 255 * game->box.scene_ticks / SCENE_TICKS);
    dimming = SDL_max(dimming, game->playing ? 255 * game->staging.dark / BLACKOUT_TICKS : 0);
    if (game->playing) {
        scene_draw(&game->scene, dimming,
                   (game->box.open && !game->box.waiting) || game->screens.count > 0);
    } else {
        screens_draw_backdrop(&game->screens, game->ticks);
        scene_dim(&game->scene, dimming);
    }

    hs_canvas_begin(&game->window.canvas);
    if (game->screens.count > 0) {
        screens_draw(&game->screens);
    } else {
        bool may_talk = !game->box.open && !game->autopilot && game->fade == 0;
        if (game->box.scene_ticks > 0 || game->staging.blacked_out) {
            hud_draw_buttons(&game->hud);
        } else {
            hud_draw(&game->hud, may_talk ? hero_cue(&game->hero, &game->actions) : NULL,
                     game->actions.device,
                     game->box.open ? game->box.frame.y - 16 : game->box.area.h);
        }
        if (game->box.open && !game->box.waiting) {
            box_draw(&game->box);
            skip_draw(&game->skip, &game->box, game->actions.device);
        }
    }
    hud_draw_alarm(&game->hud);
    hs_window_compose(&game->window);
    game_call_hook(game, HOOK_AFTER_DRAW);
}

bool game_frame(Game *game, int ticks_due)
{
    hs_sound_pause(game->ui.sound, hs_window_is_hidden(&game->window));
    for (int i = 0; i < ticks_due && !game->quit; i++) {
        game_tick(game);
    }
    if (ticks_due > 0) {
        game_draw(game);
        hs_window_present(&game->window);
    } else {
        // The window is minimised. A reset must still be seen by the next tick.
        HsActions ignored = hs_input_next(&game->input);
        game->quit = ignored.quit;
        game->input.state.textures_lost = ignored.textures_lost;
    }
    if (!game->devices_awake) {
        game_wake_devices(game);
    }
    if (game->quit) {
        game_autosave(game);
    }
    game_flush_problems(game);
    return !game->quit;
}
