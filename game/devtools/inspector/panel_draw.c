#include "game/devtools/inspector/panel_draw.h"

#include "base/text.h"
#include "game/devtools/inspector/panel.h"
#include "game/devtools/inspector/wording.h"

enum { GAP = 4, SPACE = 8, ASIDE_COLUMN = 120 };

static bool is_pointed_at(const Inspector *inspector, SDL_Rect rect)
{
    return SDL_PointInRect(&inspector->panel.pointer, &rect);
}

// As many lines as fit. The first may have a colour of its own.
static void draw_wrapped(Inspector *inspector, const char *text, SDL_Rect area, SDL_Color first,
                         SDL_Color rest)
{
    Panel *panel = &inspector->panel;
    HsLayout *layout = &panel->layout;
    HsGlyphs *glyphs = inspector->game->ui.glyphs;
    if (area.h < LINE) {
        return;
    }
    hs_layout(layout, glyphs, text, area.w);
    uint32_t second = hs_layout_line_start(layout, 1);
    uint32_t end = hs_layout_line_start(layout, area.h / LINE);
    if (end > 0 && end < layout->letters.count) {
        layout->letters.at[end - 1].glyph = hs_glyph(glyphs, 0x2026);
    }
    hs_layout_draw(layout, &panel->canvas, (SDL_Point){area.x, area.y}, 0, second, plain(first));
    hs_layout_draw(layout, &panel->canvas, (SDL_Point){area.x, area.y + LINE}, second, end,
                   plain(rest));
}

static void draw_cross(Ui *ui, int x, int y, SDL_Color colour)
{
    for (int i = 0; i < 7; i++) {
        ui_fill(ui, (SDL_Rect){x + i, y + i, 2, 1}, colour);
        ui_fill(ui, (SDL_Rect){x + 6 - i, y + i, 2, 1}, colour);
    }
}

static void draw_tabs(const Inspector *inspector, Ui *ui)
{
    const Panel *panel = &inspector->panel;
    ui_fill(ui, (SDL_Rect){panel->frame.x, 0, panel->frame.w, 28}, INK);
    for (int i = 0; i < TAB_COUNT; i++) {
        SDL_Rect rect = panel->tabs[i];
        bool is_on = i == (int)inspector->tab;
        if (is_on) {
            ui_fill(ui, rect, SLATE0);
            ui_fill(ui, (SDL_Rect){rect.x, rect.y, rect.w, 2},
                    inspector->has_keys ? MUSTARD : SLATE2);
        }
        SDL_Color colour = is_on ? LAMP : is_pointed_at(inspector, rect) ? WHITE : SLATE3;
        ui_centred(ui, tab_names[i], (SDL_Rect){rect.x, rect.y + 5, rect.w, 0}, plain(colour));
    }
    draw_cross(ui, panel->close.x + 6, 13, is_pointed_at(inspector, panel->close) ? WHITE : SLATE3);
}

// The filter, or the new value of a flag.
static void draw_field(const Inspector *inspector, Ui *ui)
{
    static const char *const prompts[TAB_COUNT] = {
        "Type to filter",           "Type to filter, or to name a new flag",
        "Type to search all lines", "Type to filter",
        "Type to filter",           "Type to filter"};
    SDL_Rect field = inspector->panel.field;
    bool is_entry = inspector->edited.length > 0;
    const char *text =
        hs_buffer_text(is_entry ? &inspector->entry : &inspector->tabs[inspector->tab].filter);
    int x = field.x + 6;
    int y = field.y + 3;
    int right = field.x + field.w - ROW_HEIGHT;
    ui_round_fill(ui, field, is_entry ? LAMP : inspector->has_keys ? SLATE2 : SLATE1);
    ui_fill(ui, inset(field, 1), INK);
    if (is_entry) {
        x += ui_label(ui, inspector->edited.text, x, y, field.w / 2, plain(LAMP));
        x += ui_label(ui, " = ", x, y, field.w, plain(SLATE3));
    } else if (text[0] == '\0') {
        ui_label(ui, inspector->has_keys ? prompts[inspector->tab] : "F2 or a click to type here",
                 x + 3, y, right - x, plain(SLATE2));
    } else {
        draw_cross(ui, right + 4, y + 5, SLATE3);
    }
    // It is the end that is being typed, so that is what stays in view.
    int width = ui_width(ui, text);
    while (width > right - x && *text != '\0') {
        width -= hs_glyph(ui->glyphs, hs_utf8_next(&text))->advance;
    }
    if (is_entry && inspector->entry_is_fresh) {
        ui_fill(ui, (SDL_Rect){x, y, width, LINE}, SLATE2);
    }
    ui_label(ui, text, x, y, right - x, plain(WHITE));
    if (inspector->has_keys && inspector->game->ticks % TICKS_PER_SECOND < 40) {
        ui_fill(ui, (SDL_Rect){x + width, y + 1, 1, LINE - 2}, LAMP);
    }
}

