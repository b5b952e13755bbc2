#include "game/ui/box.h"

#include <string.h>

enum {
    PAD = 9,
    WIDEST = 624,
    // A new menu ignores the confirm key until it has been left alone for this many ticks, so
    // that hurrying through the text cannot pick an answer.
    GUARD_TICKS = 15,
    LONGEST_GUARD = 120,
};

// ---- Layout ----

void box_fit(Box *box)
{
    SDL_Rect area = box->area;
    int width = SDL_min(area.w - 12, WIDEST);
    int face = width >= 480 && area.h >= 320 ? 96 : width >= 300 ? 48 : 0;
    int left = face > 0 ? PAD + face + 4 + PAD : PAD + 2;
    int text_width = SDL_max(120, width - left - PAD);
    int most_lines = SDL_clamp((area.h * 56 / 100 - 2 * PAD) / LINE, 6, 14);

    passage_fit(&box->line, box->ui->glyphs, text_width - CHOICE_BAR, most_lines < 9 ? 3 : 4);
    int line_count = box->line.text.length > 0 ? box->line.lines : 0;
    int below = line_count * LINE + (line_count > 0 ? 7 : 0);
    int height = line_count * LINE;
    if (box->roll.on_show) {
        height = below + ROLL_HEIGHT;
    } else if (box->reading_note) {
        int note_lines = SDL_max(2, most_lines - line_count - 2);
        passage_fit(&box->note, box->ui->glyphs, text_width - 30, note_lines);
        height = below + (box->note.lines + 1) * LINE + 16;
    } else if (box->choices.list.count > 0) {
        choices_fit(&box->choices, box->ui, text_width, most_lines - line_count);
        height = below + box->choices.shown * LINE;
    }
    height = SDL_max(height, SDL_max(face + 4, 3 * LINE)) + 2 * PAD;

    SDL_Rect frame = {area.x + (area.w - width) / 2, area.y + area.h - 6 - height, width, height};
    box->frame = frame;
    box->portrait = (SDL_Rect){frame.x + PAD + 2, frame.y + PAD + 2, face, face};
    box->words = (SDL_Rect){frame.x + left, frame.y + PAD + 1, text_width, below};
    box->choices.at = (SDL_Point){box->words.x, box->words.y + below};
    box->note_frame = (SDL_Rect){box->words.x, box->words.y + below - 2, text_width,
                                 height - 2 * PAD - below + 2};
}

// ---- Beats coming in ----

static void put(HsBuffer *buffer, const char *text)
{
    hs_buffer_clear(buffer);
    hs_buffer_put(buffer, text);
}

static void read_tags(Box *box, const char *tags)
{
    cJSON *object = tags != NULL ? cJSON_Parse(tags) : NULL;
    const char *mood = hs_json_string(hs_json_get(object, "mood"));
    box->mood = mood == NULL                   ? MOOD_PLAIN
                : strcmp(mood, "whisper") == 0 ? MOOD_WHISPER
                : strcmp(mood, "shout") == 0   ? MOOD_SHOUT
                                               : MOOD_PLAIN;
    const char *scene = hs_json_string(hs_json_get(object, "scene"));
    if (scene != NULL) {
        put(&box->scene, scene);
    }
    cJSON_Delete(object);
}

static void remember(Box *box, SaidKind kind, const HsBuffer *name, const char *words)
{
    if (!box->repeating) {
        Said *said = history_add(&box->history, kind);
        hs_buffer_put(&said->name, hs_buffer_text(name));
        hs_buffer_put(&said->words, words);
    }
}

static void set_speaker(Box *box, const char *speaker)
{
    box->look = game_data_look(box->data, box->story, speaker);
    put(&box->name, box->look.name != NULL ? box->look.name : tr(box->ui, "You"));
    box->look.name = NULL; // It would not outlast a change of language.
}

static void show_line(Box *box, const HearsayLine *line)
{
    choices_clear(&box->choices);
    box->menu_next = false;
    box->reading_note = line->footnote;
    box->line.shown = UINT32_MAX;
    box->echo = false;
    if (line->footnote) {
        passage_set(&box->note, line->words);
        remember(box, SAID_ASIDE, &box->picked, line->words);
        return;
    }
    box->echo = line->chosen && strcmp(line->words, hs_buffer_text(&box->picked)) == 0;
    read_tags(box, line->tags);
    set_speaker(box, line->speaker);
    passage_set(&box->line, line->words);
    remember(box, box->look.kind == LOOK_HERO ? SAID_BY_HERO : SAID_BY_OTHER, &box->name,
             line->words);
}

