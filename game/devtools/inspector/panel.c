#include "game/devtools/inspector/panel.h"

#include "base/text.h"
#include "game/devtools/inspector/wording.h"

enum { NARROWEST = 288, WIDEST = 560, LEAST_LEFT_FOR_GAME = 220, BAR = 11, GAP = 4, BUTTON = 23 };
enum { SPACE = 8, ASIDE_COLUMN = 120 };

static const char *const tab_names[TAB_COUNT] = {"Why", "Flags", "Lines", "Cast", "Group", "Run"};
static const char *const button_keys[BUTTON_COUNT] = {"Enter", "F3", "F4", "F6", "F7", "F8"};

// ---- Layout ----

static void fit_canvas(Panel *panel, const HsWindow *window)
{
    int scale = SDL_max(1, SDL_min((window->height + 160) / 720, window->width / 1100));
    int width = (window->width + scale - 1) / scale;
    int height = (window->height + scale - 1) / scale;
    HsCanvas *canvas = &panel->canvas;
    if (width != canvas->width || height != canvas->height || scale != canvas->scale) {
        hs_canvas_resize(canvas, window->renderer, width, height, scale);
    }
}

// Shares a strip out among labels, by their widths. A NULL label gets nothing.
static void share_out(Ui *ui, SDL_Rect strip, const char *const *labels, const char *const *keys,
                      int count, SDL_Rect *rects)
{
    int needed = 0;
    int used = 0;
    for (int i = 0; i < count; i++) {
        int key = keys != NULL ? ui_width(ui, keys[i]) + PANEL_PAD : 0;
        rects[i].w = labels[i] != NULL ? key + ui_width(ui, labels[i]) : 0;
        needed += rects[i].w;
        used += labels[i] != NULL;
    }
    int gap = keys != NULL ? GAP : 0;
    int spare = used > 0 ? (strip.w - needed - gap * (used - 1)) / used : 0;
    for (int i = 0, x = strip.x; i < count; i++) {
        int width = labels[i] != NULL ? rects[i].w + spare : 0;
        rects[i] = (SDL_Rect){x, strip.y, width, strip.h};
        x += width > 0 ? width + gap : 0;
    }
}

static void fit_parts(Inspector *inspector)
{
    Panel *panel = &inspector->panel;
    Ui *ui = &inspector->game->ui;
    int height = panel->frame.h;
    int x = panel->frame.x + PANEL_PAD + 2;
    int width = panel->frame.w - 2 * PANEL_PAD - 2;
    panel->close = (SDL_Rect){x + width - 16, 0, 16 + PANEL_PAD, 28};
    share_out(ui, (SDL_Rect){x, 4, width - 20, 24}, tab_names, NULL, TAB_COUNT, panel->tabs);
    panel->field = (SDL_Rect){x, 34, width, BUTTON};

    int hint = height >= 400 ? LINE + GAP : 0;
    panel->hint = (SDL_Rect){x, height - GAP - hint, width, hint};
    const char *labels[BUTTON_COUNT];
    for (int i = 0; i < BUTTON_COUNT; i++) {
        labels[i] = describe_button(inspector, (Button)i);
    }
    SDL_Rect strip = {x, panel->hint.y - GAP - BUTTON, width, BUTTON};
    share_out(ui, strip, labels + 3, button_keys + 3, 3, panel->buttons + 3);
    strip.y -= BUTTON + GAP;
    share_out(ui, strip, labels, button_keys, 3, panel->buttons);

    int lines = height >= 600 ? 6 : height >= 400 ? 4 : 2;
    panel->detail = (SDL_Rect){x, strip.y - GAP - lines * LINE - 8, width, lines * LINE + 8};
    int top = panel->field.y + panel->field.h + GAP;
    panel->list = (SDL_Rect){x, top, width - BAR + GAP, panel->detail.y - GAP - top};
    panel->bar = (SDL_Rect){x + panel->list.w, top, BAR, panel->list.h};
}

// Where a row's name, and its note, begin.
static int text_left(const Panel *panel, const Item *item)
{
    return panel->list.x + (item->kind == ITEM_HEADING ? 0 : (item->depth + 1) * INDENT + 2);
}

