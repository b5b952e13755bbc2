// bench-window FRAMES: the game's baseline. An SDL window that only scales and presents a blank.
#include "bench.h"

#include <SDL.h>
#include <stdbool.h>

enum { WIDTH = 1280, HEIGHT = 720, SCALE = 4 };

static void present_blank(SDL_Renderer *renderer, SDL_Texture *blank)
{
    SDL_PumpEvents();
    SDL_RenderCopy(renderer, blank, NULL, NULL);
    SDL_RenderPresent(renderer);
}

int main(int argc, char **argv)
{
    require(argc == 2, "usage: bench-window FRAMES");
    SDL_Window *window = NULL;
    SDL_Renderer *renderer = NULL;
    bool opened = SDL_Init(SDL_INIT_VIDEO) == 0 &&
                  SDL_CreateWindowAndRenderer(WIDTH, HEIGHT, 0, &window, &renderer) == 0;
    require(opened, SDL_GetError());
    SDL_Texture *blank = SDL_CreateTexture(renderer, SDL_PIXELFORMAT_RGB888,
                                           SDL_TEXTUREACCESS_TARGET, WIDTH / SCALE, HEIGHT / SCALE);
    present_blank(renderer, blank);
    double first_frame = wall_seconds();

    long frames = strtol(argv[1], NULL, 10);
    double start = cpu_seconds();
    for (long i = 0; i < frames; i++) {
        present_blank(renderer, blank);
    }
    printf("first_frame %f frames %f\n", first_frame, cpu_seconds() - start);
    SDL_Quit();
    return 0;
}
