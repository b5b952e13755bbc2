#include "game/ui/credits.h"

enum { FACE = 48, GAP = 18, WIDEST = 380 };

// Leaves its text in the Ui's scratch layout, and returns its height.
static int lay_out(Ui *ui, const HsStory *story, const Entry *credit, int width)
{
    int text_width = credit->picture != NULL ? width - FACE - 12 : width;
    hs_layout(&ui->label, ui->glyphs, story_text(story, credit->text, ""), text_width);
    int height = (ui->label.lines + (credit->name != NULL)) * LINE;
    return SDL_max(height, credit->picture != NULL ? FACE : 0);
}

static void draw_credit(Ui *ui, const HsStory *story, const Entry *credit, SDL_Rect slot)
{
    int height = (ui->label.lines + (credit->name != NULL)) * LINE;
    SDL_Point at = {slot.x + (slot.w - ui->label.width) / 2, slot.y + (slot.h - height) / 2};
    const char *name = story_text(story, credit->name, "");
    if (credit->picture != NULL) {
        ui_picture(ui, credit->picture, (SDL_Rect){slot.x, slot.y, FACE, FACE});
        at.x = slot.x + FACE + 12;
    }
    hs_layout_draw(&ui->label, ui->canvas, (SDL_Point){at.x, at.y + (credit->name != NULL) * LINE},
                   0, UINT32_MAX, plain(FOG));
    if (credit->picture != NULL) {
        ui_label(ui, name, at.x, at.y, slot.w - FACE - 12, shadowed(LAMP));
    } else {
        ui_centred(ui, name, (SDL_Rect){slot.x, at.y, slot.w, LINE}, shadowed(LAMP));
    }
}

void credits_draw(Ui *ui, const GameData *data, const HsStory *story, SDL_Rect area, int ticks)
{
    const Entries *credits = &data->credits;
    int width = SDL_min(area.w - 24, WIDEST);
    int total = 0;
    int last = 0;
    for (uint32_t i = 0; i < credits->count; i++) {
        last = lay_out(ui, story, &credits->at[i], width);
        total += last + GAP;
    }
    int y = area.y + SDL_max(area.h * 2 / 3 - ticks / 2, (area.h + last) / 2 + GAP - total);
    for (uint32_t i = 0; i < credits->count && y < area.y + area.h; i++) {
        int height = lay_out(ui, story, &credits->at[i], width);
        if (y + height > area.y) {
            draw_credit(ui, story, &credits->at[i],
                        (SDL_Rect){area.x + (area.w - width) / 2, y, width, height});
        }
        y += height + GAP;
    }
}
