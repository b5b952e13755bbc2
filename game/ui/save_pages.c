#include "game/ui/save_pages.h"

#include <time.h>

static void name_slot(const PageSources *from, int number, const Slot *slot, HsBuffer *label)
{
    const Ui *ui = from->ui;
    if (number == AUTOSAVE || number >= FIRST_EARLIER_GAME) {
        hs_buffer_put(label, number == AUTOSAVE ? tr(ui, "Autosave") : tr(ui, "Earlier game"));
        return;
    }
    const Entry *place = game_data_find(&from->data->places, slot->map);
    hs_buffer_format(label, "%d.  %s", number,
                     !slot->exists      ? tr(ui, "Empty")
                     : slot->saved == 0 ? tr(ui, "Unreadable")
                                        : story_text(from->story, place->name, slot->map));
}

static void add_slot(const PageSources *from, Page *page, int number)
{
    const char *folder = hs_buffer_text(&from->saves->folder);
    Slot slot = slot_describe(folder, number);
    if (page->kind == SCREEN_LOAD && !slot.exists) {
        return;
    }
    HsBuffer label = {0};
    HsBuffer picture = {0};
    name_slot(from, number, &slot, &label);
    char when[96] = "";
    time_t seconds = (time_t)slot.saved;
    const struct tm *date = slot.saved > 0 ? localtime(&seconds) : NULL;
    if (date != NULL) {
        size_t used = strftime(when, sizeof when, "%Y-%m-%d %H:%M", date);
        SDL_snprintf(when + used, sizeof when - used, ",  %d\u00A0%s", (int)slot.seconds / 60,
                     tr(from->ui, "min"));
    }
    MenuAction action = page->kind == SCREEN_LOAD ? DO_LOAD : slot.exists ? DO_PICK_SLOT : DO_SAVE;
    const char *path = slot.exists ? slot_picture_path(folder, number, &picture) : NULL;
    page_add_row(
        page, (Row){(int)action, number, hs_buffer_text(&label), .detail = when, .picture = path});
    hs_buffer_free(&label);
    hs_buffer_free(&picture);
}

// The newest comes first.
static void add_earlier_games(const PageSources *from, Page *page)
{
    double saved[SLOT_COUNT] = {0};
    for (int i = FIRST_EARLIER_GAME; i < SLOT_COUNT; i++) {
        saved[i] = slot_describe(hs_buffer_text(&from->saves->folder), i).saved;
    }
    for (int added = FIRST_EARLIER_GAME; added < SLOT_COUNT; added++) {
        int newest = FIRST_EARLIER_GAME;
        for (int i = newest; i < SLOT_COUNT; i++) {
            newest = saved[i] > saved[newest] ? i : newest;
        }
        add_slot(from, page, newest);
        saved[newest] = -1;
    }
}

void write_slots_page(const PageSources *from, Page *page)
{
    bool loading = page->kind == SCREEN_LOAD;
    page->heading = loading ? tr(from->ui, "Load") : tr(from->ui, "Save");
    page->widest = 392;
    for (int slot = loading ? AUTOSAVE : AUTOSAVE + 1; slot < FIRST_EARLIER_GAME; slot++) {
        add_slot(from, page, slot);
    }
    if (loading) {
        add_earlier_games(from, page);
    }
    if (page->rows.count == 0) {
        page_add_paragraph(page, (Paragraph){tr(from->ui, "Nothing here yet."), .colour = SLATE3});
    }
    add_choice(page, tr(from->ui, "Back"), DO_BACK, 0);
}

void write_overwrite_page(const PageSources *from, Page *page)
{
    page->heading = tr(from->ui, "Replace this save?");
    add_choice(page, tr(from->ui, "Keep it"), DO_BACK, 0);
    add_choice(page, tr(from->ui, "Replace it"), DO_SAVE, from->picked);
}
