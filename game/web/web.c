#include "game/web/web.h"

#include "base/text.h"
#include "cli/console.h"
#include "game/commands.h"
#include "game/devtools/devtools.h"
#include "game/devtools/inspector/state.h"
#include "game/loop.h"

static Game game;
static Devtools tools;
static HsNames paths;

void web_add_path(const char *path)
{
    hs_names_add(&paths, path);
}

bool web_open(const char *language, const char *seed, bool trace, bool inspector, bool has_gpu)
{
    GameOptions options = {.paths = paths.list.at,
                           .path_count = paths.list.count,
                           .language = language[0] != '\0' ? hs_copy_string(NULL, language) : NULL,
                           .in_page = true,
                           .no_inspector = !inspector};
    options.has_seed = hs_parse_count(seed, &options.seed);
    if (!has_gpu) {
        SDL_SetHint(SDL_HINT_RENDER_DRIVER, "software");
        SDL_SetHint(SDL_HINT_FRAMEBUFFER_ACCELERATION, "0");
    }
    if (!game_open(&game, &options) ||
        !devtools_begin(&tools, &game, NULL, trace ? stdout : NULL)) {
        hs_flush_problems(&game.problems);
        return false;
    }
    game_flush_problems(&game);
    return true;
}

bool web_frame(double seconds)
{
    int due = hs_window_ticks_due(&game.window, seconds, TICKS_PER_SECOND);
    return due == 0 || game_frame(&game, due);
}

void web_resize(int width, int height)
{
    SDL_SetWindowSize(game.window.handle, width, height);
    game.window.composed = false; // A canvas that is given a size is wiped.
}

bool web_wants_full_screen(void)
{
    return game.settings.values[SETTING_FULL_SCREEN] != 0;
}

void web_note_full_screen(bool on)
{
    game.settings.values[SETTING_FULL_SCREEN] = on;
    screens_rewrite(&game.screens);
}

void web_rest(void)
{
    game_autosave(&game);
    if (tools.inspector != NULL) {
        coverage_save(&tools.inspector->coverage, &game.problems);
    }
}

const char *web_storage_warning(void)
{
    return tr(&game.ui, "This browser cannot keep your saves. They last until the page is closed.");
}

bool web_is_inspecting(void)
{
    return tools.inspector != NULL && tools.inspector->open;
}

const char *web_write_route(void)
{
    static const char path[] = "/tmp/route.txt";
    return hs_run_write(&tools.recorder.run, path, &game.problems) ? path : "";
}

const char *web_write_coverage(void)
{
    Coverage *coverage = &tools.inspector->coverage;
    coverage->unsaved = true; // Even an empty file is an answer.
    coverage_save(coverage, &game.problems);
    return hs_buffer_text(&coverage->path);
}

void web_load(const char *path)
{
    HsSource file;
    if (hs_source_read(&file, path, &game.problems)) {
        if (file.text[strspn(file.text, " \t\r\n")] == '{') {
            commands_load_file(&game, path);
        } else {
            // As with --route, the dice start from 0 unless the route says otherwise.
            bool had_seed = game.options.has_seed;
            game.options.seed = had_seed ? game.options.seed : 0;
            game.options.has_seed = true;
            game_start_new(&game);
            game.options.has_seed = had_seed;
            route_player_start_file(&tools.player, path);
        }
    }
    hs_source_close(&file);
}
