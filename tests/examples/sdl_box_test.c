// Plays the SDL example by its keys, and looks at what it draws.
#include "support/support.h"

#define SDL_MAIN_HANDLED
int example_main(int argc, char **argv);
#define main example_main
#include "examples/sdl_box.c" // NOLINT(bugprone-suspicious-include)
#undef main

static void keys_talk_the_guard_into_opening_the_gate(void **state)
{
    (void)state;
    static const SDL_Scancode keys[] = {SDL_SCANCODE_SPACE, SDL_SCANCODE_SPACE,
                                        SDL_SCANCODE_2, // Disabled.
                                        SDL_SCANCODE_9, // Not there.
                                        SDL_SCANCODE_1,     SDL_SCANCODE_SPACE, SDL_SCANCODE_SPACE,
                                        SDL_SCANCODE_1,     SDL_SCANCODE_SPACE};
    SDL_Surface *screen =
        SDL_CreateRGBSurfaceWithFormat(0, WIDTH, HEIGHT, 32, SDL_PIXELFORMAT_RGBA32);
    assert_non_null(screen);
    Game game = {.renderer = SDL_CreateSoftwareRenderer(screen), .world = hearsay_create(NULL)};
    hearsay_load_file(game.world, SOURCE_DIR "/engine/examples/guard.json", &game.entity);
    assert_int_equal(hearsay_attach(game.world, game.entity, game.entity), HEARSAY_OK);
    const SDL_Color *gate = (SDL_Color *)screen->pixels + (BOX_TOP - 1) * WIDTH + WIDTH / 2;
    draw(&game);
    for (size_t i = 0; i < HS_COUNT(keys); i++) {
        assert_memory_not_equal(gate, &gold, sizeof gold);
        press(&game, keys[i]);
        draw(&game);
    }
    assert_memory_equal(gate, &gold, sizeof gold);
    assert_non_null(game.beat);
    assert_string_equal(game.beat->line.node, "hurry");
    press(&game, SDL_SCANCODE_SPACE);
    assert_null(game.beat);
    hearsay_destroy(game.world);
    SDL_DestroyRenderer(game.renderer);
    SDL_FreeSurface(screen);
    SDL_Quit();
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(keys_talk_the_guard_into_opening_the_gate),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
