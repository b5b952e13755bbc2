#include "tool/play_text.h"

#include "base/text.h"
#include "program/print.h"

#include <string.h>

static const char *const colours[] = {
    [PLAIN] = "",          [STRONG] = "\033[1m", [FAINT] = "\033[2m", [SPEAKER] = "\033[1;33m",
    [HERO] = "\033[1;36m", [GOOD] = "\033[32m",  [BAD] = "\033[31m",
};

static void print_styled(const Player *player, Style style, const char *text, size_t length)
{
    bool tinted = player->colour && style != PLAIN && length > 0;
    fputs(tinted ? colours[style] : "", player->screen);
    fwrite(text, 1, length, player->screen);
    fputs(tinted ? "\033[0m" : "", player->screen);
}

static int columns_of(const char *text)
{
    int columns = 0;
    while (*text != '\0') {
        columns += hs_columns(hs_utf8_next(&text));
    }
    return columns;
}

// Chinese and Japanese break between any two characters, but not before closing punctuation.
static bool may_break_between(uint32_t before, uint32_t after)
{
    bool closes = (after >= 0x3001 && after <= 0x3002) || (after >= 0xFF01 && after <= 0xFF1F) ||
                  (after >= 0x3009 && after <= 0x3011 && after % 2 == 1) || after == 0x201D;
    return before == ' ' || after == ' ' || (hs_columns(before) == 2 && !closes);
}

// How many bytes of the text go on a line with `room` columns; all of its line if that is 0.
static size_t fit_line(const char *text, int room)
{
    const char *last_break = NULL;
    const char *at = text;
    uint32_t before = 0;
    for (int used = 0; *at != '\0' && *at != '\n';) {
        const char *next = at;
        uint32_t c = hs_utf8_next(&next);
        last_break = at > text && may_break_between(before, c) ? at : last_break;
        used += room > 0 ? hs_columns(c) : 0;
        if (used > room && at > text) {
            return (size_t)((last_break != NULL ? last_break : at) - text);
        }
        before = c;
        at = next;
    }
    return (size_t)(at - text);
}

void play_print(const Player *player, Style lead_style, const char *lead, Style style,
                const char *text)
{
    if (player->screen == NULL) {
        return;
    }
    HsBuffer safe = {0};
    hs_put_harmless(&safe, lead);
    print_styled(player, lead_style, hs_buffer_text(&safe), safe.length);
    int used = columns_of(hs_buffer_text(&safe));
    int indent = player->width == 0 || used <= player->width / 3 ? used : 2;

    hs_buffer_clear(&safe);
    hs_put_harmless(&safe, text);
    const char *at = hs_buffer_text(&safe);
    do {
        int room = player->width - used > 0 ? player->width - used : 1;
        size_t length = fit_line(at, player->width > 0 ? room : 0);
        size_t shown = length;
        while (shown > 0 && at[shown - 1] == ' ') {
            shown--;
        }
        print_styled(player, style, at, shown);
        at += length + (at[length] == '\n' ? 1 : strspn(at + length, " "));
        fprintf(player->screen, "\n%*s", *at != '\0' ? indent : 0, "");
        used = indent;
    } while (*at != '\0');
    hs_buffer_free(&safe);
}

void play_say(const Player *player, Style style, const char *format, ...)
{
    HsBuffer text = {0};
    va_list args;
    va_start(args, format);
    hs_buffer_vformat(&text, format, args);
    va_end(args);
    play_print(player, PLAIN, "", style, hs_buffer_text(&text));
    hs_buffer_free(&text);
}

void play_show_list(const Player *player, const char *labels, size_t count)
{
    enum { LONG_LIST = 7, NUMBER_WIDTH = 6 };
    int widest = 0;
    const char *label = labels;
    for (size_t i = 0; i < count; i++, label += strlen(label) + 1) {
        int columns = strchr(label, '\n') == NULL ? columns_of(label) : player->width;
        widest = columns > widest ? columns : widest;
    }
    // A long list goes in columns, so that it does not push the last reply out of sight.
    size_t across = count >= LONG_LIST ? (size_t)(player->width / (widest + NUMBER_WIDTH)) : 1;
    HsBuffer safe = {0};
    for (size_t i = 0; i < count; i++, labels += strlen(labels) + 1) {
        char number[32];
        snprintf(number, sizeof number, "%3zu. ", i + 1);
        if (across < 2 || (i + 1) % across == 0 || i + 1 == count) {
            play_print(player, STRONG, number, PLAIN, labels);
            continue;
        }
        hs_buffer_clear(&safe);
        hs_put_harmless(&safe, labels);
        print_styled(player, STRONG, number, strlen(number));
        fprintf(player->screen, "%s%*s", hs_buffer_text(&safe), widest - columns_of(labels) + 1,
                "");
    }
    hs_buffer_free(&safe);
}

