// bench-game FRAMES [PATH]: runs the game's own loop without its sleep. With no path it stops at
// the title screen. With one, it measures FRAMES of walking, and then as many of a talk with the
// carter, in which a key is pressed every second and a half: text is typed, and menus open.
#include "bench.h"
#include "game/devtools/devtools.h"
#include "game/loop.h"

enum { PACING_TICKS = 30, READING_TICKS = 90 };

static Game game;
static Devtools tools;

static void run_frame(void)
{
    game_tick(&game);
    game_draw(&game);
    hs_window_present(&game.window);
}

static void send_key(Uint32 type, SDL_Scancode key)
{
    SDL_PushEvent(&(SDL_Event){.key = {.type = type, .keysym.scancode = key}});
}

static double time_walking(long frames)
{
    double start = cpu_seconds();
    for (long turn = 0; turn < frames / PACING_TICKS; turn++) {
        SDL_Scancode key = turn % 2 == 0 ? SDL_SCANCODE_RIGHT : SDL_SCANCODE_LEFT;
        send_key(SDL_KEYDOWN, key);
        for (int i = 0; i < PACING_TICKS; i++) {
            run_frame();
        }
        send_key(SDL_KEYUP, key);
    }
    require(!game.box.open && game.stage.gait.walked > 0, "the hero did not walk freely");
    return cpu_seconds() - start;
}

static void begin_talk(void)
{
    require(route_player_start_text(&tools.player, "route", "talk carter"), "the route is wrong");
    while (!game.box.open && game.autopilot) {
        game_tick(&game);
    }
    route_player_stop(&tools.player);
}

static double time_talking(long frames)
{
    double start = cpu_seconds();
    for (long i = 1; i <= frames; i++) {
        if (i % READING_TICKS == 0) {
            SDL_Scancode key = box_is_asking(&game.box) ? SDL_SCANCODE_DOWN : SDL_SCANCODE_RETURN;
            send_key(SDL_KEYDOWN, key);
            send_key(SDL_KEYUP, key);
        }
        run_frame();
    }
    require(game.box.open, "the dialog box is not open");
    return cpu_seconds() - start;
}

int main(int argc, char **argv)
{
    require(argc == 2 || argc == 3, "usage: bench-game FRAMES [PATH]");
    long frames = strtol(argv[1], NULL, 10);
    const char *path = argv[2];
    GameOptions options = {.paths = &path, .path_count = path != NULL, .has_seed = true};
    bool opened = game_open(&game, &options) && devtools_begin(&tools, &game, NULL, NULL);
    require(opened, hs_first_error(&game.problems));
    run_frame();
    printf("first_frame %f", wall_seconds());
    if (path != NULL) {
        game_wake_devices(&game);
        printf(" walking %f", time_walking(frames));
        begin_talk();
        printf(" talking %f", time_talking(frames));
    }
    printf("\n");
    game_close(&game);
    return 0;
}
