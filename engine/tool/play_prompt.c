// The prompt of `hearsay play`. A line is a number from the list, a tester's command, or any step
// of a route.
#include "tool/play.h"

#include "base/path.h"
#include "base/system.h"

#include <string.h>

// Between talks, the numbers stand for these steps.
typedef HS_ARRAY(HsStep) Choices;

static bool will_talk(const HsStory *story, const HsActor *actor)
{
    return actor != NULL && actor->config != NULL && actor->entry_node != HS_NONE &&
           hs_rule_holds(story, actor->present_if);
}

static Choices list_choices(const HsStory *story)
{
    Choices choices = {0};
    const HsStoryMap *map = story->map;
    bool ok = hearsay_ending(story->world) == NULL;
    for (uint32_t i = 0; map != NULL && i < map->actors.count && ok; i++) {
        const HsActor *actor = &map->actors.at[i];
        ok = !will_talk(story, actor) ||
             HS_PUSH(NULL, choices, (HsStep){.kind = HS_STEP_TALK, .name = actor->name});
    }
    for (uint32_t i = 0; i < story->unplaced.count && ok; i++) {
        const HsActor *actor = &story->unplaced.at[i];
        ok = !will_talk(story, actor) || will_talk(story, hs_find_actor(map, actor->name)) ||
             HS_PUSH(NULL, choices, (HsStep){.kind = HS_STEP_TALK, .name = actor->name});
    }
    for (uint32_t i = 0; map != NULL && i < map->doors.count && ok; i++) {
        const HsDoor *door = &map->doors.at[i];
        ok = !hs_rule_holds(story, door->present_if) ||
             HS_PUSH(NULL, choices, (HsStep){.kind = HS_STEP_DOOR, .name = door->name});
    }
    return choices;
}

static void put_place_name(const HsStory *story, const HsStoryMap *map, HsBuffer *out)
{
    const cJSON *place = hs_json_get(hs_json_get(story->game, "places"), map->name);
    const char *name = hs_json_string(hs_json_get(place, "name"));
    if (name != NULL) {
        hs_buffer_put(out, hearsay_translate(story->world, "story", name));
    } else {
        hs_path_stem(out, map->name);
    }
}

static void put_choice(const Player *player, const HsStep *step, HsBuffer *out)
{
    const HsStory *story = player->run.story;
    if (step->kind == HS_STEP_DOOR && story->map != NULL) {
        const HsDoor *door =
            &story->map->doors.at[hs_names_find(&story->map->door_names, step->name)];
        hs_buffer_put(out, "Go to ");
        put_place_name(story, door->to, out);
        hs_buffer_format(out, " (%s)", step->name);
    } else {
        const HsActor *actor = hs_find_character(story, step->name);
        hs_buffer_format(out, "%s %s", actor->kind == HS_PROP ? "Look at" : "Talk to",
                         play_name(player, step->name));
    }
}

static void show_surroundings(const Player *player)
{
    const HsStory *story = player->run.story;
    Choices choices = list_choices(story);
    HsBuffer text = {0};
    play_say(player, PLAIN, "%s", "");
    if (story->map != NULL && hearsay_ending(story->world) == NULL) {
        put_place_name(story, story->map, &text);
        play_say(player, STRONG, "%s", hs_buffer_text(&text));
    }
    HsBuffer labels = {0};
    for (uint32_t i = 0; i < choices.count; i++) {
        put_choice(player, &choices.at[i], &labels);
        hs_buffer_char(&labels, '\0');
    }
    play_show_list(player, labels.text, labels.failed ? 0 : choices.count);
    hs_buffer_free(&labels);
    if (choices.count == 0) {
        play_say(player, FAINT, "%s Type back, restart, quit or help.",
                 hearsay_ending(story->world) != NULL ? "The story is over."
                                                      : "There is nobody to talk to.");
    }
    hs_buffer_free(&text);
    hs_free(NULL, choices.at);
}

void play_show_choices(Player *player)
{
    const HearsayMenu *menu = hs_run_menu(&player->run);
    if (menu != NULL) {
        play_show_beat(player, &(HearsayBeat){.kind = HEARSAY_MENU, .menu = *menu});
    } else {
        show_surroundings(player);
    }
}

static void take_step(Player *player, const HsStep *step)
{
    HsStepResult result = hs_run_step(&player->run, step, &player->problems);
    play_follow_up(player, result);
    if (result.ok && (step->kind == HS_STEP_SAVE || step->kind == HS_STEP_EXPECT)) {
        play_say(player, GOOD, "%s", step->kind == HS_STEP_SAVE ? "Saved." : "It holds.");
    } else if (result.ok && hs_run_menu(&player->run) == NULL) {
        show_surroundings(player);
    }
}

static void pick(Player *player, uint64_t number)
{
    const HearsayMenu *menu = hs_run_menu(&player->run);
    Choices choices = menu == NULL ? list_choices(player->run.story) : (Choices){0};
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
    if (story->map == NULL && story->unplaced.count == 1 && will_talk(story, story->unplaced.at)) {
        play_say(player, PLAIN, "%s", "");
        pick(player, 1);
    } else {
        show_surroundings(player);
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
