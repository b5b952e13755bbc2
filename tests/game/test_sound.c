// What the game sends to the sound card, recorded by SDL's "disk" driver.
#include "rig.h"

#include "base/system.h"

static void open_recorded_game(const char *path)
{
    open_game(path);
    setenv("SDL_AUDIODRIVER", "disk", 1);
    setenv("SDL_DISKAUDIOFILE", scratch_path("sound.raw"), 1);
    setenv("SDL_DISKAUDIODELAY", "2", 1);
    game_wake_devices(&game);
    if (game.ui.sound == NULL) {
        skip(); // Built without SDL2_mixer.
    }
}

static long recorded_bytes(FILE *file)
{
    assert_int_equal(fseek(file, 0, SEEK_END), 0);
    return ftell(file) / 4 * 4;
}

// The loudest sample of the next half second or so, after what was already mixed has drained.
static int loudness(void)
{
    enum { DRAIN = 32768, SAMPLES = 44100 };
    static int16_t samples[SAMPLES];
    FILE *file = fopen(scratch_path("sound.raw"), "rb");
    assert_non_null(file);
    long from = recorded_bytes(file) + DRAIN;
    while (recorded_bytes(file) < from + (long)sizeof samples) {
        SDL_Delay(2);
    }
    assert_int_equal(fseek(file, from, SEEK_SET), 0);
    assert_int_equal(fread(samples, sizeof samples, 1, file), 1);
    fclose(file);
    int loudest = 0;
    for (int i = 0; i < SAMPLES; i++) {
        loudest = SDL_max(loudest, abs(samples[i]));
    }
    return loudest;
}

static int loudness_after(HsLoops loops, int ticks)
{
    for (int i = 0; i < ticks; i++) {
        hs_sound_loop(game.ui.sound, loops);
    }
    return loudness();
}

static void a_hidden_window_is_silent(void **state)
{
    (void)state;
    open_recorded_game(NULL);
    game_frame(&game, 100);
    ui_sound(&game.ui, "bell", 100);
    assert_true(loudness() > 500);
    SDL_HideWindow(game.window.handle);
    game_frame(&game, 0);
    assert_int_equal(loudness(), 0);
    SDL_ShowWindow(game.window.handle);
    game_frame(&game, 1);
    assert_true(loudness() > 500);
}

static void ambience_cross_fades_and_a_hush_leaves_only_effects(void **state)
{
    (void)state;
    open_recorded_game(NULL);
    HsLoops loops = {.ambience = SOURCE_DIR "/assets/sound/ambience/river.ogg"};
    assert_true(loudness_after(loops, 100) > 100);
    loops.ambience = SOURCE_DIR "/assets/sound/ambience/tower.ogg";
    for (int step = 0; step < 8; step++) {
        assert_true(loudness_after(loops, 10) > 100);
    }
    loops.music = SOURCE_DIR "/assets/sound/fight.ogg";
    loops.hushed = true;
    assert_int_equal(loudness_after(loops, 100), 0);
    ui_sound(&game.ui, "hum", 100);
    assert_true(loudness() > 100);
    while (loudness() > 0) {
    }
    loops.hushed = false;
    assert_true(loudness_after(loops, 100) > 500);
    assert_int_equal(loudness_after((HsLoops){0}, 100), 0);
}

static void a_story_has_sounds_of_its_own(void **state)
{
    (void)state;
    open_game(write_map("map.tmj", wall(0, 0, 1, 1)));
    assert_contains(ui_find_sound(&game.ui, "bell"), "assets/sound/bell.ogg");
    assert_null(ui_find_sound(&game.ui, "horn"));
    assert_true(hs_make_folders(scratch_path("sound")));
    scratch_file("sound/bell.wav", "a bell");
    scratch_file("horn.mp3", "a horn");
    assert_string_equal(file_text(ui_find_sound(&game.ui, "bell")), "a bell");
    assert_string_equal(file_text(ui_find_sound(&game.ui, "horn")), "a horn");
    assert_string_equal(file_text(ui_find_sound(&game.ui, "horn.mp3")), "a horn");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        game_test(a_hidden_window_is_silent),
        game_test(ambience_cross_fades_and_a_hush_leaves_only_effects),
        game_test(a_story_has_sounds_of_its_own),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
