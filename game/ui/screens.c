#include "game/ui/screens.h"

#include "game/ui/credits.h"

// The last press of a story must not also dismiss its ending.
enum { ENDING_GUARD = 45 };

Screen screens_top(const Screens *screens)
{
    return screens->count > 0 ? (Screen)screens->pages[screens->count - 1].kind : SCREEN_NONE;
}

void screens_fit(Screens *screens)
{
    if (screens->count > 0) {
        page_fit(&screens->pages[screens->count - 1], screens->from.ui, screens->width);
    }
}

void screens_rewrite(Screens *screens)
{
    if (screens->count > 0) {
        Page *page = &screens->pages[screens->count - 1];
        page_clear(page);
        screen_page_write(&screens->from, page);
        screens_fit(screens);
    }
}

void screens_open(Screens *screens, Screen screen)
{
    if (screens->count < MAX_SCREENS) {
        screens->pages[screens->count++].kind = (int)screen;
        screens->ticks = 0;
        screens_rewrite(screens);
    }
}

static void go_back(Screens *screens)
{
    page_free(&screens->pages[--screens->count]);
    screens_rewrite(screens);
}

void screens_close_all(Screens *screens)
{
    while (screens->count > 0) {
        page_free(&screens->pages[--screens->count]);
    }
}

static Screen shortcut(HsPressKind press)
{
    switch (press) {
    case HS_PRESS_PAUSE: return SCREEN_PAUSE;
    case HS_PRESS_JOURNAL: return SCREEN_JOURNAL;
    case HS_PRESS_HISTORY: return SCREEN_HISTORY;
    default: return SCREEN_NONE;
    }
}

// The screen that is about the thing which an action picks.
static Screen page_about(MenuAction action)
{
    switch (action) {
    case DO_PICK_SLOT: return SCREEN_OVERWRITE;
    case DO_PICK_CONTROL: return SCREEN_BIND;
    case DO_PICK_ENDING: return SCREEN_GALLERY_ENDING;
    default: return SCREEN_NONE;
    }
}

// Deals with the rows that only lead from one screen to another.
static void navigate(Screens *screens, MenuResult picked)
{
    if (picked.action == DO_BACK ||
        (picked.action == DO_SAVE && screens_top(screens) == SCREEN_OVERWRITE)) {
        go_back(screens);
    } else if (picked.action == DO_OPEN) {
        screens_open(screens, (Screen)picked.argument);
    } else if (page_about(picked.action) != SCREEN_NONE) {
        screens->from.picked = picked.argument;
        screens_open(screens, page_about(picked.action));
    }
}

// Any new press of a key or a button is an answer, but for those that lead back.
static bool answers_bind_page(const HsPress *press)
{
    return (press->key != SDL_SCANCODE_UNKNOWN || press->is_button) && !press->repeat &&
           press->kind != HS_PRESS_PAUSE && press->key != SDL_SCANCODE_RETURN;
}

MenuResult screens_update(Screens *screens, const HsActions *actions)
{
    Ui *ui = screens->from.ui;
    HsPressKind press = actions->press.kind;
    Screen top = screens_top(screens);
    MenuResult result = {.used_tick = top != SCREEN_NONE || shortcut(press) != SCREEN_NONE,
                         .step = 1};
    screens->ticks += screens->ticks < LONG_AGO;
    screens_fit(screens);
    if (!result.used_tick || (top >= SCREEN_ENDING && screens->ticks < ENDING_GUARD)) {
        return result;
    }
    if (top == SCREEN_BIND && answers_bind_page(&actions->press)) {
        go_back(screens);
        return (MenuResult){.used_tick = true, .action = DO_BIND, .argument = screens->from.picked};
    }
    Page *page = top != SCREEN_NONE ? &screens->pages[screens->count - 1] : NULL;
    const Row *row = page != NULL ? page_update(page, ui, actions, &result.step) : NULL;
    bool wants_back = press == HS_PRESS_BACK || press == HS_PRESS_PAUSE || shortcut(press) == top;
    if (page == NULL) {
        result.action = DO_OPEN;
        result.argument = (int)shortcut(press);
    } else if (row != NULL) {
        result.action = (MenuAction)row->action;
        result.argument = row->argument;
    } else if (wants_back && top != SCREEN_TITLE && top != SCREEN_ENDING) {
        result.action = DO_BACK;
    } else {
        return result;
    }
    ui_sound(ui, result.action == DO_BACK ? "back" : "confirm", 100);
    navigate(screens, result);
    return result;
}

