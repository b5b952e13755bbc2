#include "game/ui/screen_pages.h"

#include "game/ui/gallery.h"
#include "game/ui/save_pages.h"
#include "game/ui/settings_pages.h"

#include <string.h>

static void add_heading(Page *page, const char *text)
{
    page_add_paragraph(page, (Paragraph){text, OCHRE, PARAGRAPH_HEADING, .gap = 8});
}

static void write_title(const PageSources *from, Page *page)
{
    const Ui *ui = from->ui;
    int newest = slots_newest(hs_buffer_text(&from->saves->folder));
    page->is_low = true;
    if (newest >= 0) {
        add_choice(page, tr(ui, "Continue"), DO_LOAD, newest);
    }
    add_choice(page, tr(ui, "New game"), DO_NEW_GAME, 0);
    page_add_row(page, (Row){DO_OPEN, SCREEN_LOAD, tr(ui, "Load"), .disabled = newest < 0});
    add_choice(page, tr(ui, "Settings"), DO_OPEN, SCREEN_SETTINGS);
    if (from->data->endings.count > 0) {
        add_choice(page, tr(ui, "Endings"), DO_OPEN, SCREEN_GALLERY);
    }
    if (from->may_quit) {
        add_choice(page, tr(ui, "Quit"), DO_QUIT, 0);
    }
}

static void write_pause(const PageSources *from, Page *page)
{
    const Ui *ui = from->ui;
    page->heading = tr(ui, "Paused");
    add_choice(page, tr(ui, "Resume"), DO_BACK, 0);
    if (from->story->unplaced.count > 0 && from->may_call) {
        add_choice(page, tr(ui, "Talk to…"), DO_OPEN, SCREEN_CALL);
    }
    add_choice(page, tr(ui, "Journal"), DO_OPEN, SCREEN_JOURNAL);
    add_choice(page, tr(ui, "History"), DO_OPEN, SCREEN_HISTORY);
    add_choice(page, tr(ui, "Save"), DO_OPEN, SCREEN_SAVE);
    add_choice(page, tr(ui, "Load"), DO_OPEN, SCREEN_LOAD);
    add_choice(page, tr(ui, "Settings"), DO_OPEN, SCREEN_SETTINGS);
    add_choice(page, tr(ui, "Title screen"), DO_LEAVE_TO_TITLE, 0);
    if (from->may_quit) {
        add_choice(page, tr(ui, "Quit"), DO_QUIT, 0);
    }
}

static void add_tasks(const PageSources *from, Page *page, const Entries *journal, TaskState state,
                      const char *heading)
{
    for (uint32_t i = journal->count; i-- > 0;) {
        if (story_task(from->story, &journal->at[i]) == state) {
            if (heading != NULL) {
                add_heading(page, heading);
                heading = NULL;
            }
            bool done = state == TASK_DONE;
            const char *icon = done ? NULL : journal->at[i].picture;
            page_add_paragraph(page, (Paragraph){story_text(from->story, journal->at[i].text, ""),
                                                 done ? SLATE3 : WHITE,
                                                 done           ? PARAGRAPH_DONE
                                                 : icon != NULL ? PARAGRAPH_PLAIN
                                                                : PARAGRAPH_OPEN,
                                                 icon, .indented = icon != NULL, .gap = 2});
        }
    }
}

// Items that are held, or all the skills.
static void add_amounts(const PageSources *from, Page *page, const Entries *entries,
                        const char *heading)
{
    bool are_skills = entries == &from->data->skills;
    HsBuffer name = {0};
    for (uint32_t i = 0; i < entries->count; i++) {
        const Entry *entry = &entries->at[i];
        int32_t amount = story_amount(from->story, entry);
        if (amount <= 0 && !are_skills) {
            continue;
        }
        if (name.length == 0) {
            add_heading(page, heading);
        }
        hs_buffer_clear(&name);
        hs_buffer_put(&name, story_text(from->story, entry->name, entry->key));
        if (are_skills || amount > 1) {
            hs_buffer_format(&name, are_skills ? "  %+d" : "  ×%d", (int)amount);
        }
        page_add_paragraph(page, (Paragraph){hs_buffer_text(&name), SAND, .icon = entry->picture,
                                             .indented = true, .gap = 2});
        if (entry->text != NULL) {
            page_add_paragraph(page, (Paragraph){story_text(from->story, entry->text, ""), SLATE4,
                                                 .indented = true});
        }
    }
    hs_buffer_free(&name);
}

static void finish_reader(const PageSources *from, Page *page, const char *heading)
{
    page->heading = heading;
    page->widest = 500;
    if (page->paragraphs.count == 0) {
        page->widest = 260;
        page_add_paragraph(page, (Paragraph){tr(from->ui, "Nothing here yet."), .colour = SLATE3});
    }
    add_choice(page, tr(from->ui, "Back"), DO_BACK, 0);
}

