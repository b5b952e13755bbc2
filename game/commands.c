#include "game/commands.h"

void commands_keep_settings(Game *game)
{
    game_apply_settings(game);
    if (game->settings_file.length > 0) {
        settings_write(&game->settings, game->settings_file.text, &game->problems);
    }
    screens_rewrite(&game->screens);
}

static void turn_language(Game *game, int step)
{
    const HsStory *story = game->story;
    int count = (int)story->translations.count + 1;
    int next = (game_language_number(story, story->language) + step + count) % count;
    const char *code = next > 0 ? story->translations.at[next - 1].code : NULL;
    if (game_set_language(game, code)) {
        SDL_strlcpy(game->settings.language, code != NULL ? code : "source",
                    sizeof game->settings.language);
        SDL_SetWindowTitle(game->window.handle, story_text(story, story->title, "Hearsay"));
        commands_keep_settings(game);
    }
}

static void save(Game *game, int slot)
{
    bool saved = game_write_slot(game, slot);
    screens_rewrite(&game->screens);
    ui_sound(&game->ui, saved ? "journal" : "denied", 100);
}

void commands_load_file(Game *game, const char *path)
{
    game_call_hook(game, HOOK_BEFORE_LOAD);
    if (!saves_load_file(game->story, path, &game->problems)) {
        return;
    }
    game_call_hook(game, HOOK_AFTER_LOAD);
    game->autopilot = false;
    game->has_progress = true;
    game->fade = FADE_TICKS;
    game_resume(game);
    game_advance(game);
}

static void load(Game *game, int slot)
{
    HsBuffer path = {0};
    commands_load_file(game, slot_path(hs_buffer_text(&game->saves.folder), slot, &path));
    hs_buffer_free(&path);
}

static void bind_control(Game *game, HsControl control)
{
    const HsPress *press = &game->actions.press;
    HsBindings *bindings = &game->settings.bindings;
    bool bound = press->is_button ? hs_bind_button(bindings, control, press->button)
                                  : hs_bind_key(bindings, control, press->key);
    ui_sound(&game->ui, bound ? "confirm" : "denied", 100);
    commands_keep_settings(game);
}

static void leave_to_title(Game *game)
{
    game_autosave(game);
    box_close(&game->box);
    screens_close_all(&game->screens);
    game->playing = game->autopilot = false;
    game->leaving_by = NULL;
    game->fade = FADE_TICKS;
    screens_open(&game->screens, SCREEN_TITLE);
}

void commands_run(Game *game, MenuResult picked)
{
    switch (picked.action) {
    case DO_NEW_GAME: game_start_new(game); break;
    case DO_LOAD: load(game, picked.argument); break;
    case DO_SAVE: save(game, picked.argument); break;
    case DO_TURN_SETTING:
        settings_turn(&game->settings, (Setting)picked.argument, picked.step);
        commands_keep_settings(game);
        break;
    case DO_TURN_LANGUAGE: turn_language(game, picked.step); break;
    case DO_BIND: bind_control(game, (HsControl)picked.argument); break;
    case DO_RESET_CONTROLS:
        game->settings.bindings = hs_usual_bindings;
        commands_keep_settings(game);
        break;
    case DO_CALL:
        screens_close_all(&game->screens);
        game_talk_to(game, stage_entity(&game->stage, &game->story->unplaced.at[picked.argument]));
        break;
    case DO_LEAVE_TO_TITLE: leave_to_title(game); break;
    case DO_QUIT: game->quit = true; break;
    default: break;
    }
}