// A rule, which for a heading with a share is also a bar that shows it.
static void draw_rule(Ui *ui, const Item *item, SDL_Rect room)
{
    if (item->b == 0) {
        ui_fill(ui, (SDL_Rect){room.x, room.y + 9, room.w, 1}, SLATE1);
    } else if (room.w > 0) {
        int done = (int)((int64_t)room.w * item->a / item->b);
        ui_fill(ui, (SDL_Rect){room.x, room.y + 6, room.w, 6}, INK);
        ui_fill(ui, (SDL_Rect){room.x, room.y + 6, done, 6}, GREEN);
    }
}

static void draw_row(Inspector *inspector, Ui *ui, const ItemRow *row)
{
    const Item *item = &inspector->items.at[row->index];
    SDL_Rect rect = row->rect;
    bool is_selected = row->index == inspector->tabs[inspector->tab].selected;
    if (is_selected && inspector->has_keys) {
        ui_highlight(ui, rect);
    } else if (is_selected || (item->kind > ITEM_REMARK && is_pointed_at(inspector, rect))) {
        ui_round_fill(ui, rect, (SDL_Color){SLATE1.r, SLATE1.g, SLATE1.b, 130});
    }
    int left = panel_text_left(&inspector->panel, item);
    int right = rect.x + rect.w - GAP;
    int y = rect.y + 1 + (item->kind == ITEM_HEADING ? GAP : 0);
    int note_top = item->kind == ITEM_REMARK ? y : y + LINE;
    draw_wrapped(inspector, hs_buffer_text(&row->note),
                 (SDL_Rect){left, note_top, right - left, rect.y + rect.h - note_top},
                 row->note_colour, row->note_colour);
    if (row->has_mark) {
        ui_mark(ui, row->mark, left - 11, y + 5, row->mark_colour);
    }
    if (row->value.length > 0) {
        int width = SDL_min(ui_width(ui, row->value.text), rect.w * 3 / 5);
        ui_label(ui, row->value.text, right - width, y, width, plain(row->value_colour));
        right -= width + SPACE;
    }
    if (row->name.length > 0) {
        left +=
            ui_label(ui, row->name.text, left, y, right - left, plain(row->name_colour)) + SPACE;
    }
    if (item->kind == ITEM_HEADING) {
        draw_rule(ui, item, (SDL_Rect){left, y, right - left, 0});
        return;
    }
    int column = item->kind == ITEM_SETTER ? rect.w * 9 / 20 : SDL_min(ASIDE_COLUMN, rect.w / 3);
    left = row->name.length > 0 ? SDL_max(left, rect.x + column) : left;
    if (row->aside.length > 0 && right - left > 4 * SPACE) {
        ui_label(ui, row->aside.text, left, y, right - left, plain(SLATE4));
    }
}

static void draw_button(Inspector *inspector, Ui *ui, Button button)
{
    SDL_Rect rect = inspector->panel.buttons[button];
    const char *label = describe_button(inspector, button);
    if (label == NULL || rect.w <= 0) {
        return;
    }
    bool is_lit = button == BUTTON_ROLL && inspector->recorder->run.next_roll != HEARSAY_DICE_ROLL;
    bool is_off = button == BUTTON_REWIND && inspector->recorder->run.snapshots.count == 0;
    SDL_Color face = is_pointed_at(inspector, rect) ? SLATE2 : SLATE1;
    ui_round_fill(ui, rect, INK);
    ui_round_fill(ui, (SDL_Rect){rect.x, rect.y, rect.w, rect.h - 1}, is_lit ? WOOD2 : face);
    int key = ui_width(ui, button_keys[button]) + SPACE;
    int width = ui_width(ui, label);
    key = key + width + GAP <= rect.w ? key : 0;
    int x = rect.x + SDL_max(2, (rect.w - key - width) / 2);
    if (key > 0) {
        ui_label(ui, button_keys[button], x, rect.y + 3, key, plain(is_off ? SLATE3 : MUSTARD));
    }
    ui_label(ui, label, x + key, rect.y + 3, rect.w - key, plain(is_off ? SLATE3 : WHITE));
}