static int item_height(Inspector *inspector, uint32_t index)
{
    Panel *panel = &inspector->panel;
    const Item *item = &inspector->items.at[index];
    if (item->note == NULL) {
        return ROW_HEIGHT + (item->kind == ITEM_HEADING ? GAP : 0);
    }
    int width = panel->list.x + panel->list.w - text_left(panel, item) - GAP;
    hs_layout(&panel->layout, inspector->game->ui.glyphs, item->note, width);
    int height = SDL_min(panel->layout.lines, MAX_NOTE_LINES) * LINE +
                 (item->kind == ITEM_REMARK ? 2 : ROW_HEIGHT);
    return SDL_min(height, panel->list.h);
}

// The first item in view when `last` is at the bottom.
static uint32_t first_to_show(Inspector *inspector, uint32_t last)
{
    int room = inspector->panel.list.h - item_height(inspector, last);
    while (last > 0 && (room -= item_height(inspector, last - 1)) >= 0) {
        last--;
    }
    return last;
}

static void fit_rows(Inspector *inspector)
{
    Panel *panel = &inspector->panel;
    TabState *tab = &inspector->tabs[inspector->tab];
    uint32_t count = inspector->items.count;
    uint32_t lowest = count > 0 ? first_to_show(inspector, count - 1) : 0;
    if (inspector->follows && tab->selected < count) {
        uint32_t highest = first_to_show(inspector, tab->selected);
        tab->first = SDL_clamp(tab->first, highest, tab->selected);
    }
    inspector->follows = false;
    tab->first = SDL_min(tab->first, lowest);

    int y = panel->list.y;
    panel->row_count = 0;
    for (uint32_t i = tab->first; i < count && panel->row_count < MAX_ROWS; i++) {
        int height = item_height(inspector, i);
        if (y + height > panel->list.y + panel->list.h) {
            break;
        }
        ItemRow *row = &panel->rows[panel->row_count++];
        describe_row(inspector, &inspector->items.at[i], row);
        row->index = i;
        row->rect = (SDL_Rect){panel->list.x, y, panel->list.w, height};
        y += height;
    }
}

void panel_fit(Inspector *inspector)
{
    Game *game = inspector->game;
    Panel *panel = &inspector->panel;
    game->side_panel = 0;
    if (game->actions.textures_lost) {
        hs_canvas_free(&panel->canvas);
    }
    if (!inspector->open && inspector->status_ticks == 0) {
        return;
    }
    fit_canvas(panel, &game->window);
    int width = SDL_clamp(panel->canvas.width * 35 / 100, NARROWEST, WIDEST);
    panel->frame = (SDL_Rect){panel->canvas.width - width, 0, width, panel->canvas.height};
    if (!inspector->open) {
        return;
    }
    // In a very small window the panel lies over the game rather than crushing it.
    const HsCanvas *behind = &game->window.canvas;
    game->side_panel = SDL_min(width * panel->canvas.scale / SDL_max(1, behind->scale),
                               behind->width - LEAST_LEFT_FOR_GAME);
    fit_parts(inspector);
    fit_rows(inspector);
    hs_buffer_clear(&panel->detail_text);
    if (inspector_selection(inspector) != NULL) {
        describe_detail(inspector, inspector_selection(inspector), &panel->detail_text);
    }
}

void panel_free(Panel *panel)
{
    for (int i = 0; i < MAX_ROWS; i++) {
        hs_buffer_free(&panel->rows[i].name);
        hs_buffer_free(&panel->rows[i].aside);
        hs_buffer_free(&panel->rows[i].value);
        hs_buffer_free(&panel->rows[i].note);
    }
    hs_buffer_free(&panel->detail_text);
    hs_layout_free(&panel->layout);
    hs_canvas_free(&panel->canvas);
}

// ---- Drawing ----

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
    hs_layout_within(layout, glyphs, text, area.w, area.h / LINE);
    uint32_t second = hs_layout_line_start(layout, 1);
    uint32_t end = hs_layout_line_start(layout, area.h / LINE);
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
        hs_utf8_next(&text);
        width = ui_width(ui, text);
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
    int left = text_left(&inspector->panel, item);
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
