#include "game/ui/screens.h"

#include "game/encounter.h"
#include "game/saves.h"

#include <string.h>

// The last press of a story must not also dismiss its ending.
enum { ENDING_GUARD = 45 };

Screen screens_top(const Game *game)
{
    return game->screen_count > 0 ? (Screen)game->screens[game->screen_count - 1].kind
                                  : SCREEN_NONE;
}

void screens_fit(Game *game)
{
    if (game->screen_count > 0) {
        page_fit(&game->screens[game->screen_count - 1], &game->ui, game->box.area.w);
    }
}

// A page is written when it comes to the top, and again after anything is changed on it.
static void rewrite(Game *game)
{
    if (game->screen_count > 0) {
        Page *page = &game->screens[game->screen_count - 1];
        page_clear(page);
        screens_write_page(game, page);
        screens_fit(game);
    }
}

void screens_open(Game *game, Screen screen)
{
    if (game->screen_count < MAX_SCREENS) {
        game->screens[game->screen_count++].kind = (int)screen;
        game->screen_opened = game->ticks;
        rewrite(game);
    }
}

static void go_back(Game *game)
{
    page_free(&game->screens[--game->screen_count]);
    rewrite(game);
}

void screens_close_all(Game *game)
{
    while (game->screen_count > 0) {
        page_free(&game->screens[--game->screen_count]);
    }
}

static void keep_settings(Game *game)
{
    game_apply_settings(game);
    if (game->settings_file.length > 0) {
        settings_write(&game->settings, game->settings_file.text, &game->problems);
    }
    rewrite(game);
}

static void turn_language(Game *game, int step)
{
    const HsStory *story = game->story;
    int count = (int)story->translations.count + 1; // The source text comes first.
    int now = 0;
    for (int i = 1; i < count && story->language != NULL; i++) {
        now = strcmp(story->translations.at[i - 1].code, story->language) == 0 ? i : now;
    }
    int next = (now + step + count) % count;
    const char *code = next > 0 ? story->translations.at[next - 1].code : NULL;
    if (game_set_language(game, code)) {
        SDL_strlcpy(game->settings.language, code != NULL ? code : "source",
                    sizeof game->settings.language);
        SDL_SetWindowTitle(game->window.handle, story_text(story, story->title, "Hearsay"));
        keep_settings(game);
    }
}

static void save(Game *game, int slot)
{
    bool saved = saves_write(game, slot);
    if (screens_top(game) == SCREEN_OVERWRITE) {
        go_back(game);
    }
    rewrite(game);
    ui_sound(&game->ui, saved ? "journal" : "denied", 100);
}

static void leave_to_title(Game *game)
{
    saves_autosave(game);
    route_player_stop(&game->player);
    box_close(&game->box);
    screens_close_all(game);
    game->playing = false;
    game->leaving_by = NULL;
    game->fade = FADE_TICKS;
    screens_open(game, SCREEN_TITLE);
}

static void act(Game *game, MenuAction action, int argument, int step)
{
    switch (action) {
    case DO_BACK: go_back(game); break;
    case DO_OPEN: screens_open(game, (Screen)argument); break;
    case DO_NEW_GAME:
        route_player_stop(&game->player);
        game_start_new(game);
        break;
    case DO_LOAD: saves_load(game, argument); break;
    case DO_PICK_SLOT:
        game->slot_to_replace = argument;
        screens_open(game, SCREEN_OVERWRITE);
        break;
    case DO_SAVE: save(game, argument); break;
    case DO_TURN_SETTING:
        settings_turn(&game->settings, (Setting)argument, step);
        keep_settings(game);
        break;
    case DO_TURN_LANGUAGE: turn_language(game, step); break;
    case DO_CALL:
        screens_close_all(game);
        encounter_talk_to(game, &game->story->unplaced.at[argument]);
        break;
    case DO_LEAVE_TO_TITLE: leave_to_title(game); break;
    case DO_QUIT: game->quit = true; break;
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

bool screens_update(Game *game, const HsActions *actions)
{
    HsPressKind press = actions->press.kind;
    Screen top = screens_top(game);
    if (press == HS_PRESS_FULL_SCREEN) {
        act(game, DO_TURN_SETTING, SETTING_FULL_SCREEN, 1);
    }
    if (top == SCREEN_NONE) {
        if (shortcut(press) != SCREEN_NONE) {
            ui_sound(&game->ui, "confirm", 100);
            screens_open(game, shortcut(press));
        }
        return game->screen_count > 0;
    }
    screens_fit(game);
    if (top >= SCREEN_ENDING && game->ticks - game->screen_opened < ENDING_GUARD) {
        return true;
    }
    int step = 1;
    const Row *row = page_update(&game->screens[game->screen_count - 1], &game->ui, actions, &step);
    bool wants_back = press == HS_PRESS_BACK || press == HS_PRESS_PAUSE || shortcut(press) == top;
    if (row != NULL) {
        ui_sound(&game->ui, row->action == DO_BACK ? "back" : "confirm", 100);
        act(game, (MenuAction)row->action, row->argument, step);
    } else if (wants_back && top != SCREEN_TITLE && top != SCREEN_ENDING) {
        ui_sound(&game->ui, "back", 100);
        go_back(game);
    }
    return true;
}

// ---- Drawing ----

static const HsImage *title_image(Game *game)
{
    const char *path = game->data.title_image;
    return hs_image(game->ui.images, path != NULL ? path : ui_asset(&game->ui, "ui/title.png"));
}

SDL_Point screens_title_view(Game *game)
{
    const HsImage *image = title_image(game);
    int width = SDL_max(game->window.width, HS_MIN_WIDTH);
    int height = SDL_max(game->window.height, HS_MIN_HEIGHT);
    // A tall window gets bands above and below, since filling it would crop both sides away.
    int scale = (width + image->width - 1) / image->width;
    return (SDL_Point){SDL_max(1, width / scale), SDL_max(1, height / scale)};
}

void screens_draw_backdrop(Game *game)
{
    const HsWindow *window = &game->window;
    const HsImage *image = title_image(game);
    SDL_Rect to = {(window->scene_width - image->width) / 2,
                   (window->scene_height - image->height) / 2, image->width, image->height};
    hs_window_begin(&game->window, INK);
    SDL_RenderCopy(window->renderer, image->texture, NULL, &to);
    scene_draw_fog(&game->scene, 45, game->ticks * 16);
}

int screens_dimming(const Game *game)
{
    Screen top = screens_top(game);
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

static void draw_title(Game *game, const Page *menu)
{
    Ui *ui = &game->ui;
    const HsStory *story = game->story;
    const char *title = story_text(story, story->title, "Hearsay");
    int width = ui->canvas->width;
    int scale = SDL_min(ui->canvas->height / 90, width * 7 / 10 / SDL_max(1, ui_width(ui, title)));
    scale = SDL_clamp(scale, 1, 6);
    int y = SDL_max(4, (menu->frame.y - (scale + 1) * LINE) * 4 / 10);
    draw_logo(ui, title, (SDL_Rect){0, y, width, 0}, scale);
    ui_centred(ui, story_text(story, game->data.subtitle, ""),
               (SDL_Rect){0, y + scale * LINE + 6, width, 0}, shadowed(WHITE));
}

void screens_draw(Game *game)
{
    const Page *page = &game->screens[game->screen_count - 1];
    if (page->kind == SCREEN_TITLE) {
        draw_title(game, page);
    }
    page_draw(page, &game->ui);
}
