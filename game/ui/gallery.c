#include "game/ui/gallery.h"

static const char *title_of(const PageSources *from, const Entry *ending)
{
    return progress_has_ending(from->progress, ending->key)
               ? story_text(from->story, ending->name, ending->key)
               : tr(from->ui, "Not found yet");
}

void write_gallery_page(const PageSources *from, Page *page)
{
    const Entries *endings = &from->data->endings;
    uint32_t found_count = 0;
    for (uint32_t i = 0; i < endings->count; i++) {
        const Entry *ending = &endings->at[i];
        bool found = progress_has_ending(from->progress, ending->key);
        found_count += found;
        page_add_row(page, (Row){DO_PICK_ENDING, (int)i, title_of(from, ending), found ? "" : "?",
                                 .detail = story_text(from->story, ending->hint, ""),
                                 .picture = found ? ending->picture : NULL});
    }
    char heading[128];
    SDL_snprintf(heading, sizeof heading, "%s  %u / %u", tr(from->ui, "Endings"), found_count,
                 endings->count);
    page->heading = hs_arena_string(&page->arena, heading);
    page->widest = 520;
    add_choice(page, tr(from->ui, "Back"), DO_BACK, 0);
}

void write_gallery_ending_page(const PageSources *from, Page *page)
{
    // A reload may have taken the ending away.
    if ((uint32_t)from->picked < from->data->endings.count) {
        const Entry *ending = &from->data->endings.at[from->picked];
        bool found = progress_has_ending(from->progress, ending->key);
        const char *text = story_text(from->story, found ? ending->text : ending->hint,
                                      tr(from->ui, "Nothing here yet."));
        page->heading = title_of(from, ending);
        page->picture = found ? ending->picture : NULL;
        page->widest = found ? 508 : 360;
        page_add_paragraph(page, (Paragraph){text, .colour = found ? WHITE : SAND});
    }
    add_choice(page, tr(from->ui, "Back"), DO_BACK, 0);
}