static const char *skill_name(const Box *box, const char *flag)
{
    const Entry *skill = game_data_find(&box->data->skills, flag);
    return story_text(box->story, skill->name, flag != NULL ? flag : "");
}

static const char *write_odds(Box *box, const HearsayCheck *check)
{
    // Rounding must not make a risk look like a certainty.
    int percent = (int)(check->chance * 100 + 0.5);
    percent = check->chance > 0 && check->chance < 1 ? SDL_clamp(percent, 1, 99) : percent;
    put(&box->scratch, skill_name(box, check->skill));
    hs_buffer_format(&box->scratch, "%s%d%%", check->skill != NULL ? " " : "", percent);
    return hs_buffer_text(&box->scratch);
}

// Notes that the option has been on offer, and returns whether this is the first time.
static bool offer(Box *box, const char *entity, const HearsayOption *option)
{
    hs_buffer_clear(&box->scratch);
    hs_buffer_format(&box->scratch, "%s/%s", entity, option->node);
    uint32_t known = box->offered.list.count;
    return option->enabled && hs_names_add(&box->offered, hs_buffer_text(&box->scratch)) == known &&
           !option->visited;
}

static void show_menu(Box *box, const char *entity, const HearsayMenu *menu)
{
    Choices *choices = &box->choices;
    choices_clear(choices);
    bool seen_before = false;
    uint32_t first_enabled = HS_NONE;
    for (uint32_t i = 0; i < menu->count; i++) {
        const HearsayOption *option = &menu->options[i];
        Choice choice = {.node = option->node,
                         .label = option->label,
                         .enabled = option->enabled,
                         .visited = option->visited,
                         .footnote = option->footnote,
                         .is_new = offer(box, entity, option)};
        if (option->check != NULL) {
            choice.odds = write_odds(box, option->check);
            choice.icon = game_data_find(&box->data->skills, option->check->skill)->picture;
            choice.chance = option->check->chance;
        }
        choices_add(choices, choice);
        seen_before = seen_before || (option->enabled && !choice.is_new);
        first_enabled = option->enabled ? SDL_min(first_enabled, i) : first_enabled;
    }
    // In a menu that is new all through, marks would say nothing.
    for (uint32_t i = 0; i < choices->list.count && !seen_before; i++) {
        choices->list.at[i].is_new = false;
    }
    choices->selected = first_enabled < choices->list.count ? first_enabled : 0;
    box->reading_note = box->menu_next = box->echo = false;
    box->guard = GUARD_TICKS;
    box->line.shown = UINT32_MAX;
}

static void show_roll(Box *box, const HearsayRoll *roll)
{
    roll_start(&box->roll, box->ui, roll, skill_name(box, roll->check.skill));
    Said *said = history_add(&box->history, SAID_ROLL);
    hs_buffer_put(&said->name, roll_verdict(&box->roll, box->ui));
    roll_describe(&box->roll, box->ui, &said->words);
}

void box_show(Box *box, const HearsayBeat *beat)
{
    if (!box->open) {
        box->open = true;
        box->open_ticks = box->repeating ? GUARD_TICKS : 0;
        set_speaker(box, beat->entity != NULL ? beat->entity : HEARSAY_NARRATOR);
    }
    box->ticks = box->read_ticks = 0;
    switch (beat->kind) {
    case HEARSAY_LINE: show_line(box, &beat->line); break;
    case HEARSAY_MENU: show_menu(box, beat->entity, &beat->menu); break;
    case HEARSAY_ROLL: show_roll(box, &beat->roll); break;
    case HEARSAY_END: box->over = true; break;
    default: break;
    }
    box_fit(box);
}

void box_note_choice(Box *box, const char *node)
{
    hs_buffer_clear(&box->picked);
    for (uint32_t i = 0; i < box->choices.list.count; i++) {
        if (strcmp(box->choices.list.at[i].node, node) == 0) {
            hs_buffer_put(&box->picked, box->choices.list.at[i].label);
        }
    }
    choices_clear(&box->choices);
}

// ---- The player's wishes going out ----

bool box_is_asking(const Box *box)
{
    return box->open && !box->over && !box->roll.on_show && box->choices.list.count > 0;
}

