// screen_pages.c: what each screen says and offers.
#include "game/saves.h"
#include "game/ui/screens.h"

#include <string.h>
#include <time.h>

static void add(Page *page, const char *label, MenuAction action, int argument)
{
    page_add_row(page, (Row){.action = (int)action, .argument = argument, .label = label});
}

static void add_heading(Page *page, const char *text)
{
    page_add_paragraph(page, (Paragraph){text, OCHRE, PARAGRAPH_HEADING, .gap = 8});
}

static void write_title(Game *game, Page *page)
{
    const Ui *ui = &game->ui;
    int newest = saves_newest(game);
    page->is_low = true;
    if (newest >= 0) {
        add(page, tr(ui, "Continue"), DO_LOAD, newest);
    }
    add(page, tr(ui, "New game"), DO_NEW_GAME, 0);
    page_add_row(page, (Row){DO_OPEN, SCREEN_LOAD, tr(ui, "Load"), .disabled = newest < 0});
    add(page, tr(ui, "Settings"), DO_OPEN, SCREEN_SETTINGS);
    add(page, tr(ui, "Quit"), DO_QUIT, 0);
}

static void write_pause(Game *game, Page *page)
{
    const Ui *ui = &game->ui;
    page->heading = tr(ui, "Paused");
    add(page, tr(ui, "Resume"), DO_BACK, 0);
    if (game->story->unplaced.count > 0 && !game->box.open && !game->player.active &&
        game->leaving_by == NULL) {
        add(page, tr(ui, "Talk to…"), DO_OPEN, SCREEN_CALL);
    }
    add(page, tr(ui, "Journal"), DO_OPEN, SCREEN_JOURNAL);
    add(page, tr(ui, "History"), DO_OPEN, SCREEN_HISTORY);
    add(page, tr(ui, "Save"), DO_OPEN, SCREEN_SAVE);
    add(page, tr(ui, "Load"), DO_OPEN, SCREEN_LOAD);
    add(page, tr(ui, "Settings"), DO_OPEN, SCREEN_SETTINGS);
    add(page, tr(ui, "Title screen"), DO_LEAVE_TO_TITLE, 0);
    add(page, tr(ui, "Quit"), DO_QUIT, 0);
}

// Each language is named in itself, for a player who cannot read the present one.
static const char *language_name(const char *code)
{
    static const char *const names[][2] = {{"ru", "Русский"}, {"zh", "中文"}, {"en", "English"}};
    for (size_t i = 0; i < HS_COUNT(names) && code != NULL; i++) {
        if (strcmp(code, names[i][0]) == 0) {
            return names[i][1];
        }
    }
    return code != NULL ? code : "English";
}

static void write_settings(Game *game, Page *page)
{
    static const struct {
        const char *label, *values[4];
    } rows[SETTING_COUNT] = {
        [SETTING_TEXT_SPEED] = {TR_LATER("Text speed"),
                                {TR_LATER("Slow"), TR_LATER("Normal"), TR_LATER("Fast"),
                                 TR_LATER("Instant")}},
        [SETTING_TEXT_SIZE] = {TR_LATER("Text size"),
                               {TR_LATER("Small"), TR_LATER("Medium"), TR_LATER("Large")}},
        [SETTING_AUTO_ADVANCE] = {TR_LATER("Auto-advance"), {TR_LATER("Off"), TR_LATER("On")}},
        [SETTING_SOUND] = {TR_LATER("Sound"), {NULL}},
        [SETTING_MUSIC] = {TR_LATER("Music"), {NULL}},
        [SETTING_FULL_SCREEN] = {TR_LATER("Full screen"), {TR_LATER("Off"), TR_LATER("On")}},
    };
    const Ui *ui = &game->ui;
    page->heading = tr(ui, "Settings");
    page->widest = 340;
    if (game->story->translations.count > 0) {
        page_add_row(page, (Row){DO_TURN_LANGUAGE, 0, tr(ui, "Language"),
                                 language_name(game->story->language), .turns = true});
    }
    for (int i = 0; i < SETTING_COUNT; i++) {
        int32_t value = game->settings.values[i];
        bool is_meter = rows[i].values[0] == NULL;
        page_add_row(page, (Row){DO_TURN_SETTING, i, tr(ui, rows[i].label),
                                 is_meter ? NULL : tr(ui, rows[i].values[value]), .turns = true,
                                 .has_meter = is_meter, .meter = value});
    }
    add(page, tr(ui, "Back"), DO_BACK, 0);
}

