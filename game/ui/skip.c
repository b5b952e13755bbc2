#include "game/ui/skip.h"

enum { TICKS_PER_PRESS = 3, MARKS_WIDTH = 13 };

static bool can_skip(const Box *box)
{
    return box->open && box->was_read && !box_is_asking(box) && box->pace <= PACE_READER;
}

static const char *key_label(const Box *box, HsDevice device)
{
    return device == HS_MOUSE ? NULL : ui_control_label(box->ui, HS_CONTROL_SKIP, device);
}

static SDL_Rect button_place(const Box *box, HsDevice device)
{
    const char *key = key_label(box, device);
    int width = ui_width(box->ui, tr(box->ui, "Skip")) + MARKS_WIDTH + 16 +
                (key != NULL ? ui_key_width(box->ui, key) + 2 : 0);
    return (SDL_Rect){box->frame.x + box->frame.w - width - 11, box->frame.y - 17, width, 23};
}

HsActions skip_update(Skip *skip, const Box *box, HsActions actions)
{
    if (!can_skip(box)) {
        skip->on = false;
        return actions;
    }
    // The button is widest with a key on it, which is how it looks until the first click.
    SDL_Rect button = button_place(box, HS_KEYBOARD);
    HsPressKind press = actions.press.kind;
    if (press == HS_PRESS_SKIP ||
        (press == HS_PRESS_CLICK && SDL_PointInRect(&actions.pointer, &button))) {
        skip->on = !skip->on;
        actions.press = (HsPress){0};
    } else if (press != HS_PRESS_NONE && !actions.press.repeat) {
        skip->on = false;
    }
    if ((skip->on || actions.skip) && ++skip->ticks % TICKS_PER_PRESS == 0) {
        actions.press = (HsPress){.kind = HS_PRESS_CONFIRM};
    }
    return actions;
}

void skip_draw(const Skip *skip, const Box *box, HsDevice device)
{
    if (!can_skip(box) || box->echo) {
        return;
    }
    Ui *ui = box->ui;
    SDL_Rect place = button_place(box, device);
    SDL_Color colour = skip->on ? LAMP : SLATE4;
    const char *key = key_label(box, device);
    int x = place.x + 6;
    ui_panel(ui, place, PANEL_NOTICE);
    if (key != NULL) {
        ui_key(ui, key, x - 3, place.y + 3);
        x += ui_key_width(ui, key) + 2;
    }
    x += ui_label(ui, tr(ui, "Skip"), x, place.y + 3, place.w, plain(colour)) + 3;
    ui_mark(ui, MARK_RIGHT, x, place.y + 8, colour);
    ui_mark(ui, MARK_RIGHT, x + 5, place.y + 8, colour);
}
