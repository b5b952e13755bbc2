#include "game/ui/page.h"

#include "game/ui/markup.h"
#include "game/ui/thumbnail.h"

enum { PAD = 12, ROW = 20, INDENT = 22, BAR = 12, METER = 70, ARROW = 16 };
enum { CARD_INDENT = THUMBNAIL_WIDTH + 16, CARD_LINES = 5 };

void page_clear(Page *page)
{
    for (uint32_t i = 0; i < page->paragraphs.count; i++) {
        hs_layout_free(&page->paragraphs.at[i].layout);
        markup_free(&page->paragraphs.at[i].styles);
    }
    for (uint32_t i = 0; i < page->rows.count; i++) {
        hs_layout_free(&page->rows.at[i].layout);
        SDL_DestroyTexture(page->rows.at[i].thumbnail);
    }
    hs_free(NULL, page->paragraphs.at);
    hs_free(NULL, page->rows.at);
    hs_arena_free(&page->arena);
    *page = (Page){.kind = page->kind, .selected = page->selected, .first_row = page->first_row};
}

void page_free(Page *page)
{
    page_clear(page);
    *page = (Page){0};
}

static bool keep(Page *page, const char **text)
{
    return *text == NULL || (*text = hs_arena_string(&page->arena, *text)) != NULL;
}

void page_add_paragraph(Page *page, Paragraph paragraph)
{
    if (keep(page, &paragraph.text) && keep(page, &paragraph.icon)) {
        paragraph.indented =
            paragraph.indented || paragraph.icon != NULL || paragraph.kind >= PARAGRAPH_OPEN;
        HsStyles given = paragraph.styles;
        paragraph.styles = (HsStyles){0};
        if (HS_PUSH(NULL, page->paragraphs, paragraph)) {
            markup_copy(&page->paragraphs.at[page->paragraphs.count - 1].styles, &given);
        }
    }
}

void page_add_row(Page *page, Row row)
{
    if (keep(page, &row.label) && keep(page, &row.value) && keep(page, &row.detail) &&
        keep(page, &row.picture)) {
        (void)HS_PUSH(NULL, page->rows, row);
    }
}

// ---- Layout ----

static int value_width(Ui *ui, const Row *row)
{
    int width = row->has_meter ? METER : row->value != NULL ? ui_width(ui, row->value) : 0;
    return row->turns ? SDL_max(width, 96) + 2 * ARROW : width;
}

static int natural_width(const Page *page, Ui *ui)
{
    int width = SDL_max(112, page->heading != NULL ? ui_width(ui, page->heading) + 24 : 0);
    for (uint32_t i = 0; i < page->rows.count; i++) {
        const Row *row = &page->rows.at[i];
        width = SDL_max(width, ui_width(ui, row->label) + value_width(ui, row) + 44);
    }
    return SDL_max(page->widest, width + 2 * PAD);
}

static void lay_out_text(Page *page, Ui *ui, int width)
{
    if (page->picture != NULL) {
        const HsImage *image = hs_image(ui->images, page->picture);
        double tallest = ui->canvas->height * 0.56; // The rest is for reading.
        double scale = SDL_min(tallest / image->height, (double)width / image->width);
        scale = scale >= 1 ? SDL_floor(scale) : scale;
        page->picture_width = (int)(image->width * scale);
        page->picture_height = (int)(image->height * scale);
    }
    page->text_height = 0;
    for (uint32_t i = 0; i < page->paragraphs.count; i++) {
        Paragraph *paragraph = &page->paragraphs.at[i];
        hs_layout_styled(&paragraph->layout, ui->glyphs, paragraph->text, &paragraph->styles,
                         width - BAR - (paragraph->indented ? INDENT : 0));
        paragraph->top = page->text_height + (i > 0 ? paragraph->gap : 0);
        page->text_height = paragraph->top + paragraph->layout.lines * LINE;
    }
}

// In a narrow window a value goes under its label.
static void lay_out_rows(Page *page, Ui *ui, int width)
{
    for (uint32_t i = 0; i < page->rows.count; i++) {
        Row *row = &page->rows.at[i];
        int value = value_width(ui, row);
        row->height = value > 0 && ui_width(ui, row->label) + value + 20 > width ? 2 * ROW : ROW;
        if (row->detail != NULL) {
            hs_layout_within(&row->layout, ui->glyphs, row->detail, width - CARD_INDENT - 4,
                             CARD_LINES);
            int lines = 1 + row->layout.lines;
            row->height = SDL_max(THUMBNAIL_HEIGHT + 3, lines * LINE) + 4;
        }
        if (row->picture != NULL && row->thumbnail == NULL) {
            row->thumbnail = thumbnail_load(ui->canvas->renderer, row->picture);
        }
    }
}