// At the foot of `area` in the panel, else in its top right corner. Returns its height.
static int draw_status(Inspector *inspector, Ui *ui, SDL_Rect area, bool in_panel)
{
    const SDL_Color edges[] = {[TONE_PLAIN] = TEAL, [TONE_GOOD] = GREEN, [TONE_BAD] = RUST};
    const char *text = hs_buffer_text(&inspector->status);
    int width = area.w - 2 * SPACE;
    hs_layout(&inspector->panel.layout, ui->glyphs, text, width);
    int height = SDL_min(inspector->panel.layout.lines, MAX_NOTE_LINES) * LINE + 2 * GAP;
    int spare = in_panel ? 0 : width - inspector->panel.layout.width;
    SDL_Rect rect = {area.x + spare, in_panel ? area.y + area.h - height : area.y, area.w - spare,
                     height};
    ui_round_fill(ui, rect, edges[inspector->tone]);
    ui_fill(ui, inset(rect, 1), inspector->tone == TONE_BAD ? WINE : SLATE0);
    draw_wrapped(inspector, text, (SDL_Rect){rect.x + SPACE, rect.y + GAP, width, height - 2 * GAP},
                 WHITE, WHITE);
    return height;
}

static void draw_panel(Inspector *inspector, Ui *ui)
{
    const Panel *panel = &inspector->panel;
    SDL_Rect frame = panel->frame;
    ui_fill(ui, frame, SLATE0);
    draw_tabs(inspector, ui);
    ui_fill(ui, (SDL_Rect){frame.x, 0, 2, frame.h}, inspector->has_keys ? OCHRE : SLATE1);
    draw_field(inspector, ui);
    for (int i = 0; i < panel->row_count; i++) {
        draw_row(inspector, ui, &panel->rows[i]);
    }
    ui_scroll_bar(ui, panel->bar, (int)inspector->tabs[inspector->tab].first, panel->row_count,
                  (int)inspector->items.count);
    ui_round_fill(ui, panel->detail, INK);
    SDL_Rect inside = {panel->detail.x + SPACE, panel->detail.y + GAP, panel->detail.w - 2 * SPACE,
                       panel->detail.h - 2 * GAP};
    if (inspector->status_ticks > 0) {
        inside.h -= draw_status(inspector, ui, panel->detail, true);
    }
    draw_wrapped(inspector, hs_buffer_text(&panel->detail_text), inside, TEAL, SLATE4);
    for (int i = 0; i < BUTTON_COUNT; i++) {
        draw_button(inspector, ui, (Button)i);
    }
    if (panel->hint.h > 0) {
        ui_centred(ui,
                   inspector->has_keys ? "←→ tabs   F2 to the game   F1 close"
                                       : "F2 to the inspector   F1 close",
                   panel->hint, plain(SLATE3));
    }
}

void panel_draw(Inspector *inspector)
{
    Game *game = inspector->game;
    if (inspector->panel.canvas.texture == NULL ||
        (!inspector->open && inspector->status_ticks == 0)) {
        return;
    }
    Ui *ui = &game->ui;
    HsCanvas *games_canvas = ui->canvas;
    int shortened = ui->shortened; // Here an ellipsis is no fault.
    ui->canvas = &inspector->panel.canvas;
    hs_canvas_begin(ui->canvas);
    if (inspector->open) {
        draw_panel(inspector, ui);
    } else {
        SDL_Rect area = inset(inspector->panel.frame, SPACE);
        area.y += 2 * ICON * game->window.canvas.scale / ui->canvas->scale; // Below the buttons.
        draw_status(inspector, ui, area, false);
    }
    hs_canvas_end(ui->canvas);
    SDL_SetRenderTarget(game->window.renderer, NULL);
    hs_canvas_compose(ui->canvas);
    game->window.composed = false;
    ui->canvas = games_canvas;
    ui->shortened = shortened;
}
