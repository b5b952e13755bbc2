// box_view.c: draws the dialog box as box_fit() laid it out.
#include "game/ui/box.h"

static void draw_name_plate(const Box *box, const char *name, const Look *look)
{
    if (name[0] == '\0') {
        return;
    }
    Ui *ui = box->ui;
    int width = SDL_max(ui_width(ui, name) + 20, box->portrait.w + 4);
    SDL_Rect plate = {box->frame.x + 9, box->frame.y - 16, SDL_min(width, box->frame.w - 20), 22};
    ui_panel(ui, plate, PANEL_PLATE);
    ui_centred(ui, name, (SDL_Rect){plate.x + 6, plate.y + 2, plate.w - 12, LINE},
               shadowed(look->kind == LOOK_HERO ? SAND : LAMP));
}

static void draw_portrait(const Box *box, const Look *look)
{
    Ui *ui = box->ui;
    SDL_Rect slot = box->portrait;
    if (slot.w == 0) {
        return;
    }
    ui_panel(ui, inset(slot, -2), PANEL_INSET);
    // Dusk behind the face: three bands, lighter toward the water.
    const SDL_Color bands[] = {RGB(39, 80, 106), RGB(52, 111, 128), RGB(82, 150, 155)};
    const int tops[] = {0, slot.h / 2, slot.h * 3 / 4};
    for (size_t i = 0; i < HS_COUNT(bands); i++) {
        ui_fill(ui, (SDL_Rect){slot.x, slot.y + tops[i], slot.w, slot.h - tops[i]}, bands[i]);
        ui_fill(ui, (SDL_Rect){slot.x, slot.y + SDL_max(0, tops[i] - 4), slot.w, 2}, bands[i]);
    }
    ui_portrait(ui, look, slot);
}

static void draw_more_mark(const Box *box, const Passage *passage, SDL_Rect frame, SDL_Color colour)
{
    if (passage_page_is_shown(passage)) {
        ui_mark(box->ui, MARK_DOWN, frame.x + frame.w - 18,
                frame.y + frame.h - 16 + box->read_ticks / 20 % 2, colour);
    }
}

static void draw_line(const Box *box)
{
    SDL_Point at = {box->words.x + 2, box->words.y};
    HsInk ink = shadowed(box->look.kind == LOOK_NARRATOR ? RGB(198, 238, 238) : WHITE);
    if (box->reading_note) {
        ink = plain(SLATE2);
    } else if (box->mood == MOOD_WHISPER) {
        ink = plain(SLATE4);
    } else if (box->mood == MOOD_SHOUT) {
        ink = (HsInk){.colour = LAMP, .shadow = WINE};
        at.y += passage_page_is_shown(&box->line) ? 0 : box->ticks / 2 % 2;
    }
    passage_draw(&box->line, box->ui->canvas, at, ink);
}

static void draw_note(const Box *box)
{
    Ui *ui = box->ui;
    SDL_Rect frame = box->note_frame;
    SDL_Rect inside = inset(frame, 9);
    ui_panel(ui, frame, PANEL_PAPER);
    ui_mark(ui, MARK_NOTE, inside.x, inside.y + 1, WINE);
    const char *label = hs_buffer_text(&box->picked);
    bool fits = label[0] != '\0' && ui_width(ui, label) <= inside.w - 12;
    ui_label(ui, fits ? label : tr(ui, "Footnote"), inside.x + 12, inside.y - 4, inside.w - 12,
             plain(WINE));
    ui_fill(ui, (SDL_Rect){inside.x, inside.y + LINE - 3, inside.w, 1}, WOOD4);
    passage_draw(&box->note, ui->canvas, (SDL_Point){inside.x, inside.y + LINE}, plain(WOOD0));
    draw_more_mark(box, &box->note, frame, WINE);
}

static void draw_scene(const Box *box)
{
    const char *path = game_data_find(&box->data->endings, hs_buffer_text(&box->scene))->picture;
    SDL_Rect room = {box->area.x + 6, box->area.y + 6, box->area.w - 12,
                     box->frame.y - box->area.y - 26};
    if (path != NULL && !SDL_RectEmpty(&room)) {
        ui_picture(box->ui, path, room);
    }
}

// The line that follows a roll would give it away, so until the dice land the box shows what the
// hero is trying.
static void draw_attempt(const Box *box)
{
    Look hero = game_data_look(box->data, box->story, HEARSAY_HERO);
    draw_portrait(box, &hero);
    draw_name_plate(box, hero.name != NULL ? hero.name : tr(box->ui, "You"), &hero);
    if (box->words.h > 0) {
        ui_label(box->ui, hs_buffer_text(&box->picked), box->words.x + 2, box->words.y,
                 box->words.w - CHOICE_BAR, shadowed(WHITE));
    }
}

void box_draw(const Box *box)
{
    Ui *ui = box->ui;
    SDL_Rect words = box->words;
    if (box->scene_ticks == SCENE_TICKS) {
        draw_scene(box);
    }
    ui_panel(ui, box->frame, PANEL_DARK);
    if (box->roll.on_show && box->roll.ticks < ROLL_LANDS) {
        draw_attempt(box);
    } else {
        draw_portrait(box, &box->look);
        draw_name_plate(box, hs_buffer_text(&box->name), &box->look);
        draw_line(box);
    }
    if (words.h > 0 && (box->roll.on_show || box_is_asking(box))) {
        ui_fill(ui, (SDL_Rect){words.x, words.y + words.h - 4, words.w - CHOICE_BAR, 1}, SLATE1);
    }
    if (box->roll.on_show) {
        roll_draw(&box->roll, ui, (SDL_Rect){words.x, words.y + words.h, words.w, ROLL_HEIGHT});
    } else if (box_is_asking(box)) {
        choices_draw(&box->choices, ui, (uint32_t)box->ticks);
    } else if (box->reading_note) {
        draw_note(box);
    } else if (!box->echo) {
        draw_more_mark(box, &box->line, box->frame, LAMP);
    }
}
