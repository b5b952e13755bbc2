#include "game/ui/box.h"

#include "game/ui/box_view.h"
#include "game/ui/markup.h"
#include "game/ui/needs.h"

#include <string.h>

static void read_tags(Box *box, const char *tags)
{
    cJSON *object = tags != NULL ? cJSON_Parse(tags) : NULL;
    const char *mood = hs_json_string(hs_json_get(object, "mood"));
    box->mood = mood == NULL                   ? MOOD_PLAIN
                : strcmp(mood, "whisper") == 0 ? MOOD_WHISPER
                : strcmp(mood, "shout") == 0   ? MOOD_SHOUT
                                               : MOOD_PLAIN;
    const char *face = hs_json_string(hs_json_get(object, "face"));
    if (face != NULL) {
        ui_find_face(&box->look, face, &box->face);
    }
    const char *scene = hs_json_string(hs_json_get(object, "scene"));
    if (scene != NULL) {
        set_text(&box->scene, scene);
    }
    cJSON_Delete(object);
}

static void remember(Box *box, SaidKind kind, const HsBuffer *name, const Passage *said)
{
    if (!box->repeating) {
        history_add_line(&box->history, kind, hs_buffer_text(name), hs_buffer_text(&said->text),
                         &said->styles);
    }
}

static void set_speaker(Box *box, const char *speaker)
{
    box->look = game_data_look(box->data, box->story, speaker);
    set_text(&box->name, box->look.name != NULL ? box->look.name : tr(box->ui, "You"));
    box->look.name = NULL; // It would not outlast a change of language.
    ui_find_face(&box->look, NULL, &box->face);
}

static void show_line(Box *box, const HearsayBeat *beat)
{
    const HearsayLine *line = &beat->line;
    choices_clear(&box->choices);
    box->menu_next = false;
    box->reading_note = line->footnote;
    box->line.shown = UINT32_MAX;
    box->echo = false;
    if (line->footnote) {
        passage_set(&box->note, line->words);
        markup_read(&box->note.styles, box->story->world, beat, 0);
        remember(box, SAID_ASIDE, &box->picked, &box->note);
        return;
    }
    box->echo = line->chosen && strcmp(line->words, hs_buffer_text(&box->picked)) == 0;
    set_speaker(box, line->speaker);
    read_tags(box, line->tags);
    passage_set(&box->line, line->words);
    markup_read(&box->line.styles, box->story->world, beat, 0);
    remember(box, box->look.kind == LOOK_HERO ? SAID_BY_HERO : SAID_BY_OTHER, &box->name,
             &box->line);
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
    set_text(&box->scratch, skill_name(box, check->skill));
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

static void show_menu(Box *box, const HearsayBeat *beat)
{
    const HearsayMenu *menu = &beat->menu;
    Choices *choices = &box->choices;
    choices_clear(choices);
    bool seen_before = false;
    HsBuffer needs = {0};
    for (uint32_t i = 0; i < menu->count; i++) {
        const HearsayOption *option = &menu->options[i];
        Choice choice = {.node = option->node,
                         .label = option->label,
                         .enabled = option->enabled,
                         .visited = option->visited && !box->in_fight,
                         .footnote = option->footnote,
                         .is_new = offer(box, beat->entity, option)};
        if (option->check != NULL) {
            choice.odds = write_odds(box, option->check);
            choice.icon = game_data_find(&box->data->skills, option->check->skill)->picture;
            choice.chance = option->check->chance;
        }
        if (!option->enabled) {
            choice.needs = needs_describe(box->ui, box->story, box->data, option, &needs);
        }
        markup_read(&choice.styles, box->story->world, beat, i);
        choices_add(choices, choice);
        seen_before = seen_before || (option->enabled && !choice.is_new);
    }
    hs_buffer_free(&needs);
    // In a menu that is new all through, marks would say nothing.
    for (uint32_t i = 0; i < choices->list.count && !seen_before; i++) {
        choices->list.at[i].is_new = false;
    }
    choices_select_unread(choices);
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
    box->untold = beat->kind == HEARSAY_ROLL || (box->untold && beat->kind == HEARSAY_EVENT);
    switch (beat->kind) {
    case HEARSAY_LINE:
        box->was_read = progress_note_line(box->progress, beat->entity, beat->line.node);
        show_line(box, beat);
        break;
    case HEARSAY_MENU: show_menu(box, beat); break;
    case HEARSAY_ROLL: show_roll(box, &beat->roll); break;
    case HEARSAY_END: box->over = true; break;
    default: break;
    }
    box_fit(box);
}

void box_look_ahead(Box *box, bool menu_is_next, bool talk_is_over)
{
    box->menu_next = menu_is_next;
    box->over = box->open && talk_is_over;
}

void box_note_choice(Box *box, size_t index)
{
    set_text(&box->picked,
             index < box->choices.list.count ? box->choices.list.at[index].label : "");
    choices_clear(&box->choices);
}

void box_close(Box *box)
{
    box->open = box->over = box->menu_next = box->echo = box->reading_note = false;
    box->roll.on_show = box->waiting = false;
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
    HsBuffer *buffers[] = {&box->name,  &box->face,    &box->picked,
                           &box->scene, &box->scratch, &box->roll.skill};
    for (size_t i = 0; i < HS_COUNT(buffers); i++) {
        hs_buffer_free(buffers[i]);
    }
}
