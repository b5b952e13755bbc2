#include "tool/play.h"

#include "base/system.h"
#include "base/text.h"
#include "cli/console.h"
#include "replay/trace.h"
#include "tool/play_commands.h"
#include "tool/play_text.h"
#include "tool/tool.h"

#include <stdlib.h>
#include <string.h>
#include <time.h>

// ---- The prompt: a line is a number from the list, a tester's command or a route's step ----

static void take_step(Player *player, const HsStep *step)
{
    HsStepResult result = hs_run_step(&player->run, step, &player->problems);
    play_follow_up(player, result);
    if (result.ok && (step->kind == HS_STEP_SAVE || step->kind == HS_STEP_EXPECT)) {
        play_say(player, GOOD, "%s", step->kind == HS_STEP_SAVE ? "Saved." : "It holds.");
    } else if (result.ok && hs_run_menu(&player->run) == NULL) {
        play_show_choices(player);
    }
}

static void pick(Player *player, uint64_t number)
{
    const HearsayMenu *menu = hs_run_menu(&player->run);
    Choices choices = menu == NULL ? play_list_choices(player->run.story) : (Choices){0};
    size_t count = menu != NULL ? menu->count : choices.count;
    if (count == 0) {
        play_say(player, BAD, "There is nothing to pick. Type help for what you can do.");
    } else if (number < 1 || number > count) {
        play_say(player, BAD, "Pick a number from 1 to %zu, or type help.", count);
    } else if (menu == NULL) {
        take_step(player, &choices.at[number - 1]);
    } else if (!menu->options[number - 1].enabled) {
        play_say(player, BAD, "That option is unavailable. Type why to see the reason.");
    } else {
        take_step(player,
                  &(HsStep){.kind = HS_STEP_CHOOSE, .name = menu->options[number - 1].node});
    }
    hs_free(NULL, choices.at);
}

static void take_typed_step(Player *player, const char *line)
{
    HsRoute route;
    HsStep step;
    HsProblems faults = {0};
    HsRouteStatus status = hs_route_open_text(&route, "", line, strlen(line), &faults)
                               ? hs_route_next(&route, &step, &faults)
                               : HS_ROUTE_ERROR;
    if (status == HS_ROUTE_STEP) {
        step.place = (HsPlace){0};
        take_step(player, &step);
    } else if (status == HS_ROUTE_ERROR) {
        // A fault in the first word means that it was not meant as a step at all.
        bool is_step = faults.list.count > 0 && faults.list.at[0].place.column > 1;
        play_say(player, BAD, "%s",
                 is_step ? faults.list.at[0].message : "Type a number from the list, or help.");
    }
    hs_route_close(&route);
    hs_problems_free(&faults);
}

// Returns false at the end of the input. The line has no blanks around it.
static bool read_line(Player *player, HsBuffer *line)
{
    int c = 0;
    fputs("> ", player->screen);
    fflush(player->screen);
    hs_buffer_clear(line);
    while (line->length < HS_MAX_FILE_SIZE && (c = getchar()) != EOF && c != '\n') {
        if (line->length > 0 || (c != ' ' && c != '\t')) {
            hs_buffer_char(line, (char)c);
        }
    }
    while (line->length > 0 && strchr(" \t\r", line->text[line->length - 1]) != NULL) {
        hs_buffer_cut(line, line->length - 1);
    }
    // A terminal has echoed the line already. Otherwise the transcript would lack it.
    if (c == EOF || !hs_is_terminal(stdin)) {
        play_say(player, PLAIN, "%s", hs_is_terminal(stdin) ? "" : hs_buffer_text(line));
    }
    return c != EOF || line->length > 0;
}

// Plays from standard input until it ends.
static void play_at_prompt(Player *player)
{
    const HsStory *story = player->run.story;
    if (story->title != NULL) {
        play_say(player, STRONG, "%s", hearsay_translate(story->world, "story", story->title));
    }
    play_say(player, FAINT, "Type a number to choose, or help.");
    if (story->map == NULL && story->unplaced.count == 1 &&
        play_will_talk(story, story->unplaced.at) &&
        !play_offers_titles(story, story->unplaced.at)) {
        play_say(player, PLAIN, "%s", "");
        pick(player, 1);
    } else {
        play_show_choices(player);
    }
    HsBuffer line = {0};
    while (!player->done && !ferror(player->screen) && read_line(player, &line)) {
        const char *text = hs_buffer_text(&line);
        uint64_t number = 0;
        if (text[0] == '\0') {
            play_show_choices(player);
        } else if (hs_parse_count(text, &number)) {
            pick(player, number);
        } else if (!play_command(player, text)) {
            take_typed_step(player, text);
        }
    }
    hs_buffer_free(&line);
}

// ---- Routes ----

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

// ---- The verb ----

// Talks are pulled beat by beat. Only what a step itself causes, such as the EMIT of a `do`, comes
// through the group.
static void on_message(void *user, const HearsayMessage *message)
{
    play_output_beat(user, message->beat);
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
    hearsay_register(story->world, HEARSAY_HERO, on_message, &player);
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

static bool read_saliency(const char *name, HearsaySaliency *saliency)
{
    static const char *const names[] = {[HEARSAY_SALIENCY_RANDOM] =
                                            "random_best_least_recently_seen",
                                        [HEARSAY_SALIENCY_LEAST_SEEN] = "best_least_recently_seen",
                                        [HEARSAY_SALIENCY_BEST] = "best",
                                        [HEARSAY_SALIENCY_FIRST] = "first"};
    for (size_t i = 0; i < HS_COUNT(names); i++) {
        if (hs_same_word(name, names[i])) {
            *saliency = (HearsaySaliency)i;
            return true;
        }
    }
    return hs_same_word(name, "default");
}

int play_main(int argc, char **argv)
{
    HsStoryOptions options = {0};
    const char *route = NULL;
    bool json = false;
    bool has_seed = false;
    const char *saliency = NULL;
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
        {.name = "--saliency",
         .value = "NAME",
         .help = "Pick in Yarn's groups by first, best or best_least_recently_seen",
         .text = &saliency},
        {.name = "--json", .help = "Print one JSON event a line", .on = &json},
    };
    HsCommandLine line = {
        .program = "hearsay play",
        .usage = "PATH... [--route FILE] [--seed N] [--lang CODE] [--saliency NAME] [--json]",
        .about = "Plays a story file, a map or dialogue files in the terminal, ignoring walls.\n"
                 "Type `help` while playing for the tester's commands.",
        .flags = flags,
        .flag_count = HS_COUNT(flags)};
    if (!hs_parse_arguments(&line, argc, argv)) {
        return line.exit_code;
    }
    if (saliency != NULL && !read_saliency(saliency, &options.saliency)) {
        return hs_usage_error(&line, "--saliency takes first, best, best_least_recently_seen or "
                                     "random_best_least_recently_seen");
    }
    if (!has_seed && route == NULL) {
        options.seed = (uint64_t)time(NULL);
    }
    HsStory *story = tool_open_story(&line, &options);
    int code = story != NULL ? play(story, route, json) : HS_EXIT_UNUSABLE;
    hs_story_close(story);
    return code;
}