static void add_slot(Game *game, Page *page, int number)
{
    const Ui *ui = &game->ui;
    Slot slot = saves_describe(game, number);
    const Entry *place = game_data_find(&game->data.places, slot.map);
    HsBuffer label = {0};
    if (number == AUTOSAVE) {
        hs_buffer_put(&label, tr(ui, "Autosave"));
    } else {
        hs_buffer_format(&label, "%d.  %s", number,
                         !slot.exists      ? tr(ui, "Empty")
                         : slot.saved == 0 ? tr(ui, "Unreadable")
                                           : story_text(game->story, place->name, slot.map));
    }
    char when[96] = "";
    time_t seconds = (time_t)slot.saved;
    const struct tm *date = slot.saved > 0 ? localtime(&seconds) : NULL;
    if (date != NULL) {
        int used = SDL_snprintf(when, sizeof when, "%d %s   ", (int)slot.minutes, tr(ui, "min"));
        strftime(when + used, sizeof when - (size_t)used, "%Y-%m-%d %H:%M", date);
    }
    MenuAction action = page->kind == SCREEN_LOAD ? DO_LOAD : slot.exists ? DO_PICK_SLOT : DO_SAVE;
    page_add_row(page, (Row){(int)action, number, hs_buffer_text(&label), date ? when : "—",
                             .disabled = action == DO_LOAD && !slot.exists});
    hs_buffer_free(&label);
}

static void write_slots(Game *game, Page *page)
{
    bool loading = page->kind == SCREEN_LOAD;
    page->heading = loading ? tr(&game->ui, "Load") : tr(&game->ui, "Save");
    page->widest = 392;
    for (int slot = loading ? AUTOSAVE : AUTOSAVE + 1; slot < SLOT_COUNT; slot++) {
        add_slot(game, page, slot);
    }
    add(page, tr(&game->ui, "Back"), DO_BACK, 0);
}

static void write_overwrite(Game *game, Page *page)
{
    page->heading = tr(&game->ui, "Replace this save?");
    add(page, tr(&game->ui, "Keep it"), DO_BACK, 0);
    add(page, tr(&game->ui, "Replace it"), DO_SAVE, game->slot_to_replace);
}

static void add_tasks(Game *game, Page *page, TaskState state, const char *heading)
{
    const Entries *journal = &game->data.journal;
    for (uint32_t i = journal->count; i-- > 0;) {
        if (story_task(game->story, &journal->at[i]) == state) {
            if (heading != NULL) {
                add_heading(page, heading);
                heading = NULL;
            }
            bool done = state == TASK_DONE;
            page_add_paragraph(page, (Paragraph){story_text(game->story, journal->at[i].text, ""),
                                                 done ? SLATE3 : WHITE,
                                                 done ? PARAGRAPH_DONE : PARAGRAPH_OPEN, .gap = 2});
        }
    }
}

// Items that are held, or all the skills.
static void add_amounts(Game *game, Page *page, const Entries *entries, const char *heading)
{
    bool are_skills = entries == &game->data.skills;
    HsBuffer name = {0};
    for (uint32_t i = 0; i < entries->count; i++) {
        const Entry *entry = &entries->at[i];
        int32_t amount = story_amount(game->story, entry);
        if (amount <= 0 && !are_skills) {
            continue;
        }
        if (name.length == 0) {
            add_heading(page, heading);
        }
        hs_buffer_clear(&name);
        hs_buffer_put(&name, story_text(game->story, entry->name, entry->key));
        if (are_skills || amount > 1) {
            hs_buffer_format(&name, are_skills ? "  %+d" : "  ×%d", (int)amount);
        }
        page_add_paragraph(page, (Paragraph){hs_buffer_text(&name), SAND, .icon = entry->picture,
                                             .indented = true, .gap = 2});
        if (entry->text != NULL) {
            page_add_paragraph(page, (Paragraph){story_text(game->story, entry->text, ""), SLATE4,
                                                 .indented = true});
        }
    }
    hs_buffer_free(&name);
}

static void finish_reader(Game *game, Page *page, const char *heading)
{
    page->heading = heading;
    page->widest = 500;
    if (page->paragraphs.count == 0) {
        page->widest = 260;
        page_add_paragraph(page, (Paragraph){tr(&game->ui, "Nothing here yet."), .colour = SLATE3});
    }
    add(page, tr(&game->ui, "Back"), DO_BACK, 0);
}

static void write_journal(Game *game, Page *page)
{
    const Ui *ui = &game->ui;
    add_tasks(game, page, TASK_OPEN, tr(ui, "Leads"));
    add_amounts(game, page, &game->data.items, tr(ui, "Satchel"));
    add_amounts(game, page, &game->data.skills, tr(ui, "Skills"));
    add_tasks(game, page, TASK_DONE, tr(ui, "Settled"));
    finish_reader(game, page, tr(ui, "Journal"));
}

