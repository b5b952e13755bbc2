#include "game/devtools/inspector/controls.h"

#include "game/devtools/inspector/actions.h"
#include "game/devtools/inspector/trip.h"

enum { LONGEST_TEXT = 1000, WHEEL_ROWS = 3 };

static void give_keys(Inspector *inspector, bool to_inspector)
{
    if (to_inspector && !inspector->has_keys) {
        SDL_StartTextInput();
    } else if (!to_inspector && inspector->has_keys) {
        SDL_StopTextInput();
        hs_buffer_clear(&inspector->edited);
    }
    inspector->has_keys = to_inspector;
}

static void set_open(Inspector *inspector, bool open)
{
    inspector->open = open;
    inspector->stale = true;
    inspector->reload->on = true;
    give_keys(inspector, open);
}

// ---- Moving about the list ----

static bool can_select(const Inspector *inspector, int64_t index)
{
    return index >= 0 && index < inspector->items.count &&
           inspector->items.at[index].kind > ITEM_REMARK;
}

static void select_item(Inspector *inspector, uint32_t index)
{
    inspector->tabs[inspector->tab].selected = index;
    inspector->follows = true;
    inspector->status_ticks = 0; // It lies over the item's details.
    hs_buffer_clear(&inspector->edited);
}

static void move_selection(Inspector *inspector, int64_t by)
{
    TabState *tab = &inspector->tabs[inspector->tab];
    int64_t count = inspector->items.count;
    int64_t wanted = SDL_clamp((int64_t)tab->selected + by, 0, count - 1);
    int64_t step = by < 0 ? -1 : 1;
    int64_t at = wanted;
    while (at >= 0 && at < count && !can_select(inspector, at)) {
        at += step;
    }
    if (!can_select(inspector, at)) {
        // Past the last that can be selected: show what lies beyond it, and come back.
        tab->first = by < 0 ? 0 : tab->first + 1;
        at = wanted;
        while (at >= 0 && at < count && !can_select(inspector, at)) {
            at -= step;
        }
    }
    if (can_select(inspector, at)) {
        select_item(inspector, (uint32_t)at);
    }
}

static void scroll_to(Inspector *inspector, int64_t first)
{
    inspector->tabs[inspector->tab].first = (uint32_t)SDL_clamp(first, 0, inspector->items.count);
}

// ---- Typing ----

static void refilter(Inspector *inspector)
{
    TabState *tab = &inspector->tabs[inspector->tab];
    tab->selected = tab->first = 0;
    inspector->status_ticks = 0;
    inspector_show_tab(inspector, inspector->tab);
}

// Adds `text` to the flag's new value or to the filter; NULL takes a character away.
static void type(Inspector *inspector, const char *text)
{
    bool is_entry = inspector->edited.length > 0;
    HsBuffer *field = is_entry ? &inspector->entry : &inspector->tabs[inspector->tab].filter;
    if (is_entry && inspector->entry_is_fresh) {
        hs_buffer_clear(field);
        inspector->entry_is_fresh = false;
    }
    if (text != NULL && field->length < LONGEST_TEXT) {
        hs_buffer_put(field, text);
    } else if (text == NULL && field->length > 0) {
        size_t end = field->length - 1;
        while (end > 0 && ((unsigned char)field->text[end] & 0xC0U) == 0x80U) {
            end--;
        }
        hs_buffer_cut(field, end);
    }
    if (!is_entry) {
        refilter(inspector);
    }
}

// Each press undoes one thing: the entry, the filter, and last the hold on the keyboard.
static void escape(Inspector *inspector)
{
    HsBuffer *filter = &inspector->tabs[inspector->tab].filter;
    if (inspector->edited.length > 0) {
        hs_buffer_clear(&inspector->edited);
    } else if (filter->length > 0) {
        hs_buffer_clear(filter);
        refilter(inspector);
    } else {
        give_keys(inspector, false);
    }
}

static void turn_tab(Inspector *inspector, int by)
{
    if (inspector->edited.length == 0) {
        inspector_show_tab(inspector, (Tab)(((int)inspector->tab + by + TAB_COUNT) % TAB_COUNT));
    }
}

static void on_key(Inspector *inspector, SDL_Scancode key)
{
    int page = SDL_max(1, inspector->panel.row_count - 1);
    switch (key) {
    case SDL_SCANCODE_UP: move_selection(inspector, -1); break;
    case SDL_SCANCODE_DOWN: move_selection(inspector, 1); break;
    case SDL_SCANCODE_PAGEUP: move_selection(inspector, -page); break;
    case SDL_SCANCODE_PAGEDOWN: move_selection(inspector, page); break;
    case SDL_SCANCODE_HOME: move_selection(inspector, INT32_MIN); break;
    case SDL_SCANCODE_END: move_selection(inspector, INT32_MAX); break;
    case SDL_SCANCODE_LEFT: turn_tab(inspector, -1); break;
    case SDL_SCANCODE_RIGHT: turn_tab(inspector, 1); break;
    case SDL_SCANCODE_TAB: turn_tab(inspector, SDL_GetModState() & KMOD_SHIFT ? -1 : 1); break;
    case SDL_SCANCODE_BACKSPACE: type(inspector, NULL); break;
    case SDL_SCANCODE_ESCAPE: escape(inspector); break;
    case SDL_SCANCODE_RETURN:
    case SDL_SCANCODE_KP_ENTER: action_press(inspector, BUTTON_FIRST); break;
    default: break;
    }
}

