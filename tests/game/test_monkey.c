// Seeded random input at the bundled story, in windows that keep changing size. Whatever is
// pressed, nothing may go wrong and the box must be open exactly while there is a talk.
#include "rig.h"

static uint32_t random_state;

static int below(int limit)
{
    random_state = random_state * 1664525U + 1013904223U;
    return (int)((random_state >> 8) % (uint32_t)limit);
}

static void visit_someone(void)
{
    const HsStoryMap *map = game.story->maps.at[below((int)game.story->maps.count)];
    const HsActor *actor = &map->actors.at[below((int)map->actors.count)];
    if (actor->config != NULL && game.playing && game.screens.count == 0 &&
        hearsay_ending(game.story->world) == NULL) {
        assert_true(
            recorder_step(&tools.recorder, &(HsStep){.kind = HS_STEP_JUMP, .name = actor->name}));
    }
}

static void do_something(void)
{
    static const SDL_Scancode keys[] = {
        SDL_SCANCODE_RETURN, SDL_SCANCODE_RETURN, SDL_SCANCODE_SPACE,    SDL_SCANCODE_E,
        SDL_SCANCODE_UP,     SDL_SCANCODE_DOWN,   SDL_SCANCODE_DOWN,     SDL_SCANCODE_LEFT,
        SDL_SCANCODE_RIGHT,  SDL_SCANCODE_1,      SDL_SCANCODE_2,        SDL_SCANCODE_3,
        SDL_SCANCODE_4,      SDL_SCANCODE_ESCAPE, SDL_SCANCODE_BACKSPACE};
    const HsCanvas *canvas = &game.window.canvas;
    int kind = below(100);
    if (kind < 75) {
        hold(keys[below(HS_COUNT(keys))], 1 + below(20));
    } else if (kind < 90) {
        click((SDL_Point){below(canvas->width), below(canvas->height)});
    } else if (kind < 94) {
        turn_wheel(below(9) - 4);
    } else if (kind < 96) {
        tap(below(2) == 0 ? SDL_SCANCODE_J : SDL_SCANCODE_H);
    } else if (kind < 99) {
        visit_someone();
    } else {
        SDL_SetWindowSize(game.window.handle, 400 + below(900), 240 + below(500));
        run_ticks(1);
    }
}

static void random_input_breaks_nothing(void **state)
{
    (void)state;
    random_state = 1;
    open_game(NULL);
    game_wake_devices(&game);
    for (int turn = 0; turn < 6000; turn++) {
        do_something();
        if (turn % 10 == 0) {
            game_draw(&game);
        }
        assert_string_equal(hs_first_error(&game.problems), "");
        if (game.playing) {
            bool talking = hearsay_talking_to(game.story->world) != NULL;
            assert_int_equal(game.box.open && !game.box.over, talking);
        }
    }
    assert_true(traced("'event':'menu'") > 50);
}

int main(void)
{
    const struct CMUnitTest tests[] = {game_test(random_input_breaks_nothing)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