static BoxResult update_menu(Box *box, const HsActions *actions, bool pressed)
{
    if (box->pace >= PACE_BRISK) {
        return (BoxResult){.kind = BOX_WAITS};
    }
    uint32_t was_selected = box->choices.selected;
    uint32_t index = choices_update(&box->choices, box->ui, actions);
    bool moved = box->choices.selected != was_selected;
    bool guarded = pressed && box->guard > 0 && box->ticks < LONGEST_GUARD;
    box->guard = guarded ? GUARD_TICKS : moved ? 0 : SDL_max(0, box->guard - 1);
    if (index == HS_NONE || guarded) {
        return (BoxResult){.kind = BOX_WAITS};
    }
    const Choice *choice = &box->choices.list.at[index];
    choices_select(&box->choices, index);
    ui_sound(box->ui, choice->enabled ? "confirm" : "denied", 100);
    return (BoxResult){choice->enabled ? BOX_CHOSE : BOX_WAITS, choice->node};
}

static bool has_been_read(const Box *box, const Passage *passage)
{
    int share = (int)(passage->text.length * (passage->end - passage->start) /
                      SDL_max(1, passage->layout.letters.count));
    return (box->pace == PACE_READER && box->read_ticks > 70 + SDL_min(share * 2, 300)) ||
           (box->pace == PACE_BRISK && box->read_ticks > 20 + SDL_min(share / 2, 60));
}

static BoxResult update_text(Box *box, bool pressed)
{
    static const int speeds[] = {50, 110, 240};
    Passage *passage = box->reading_note ? &box->note : &box->line;
    bool skip = box->pace == PACE_INSTANT || box->echo;
    if (!passage_page_is_shown(passage)) {
        int speed = box->pace == PACE_BRISK ? 2 : box->text_speed;
        if (pressed || skip || speed >= (int)HS_COUNT(speeds)) {
            passage->shown = passage->end;
        } else if (passage_reveal(passage, speeds[speed]) && box->ticks % 4 == 0) {
            int voice = box->reading_note ? 60 : box->look.voice;
            ui_sound(box->ui, "blip", voice + box->ticks / 4 * 7 % 3 * 4);
        }
        pressed = false;
    } else {
        box->read_ticks++;
    }
    bool is_last = passage_is_on_last_page(passage);
    bool leads_to_menu = is_last && box->menu_next && !box->reading_note;
    if (!passage_page_is_shown(passage) ||
        !(pressed || skip || leads_to_menu || has_been_read(box, passage))) {
        return (BoxResult){.kind = BOX_WAITS};
    }
    if (is_last) {
        return (BoxResult){.kind = BOX_WANTS_NEXT};
    }
    box->read_ticks = 0;
    passage_turn(passage);
    box_fit(box);
    return (BoxResult){.kind = BOX_WAITS};
}

BoxResult box_update(Box *box, const HsActions *actions)
{
    HsPressKind press = actions->press.kind;
    bool pressed = press == HS_PRESS_CONFIRM || press == HS_PRESS_CLICK;
    box->ticks++;
    box->open_ticks++;
    box->scene_ticks = box->scene.length > 0 ? SDL_min(box->scene_ticks + 1, SCENE_TICKS) : 0;
    if (box->roll.on_show) {
        box->line.shown = UINT32_MAX;
        pressed = pressed || press == HS_PRESS_NUMBER || box->pace == PACE_INSTANT;
        roll_update(&box->roll, box->ui, pressed);
        box->ticks = 0;
        box_fit(box);
        return (BoxResult){.kind = BOX_WAITS};
    }
    if (box->over) {
        box_close(box);
        return (BoxResult){.kind = BOX_CLOSED};
    }
    box_fit(box);
    if (box_is_asking(box)) {
        return update_menu(box, actions, pressed);
    }
    // A number pressed early shows the rest of the text, but does not pick unseen.
    bool skips = press == HS_PRESS_NUMBER && !passage_page_is_shown(&box->line);
    return update_text(box, pressed || skips || press == HS_PRESS_BACK);
}

void box_close(Box *box)
{
    box->open = box->over = box->menu_next = box->echo = box->reading_note = false;
    box->roll.on_show = false;
    choices_clear(&box->choices);
    passage_set(&box->line, "");
    if (!box->repeating) {
        hs_buffer_clear(&box->scene);
        box->scene_ticks = 0;
    }
    hs_buffer_clear(&box->picked);
}

void box_free(Box *box)
{
    box_close(box);
    passage_free(&box->line);
    passage_free(&box->note);
    history_free(&box->history);
    hs_names_free(&box->offered);
    box->offered = (HsNames){0};
    HsBuffer *buffers[] = {&box->name, &box->picked, &box->scene, &box->scratch, &box->roll.skill};
    for (size_t i = 0; i < HS_COUNT(buffers); i++) {
        hs_buffer_free(buffers[i]);
        *buffers[i] = (HsBuffer){0};
    }
}