static int rows_height(const Page *page, int first, int end)
{
    int height = 0;
    for (int i = first; i < end; i++) {
        height += page->rows.at[i].height;
    }
    return height;
}

// How many rows fit in the list, from `start` on down (1) or up (-1). At least one always does.
static int rows_that_fit(const Page *page, int start, int by)
{
    int count = 0;
    for (int i = start, left = page->list.h; i >= 0 && i < (int)page->rows.count; i += by) {
        left -= page->rows.at[i].height;
        if (left < 0 && count > 0) {
            break;
        }
        count++;
    }
    return count;
}

static void show_rows_from(Page *page, int first)
{
    int count = (int)page->rows.count;
    page->first_row = SDL_clamp(first, 0, count - rows_that_fit(page, count - 1, -1));
    page->rows_shown = rows_that_fit(page, page->first_row, 1);
}

static void scroll_by(Page *page, int pixels)
{
    page->scroll = SDL_max(0, SDL_min(page->scroll + pixels, page->text_height - page->text.h));
}

static void show_selected(Page *page)
{
    int selected = (int)page->selected;
    int least = selected + 1 - rows_that_fit(page, selected, -1);
    show_rows_from(page, SDL_min(SDL_max(page->first_row, least), selected));
}

void page_fit(Page *page, Ui *ui, int room_width)
{
    SDL_Point canvas = {room_width, ui->canvas->height};
    if (page->fitted.x == canvas.x && page->fitted.y == canvas.y) {
        return;
    }
    page->fitted = canvas;
    int width = SDL_min(natural_width(page, ui), canvas.x - 8);
    int inner = width - 2 * PAD;
    lay_out_text(page, ui, inner);

    int top = page->heading != NULL ? 20 : PAD - 2;
    int room = SDL_min(canvas.y, 480) - (page->heading != NULL ? 22 : 8) - top - (PAD - 3);
    int picture = page->picture_height > 0 ? page->picture_height + 8 : 0;
    int gap = page->text_height > 0 ? 7 : 0;
    int list_room = room - picture - gap - SDL_min(page->text_height, 2 * LINE);
    lay_out_rows(page, ui, inner);
    page->rows_scroll = rows_height(page, 0, (int)page->rows.count) > SDL_max(ROW, list_room);
    if (page->rows_scroll) {
        lay_out_rows(page, ui, inner - BAR);
    }
    page->list.h = list_room;
    int last = (int)page->rows.count - 1;
    int list_height =
        SDL_max(rows_height(page, 0, rows_that_fit(page, 0, 1)),
                rows_height(page, last + 1 - rows_that_fit(page, last, -1), last + 1));
    int text_height = SDL_min(page->text_height, room - picture - gap - list_height);
    int height = top + picture + text_height + gap + list_height + PAD - 3;
    int y = page->is_low ? SDL_min(canvas.y * 56 / 100, canvas.y - height - 8)
                         : (canvas.y - height + (page->heading != NULL ? 10 : 0)) / 2;
    y = page->at_foot ? canvas.y - height - 8 : y;
    page->frame = (SDL_Rect){(canvas.x - width) / 2, y, width, height};
    page->text = (SDL_Rect){page->frame.x + PAD, y + top + picture, inner, text_height};
    page->list = (SDL_Rect){page->text.x, page->text.y + text_height + gap, inner, list_height};
    scroll_by(page, page->opens_at_end ? page->text_height : 0);

    page->selected = page->selected < page->rows.count ? page->selected : 0;
    while (page->selected + 1 < page->rows.count && page->rows.at[page->selected].disabled) {
        page->selected++;
    }
    show_selected(page);
}

static SDL_Rect row_place(const Page *page, uint32_t index)
{
    if (page->paragraphs.count > 0 && page->rows.count == 1) { // A button under a text.
        int width = SDL_min(page->list.w, 170);
        return (SDL_Rect){page->list.x + (page->list.w - width) / 2, page->list.y, width, ROW};
    }
    return (SDL_Rect){page->list.x, page->list.y + rows_height(page, page->first_row, (int)index),
                      page->list.w - (page->rows_scroll ? BAR : 0), page->rows.at[index].height};
}

// ---- Input ----

static void move_selection(Page *page, Ui *ui, int by)
{
    uint32_t count = page->rows.count;
    for (uint32_t tries = 0; tries < count && count > 1; tries++) {
        page->selected = (page->selected + (by > 0 ? 1 : count - 1)) % count;
        if (!page->rows.at[page->selected].disabled) {
            ui_sound(ui, "move", 100);
            break;
        }
    }
    show_selected(page);
}

// Up and down scroll the text until it ends, and only then move among the rows.
static void go(Page *page, Ui *ui, int by)
{
    int before = page->scroll;
    if (by > 0 || page->selected == 0) {
        scroll_by(page, by * LINE);
    }
    if (page->scroll == before) {
        move_selection(page, ui, by);
    }
}