// These work whoever has the keyboard. Until the inspector has been opened or a path given, the
// one that cannot spoil a player's game is the only one.
static bool on_shortcut(Inspector *inspector, SDL_Scancode key)
{
    bool is_tester = inspector->reload->on;
    if (key == SDL_SCANCODE_F1 || (key == SDL_SCANCODE_F2 && !inspector->open)) {
        set_open(inspector, !inspector->open);
    } else if (key == SDL_SCANCODE_F2) {
        give_keys(inspector, !inspector->has_keys);
    } else if (key == SDL_SCANCODE_ESCAPE && trip_is_under_way(inspector)) {
        trip_cancel(inspector);
    } else if ((key == SDL_SCANCODE_F3 || key == SDL_SCANCODE_F4) && inspector->open) {
        action_press(inspector, key == SDL_SCANCODE_F3 ? BUTTON_SECOND : BUTTON_THIRD);
    } else if ((key == SDL_SCANCODE_F6 || key == SDL_SCANCODE_F7) && is_tester) {
        action_press(inspector, key == SDL_SCANCODE_F6 ? BUTTON_REWIND : BUTTON_ROLL);
    } else if (key == SDL_SCANCODE_F8) {
        action_press(inspector, BUTTON_SAVE);
    } else {
        return false;
    }
    return true;
}

// ---- The mouse ----

// One click selects and a second acts; but a flag's value, or a switch, acts at once.
static void click_row(Inspector *inspector, const ItemRow *row, SDL_Point at)
{
    if (!can_select(inspector, row->index)) {
        return;
    }
    ItemKind kind = inspector->items.at[row->index].kind;
    bool on_value =
        (kind == ITEM_FLAG || kind == ITEM_CHANGE) && at.x > row->rect.x + row->rect.w * 4 / 5;
    bool again = inspector->tabs[inspector->tab].selected == row->index;
    select_item(inspector, row->index);
    if (again || on_value || kind == ITEM_UNSEEN) {
        action_press(inspector, BUTTON_FIRST);
    }
}

static void on_click(Inspector *inspector, SDL_Point at)
{
    Panel *panel = &inspector->panel;
    give_keys(inspector, true);
    panel->dragging = SDL_PointInRect(&at, &panel->bar);
    if (SDL_PointInRect(&at, &panel->close)) {
        set_open(inspector, false);
    }
    if (SDL_PointInRect(&at, &panel->field) &&
        at.x >= panel->field.x + panel->field.w - ROW_HEIGHT && inspector->edited.length == 0) {
        hs_buffer_clear(&inspector->tabs[inspector->tab].filter);
        refilter(inspector);
    }
    for (int i = 0; i < TAB_COUNT; i++) {
        if (SDL_PointInRect(&at, &panel->tabs[i])) {
            inspector_show_tab(inspector, (Tab)i);
        }
    }
    for (int i = 0; i < BUTTON_COUNT; i++) {
        if (SDL_PointInRect(&at, &panel->buttons[i])) {
            action_press(inspector, (Button)i);
        }
    }
    for (int i = 0; i < panel->row_count; i++) {
        if (SDL_PointInRect(&at, &panel->rows[i].rect)) {
            click_row(inspector, &panel->rows[i], at);
        }
    }
}

// Returns whether the pointer is over the panel.
static bool follow_pointer(Inspector *inspector, const HsActions *actions)
{
    Panel *panel = &inspector->panel;
    Game *game = inspector->game;
    bool clicked = actions->press.kind == HS_PRESS_CLICK;
    SDL_Point pixels =
        hs_window_to_pixels(&game->window, clicked ? actions->press.at : game->input.state.pointer);
    int scale = SDL_max(1, panel->canvas.scale);
    panel->pointer = (SDL_Point){pixels.x / scale, pixels.y / scale};
    if (panel->dragging) {
        int64_t along = (int64_t)(panel->pointer.y - panel->bar.y) * inspector->items.count;
        scroll_to(inspector, along / SDL_max(1, panel->bar.h) - panel->row_count / 2);
        panel->dragging = actions->pointer_held;
    }
    return inspector->open && SDL_PointInRect(&panel->pointer, &panel->frame);
}

// Returns whether the press was the inspector's.
static bool on_press(Inspector *inspector, const HsPress *press, bool over_panel)
{
    if (on_shortcut(inspector, press->key)) {
        return true;
    }
    // Some keyboards and input methods send keys that have no position.
    if (press->key != SDL_SCANCODE_UNKNOWN || press->kind == HS_PRESS_KEY ||
        press->kind == HS_PRESS_TEXT) {
        bool is_ours = inspector->has_keys && press->kind != HS_PRESS_FULL_SCREEN;
        if (is_ours && press->kind == HS_PRESS_TEXT) {
            type(inspector, press->text);
        } else if (is_ours) {
            on_key(inspector, press->key);
        }
        return is_ours;
    }
    if (!over_panel || inspector->game->actions.device == HS_GAMEPAD) {
        give_keys(inspector, inspector->has_keys && press->kind == HS_PRESS_SCROLL);
        return false;
    }
    if (press->kind == HS_PRESS_CLICK) {
        on_click(inspector, inspector->panel.pointer);
    } else if (press->kind == HS_PRESS_SCROLL) {
        int64_t first = inspector->tabs[inspector->tab].first;
        scroll_to(inspector, first + (int64_t)press->number * WHEEL_ROWS);
    }
    return true;
}

void controls_update(Inspector *inspector, HsActions *actions)
{
    bool over_panel = follow_pointer(inspector, actions);
    if (actions->press.kind != HS_PRESS_NONE && on_press(inspector, &actions->press, over_panel)) {
        actions->press = (HsPress){0};
    }
    if (inspector->has_keys) {
        actions->move_x = actions->move_y = 0;
    }
    if (inspector->has_keys || over_panel) {
        actions->pointer_moved = actions->pointer_held = false;
    }
}
