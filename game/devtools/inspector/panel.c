#include "game/devtools/inspector/panel.h"

#include "game/devtools/inspector/wording.h"

enum { NARROWEST = 288, WIDEST = 560, LEAST_LEFT_FOR_GAME = 220, BAR = 11, GAP = 4, BUTTON = 23 };

const char *const tab_names[TAB_COUNT] = {"Why", "Flags", "Lines", "Cast", "Group", "Run"};
const char *const button_keys[BUTTON_COUNT] = {"Enter", "F3", "F4", "F6", "F7", "F8"};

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

int panel_text_left(const Panel *panel, const Item *item)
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
    int width = panel->list.x + panel->list.w - panel_text_left(panel, item) - GAP;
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
