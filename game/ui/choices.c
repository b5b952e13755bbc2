#include "game/ui/choices.h"

#include "game/ui/markup.h"

static const char *keep(Choices *choices, const char *text)
{
    const char *copy = text != NULL ? hs_arena_string(&choices->arena, text) : NULL;
    return text != NULL && copy == NULL ? "" : copy;
}

void choices_add(Choices *choices, Choice choice)
{
    choice.node = keep(choices, choice.node);
    choice.label = keep(choices, choice.label);
    choice.odds = keep(choices, choice.odds);
    choice.needs = keep(choices, choice.needs);
    if (HS_PUSH(NULL, choices->list, choice)) {
        choices->width = 0;
    } else {
        markup_free(&choice.styles);
    }
}

void choices_clear(Choices *choices)
{
    for (uint32_t i = 0; i < choices->list.count; i++) {
        markup_free(&choices->list.at[i].styles);
        hs_layout_free(&choices->list.at[i].layout);
        hs_layout_free(&choices->list.at[i].needs_layout);
    }
    hs_free(NULL, choices->list.at);
    hs_arena_free(&choices->arena);
    *choices = (Choices){0};
}

static void scroll_by(Choices *choices, int lines)
{
    choices->scroll = SDL_clamp(choices->scroll + lines, 0, choices->lines - choices->shown);
}

// Where a skill's name does not fit, the number matters more.
static void fit_odds(Choice *choice, Ui *ui, int room)
{
    choice->shown_odds = choice->odds;
    if (choice->odds != NULL) {
        const char *percent = SDL_strrchr(choice->odds, ' ');
        if (percent != NULL && ICON + 12 + ui_width(ui, choice->odds) > room) {
            choice->shown_odds = percent + 1;
        }
        choice->odds_width = ICON + 12 + ui_width(ui, choice->shown_odds);
    }
}

// What a locked option needs goes at the far end of its line if there is room, and else under it.
static void lay_out(Choice *choice, Ui *ui, int room)
{
    hs_layout_styled(&choice->layout, ui->glyphs, choice->label, &choice->styles, room);
    choice->lines = choice->layout.lines;
    if (choice->needs != NULL) {
        hs_layout(&choice->needs_layout, ui->glyphs, choice->needs, room);
        bool fits_beside = choice->lines == 1 && choice->needs_layout.lines == 1 &&
                           choice->layout.width + choice->needs_layout.width + 16 <= room;
        choice->lines += fits_beside ? 0 : choice->needs_layout.lines;
    }
}

void choices_fit(Choices *choices, Ui *ui, int width, int most_lines)
{
    if (width == choices->width && choices->shown == SDL_min(choices->lines, most_lines)) {
        return;
    }
    choices->width = width;
    choices->lines = 0;
    int room = width - CHOICE_GUTTER - CHOICE_BAR - 4;
    for (uint32_t i = 0; i < choices->list.count; i++) {
        Choice *choice = &choices->list.at[i];
        fit_odds(choice, ui, room * 3 / 5);
        lay_out(choice, ui, room - choice->odds_width);
        choice->first_line = choices->lines;
        choices->lines += choice->lines;
    }
    choices->shown = SDL_min(choices->lines, most_lines);
    choices_select(choices, choices->selected);
}

uint32_t choices_find(const Choices *choices, const char *node)
{
    for (uint32_t i = 0; i < choices->list.count; i++) {
        if (SDL_strcmp(choices->list.at[i].node, node) == 0) {
            return i;
        }
    }
    return HS_NONE;
}

void choices_select(Choices *choices, uint32_t index)
{
    if (index < choices->list.count) {
        const Choice *choice = &choices->list.at[index];
        int end = choice->first_line + choice->lines;
        choices->selected = index;
        choices->scroll =
            SDL_min(choice->first_line, SDL_max(choices->scroll, end - choices->shown));
        scroll_by(choices, 0);
    }
}