// ---- Drawing ----

static const HsImage *title_image(const Screens *screens)
{
    const char *path = screens->from.data->title_image;
    return hs_image(screens->from.ui->images,
                    path != NULL ? path : ui_asset(screens->from.ui, "ui/title.png"));
}

SDL_Point screens_title_view(const Screens *screens)
{
    const HsImage *image = title_image(screens);
    int width = SDL_max(screens->scene->window->width, HS_MIN_WIDTH);
    int height = SDL_max(screens->scene->window->height, HS_MIN_HEIGHT);
    // A tall window gets bands above and below, since filling it would crop both sides away.
    int scale = (width + image->width - 1) / image->width;
    return (SDL_Point){SDL_max(1, width / scale), SDL_max(1, height / scale)};
}

void screens_draw_backdrop(const Screens *screens, uint32_t ticks)
{
    const HsWindow *window = screens->scene->window;
    const HsImage *image = title_image(screens);
    SDL_Rect to = {(window->scene_width - image->width) / 2,
                   (window->scene_height - image->height) / 2, image->width, image->height};
    hs_window_begin(screens->scene->window, INK);
    SDL_RenderCopy(window->renderer, image->texture, NULL, &to);
    air_draw_fog(&screens->scene->air, screens->from.ui,
                 (HsCamera){.width = window->scene_width,
                            .height = window->scene_height,
                            .time = ticks * 16},
                 50);
}

int screens_dimming(const Screens *screens)
{
    Screen top = screens_top(screens);
    return top >= SCREEN_ENDING ? 255 : top == SCREEN_NONE || top == SCREEN_TITLE ? 0 : 130;
}

// Draws the text once for each offset in `spread`, which thickens it.
static void smear(Ui *ui, const char *text, SDL_Rect line, SDL_Rect spread, HsInk ink)
{
    for (int y = spread.y; y <= spread.y + spread.h; y += SDL_max(1, spread.h / 2)) {
        for (int x = spread.x; x <= spread.x + spread.w; x += SDL_max(1, spread.w / 2)) {
            ui_centred(ui, text, (SDL_Rect){line.x + x, line.y + y, line.w, 0}, ink);
        }
    }
}

static void draw_logo(Ui *ui, const char *text, SDL_Rect line, int scale)
{
    int bold = scale / 2;
    smear(ui, text, line, (SDL_Rect){-2, -2, bold + 4, 2 * bold + 6}, (HsInk){INK, .scale = scale});
    smear(ui, text, line, (SDL_Rect){0, 2, bold, bold}, (HsInk){RUST, .scale = scale});
    smear(ui, text, line, (SDL_Rect){0, 0, bold, bold}, (HsInk){LAMP, .scale = scale});
}

static void draw_title(const Screens *screens, const Page *menu)
{
    Ui *ui = screens->from.ui;
    const HsStory *story = screens->from.story;
    const char *title = story_text(story, story->title, "Hearsay");
    int width = ui->canvas->width;
    int room = SDL_max(width * 7 / 10, HS_MIN_WIDTH - 16);
    int scale = SDL_min(ui->canvas->height / 90, room / SDL_max(1, ui_width(ui, title)));
    scale = SDL_clamp(scale, 1, 6);
    int y = SDL_max(4, (menu->frame.y - (scale + 1) * LINE) * 4 / 10);
    draw_logo(ui, title, (SDL_Rect){0, y, width, 0}, scale);
    ui_centred(ui, story_text(story, screens->from.data->subtitle, ""),
               (SDL_Rect){0, y + scale * LINE + 6, width, 0}, shadowed(WHITE));
}

void screens_draw(const Screens *screens)
{
    const Page *page = &screens->pages[screens->count - 1];
    if (page->kind == SCREEN_TITLE) {
        draw_title(screens, page);
    } else if (page->kind == SCREEN_CREDITS) {
        const PageSources *from = &screens->from;
        credits_draw(from->ui, from->data, from->story,
                     (SDL_Rect){0, 0, screens->width, page->frame.y}, screens->ticks);
        ui_fill(from->ui, (SDL_Rect){0, page->frame.y - 6, screens->width, page->frame.h + 14},
                INK);
    }
    page_draw(page, screens->from.ui);
}
