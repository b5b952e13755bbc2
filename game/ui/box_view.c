#include "game/ui/box_view.h"

enum { PAD = 9, FACE_EDGE = 5, BLINK_EVERY = 220, BLINK_TICKS = 8, WIDEST = 624 };

bool box_is_asking(const Box *box)
{
    return box->open && !box->over && !box->waiting && !box->roll.on_show &&
           box->choices.list.count > 0;
}

bool box_is_right_to_left(const Box *box)
{
    const Choices *choices = &box->choices;
    bool by_options = box->line.text.length == 0 && choices->list.count > 0;
    return box->ui->right_to_left ||
           (by_options ? choices->list.at[0].layout : box->line.layout).right_to_left;
}

// The line that follows a roll would give it away, so until the dice land the box shows what the
// hero is trying.
static bool shows_attempt(const Box *box)
{
    return box->roll.on_show && (box->roll.ticks < ROLL_LANDS || box->untold);
}

// The portrait has a frame of its own beside the words, so that a short line can have a low box.
void box_fit(Box *box)
{
    SDL_Rect area = box->area;
    int width = SDL_min(area.w - 12, WIDEST);
    int face = width >= 480 && area.h >= 320 ? 96 : width >= 300 ? 48 : 0;
    face = box->look.kind == LOOK_NARRATOR && !box->roll.on_show ? 0 : face;
    int beside = face > 0 ? face + 2 * FACE_EDGE + 2 : 0;
    int left = beside + PAD + 2;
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
    height = SDL_max(height, LINE) + 2 * PAD + 2;

    SDL_Rect frame = {area.x + (area.w - width) / 2, area.y + area.h - 6 - height, width, height};
    box->frame = frame;
    box->portrait =
        (SDL_Rect){frame.x + FACE_EDGE, frame.y + height - FACE_EDGE - face, face, face};
    box->panel = (SDL_Rect){frame.x + beside, frame.y, width - beside, height};
    box->words = (SDL_Rect){frame.x + left, frame.y + PAD + 1, text_width, below};
    box->choices.at = (SDL_Point){box->words.x, box->words.y + below};
    box->note_frame = (SDL_Rect){box->words.x, box->words.y + below - 2, text_width,
                                 height - 2 * PAD - below + 2};
}

static void draw_name_plate(const Box *box, const char *name, const Look *look)
{
    if (name[0] == '\0') {
        return;
    }
    Ui *ui = box->ui;
    int width = ui_width(ui, name) + 24;
    SDL_Rect plate = {box->panel.x + 7, box->panel.y - 16, SDL_min(width, box->panel.w - 20), 22};
    ui_panel(ui, plate, PANEL_PLATE);
    ui_centred(ui, name, (SDL_Rect){plate.x + 6, plate.y + 2, plate.w - 12, LINE},
               shadowed(look->kind == LOOK_HERO ? SAND : LAMP));
}

static void draw_portrait(const Box *box, const Look *look, const char *face)
{
    Ui *ui = box->ui;
    SDL_Rect slot = box->portrait;
    if (slot.w == 0) {
        return;
    }
    ui_panel(ui, inset(slot, -FACE_EDGE), PANEL_DARK);
    // Dusk behind the face: three bands, lighter toward the water.
    const SDL_Color bands[] = {RGB(39, 80, 106), RGB(52, 111, 128), RGB(82, 150, 155)};
    const int tops[] = {0, slot.h / 2, slot.h * 3 / 4};
    for (size_t i = 0; i < HS_COUNT(bands); i++) {
        ui_fill(ui, (SDL_Rect){slot.x, slot.y + tops[i], slot.w, slot.h - tops[i]}, bands[i]);
        ui_fill(ui, (SDL_Rect){slot.x, slot.y + SDL_max(0, tops[i] - 4), slot.w, 2}, bands[i]);
    }
    ui_portrait(ui, look, face, box->open_ticks % BLINK_EVERY >= BLINK_EVERY - BLINK_TICKS, slot);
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
        at.y += passage_page_is_shown(&box->line) || box->ui->steady ? 0 : box->ticks / 2 % 2;
    }
    ink.one_colour = box->reading_note;
    passage_draw(&box->line, box->ui->canvas, at, animated(box->ui, ink));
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
    passage_draw(&box->note, ui->canvas, (SDL_Point){inside.x, inside.y + LINE},
                 animated(ui, plain(WOOD0)));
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

static void draw_attempt(const Box *box)
{
    Look hero = game_data_look(box->data, box->story, HEARSAY_HERO);
    draw_portrait(box, &hero, "");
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
    ui_begin_mirror(ui, box->frame, box_is_right_to_left(box));
    ui_panel(ui, box->panel, PANEL_DARK);
    if (shows_attempt(box)) {
        draw_attempt(box);
    } else {
        draw_portrait(box, &box->look, hs_buffer_text(&box->face));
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
    ui_end_mirror(ui);
}
