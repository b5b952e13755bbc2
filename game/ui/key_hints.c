#include "game/ui/key_hints.h"

enum { HINT_COUNT = 5, ROW = 20, GAP = 10 };

typedef struct {
    char key[48];
    const char *label;
    SDL_Point at; // From the first one.
} Hint;

static Hint hint_for(const Ui *ui, HsControl control, HsDevice device, const char *label)
{
    Hint hint = {.label = label};
    SDL_strlcpy(hint.key, ui_control_label(ui, control, device), sizeof hint.key);
    return hint;
}

// The four keys if each is a letter, and else the arrows, which always work.
static Hint walking_hint(const Ui *ui, HsDevice device)
{
    static const HsControl rest[] = {HS_CONTROL_LEFT, HS_CONTROL_DOWN, HS_CONTROL_RIGHT};
    Hint hint = hint_for(ui, HS_CONTROL_UP, device, tr(ui, "Walk"));
    for (size_t i = 0; i < HS_COUNT(rest) && device != HS_GAMEPAD; i++) {
        SDL_strlcat(hint.key, ui_control_label(ui, rest[i], device), sizeof hint.key);
    }
    if (SDL_utf8strlen(hint.key) > 4) {
        SDL_strlcpy(hint.key, "↑←↓→", sizeof hint.key);
    }
    return hint;
}

// Draws a panel with room for `size` inside, and returns where that room begins.
static SDL_Point draw_frame(Ui *ui, SDL_Rect area, SDL_Point size)
{
    SDL_Rect frame = {(area.w - size.x) / 2 - 7, area.h - size.y - 16, size.x + 14, size.y + 10};
    ui_panel(ui, frame, PANEL_NOTICE);
    return (SDL_Point){frame.x + 7, frame.y + 5};
}

static void draw_for_mouse(Ui *ui, SDL_Rect area)
{
    HsLayout *layout = &ui->label;
    hs_layout(layout, ui->glyphs, tr(ui, "Click or tap the ground to walk, or someone to talk"),
              area.w - 24);
    SDL_Point at = draw_frame(ui, area, (SDL_Point){layout->width, layout->lines * LINE});
    hs_layout_draw(layout, ui->canvas, at, 0, hs_layout_line_start(layout, layout->lines),
                   plain(FOG));
}

void key_hints_draw(Ui *ui, SDL_Rect area, HsDevice device)
{
    if (device == HS_MOUSE) {
        draw_for_mouse(ui, area);
        return;
    }
    Hint hints[HINT_COUNT] = {
        walking_hint(ui, device),
        hint_for(ui, HS_CONTROL_RUN, device, tr(ui, "Run")),
        hint_for(ui, HS_CONTROL_CONFIRM, device, tr(ui, "Talk")),
        hint_for(ui, HS_CONTROL_JOURNAL, device, tr(ui, "Journal")),
        {.label = tr(ui, "Menu")},
    };
    SDL_strlcpy(hints[HINT_COUNT - 1].key, device == HS_GAMEPAD ? "Start" : "Esc",
                sizeof hints[0].key);
    SDL_Point next = {0};
    int widest = 0;
    for (int i = 0; i < HINT_COUNT; i++) {
        int width = ui_key_width(ui, hints[i].key) + 5 + ui_width(ui, hints[i].label);
        hints[i].at = next.x + width > area.w - 24 ? (SDL_Point){0, next.y + ROW} : next;
        next = (SDL_Point){hints[i].at.x + width + GAP, hints[i].at.y};
        widest = SDL_max(widest, next.x - GAP);
    }
    SDL_Point at = draw_frame(ui, area, (SDL_Point){widest, next.y + 17});
    for (int i = 0; i < HINT_COUNT; i++) {
        const Hint *hint = &hints[i];
        ui_key(ui, hint->key, at.x + hint->at.x, at.y + hint->at.y);
        ui_label(ui, hint->label, at.x + hint->at.x + ui_key_width(ui, hint->key) + 5,
                 at.y + hint->at.y, area.w, plain(FOG));
    }
}