static void scroll_either(Page *page, int lines)
{
    scroll_by(page, lines * LINE);
    show_rows_from(page, page->first_row + lines);
    page->selected = (uint32_t)SDL_clamp((int)page->selected, page->first_row,
                                         page->first_row + page->rows_shown - 1);
}

static const Row *point(Page *page, Ui *ui, const HsActions *actions, int *step)
{
    SDL_Point at = actions->pointer;
    bool clicked = actions->press.kind == HS_PRESS_CLICK;
    for (int i = page->first_row; i < page->first_row + page->rows_shown; i++) {
        const Row *row = &page->rows.at[i];
        SDL_Rect place = row_place(page, (uint32_t)i);
        if (SDL_PointInRect(&at, &place) && !row->disabled) {
            if (page->selected != (uint32_t)i) {
                ui_sound(ui, "move", 100);
            }
            page->selected = (uint32_t)i;
            int left = place.x + place.w - 6 - value_width(ui, row);
            *step = row->turns && at.x >= left - 8 && at.x < left + 2 * ARROW ? -1 : 1;
            return clicked ? row : NULL;
        }
    }
    const SDL_Rect *track = SDL_PointInRect(&at, &page->text) ? &page->text : &page->list;
    if (clicked && SDL_PointInRect(&at, track)) {
        scroll_either(page, at.y < track->y + track->h / 2 ? -3 : 3);
    }
    return NULL;
}

const Row *page_update(Page *page, Ui *ui, const HsActions *actions, int *step)
{
    if (page->rows.count == 0) {
        return NULL;
    }
    HsActions input = ui_mirrored_input(actions, page->frame, ui->right_to_left);
    actions = &input;
    HsPressKind press = actions->press.kind;
    const Row *picked = NULL;
    if (actions->pointer_moved || press == HS_PRESS_CLICK) {
        picked = point(page, ui, actions, step);
    }
    const Row *row = &page->rows.at[page->selected];
    if (press == HS_PRESS_UP || press == HS_PRESS_DOWN) {
        go(page, ui, press == HS_PRESS_UP ? -1 : 1);
    } else if (press == HS_PRESS_SCROLL) {
        scroll_either(page, actions->press.number * (actions->device == HS_MOUSE ? 1 : 2));
    } else if (press == HS_PRESS_CONFIRM ||
               (row->turns && (press == HS_PRESS_LEFT || press == HS_PRESS_RIGHT))) {
        *step = press == HS_PRESS_LEFT ? -1 : 1;
        picked = row->disabled ? NULL : row;
    }
    return picked;
}

// ---- Drawing ----

static void draw_paragraph(const Page *page, Ui *ui, const Paragraph *paragraph)
{
    const HsLayout *layout = &paragraph->layout;
    int top = paragraph->top - page->scroll;
    int first = top < 0 ? (LINE - 1 - top) / LINE : 0;
    int end = SDL_min(layout->lines, (page->text.h - top) / LINE);
    if (first >= end) {
        return;
    }
    int x = page->text.x;
    int y = page->text.y + top + first * LINE;
    int indent = paragraph->indented ? INDENT : 0;
    if (layout->right_to_left && !ui->right_to_left && paragraph->kind == PARAGRAPH_PLAIN) {
        indent = page->text.w - BAR - layout->width;
    }
    hs_layout_draw(layout, ui->canvas, (SDL_Point){x + indent, y},
                   hs_layout_line_start(layout, first), hs_layout_line_start(layout, end),
                   plain(paragraph->colour));
    if (first > 0) {
        return;
    }
    if (paragraph->icon != NULL) {
        ui_picture(ui, paragraph->icon, (SDL_Rect){x, y, ICON, ICON});
    } else if (paragraph->kind == PARAGRAPH_HEADING) {
        int used = layout->width + 8;
        ui_fill(ui, (SDL_Rect){x + used, y + 9, page->text.w - BAR - used, 1}, WOOD2);
    } else if (paragraph->kind != PARAGRAPH_PLAIN) {
        bool done = paragraph->kind == PARAGRAPH_DONE;
        ui_mark(ui, done ? MARK_TICK : MARK_DOT, x + 5, y + 6, done ? GREEN : MUSTARD);
    }
}

static void draw_value(Ui *ui, const Row *row, SDL_Rect place, bool selected)
{
    if (row->turns) {
        ui_mark(ui, MARK_LEFT, place.x, place.y + 6, selected ? LAMP : SLATE2);
        ui_mark(ui, MARK_RIGHT, place.x + place.w - 7, place.y + 6, selected ? LAMP : SLATE2);
    }
    for (int i = 0; i < 10 && row->has_meter; i++) {
        SDL_Rect bar = {place.x + (place.w - METER) / 2 + i * 7, place.y + 4, 5, 10};
        ui_fill(ui, bar, i < row->meter ? MUSTARD : INK);
    }
    if (row->value != NULL) {
        ui_centred(ui, row->value, place, plain(row->disabled ? STONE : selected ? WHITE : SLATE4));
    }
}

