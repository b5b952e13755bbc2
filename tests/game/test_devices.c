// Fingers, a graphics device that is reset, and what the system says of the player.
#include "platform/user.h"
#include "rig.h"

#include "base/system.h"

// In canvas pixels.
static void finger(Uint32 type, SDL_Point at)
{
    int scale = game.window.canvas.scale;
    SDL_Event motion = {.motion = {.type = SDL_MOUSEMOTION,
                                   .which = SDL_TOUCH_MOUSEID,
                                   .x = at.x * scale,
                                   .y = at.y * scale}};
    SDL_Event button = {.button = {.type = type,
                                   .which = SDL_TOUCH_MOUSEID,
                                   .button = SDL_BUTTON_LEFT,
                                   .x = at.x * scale,
                                   .y = at.y * scale}};
    assert_int_equal(SDL_PushEvent(type == SDL_MOUSEMOTION ? &motion : &button), 1);
    run_ticks(2);
}

static void a_swipe_scrolls_a_menu_and_only_a_tap_chooses(void **state)
{
    (void)state;
    const char *options = "";
    const char *list = "'bye'";
    for (int i = 0; i < 30; i++) {
        options = formatted("%s'o%d': {'accept': 'HERO', 'words': 'Option %d'},", options, i, i);
        list = formatted("%s, 'o%d'", list, i);
    }
    open_game(write_json("ann.json", formatted("{%s 'bye': {'accept': 'HERO', 'words': 'Bye'},"
                                               "'entry': {'words': 'Hi', 'nextItems': [%s]}}",
                                               options, list)));
    assert_int_equal(follow("talk ann"), 0);
    read_on();
    SDL_Point at = middle_of(game.box.frame);
    finger(SDL_MOUSEBUTTONDOWN, at);
    finger(SDL_MOUSEMOTION, (SDL_Point){at.x, at.y - 5 * LINE});
    finger(SDL_MOUSEBUTTONUP, (SDL_Point){at.x, at.y - 5 * LINE});
    assert_true(box_is_asking(&game.box));
    assert_int_equal(game.box.choices.scroll, 5);

    finger(SDL_MOUSEBUTTONDOWN, at);
    assert_true(box_is_asking(&game.box));
    finger(SDL_MOUSEBUTTONUP, at);
    assert_false(box_is_asking(&game.box));
}

static void mark_texture(SDL_Texture *texture)
{
    // Only a texture that outlives the reset still has this mark.
    assert_int_equal(SDL_SetTextureUserData(texture, &game), 0);
}

static void every_texture_is_made_again_after_a_reset(void **state)
{
    (void)state;
    for (int reset = 0; reset < 2; reset++) {
        open_game(SOURCE_DIR "/maps/story.json");
        tap(SDL_SCANCODE_F1);
        game_draw(&game);
        const HsCanvas *canvas = &game.window.canvas;
        mark_texture(game.window.scene);
        mark_texture(canvas->texture);
        for (uint32_t i = 0; i < canvas->strokes.count; i++) {
            if (canvas->strokes.at[i].texture != NULL) {
                mark_texture(canvas->strokes.at[i].texture);
            }
        }
        if (reset) {
            SDL_PushEvent(&(SDL_Event){.type = SDL_RENDER_DEVICE_RESET});
        }
        run_ticks(1);
        game_draw(&game);
        assert_int_equal(SDL_GetTextureUserData(game.window.scene) == NULL, reset);
        assert_int_equal(SDL_GetTextureUserData(canvas->texture) == NULL, reset);
        for (uint32_t i = 0; reset && i < canvas->strokes.count; i++) {
            assert_null(SDL_GetTextureUserData(canvas->strokes.at[i].texture));
        }
        const char *path = scratch_path(formatted("%d.png", reset));
        assert_true(hs_window_save_png(&game.window, path, &game.problems));
        close_game(NULL);
    }
    assert_int_equal(run_command("cmp 0.png 1.png").status, 0);
}

static const char *language_for(const char *list, const char *lang)
{
    setenv("SDL_VIDEODRIVER", "dummy", 1);
    setenv("XDG_DATA_HOME", scratch_path("languages"), 1);
    setenv("LANGUAGE", list, 1);
    setenv("LANG", lang, 1);
    assert_true(game_open(&game, &(GameOptions){0}));
    const char *code = formatted("%s", game.story->language != NULL ? game.story->language : "");
    game_close(&game);
    return code;
}

static void each_preferred_language_is_tried_in_turn(void **state)
{
    (void)state;
    assert_string_equal(language_for("kk:ru_RU:zh", "kk_KZ.UTF-8"), "ru");
    assert_string_equal(language_for("de:en:ru", "ru_RU.UTF-8"), "");
    assert_string_equal(language_for("zh_CN", "en_US.UTF-8"), "zh");
    assert_string_equal(language_for("", "zh_CN.UTF-8"), "zh");
}

static void an_empty_data_folder_means_the_usual_one(void **state)
{
    (void)state;
    setenv("HOME", scratch_path("home"), 1);
    setenv("XDG_DATA_HOME", "", 1);
    char *folder = hs_user_folder("hearsay");
    assert_string_equal(folder, scratch_path("home/.local/share/hearsay/"));
    assert_true(hs_is_folder(folder));
    SDL_free(folder);
}

static int ticks_in_a_second(double frames_per_second)
{
    HsWindow window = {0};
    int ticks = 0;
    for (int frame = 0; frame < 10 * frames_per_second; frame++) {
        double jitter = frame % 3 * 0.001;
        ticks += hs_window_ticks_due(&window, 100 + frame / frames_per_second + jitter, 60);
    }
    return (ticks + 5) / 10;
}

static void the_speed_is_the_same_at_any_refresh_rate(void **state)
{
    (void)state;
    const double rates[] = {24, 30, 59.94, 60, 75, 120, 144, 240};
    for (size_t i = 0; i < HS_COUNT(rates); i++) {
        assert_int_equal(ticks_in_a_second(rates[i]), 60);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        game_test(a_swipe_scrolls_a_menu_and_only_a_tap_chooses),
        game_test(every_texture_is_made_again_after_a_reset),
        cmocka_unit_test(each_preferred_language_is_tried_in_turn),
        cmocka_unit_test(an_empty_data_folder_means_the_usual_one),
        cmocka_unit_test(the_speed_is_the_same_at_any_refresh_rate),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