void choices_select_unread(Choices *choices)
{
    int best = 0;
    for (uint32_t i = 0; i < choices->list.count; i++) {
        const Choice *choice = &choices->list.at[i];
        int interest = !choice->enabled ? 0 : choice->visited ? 1 : 2;
        if (interest > best) {
            choices->selected = i;
            best = interest;
        }
    }
}

static void step(Choices *choices, Ui *ui, int by)
{
    const Choice *choice = &choices->list.at[choices->selected];
    int below = choice->first_line + choice->lines - choices->scroll - choices->shown;
    if (by > 0 && below > 0 && choice->first_line <= choices->scroll) {
        scroll_by(choices, 1);
        return;
    }
    uint32_t count = choices->list.count;
    choices_select(choices, (choices->selected + (by > 0 ? 1 : count - 1)) % count);
    ui_sound(ui, "move", 100);
}

static uint32_t choice_at(const Choices *choices, SDL_Point point)
{
    SDL_Rect rows = {choices->at.x, choices->at.y, choices->width - CHOICE_BAR,
                     choices->shown * LINE};
    if (!SDL_PointInRect(&point, &rows)) {
        return HS_NONE;
    }
    int line = choices->scroll + (point.y - rows.y) / LINE;
    uint32_t index = choices->list.count - 1;
    while (choices->list.at[index].first_line > line) {
        index--;
    }
    return index;
}

static SDL_Rect scroll_track(const Choices *choices)
{
    return (SDL_Rect){choices->at.x + choices->width - CHOICE_BAR + 2, choices->at.y, CHOICE_BAR,
                      choices->shown * LINE};
}

// After scrolling, the confirm key must not pick something that is out of sight.
static void keep_selection_in_view(Choices *choices)
{
    const Choice *choice = &choices->list.at[choices->selected];
    SDL_Point row = choices->at;
    if (choice->first_line >= choices->scroll + choices->shown) {
        row.y += (choices->shown - 1) * LINE;
    } else if (choice->first_line + choice->lines > choices->scroll) {
        return;
    }
    choices->selected = choice_at(choices, row);
}

uint32_t choices_update(Choices *choices, Ui *ui, const HsActions *actions)
{
    const HsPress *press = &actions->press;
    uint32_t under_pointer = choice_at(choices, actions->pointer);
    if (actions->pointer_moved && under_pointer != HS_NONE && under_pointer != choices->selected) {
        choices->selected = under_pointer;
        ui_sound(ui, "move", 100);
    }
    // The key that walked the hero into the talk may still be down, and must not spin the menu.
    choices->steered = choices->steered || (press->kind != HS_PRESS_NONE && !press->repeat);
    if (!choices->steered) {
        return HS_NONE;
    }
    SDL_Rect track = scroll_track(choices);
    switch (press->kind) {
    case HS_PRESS_UP: step(choices, ui, -1); break;
    case HS_PRESS_DOWN: step(choices, ui, 1); break;
    case HS_PRESS_SCROLL: scroll_by(choices, press->number); break;
    case HS_PRESS_CONFIRM: return choices->selected;
    case HS_PRESS_NUMBER:
        return (uint32_t)press->number <= choices->list.count ? (uint32_t)press->number - 1
                                                              : HS_NONE;
    case HS_PRESS_CLICK:
        if (!SDL_PointInRect(&actions->pointer, &track)) {
            return under_pointer;
        }
        scroll_by(choices, actions->pointer.y < track.y + track.h / 2 ? -1 : 1);
        break;
    default: break;
    }
    keep_selection_in_view(choices);
    return HS_NONE;
}

static SDL_Color colour_of(const Choice *choice, bool selected)
{
    if (!choice->enabled) {
        return STONE;
    }
    if (choice->visited) {
        return selected ? SLATE4 : SLATE3;
    }
    if (choice->footnote) {
        return selected ? RGB(198, 238, 238) : TEAL;
    }
    return selected ? LAMP : SAND;
}

