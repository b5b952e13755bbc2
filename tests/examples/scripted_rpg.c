// The RPG example, unchanged, with its keys read from standard input and its text printed.
//
// A script is words with spaces between. The name of a key, such as `Space` or `1`, presses it.
// `Left:30` holds it for 30 frames, and `#rrggbb` prints whether that colour is in the window.
#include <SDL.h>
#include <SDL_ttf.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>

static Uint8 held[SDL_NUM_SCANCODES];

static SDL_Surface *print_and_render(TTF_Font *font, const char *text, SDL_Color color,
                                     Uint32 width)
{
    puts(text);
    return TTF_RenderUTF8_Blended_Wrapped(font, text, color, width);
}

// The dummy video driver's pixels are 0x00rrggbb.
static bool has_color(const SDL_Surface *screen, Uint32 rgb)
{
    const Uint32 *pixels = screen->pixels;
    for (int i = 0; i < screen->w * screen->h; i++) {
        if ((pixels[i] & 0xffffff) == rgb) {
            return true;
        }
    }
    return false;
}

// Stands in for showing a frame, and gives the next frame its input.
static void play_script(SDL_Window *window)
{
    static long frames_left;
    char word[32];
    if (--frames_left > 0) {
        return;
    }
    SDL_zeroa(held);
    if (scanf("%31s", word) != 1) {
        SDL_PushEvent(&(SDL_Event){.type = SDL_QUIT});
        return;
    }
    char *colon = SDL_strchr(word, ':');
    if (colon != NULL) {
        *colon = '\0';
        frames_left = strtol(colon + 1, NULL, 10);
        held[SDL_GetScancodeFromName(word)] = 1;
    } else if (word[0] == '#') {
        bool seen = has_color(SDL_GetWindowSurface(window), (Uint32)strtoul(word + 1, NULL, 16));
        printf("%s is %s\n", word, seen ? "shown" : "absent");
    } else {
        SDL_Keysym key = {.scancode = SDL_GetScancodeFromName(word)};
        SDL_PushEvent(&(SDL_Event){.key = {.type = SDL_KEYDOWN, .keysym = key}});
    }
}

#define SDL_Delay(milliseconds) (void)0
#define SDL_GetKeyboardState(count) held
#define SDL_UpdateWindowSurface play_script
#define TTF_RenderUTF8_Blended_Wrapped print_and_render
#include "rpg.c" // NOLINT(bugprone-suspicious-include)
