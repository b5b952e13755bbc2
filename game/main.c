// main.c: the command line of hearsay-demo, and its loop.
#include "cli/arguments.h"
#include "cli/console.h"
#include "game/loop.h"
#include "platform/png_file.h"

#ifdef WITH_DEVTOOLS
#include "game/devtools/devtools.h"
#endif

typedef struct {
    GameOptions game;
    const char *route, *screenshot, *map_picture;
    bool trace;
} Request;

static int render_map(const Request *request)
{
    HsProblems problems = {0};
    // A lone map is read for its art alone, so that it can be drawn before its dialogue is written.
    const GameOptions *options = &request->game;
    HsMap *map = options->path_count == 1 ? hs_map_read(options->paths[0], &problems) : NULL;
    HsStory *story = NULL;
    if (map == NULL) {
        hs_problems_free(&problems);
        story = game_open_story(options, &problems);
    }
    const HsMap *drawn = story != NULL ? story->map->tiled : map;
    bool done = drawn != NULL && hs_map_render_png(drawn, request->map_picture, &problems);
    hs_flush_problems(&problems);
    hs_map_free(map);
    hs_story_close(story);
    return done ? HS_EXIT_OK : HS_EXIT_UNUSABLE;
}

// Returns false after reporting.
static bool begin(Game *game, const Request *request)
{
#ifdef WITH_DEVTOOLS
    static Devtools tools;
    return devtools_begin(&tools, game, request->route, request->trace ? stdout : NULL);
#else
    if (request->route != NULL || request->trace) {
        hs_report(&game->problems, HS_ERROR, (HsPlace){0},
                  "%s needs game/devtools, which this program was built without",
                  request->trace ? "--trace" : "--route");
        return false;
    }
    game_begin(game);
    return true;
#endif
}

// Asked before playing, so that a session is not spent on a screenshot that will be refused.
static bool may_save_screenshot(Game *game, const char *path)
{
    bool may = path == NULL || hs_may_replace(path, &hs_png_kind, &game->problems);
    for (uint32_t i = 0; may && i < game->story->maps.count; i++) {
        may = !hs_would_overwrite_art(path, game->story->maps.at[i]->tiled, &game->problems);
    }
    return may;
}

static int play(Game *game, const Request *request)
{
    if (!game_open(game, &request->game) || !may_save_screenshot(game, request->screenshot) ||
        !begin(game, request)) {
        return HS_EXIT_UNUSABLE;
    }
    game_flush_problems(game);
    hs_close_own_terminal();
    if (request->game.headless) {
        while (game->autopilot && !game->quit) {
            game_tick(game);
            game_flush_problems(game);
        }
        game_settle(game);
    } else {
        while (game_frame(game, hs_window_wait(&game->window, TICKS_PER_SECOND))) {
        }
    }
    if (request->screenshot != NULL) {
        game_draw(game);
        if (!hs_window_save_png(&game->window, request->screenshot, &game->problems)) {
            return HS_EXIT_UNUSABLE;
        }
    }
    return game->exit_code;
}

static int run(int argc, char **argv)
{
    hs_prepare_terminal();
    Request request = {0};
    GameOptions *options = &request.game;
    const HsArgument flags[] = {
        {"--trace", .on = &request.trace, .help = "Print what happens, one JSON event a line"},
        {"--route", "FILE", "Let the hero walk a route, then take over", .text = &request.route},
        {"--exit", .on = &options->headless,
         .help = "Run the route at full speed and quit; needs no display"},
        {"--screenshot", "FILE", "Save a PNG of the last frame", .text = &request.screenshot},
        {"--render-map", "FILE", "Save a PNG of the whole map and quit; needs no display",
         .text = &request.map_picture},
        {"--seed", "N", "Seed the dice (default: 0 for a route, else the clock)",
         .number = &options->seed, .given = &options->has_seed},
        {"--lang", "CODE", "Play in one of the story's translations", .text = &options->language},
    };
    HsCommandLine line = {
        .program = "hearsay-demo",
        .usage = "[PATH...] [OPTION...]",
        .about = "Plays a story file, a Tiled map or some dialogue files. With no path it opens "
                 "the\nbundled story.\n\n"
                 "Arrows or WASD move; Enter, Space or E confirm; 1 to 9 pick; Esc pauses.\n"
                 "A mouse or a gamepad does all the same.",
        .flags = flags,
        .flag_count = HS_COUNT(flags),
        .paths_optional = true,
    };
    if (!hs_parse_arguments(&line, argc, argv)) {
        return line.exit_code;
    }
    options->paths = line.paths;
    options->path_count = line.path_count;
    options->scripted = request.route != NULL;
    options->has_seed = options->has_seed || options->scripted; // A route always plays the same.
    if (request.map_picture != NULL) {
        return render_map(&request);
    }

    static Game game;
    int exit_code = play(&game, &request);
    hs_flush_problems(&game.problems);
    game_close(&game);
    return exit_code;
}

int main(int argc, char **argv)
{
    int exit_code = run(argc, argv);
    return hs_finish_output("hearsay-demo") ? exit_code : HS_EXIT_UNUSABLE;
}
