// Dialogue added to a bare SDL program. The program keeps one pointer, the beat on screen: keys
// move it on, and drawing only reads it.
//
//     example-sdl-box engine/examples/guard.json [FONT.ttf]
//
// Space talks and goes on, 1 to 9 answer, Esc quits.
#include <hearsay.h>

#include <SDL.h>
#include <SDL_ttf.h>

#include <stdio.h>

enum { WIDTH = 720, HEIGHT = 480, BOX_TOP = 240, MARGIN = 32 };

static const SDL_Color gold = {240, 200, 110, 255};
static const SDL_Color white = {236, 232, 222, 255};
static const SDL_Color dim = {165, 165, 180, 255};
static const SDL_Color grey = {100, 100, 118, 255};

typedef struct {
    SDL_Renderer *renderer;
    TTF_Font *font;
    HearsayWorld *world;
    const char *entity;
    const HearsayBeat *beat; // A line or a menu; NULL between talks.
    const char *roll;        // How the last check went.
    bool gate_open;
} Game;

// ---- The dialogue ----

// Pulls beats until there is something for the player to read.
static void advance(Game *game)
{
    game->roll = "";
    while ((game->beat = hearsay_next(game->world)) != NULL) {
        switch (game->beat->kind) {
        case HEARSAY_LINE:
        case HEARSAY_MENU: return;
        case HEARSAY_ROLL: game->roll = game->beat->roll.passed ? "(success)" : "(failure)"; break;
        case HEARSAY_EVENT:
            game->gate_open |= SDL_strcmp(game->beat->event.name, "open_gate") == 0;
            break;
        default: break;
        }
    }
}

static void press(Game *game, SDL_Scancode key)
{
    if (game->beat != NULL && game->beat->kind == HEARSAY_MENU) {
        // A disabled option or a number past the last is refused, and the menu stays.
        if (key >= SDL_SCANCODE_1 && key <= SDL_SCANCODE_9 &&
            hearsay_choose(game->world, key - SDL_SCANCODE_1) == HEARSAY_OK) {
            advance(game);
        }
    } else if (key == SDL_SCANCODE_SPACE) {
        if (game->beat == NULL && hearsay_start(game->world, game->entity, NULL) != HEARSAY_OK) {
            SDL_Log("%s", hearsay_error(game->world));
        }
        advance(game);
    }
}

// ---- Drawing ----

static void fill(const Game *game, SDL_Color color, SDL_Rect area)
{
    SDL_SetRenderDrawColor(game->renderer, color.r, color.g, color.b, color.a);
    SDL_RenderFillRect(game->renderer, &area);
}

// Returns where the next text goes.
static int draw_text(const Game *game, int y, SDL_Color color, const char *text)
{
    SDL_Surface *image =
        TTF_RenderUTF8_Blended_Wrapped(game->font, text, color, WIDTH - 2 * MARGIN);
    if (image == NULL) {
        return y; // The text is empty.
    }
    SDL_Texture *texture = SDL_CreateTextureFromSurface(game->renderer, image);
    SDL_Rect area = {MARGIN, y, image->w, image->h};
    SDL_RenderCopy(game->renderer, texture, NULL, &area);
    SDL_DestroyTexture(texture);
    SDL_FreeSurface(image);
    return y + area.h + 10;
}

static void draw_box(const Game *game)
{
    const HearsayBeat *beat = game->beat;
    char text[512];
    int y = BOX_TOP + MARGIN;
    fill(game, (SDL_Color){20, 20, 32, 255}, (SDL_Rect){0, BOX_TOP, WIDTH, HEIGHT - BOX_TOP});
    if (beat == NULL) {
        draw_text(game, y, dim, "Press Space to talk.");
    } else if (beat->kind == HEARSAY_LINE) {
        snprintf(text, sizeof text, "%s %s", beat->line.speaker, game->roll);
        draw_text(game, draw_text(game, y, gold, text), white, beat->line.words);
    }
    for (size_t i = 0; beat != NULL && beat->kind == HEARSAY_MENU && i < beat->menu.count; i++) {
        const HearsayOption *option = &beat->menu.options[i];
        char odds[16] = "";
        if (option->check != NULL) {
            snprintf(odds, sizeof odds, "[%.0f%%] ", 100 * option->check->chance);
        }
        snprintf(text, sizeof text, "%zu.  %s%s", i + 1, odds, option->label);
        y = draw_text(game, y, !option->enabled ? grey : option->visited ? dim : white, text);
    }
}

static void draw(const Game *game)
{
    fill(game, (SDL_Color){38, 46, 80, 255}, (SDL_Rect){0, 0, WIDTH, BOX_TOP});
    for (int x = 0; x < WIDTH; x += 48) { // A wall, and a gate that the dialogue can open.
        fill(game, grey, (SDL_Rect){x, 64, 48, BOX_TOP - 64});
        fill(game, grey, (SDL_Rect){x + 10, 44, 28, 20});
    }
    fill(game, game->gate_open ? gold : (SDL_Color){78, 52, 38, 255},
         (SDL_Rect){310, 110, 100, 130});
    draw_box(game);
    SDL_RenderPresent(game->renderer);
}

// ---- The program ----

static void run(Game *game)
{
    for (SDL_Event event; SDL_WaitEvent(&event) && event.type != SDL_QUIT; draw(game)) {
        if (event.type == SDL_KEYDOWN && !event.key.repeat) {
            if (event.key.keysym.scancode == SDL_SCANCODE_ESCAPE) {
                return;
            }
            press(game, event.key.keysym.scancode);
        }
    }
}

int main(int argc, char **argv)
{
    const char *config = argc > 1 ? argv[1] : "guard.json";
    const char *font = argc > 2 ? argv[2] : "/usr/share/fonts/truetype/dejavu/DejaVuSans.ttf";
    Game game = {.world = hearsay_create(&(HearsayOptions){.seed = SDL_GetPerformanceCounter()})};
    SDL_Window *window = NULL;
    const char *error = NULL;
    if (game.world == NULL || hearsay_load_file(game.world, config, &game.entity) != HEARSAY_OK ||
        hearsay_attach(game.world, game.entity, game.entity) != HEARSAY_OK) {
        error = game.world != NULL ? hearsay_error(game.world) : "out of memory";
    } else if (TTF_Init() != 0 || (game.font = TTF_OpenFont(font, 20)) == NULL ||
               SDL_Init(SDL_INIT_VIDEO) != 0 ||
               SDL_CreateWindowAndRenderer(WIDTH, HEIGHT, 0, &window, &game.renderer) != 0) {
        error = SDL_GetError();
    } else {
        run(&game);
    }
    if (error != NULL) {
        SDL_Log("%s", error);
    }
    TTF_CloseFont(game.font);
    TTF_Quit();
    SDL_DestroyRenderer(game.renderer);
    SDL_DestroyWindow(window);
    SDL_Quit();
    hearsay_destroy(game.world);
    return error != NULL;
}
