#include "tool/play.h"

#include "base/text.h"
#include "cli/console.h"
#include "replay/trace.h"
#include "tool/play_prompt.h"
#include "tool/play_text.h"
#include "tool/tool.h"

#include <stdlib.h>
#include <time.h>

// Talks are pulled beat by beat. Only what a step itself causes, such as the EMIT of a `do`, comes
// through the group.
static void overhear(void *user, const HearsayMessage *message)
{
    play_output_beat(user, message->beat);
}

static void echo_step(const Player *player, const HsStep *step)
{
    if (player->screen != NULL && step->kind != HS_STEP_RESTORE) {
        HsBuffer text = {0};
        hs_step_write(&text, step);
        play_say(player, FAINT, "> %s", hs_buffer_text(&text));
        hs_buffer_free(&text);
    }
}

static int follow_route(Player *player, HsRoute *route)
{
    HsStep step;
    HsRouteStatus status;
    while ((status = hs_route_next(route, &step, &player->problems)) == HS_ROUTE_STEP) {
        echo_step(player, &step);
        HsStepResult result = hs_run_step(&player->run, &step, &player->problems);
        play_follow_up(player, result);
        if (!result.ok) {
            return HS_EXIT_FAULTS;
        }
        fflush(stdout);
    }
    return status == HS_ROUTE_END ? HS_EXIT_OK : HS_EXIT_UNUSABLE;
}

static void set_screen(Player *player, FILE *screen)
{
    enum { NARROWEST = 20, WIDEST = 100 };
    const char *columns = getenv("COLUMNS");
    int32_t width = hs_terminal_width(screen);
    if (columns != NULL) {
        hs_parse_int(columns, &width);
    }
    player->screen = screen;
    player->colour = hs_wants_colour(screen);
    player->width = width < NARROWEST ? 0 : width > WIDEST ? WIDEST : width - 1;
}

static int play(HsStory *story, const char *route_path, bool json)
{
    bool at_prompt = route_path == NULL;
    Player player = {.run = {.story = story,
                             .records = at_prompt,
                             .rewinds_everything = true,
                             .trace = json ? stdout : NULL}};
    if (at_prompt || !json) {
        set_screen(&player, json ? stderr : stdout);
    }
    hs_run_new_game(&player.run, story->options.seed);
    hearsay_register(story->world, HEARSAY_HERO, overhear, &player);
    hearsay_explain(story->world, at_prompt);
    hs_warn_of_zero_divisions(story, &player.problems);
    hs_flush_problems(&player.problems);

    int code = HS_EXIT_OK;
    HsRoute route = {0};
    bool opened = at_prompt || hs_route_open(&route, route_path, &player.problems);
    if (at_prompt) {
        play_at_prompt(&player);
    } else {
        code = opened ? follow_route(&player, &route) : HS_EXIT_UNUSABLE;
    }
    hs_flush_problems(&player.problems);
    hs_print_state(opened ? player.run.trace : NULL, story->world);

    hs_route_close(&route);
    hs_buffer_free(&player.hidden);
    hs_run_free(&player.run);
    return code;
}

int play_main(int argc, char **argv)
{
    HsStoryOptions options = {0};
    const char *route = NULL;
    bool json = false;
    bool has_seed = false;
    const HsArgument flags[] = {
        {.name = "--route",
         .value = "FILE",
         .help = "Follow a route; - reads it from standard input, step by step",
         .text = &route},
        {.name = "--seed",
         .value = "N",
         .help = "Seed the dice (default: 0 for a route, else the clock)",
         .number = &options.seed,
         .given = &has_seed},
        {.name = "--lang",
         .value = "CODE",
         .help = "Use one of the story's translations",
         .text = &options.language},
        {.name = "--json", .help = "Print one JSON event a line", .on = &json},
    };
    HsCommandLine line = {
        .program = "hearsay play",
        .usage = "PATH... [--route FILE] [--seed N] [--lang CODE] [--json]",
        .about = "Plays a story file, a map or dialogue files in the terminal, ignoring walls.\n"
                 "Type `help` while playing for the tester's commands.",
        .flags = flags,
        .flag_count = HS_COUNT(flags)};
    if (!hs_parse_arguments(&line, argc, argv)) {
        return line.exit_code;
    }
    if (!has_seed && route == NULL) {
        options.seed = (uint64_t)time(NULL);
    }
    HsStory *story = tool_open_story(&line, &options);
    int code = story != NULL ? play(story, route, json) : HS_EXIT_UNUSABLE;
    hs_story_close(story);
    return code;
}