const char *play_name(const Player *player, const char *written)
{
    const HsStory *story = player->run.story;
    const char *name = hs_speaker_meant(story, written);
    bool is_hero = strcmp(name, HEARSAY_HERO) == 0;
    const HsActor *actor = is_hero ? NULL : hs_find_character(story, name);
    const cJSON *speaker = is_hero ? hs_json_get(story->game, "hero")
                                   : hs_json_get(hs_json_get(story->game, "speakers"), name);
    const char *shown = actor != NULL && actor->display_name != NULL
                            ? actor->display_name
                            : hs_json_string(hs_json_get(speaker, "name"));
    return shown != NULL         ? hearsay_translate(story->world, "story", shown)
           : is_hero             ? "You"
           : story->yarn != NULL ? hearsay_translate(story->world, "story", written)
                                 : written;
}

static void show_line(const Player *player, const HearsayLine *line)
{
    if (line->footnote ||
        strcmp(hs_speaker_meant(player->run.story, line->speaker), HEARSAY_NARRATOR) == 0) {
        play_print(player, FAINT, line->footnote ? "  * " : "  ", PLAIN, line->words);
        return;
    }
    HsBuffer lead = {0};
    hs_buffer_format(&lead, "%s: ", play_name(player, line->speaker));
    play_print(player, strcmp(line->speaker, HEARSAY_HERO) == 0 ? HERO : SPEAKER,
               hs_buffer_text(&lead), PLAIN, line->words);
    hs_buffer_free(&lead);
}

static void put_odds(HsBuffer *out, const HearsayCheck *check)
{
    // Only a certainty is 0% or 100%.
    int percent = (int)(check->chance * 100 + 0.5 + 1e-9);
    percent += (percent == 0 && check->chance > 0) - (percent == 100 && check->chance < 1);
    hs_buffer_format(out, "[%s%s%d%%] ", check->skill != NULL ? check->skill : "",
                     check->skill != NULL ? " " : "", percent);
}

static void show_menu(const Player *player, const HearsayMenu *menu)
{
    HsBuffer text = {0};
    for (size_t i = 0; i < menu->count; i++) {
        const HearsayOption *option = &menu->options[i];
        char number[32];
        snprintf(number, sizeof number, "%3zu. ", i + 1);
        hs_buffer_clear(&text);
        hs_buffer_put(&text, option->footnote ? "* " : "");
        if (option->check != NULL) {
            put_odds(&text, option->check);
        }
        hs_buffer_put(&text, option->label);
        hs_buffer_put(&text, !option->enabled                     ? " (unavailable)"
                             : option->visited && !player->colour ? " (visited)"
                                                                  : "");
        play_print(player, option->enabled ? STRONG : FAINT, number,
                   option->enabled && !option->visited ? PLAIN : FAINT, hs_buffer_text(&text));
    }
    hs_buffer_free(&text);
}

static void show_roll(const Player *player, const HearsayRoll *roll)
{
    const HearsayCheck *check = &roll->check;
    HsBuffer sum = {0};
    for (int i = 0; i < check->dice; i++) {
        hs_buffer_format(&sum, "%s%d", i > 0 ? " + " : "", roll->faces[i]);
    }
    if (check->skill != NULL) {
        hs_buffer_format(&sum, " + %s %d", check->skill, (int)check->bonus);
    }
    play_say(player, roll->passed ? GOOD : BAD, "  [%s: rolled %s = %lld, needed %d]",
             roll->passed ? "Passed" : "Failed", hs_buffer_text(&sum),
             (long long)roll->total + check->bonus, (int)check->difficulty);
    hs_buffer_free(&sum);
}

static void show_event(const Player *player, const HearsayEvent *event)
{
    HsBuffer values = {0};
    for (size_t i = 0; i < event->count; i++) {
        hs_buffer_char(&values, ' ');
        hs_print_value(event->values[i], &values);
    }
    play_say(player, FAINT, "  (%s%s)", event->name, hs_buffer_text(&values));
    hs_buffer_free(&values);
}

static void show_end(const Player *player, const HearsayEnd *end)
{
    switch (end->reason) {
    case HEARSAY_END_ENDING: play_say(player, STRONG, "\nThe end: %s", end->ending); break;
    case HEARSAY_END_HIDDEN: play_say(player, FAINT, "  (Nothing to say just now.)"); break;
    case HEARSAY_END_LEFT: play_say(player, FAINT, "  (The talk breaks off.)"); break;
    case HEARSAY_END_ERROR: play_say(player, BAD, "  (The talk ends in an error.)"); break;
    case HEARSAY_END_DEAD_END:
        play_say(player, BAD, "  (Dead end: nothing can follow '%s'.)",
                 end->node != NULL ? end->node : "");
        break;
    default: break;
    }
}

void play_show_beat(const Player *player, const HearsayBeat *beat)
{
    if (player->screen == NULL) {
        return;
    }
    switch (beat->kind) {
    case HEARSAY_LINE: show_line(player, &beat->line); break;
    case HEARSAY_MENU: show_menu(player, &beat->menu); break;
    case HEARSAY_ROLL: show_roll(player, &beat->roll); break;
    case HEARSAY_EVENT: show_event(player, &beat->event); break;
    case HEARSAY_END: show_end(player, &beat->end); break;
    default: break;
    }
}