static void write_history(Game *game, Page *page)
{
    const History *history = &game->box.history;
    const SDL_Color colours[] = {
        [SAID_BY_OTHER] = WHITE, [SAID_BY_HERO] = SAND, [SAID_ASIDE] = TEAL, [SAID_ROLL] = SLATE4};
    const char *speaker = "";
    for (size_t i = 0; i < history_count(history); i++) {
        const Said *said = history_at(history, i);
        const char *name = hs_buffer_text(&said->name);
        bool is_named = name[0] != '\0' && strcmp(name, speaker) != 0;
        if (is_named) {
            page_add_paragraph(page, (Paragraph){name, OCHRE, .gap = 6});
        }
        page_add_paragraph(page, (Paragraph){hs_buffer_text(&said->words),
                                             name[0] != '\0' ? colours[said->kind] : SLATE4,
                                             .indented = name[0] != '\0', .gap = is_named ? 0 : 4});
        speaker = name;
    }
    page->opens_at_end = true;
    finish_reader(game, page, tr(&game->ui, "History"));
}

static void write_call(Game *game, Page *page)
{
    page->heading = tr(&game->ui, "Talk to…");
    for (uint32_t i = 0; i < game->story->unplaced.count; i++) {
        const char *entity = game->story->unplaced.at[i].name;
        const char *name = game_data_look(&game->data, game->story, entity).name;
        add(page, name != NULL ? name : entity, DO_CALL, (int)i);
    }
    add(page, tr(&game->ui, "Back"), DO_BACK, 0);
}

static void write_ending(Game *game, Page *page)
{
    const HsStory *story = game->story;
    const Ui *ui = &game->ui;
    const char *name = hearsay_ending(story->world);
    const Entry *ending = game_data_find(&game->data.endings, name);
    page->heading = story_text(story, ending->name, tr(ui, "The end"));
    page->picture = ending->picture;
    page->widest = ending->text != NULL ? 508 : 260;
    page_add_paragraph(page, (Paragraph){story_text(story, ending->text, name != NULL ? name : ""),
                                         .colour = WHITE});
    if (game->data.recall.count > 0) {
        add(page, tr(ui, "Continue"), DO_OPEN, SCREEN_RECALL);
    } else {
        add(page, tr(ui, "Title screen"), DO_LEAVE_TO_TITLE, 0);
    }
}

// Tells the player that there is more to find.
static void add_ending_number(Game *game, Page *page)
{
    const Entries *endings = &game->data.endings;
    const Entry *reached = game_data_find(endings, hearsay_ending(game->story->world));
    for (uint32_t i = 0; i < endings->count && endings->count > 1; i++) {
        if (&endings->at[i] == reached) {
            HsBuffer text = {0};
            hs_buffer_format(&text, "%s %u / %u", tr(&game->ui, "Ending"), i + 1, endings->count);
            add_heading(page, hs_buffer_text(&text));
            hs_buffer_free(&text);
        }
    }
}

static void write_recall(Game *game, Page *page)
{
    page->heading = tr(&game->ui, "What they say of you");
    page->widest = 500;
    add_ending_number(game, page);
    for (uint32_t i = 0; i < game->data.recall.count; i++) {
        const Entry *memory = &game->data.recall.at[i];
        if (hs_rule_holds(game->story, memory->when)) {
            page_add_paragraph(page, (Paragraph){story_text(game->story, memory->text, ""), SAND,
                                                 PARAGRAPH_OPEN, .gap = 4});
        }
    }
    add(page, tr(&game->ui, "Title screen"), DO_LEAVE_TO_TITLE, 0);
}

void screens_write_page(Game *game, Page *page)
{
    switch ((Screen)page->kind) {
    case SCREEN_TITLE: write_title(game, page); break;
    case SCREEN_PAUSE: write_pause(game, page); break;
    case SCREEN_SETTINGS: write_settings(game, page); break;
    case SCREEN_SAVE:
    case SCREEN_LOAD: write_slots(game, page); break;
    case SCREEN_OVERWRITE: write_overwrite(game, page); break;
    case SCREEN_JOURNAL: write_journal(game, page); break;
    case SCREEN_HISTORY: write_history(game, page); break;
    case SCREEN_CALL: write_call(game, page); break;
    case SCREEN_ENDING: write_ending(game, page); break;
    case SCREEN_RECALL: write_recall(game, page); break;
    case SCREEN_NONE: break;
    }
}
