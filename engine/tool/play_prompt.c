#include "tool/play_prompt.h"

#include "base/system.h"
#include "base/text.h"
#include "cli/console.h"
#include "tool/play_commands.h"
#include "tool/play_text.h"

#include <string.h>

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

void play_at_prompt(Player *player)
{
    const HsStory *story = player->run.story;
    if (story->title != NULL) {
        play_say(player, STRONG, "%s", hearsay_translate(story->world, "story", story->title));
    }
    play_say(player, FAINT, "Type a number to choose, or help.");
    if (story->map == NULL && story->unplaced.count == 1 &&
        play_will_talk(story, story->unplaced.at)) {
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