static void write_journal(const PageSources *from, Page *page)
{
    const Ui *ui = from->ui;
    add_tasks(from, page, &from->data->journal, TASK_OPEN, tr(ui, "Leads"));
    add_tasks(from, page, &from->data->evidence, TASK_OPEN, tr(ui, "Evidence"));
    add_tasks(from, page, &from->data->testimony, TASK_OPEN, tr(ui, "Testimony"));
    add_amounts(from, page, &from->data->items, tr(ui, "Satchel"));
    add_amounts(from, page, &from->data->skills, tr(ui, "Skills"));
    add_tasks(from, page, &from->data->journal, TASK_DONE, tr(ui, "Settled"));
    add_tasks(from, page, &from->data->evidence, TASK_DONE, tr(ui, "Explained"));
    add_tasks(from, page, &from->data->testimony, TASK_DONE, tr(ui, "Only hearsay"));
    finish_reader(from, page, tr(ui, "Journal"));
}

static void write_history(const PageSources *from, Page *page)
{
    const History *history = from->history;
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
                                             .indented = name[0] != '\0', .gap = is_named ? 0 : 4,
                                             .styles = said->styles});
        speaker = name;
    }
    page->opens_at_end = true;
    finish_reader(from, page, tr(from->ui, "History"));
}

static void write_call(const PageSources *from, Page *page)
{
    page->heading = tr(from->ui, "Talk to…");
    for (uint32_t i = 0; i < from->story->unplaced.count; i++) {
        const char *entity = from->story->unplaced.at[i].name;
        const char *name = game_data_look(from->data, from->story, entity).name;
        add_choice(page, name != NULL ? name : entity, DO_CALL, (int)i);
    }
    add_choice(page, tr(from->ui, "Back"), DO_BACK, 0);
}

// After an ending come the summary and the credits, of those that the story has.
static void add_way_on(const PageSources *from, Page *page)
{
    const GameData *data = from->data;
    if (page->kind < SCREEN_RECALL && data->recall.count > 0) {
        add_choice(page, tr(from->ui, "Continue"), DO_OPEN, SCREEN_RECALL);
    } else if (page->kind < SCREEN_CREDITS && data->credits.count > 0) {
        add_choice(page, tr(from->ui, "Continue"), DO_OPEN, SCREEN_CREDITS);
    } else {
        add_choice(page, tr(from->ui, "Title screen"), DO_LEAVE_TO_TITLE, 0);
    }
}

static void write_ending(const PageSources *from, Page *page)
{
    const HsStory *story = from->story;
    const Ui *ui = from->ui;
    const char *name = hearsay_ending(story->world);
    const Entry *ending = game_data_find(&from->data->endings, name);
    page->heading = story_text(story, ending->name, tr(ui, "The end"));
    page->picture = ending->picture;
    page->widest = ending->text != NULL ? 508 : 260;
    page_add_paragraph(page, (Paragraph){story_text(story, ending->text, name != NULL ? name : ""),
                                         .colour = WHITE});
    add_way_on(from, page);
}

// Tells the player that there is more to find.
static void add_ending_number(const PageSources *from, Page *page)
{
    const Entries *endings = &from->data->endings;
    const Entry *reached = game_data_find(endings, hearsay_ending(from->story->world));
    for (uint32_t i = 0; i < endings->count && endings->count > 1; i++) {
        if (&endings->at[i] == reached) {
            HsBuffer text = {0};
            hs_buffer_format(&text, "%s %u / %u", tr(from->ui, "Ending"), i + 1, endings->count);
            add_heading(page, hs_buffer_text(&text));
            hs_buffer_free(&text);
        }
    }
}

static void write_recall(const PageSources *from, Page *page)
{
    page->heading = tr(from->ui, "What they say of you");
    page->widest = 500;
    add_ending_number(from, page);
    for (uint32_t i = 0; i < from->data->recall.count; i++) {
        const Entry *memory = &from->data->recall.at[i];
        if (hs_rule_holds(from->story, memory->when)) {
            page_add_paragraph(page, (Paragraph){story_text(from->story, memory->text, ""), SAND,
                                                 PARAGRAPH_OPEN, .gap = 4});
        }
    }
    add_way_on(from, page);
}

// screens.c rolls the credits themselves above it.
static void write_credits(const PageSources *from, Page *page)
{
    page->at_foot = true;
    add_way_on(from, page);
}

void screen_page_write(const PageSources *from, Page *page)
{
    switch ((Screen)page->kind) {
    case SCREEN_TITLE: write_title(from, page); break;
    case SCREEN_PAUSE: write_pause(from, page); break;
    case SCREEN_SETTINGS: write_settings_page(from, page); break;
    case SCREEN_CONTROLS: write_controls_page(from, page); break;
    case SCREEN_BIND: write_bind_page(from, page); break;
    case SCREEN_GALLERY: write_gallery_page(from, page); break;
    case SCREEN_GALLERY_ENDING: write_gallery_ending_page(from, page); break;
    case SCREEN_SAVE:
    case SCREEN_LOAD: write_slots_page(from, page); break;
    case SCREEN_OVERWRITE: write_overwrite_page(from, page); break;
    case SCREEN_JOURNAL: write_journal(from, page); break;
    case SCREEN_HISTORY: write_history(from, page); break;
    case SCREEN_CALL: write_call(from, page); break;
    case SCREEN_ENDING: write_ending(from, page); break;
    case SCREEN_RECALL: write_recall(from, page); break;
    case SCREEN_CREDITS: write_credits(from, page); break;
    case SCREEN_NONE: break;
    }
}