// What stands on an option's first line: its number, its mark and its odds.
static void draw_signs(const Choices *choices, Ui *ui, uint32_t index, int y, uint32_t ticks)
{
    const Choice *choice = &choices->list.at[index];
    bool selected = index == choices->selected;
    int x = choices->at.x;
    char number[16];
    SDL_snprintf(number, sizeof number, "%u", index + 1);
    if (index < 99) {
        ui_centred(ui, number, (SDL_Rect){x + 3, y, 16, LINE}, plain(selected ? WHITE : SLATE3));
    }
    if (!choice->enabled) {
        ui_mark(ui, MARK_LOCK, x + 21, y + 5, colour_of(choice, selected));
    } else if (choice->is_new) {
        ui_mark(ui, MARK_NEW, x + 21, y + 5, ticks / 24 % 2 == 0 ? LAMP : ORANGE);
    } else if (choice->visited || choice->footnote) {
        ui_mark(ui, choice->visited ? MARK_TICK : MARK_NOTE, x + 21, y + 5,
                colour_of(choice, selected));
    } else if (selected) {
        ui_mark(ui, MARK_RIGHT, x + 21 + (int)(ticks / 20 % 2), y + 5, LAMP);
    }
    if (choice->odds != NULL) {
        SDL_Color colour = choice->chance >= 0.65  ? GREEN
                           : choice->chance >= 0.4 ? MUSTARD
                                                   : ORANGE;
        int left = x + choices->width - CHOICE_BAR - choice->odds_width + 4;
        ui_picture(ui, choice->icon != NULL ? choice->icon : ui_asset(ui, "icons/die.png"),
                   (SDL_Rect){left, y, ICON, ICON});
        ui_label(ui, choice->shown_odds, left + ICON + 4, y, choice->odds_width,
                 shadowed(choice->enabled ? colour : STONE));
    }
}

// Draws those of the lines from `first` up to `end` that there are. Line `first` belongs at `at`.
static void draw_lines(Ui *ui, const HsLayout *layout, SDL_Point at, int first, int end, HsInk ink)
{
    at.y += SDL_max(0, -first) * LINE;
    hs_layout_draw(layout, ui->canvas, at, hs_layout_line_start(layout, SDL_max(0, first)),
                   hs_layout_line_start(layout, SDL_max(0, end)), animated(ui, ink));
}

static void draw_needs(const Choices *choices, Ui *ui, const Choice *choice, SDL_Point at,
                       int first, int end)
{
    const HsLayout *layout = &choice->needs_layout;
    int above = choice->lines - layout->lines;
    if (above == 0) {
        at.x = choices->at.x + choices->width - CHOICE_BAR - choice->odds_width - layout->width - 4;
    }
    draw_lines(ui, layout, at, first - above, end - above, plain(WOOD4));
}

void choices_draw(const Choices *choices, Ui *ui, uint32_t ticks)
{
    for (uint32_t i = 0; i < choices->list.count; i++) {
        const Choice *choice = &choices->list.at[i];
        int top = choice->first_line - choices->scroll;
        int first = SDL_max(0, -top);
        int end = SDL_min(choice->lines, choices->shown - top);
        if (first >= end) {
            continue;
        }
        SDL_Point at = {choices->at.x + CHOICE_GUTTER, choices->at.y + (top + first) * LINE};
        if (i == choices->selected) {
            ui_highlight(ui, (SDL_Rect){choices->at.x, at.y, choices->width - CHOICE_BAR,
                                        (end - first) * LINE});
        }
        if (first == 0) {
            draw_signs(choices, ui, i, at.y, ticks);
        }
        HsInk ink = {.colour = colour_of(choice, i == choices->selected),
                     .one_colour = !choice->enabled || choice->visited};
        draw_lines(ui, &choice->layout, at, first, end, ink);
        if (choice->needs != NULL) {
            draw_needs(choices, ui, choice, at, first, end);
        }
    }
    ui_scroll_bar(ui, scroll_track(choices), choices->scroll, choices->shown, choices->lines);
}
