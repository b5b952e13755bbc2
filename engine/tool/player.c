#include "tool/player.h"

#include "base/path.h"
#include "story/directions.h"
#include "tool/play_text.h"

#include <string.h>

// A script's writer does not know its lines by their ids.
static void put_script_place(const HsProgram *yarn, const char *id, HsBuffer *out)
{
    uint32_t node = yarn != NULL && strchr(id, ':') != NULL ? hs_find_id(yarn, id) : HS_NONE;
    if (node == HS_NONE) {
        return;
    }
    HsPlace place = hs_node_place(yarn, node, HS_FIELD_ID);
    const char *text = hs_node_label(yarn, node)[0] != '\0' ? hs_node_label(yarn, node)
                                                            : hs_node_words(yarn, node);
    hs_buffer_format(out, "(%s:%d%s%s) ", hs_path_name(place.file), place.line,
                     text[0] != '\0' ? ", " : "", text);
}

static void note_hidden(Player *player, const HearsayBeat *beat)
{
    for (size_t i = 0; i < beat->hidden_count; i++) {
        const HearsayHidden *hidden = &beat->hidden[i];
        hs_buffer_format(&player->hidden, "%s '%s' ", hidden->is_option ? "Option" : "Node",
                         hidden->node);
        put_script_place(player->run.story->yarn, hidden->node, &player->hidden);
        hs_buffer_format(&player->hidden, "is %s: %s\n", hidden->disabled ? "greyed out" : "hidden",
                         hidden->reason);
    }
}

void play_output_beat(Player *player, const HearsayBeat *beat)
{
    hs_run_trace(&player->run, beat);
    play_show_beat(player, beat);
    note_hidden(player, beat);
    if (beat->kind == HEARSAY_END && beat->end.reason == HEARSAY_END_ERROR) {
        hs_problems_append(&player->problems, hs_world_problems(player->run.story->world));
    }
}

void play_follow_up(Player *player, HsStepResult result)
{
    HearsayWorld *world = player->run.story->world;
    hs_flush_problems(&player->problems);
    if (result.talk_on || result.moved || result.restored) {
        hs_buffer_clear(&player->hidden);
    }
    for (const HearsayBeat *beat; result.talk_on && (beat = hearsay_next(world)) != NULL;) {
        play_output_beat(player, beat);
        hs_story_follow(player->run.story, beat);
        result.talk_on = beat->kind != HEARSAY_MENU;
    }
    hs_warn_of_zero_divisions(player->run.story, &player->problems);
    hs_flush_problems(&player->problems);
}

bool play_will_talk(const HsStory *story, const HsActor *actor)
{
    return actor != NULL && actor->config != NULL && actor->entry_node != HS_NONE &&
           hs_rule_holds(story, actor->present_if);
}

bool play_offers_titles(const HsStory *story, const HsActor *actor)
{
    uint32_t count = 0;
    hs_further_starts(story, actor, &count);
    return actor->config->is_yarn && count > 1;
}

static bool add_talks(const HsStory *story, const HsActor *actor, Choices *choices)
{
    HsStep step = {.kind = HS_STEP_TALK, .name = actor->name};
    if (!play_offers_titles(story, actor)) {
        return HS_PUSH(NULL, *choices, step);
    }
    uint32_t count = 0;
    const uint32_t *titles = hs_further_starts(story, actor, &count);
    bool ok = true;
    for (uint32_t i = 0; i < count && ok; i++) {
        step.detail = hs_node_id(actor->config, titles[i]);
        ok = HS_PUSH(NULL, *choices, step);
    }
    return ok;
}

Choices play_list_choices(const HsStory *story)
{
    Choices choices = {0};
    const HsStoryMap *map = story->map;
    bool ok = hearsay_ending(story->world) == NULL;
    for (uint32_t i = 0; map != NULL && i < map->actors.count && ok; i++) {
        const HsActor *actor = &map->actors.at[i];
        ok = !play_will_talk(story, actor) ||
             HS_PUSH(NULL, choices, (HsStep){.kind = HS_STEP_TALK, .name = actor->name});
    }
    for (uint32_t i = 0; i < story->unplaced.count && ok; i++) {
        const HsActor *actor = &story->unplaced.at[i];
        ok = !play_will_talk(story, actor) ||
             play_will_talk(story, hs_find_place(story, map, actor->name)) ||
             add_talks(story, actor, &choices);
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
    } else if (step->detail != NULL) {
        hs_buffer_format(out, "Play %s", step->detail);
    } else {
        const HsActor *actor = hs_find_character(story, step->name);
        hs_buffer_format(out, "%s %s", actor->kind == HS_PROP ? "Look at" : "Talk to",
                         play_name(player, step->name));
    }
}

static void show_surroundings(const Player *player)
{
    const HsStory *story = player->run.story;
    Choices choices = play_list_choices(story);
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
