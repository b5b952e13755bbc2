#include "rig.h"

Game game;
Devtools tools;
static FILE *trace_file;
static bool is_open;
static const char *story_path;
static int player_number;

void open_game_with(GameOptions options)
{
    setenv("SDL_VIDEODRIVER", "dummy", 1);
    setenv("SDL_AUDIODRIVER", "dummy", 1);
    setenv("LANG", "C", 1);
    unsetenv("LANGUAGE");
    setenv("XDG_DATA_HOME", scratch_path(formatted("player%d", player_number)), 1);
    options.has_seed = true;
    trace_file = fopen(scratch_path("trace"), "w");
    is_open = true;
    if (!game_open(&game, &options) || !devtools_begin(&tools, &game, NULL, trace_file)) {
        fail_msg("%s", hs_first_error(&game.problems));
    }
    run_ticks(FADE_TICKS);
}

void open_game(const char *path)
{
    story_path = path;
    open_game_with((GameOptions){.paths = &story_path, .path_count = path != NULL});
}

void quit_game(void)
{
    if (is_open) {
        game_close(&game);
        fclose(trace_file);
    }
    is_open = false;
}

int close_game(void **state)
{
    (void)state;
    quit_game();
    player_number++;
    return 0;
}

void run_ticks(int count)
{
    for (int i = 0; i < count; i++) {
        game_tick(&game);
    }
}

static void send_key(Uint32 type, SDL_Scancode key)
{
    // The key code is a Russian layout's, to show that only the position counts.
    SDL_Event event = {.key = {.type = type, .keysym = {.scancode = key, .sym = 0x446}}};
    assert_int_equal(SDL_PushEvent(&event), 1);
}

void key_down(SDL_Scancode key)
{
    send_key(SDL_KEYDOWN, key);
}

void key_up(SDL_Scancode key)
{
    send_key(SDL_KEYUP, key);
}

void tap(SDL_Scancode key)
{
    key_down(key);
    key_up(key);
    run_ticks(1);
}

void hold(SDL_Scancode key, int ticks)
{
    key_down(key);
    run_ticks(ticks);
    key_up(key);
    run_ticks(1);
}

void push_click(SDL_Point at, int scale)
{
    SDL_Event event = {.button = {.type = SDL_MOUSEBUTTONDOWN,
                                  .button = SDL_BUTTON_LEFT,
                                  .x = at.x * scale,
                                  .y = at.y * scale}};
    SDL_PushEvent(&event);
    event.type = SDL_MOUSEBUTTONUP;
    SDL_PushEvent(&event);
}

void click(SDL_Point at)
{
    push_click(at, game.window.canvas.scale);
    run_ticks(1);
}

void turn_wheel(int steps_down)
{
    SDL_Event event = {.wheel = {.type = SDL_MOUSEWHEEL, .y = -steps_down}};
    SDL_PushEvent(&event);
    run_ticks(1);
}

SDL_Point middle_of(SDL_Rect rect)
{
    return (SDL_Point){rect.x + rect.w / 2, rect.y + rect.h / 2};
}

void read_on(void)
{
    for (int presses = 0; game.box.open && !box_is_asking(&game.box); presses++) {
        assert_true(presses < 200);
        tap(SDL_SCANCODE_RETURN);
        run_ticks(3);
    }
    run_ticks(30);
}

void pick_row(const char *label)
{
    assert_true(game.screens.count > 0);
    const Page *page = &game.screens.pages[game.screens.count - 1];
    for (int moves = 0; strstr(page->rows.at[page->selected].label, label) == NULL; moves++) {
        assert_true(moves < 200);
        tap(SDL_SCANCODE_DOWN);
    }
    tap(SDL_SCANCODE_RETURN);
}

int follow(const char *route)
{
    assert_true(route_player_start_text(&tools.player, "route", route));
    for (int ticks = 0; game.autopilot; ticks++) {
        assert_true(ticks < 500000);
        game_tick(&game);
    }
    return game.exit_code;
}

const char *trace(void)
{
    return file_text(scratch_path("trace"));
}

int traced(const char *part)
{
    return count_of(trace(), quoted(part));
}