static void draw_card(Ui *ui, const Row *row, SDL_Rect place, HsInk ink, bool selected)
{
    SDL_Rect slot = {place.x + 8, place.y + 3, THUMBNAIL_WIDTH, THUMBNAIL_HEIGHT};
    ui_round_fill(ui, inset(slot, -1), selected ? MUSTARD : SLATE1);
    ui_fill(ui, slot, INK);
    if (row->thumbnail != NULL) {
        SDL_Rect all = {0, 0, slot.w, slot.h};
        hs_canvas_copy(ui->canvas, row->thumbnail, &all, slot, UNTINTED);
    } else if (row->value != NULL) {
        ui_centred(ui, row->value, (SDL_Rect){slot.x, slot.y + (slot.h - LINE) / 2, slot.w, LINE},
                   plain(SLATE2));
    }
    int lines = row->detail[0] != '\0' ? row->layout.lines : 0;
    SDL_Point at = {place.x + CARD_INDENT, place.y + (place.h - (1 + lines) * LINE) / 2};
    ui_label(ui, row->label, at.x, at.y, place.w - CARD_INDENT - 4, ink);
    hs_layout_draw(&row->layout, ui->canvas, (SDL_Point){at.x, at.y + LINE}, 0,
                   hs_layout_line_start(&row->layout, lines), plain(selected ? FOG : SLATE3));
}

static void draw_row(const Page *page, Ui *ui, uint32_t index, bool centred)
{
    const Row *row = &page->rows.at[index];
    SDL_Rect place = row_place(page, index);
    bool selected = index == page->selected;
    if (selected) {
        ui_highlight(ui, (SDL_Rect){place.x, place.y, place.w, place.h - 1});
    }
    HsInk ink = row->disabled ? plain(STONE) : shadowed(selected ? LAMP : FOG);
    int width = value_width(ui, row);
    if (row->detail != NULL) {
        draw_card(ui, row, place, ink, selected);
    } else if (centred) {
        ui_centred(ui, row->label, (SDL_Rect){place.x + 4, place.y + 1, place.w - 8, LINE}, ink);
    } else {
        int room = place.w - (place.h > ROW ? 12 : width + 20);
        ui_label(ui, row->label, place.x + 8, place.y + 1, room, ink);
        SDL_Rect value = {place.x + place.w - 6 - width, place.y + place.h - ROW + 1, width, LINE};
        draw_value(ui, row, value, selected);
    }
}

void page_draw(const Page *page, Ui *ui)
{
    SDL_Rect frame = page->frame;
    SDL_Rect text = page->text;
    ui_panel(ui, frame, PANEL_DARK);
    ui_begin_mirror(ui, frame, ui->right_to_left);
    if (page->heading != NULL) {
        int width = SDL_min(ui_width(ui, page->heading) + 32, frame.w - 24);
        SDL_Rect plate = {frame.x + (frame.w - width) / 2, frame.y - 10, width, 24};
        ui_panel(ui, plate, PANEL_PLATE);
        ui_centred(ui, page->heading, (SDL_Rect){plate.x + 4, plate.y + 3, width - 8, LINE},
                   shadowed(LAMP));
    }
    if (page->picture_height > 0) {
        SDL_Rect slot = {frame.x + (frame.w - page->picture_width) / 2,
                         text.y - page->picture_height - 8, page->picture_width,
                         page->picture_height};
        ui_panel(ui, inset(slot, -2), PANEL_PLATE);
        ui_picture(ui, page->picture, slot);
    }
    for (uint32_t i = 0; i < page->paragraphs.count; i++) {
        draw_paragraph(page, ui, &page->paragraphs.at[i]);
    }
    if (text.h > 0) {
        ui_scroll_bar(ui, (SDL_Rect){text.x + text.w - 8, text.y, 8, text.h}, page->scroll, text.h,
                      page->text_height);
        ui_fill(ui, (SDL_Rect){text.x, text.y + text.h + 3, text.w, 1}, SLATE1);
    }
    bool centred = true;
    for (uint32_t i = 0; i < page->rows.count; i++) {
        centred =
            centred && (page->rows.at[i].detail != NULL || value_width(ui, &page->rows.at[i]) == 0);
    }
    for (int i = page->first_row; i < page->first_row + page->rows_shown; i++) {
        draw_row(page, ui, (uint32_t)i, centred);
    }
    ui_scroll_bar(ui, (SDL_Rect){text.x + text.w - 8, page->list.y, 8, page->list.h},
                  page->first_row, page->rows_shown, (int)page->rows.count);
    ui_end_mirror(ui);
}
