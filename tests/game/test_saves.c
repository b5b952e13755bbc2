// Slots, the autosave and settings, as they carry over from one run of the game to the next.
#include "rig.h"

#include "base/system.h"

#include <signal.h>
#include <sys/wait.h>
#include <unistd.h>

static const char *write_story(const char *map)
{
    return write_map(map,
                     npc("ada", 6, 4,
                         "{'entry':{'words':'Well?','WSFlagName':'ADDINT(asked, 1)','nextItems':"
                         "['yes']},'yes':{'accept':'HERO','words':'Yes.','WSFlagName':'yes'}}",
                         NULL));
}

static void a_slot_saved_at_a_menu_loads_at_that_menu(void **state)
{
    (void)state;
    open_game(write_story("map.tmj"));
    hold(SDL_SCANCODE_RIGHT, 60);
    read_on();
    HsMapPoint at = game.stage.hero;
    tap(SDL_SCANCODE_ESCAPE);
    pick_row("Save");
    pick_row("2.");
    quit_game();

    open_game(scratch_path("map.tmj"));
    tap(SDL_SCANCODE_ESCAPE);
    pick_row("Load");
    pick_row("2.  map.tmj");
    run_ticks(60);
    assert_true(box_is_asking(&game.box));
    assert_true(hearsay_is_registered(game.story->world, "ada"));
    assert_true(distance_between(at, game.stage.hero) < 0.01);
    tap(SDL_SCANCODE_1);
    run_ticks(60);
    assert_true(hearsay_get_bool(game.story->world, "yes"));
    assert_int_equal(hearsay_get_int(game.story->world, "asked"), 1);
    assert_false(game.box.open);
}

static void a_full_slot_is_replaced_only_on_request(void **state)
{
    (void)state;
    open_game(write_story("map.tmj"));
    const char *path = formatted("%sslot1.json", game.saves.folder.text);
    assert_true(saves_write(&game.saves, game.story, 1, &game.problems));
    const char *before = file_text(path);
    hold(SDL_SCANCODE_UP, 10);
    tap(SDL_SCANCODE_ESCAPE);
    pick_row("Save");
    pick_row("1.");
    tap(SDL_SCANCODE_RETURN);
    assert_string_equal(file_text(path), before);
    pick_row("1.");
    pick_row("Replace it");
    assert_string_not_equal(file_text(path), before);
}

static void a_torn_save_is_refused_and_the_game_goes_on(void **state)
{
    (void)state;
    open_game(write_story("map.tmj"));
    assert_true(saves_write(&game.saves, game.story, 1, &game.problems));
    assert_int_equal(truncate(formatted("%sslot1.json", game.saves.folder.text), 40), 0);
    hold(SDL_SCANCODE_RIGHT, 60);
    read_on();
    tap(SDL_SCANCODE_ESCAPE);
    pick_row("Load");
    pick_row("Unreadable");
    assert_contains(hs_first_error(&game.problems), "slot1.json");
    tap(SDL_SCANCODE_ESCAPE);
    tap(SDL_SCANCODE_ESCAPE);
    tap(SDL_SCANCODE_1);
    assert_true(hearsay_get_bool(game.story->world, "yes"));
}

static void the_title_continues_from_the_autosave_which_other_runs_leave_alone(void **state)
{
    (void)state;
    open_game(NULL);
    pick_row("New game");
    hold(SDL_SCANCODE_DOWN, 200);
    read_on();
    assert_true(box_is_asking(&game.box));
    const char *line = formatted("%s", game.box.line.text.text);
    const char *path = formatted("%sautosave.json", game.saves.folder.text);
    tap(SDL_SCANCODE_ESCAPE);
    pick_row("Title screen");
    const char *saved = file_text(path);
    quit_game();

    open_game(write_story("other.tmj"));
    assert_int_equal(follow("talk ada\nchoose yes\n"), 0);
    assert_true(slot_describe(game.saves.folder.text, AUTOSAVE).exists);
    quit_game();
    open_game_with((GameOptions){.scripted = true});
    hold(SDL_SCANCODE_DOWN, 200);
    game_autosave(&game);
    quit_game();
    assert_string_equal(file_text(path), saved);

    open_game(NULL);
    pick_row("Continue");
    run_ticks(400);
    assert_true(box_is_asking(&game.box));
    assert_string_equal(game.box.line.text.text, line);
}

static void settings_last_and_the_language_changes_in_the_middle_of_a_talk(void **state)
{
    (void)state;
    open_game(NULL);
    pick_row("New game");
    hold(SDL_SCANCODE_DOWN, 200);
    read_on();
    const char *english = formatted("%s", game.box.choices.list.at[0].label);
    const char *before = trace();
    tap(SDL_SCANCODE_ESCAPE);
    pick_row("Settings");
    pick_row("Language");
    pick_row("Музыка");
    tap(SDL_SCANCODE_ESCAPE);
    tap(SDL_SCANCODE_ESCAPE);
    assert_true(box_is_asking(&game.box));
    assert_string_not_equal(game.box.choices.list.at[0].label, english);
    assert_string_equal(trace(), before);
    const char *file = formatted("%s", game.settings_file.text);
    quit_game();

    open_game(NULL);
    assert_string_equal(game.story->language, "ru");
    assert_int_equal(game.settings.values[SETTING_MUSIC], 6);
    quit_game();

    assert_int_equal(truncate(file, 20), 0);
    open_game(NULL);
    assert_int_equal(game.problems.warnings, 1);
    assert_int_equal(game.settings.values[SETTING_MUSIC], 5);
}

static void killing_the_game_while_it_saves_never_spoils_the_save(void **state)
{
    (void)state;
    const char *map = write_story("map.tmj");
    const char *save = scratch_path("save.json");
    HsBuffer steps = {0};
    for (int i = 0; i < 20000; i++) {
        hs_buffer_format(&steps, "do ADDINT(n, 1)\nsave \"%s\"\n", save);
    }
    const char *route = scratch_file("saving.route", steps.text);
    hs_buffer_free(&steps);
    open_game(map);
    for (Uint32 round = 0; round < 25; round++) {
        uint64_t stamp = hs_file_stamp(save);
        pid_t child = fork();
        if (child == 0) {
            execl(BUILD_DIR "/hearsay-demo", "hearsay-demo", map, "--route", route, "--exit", NULL);
            _exit(127);
        }
        while (hs_file_stamp(save) == stamp) {
            assert_int_equal(waitpid(child, NULL, WNOHANG), 0);
            SDL_Delay(1);
        }
        SDL_Delay(round % 5);
        kill(child, SIGKILL);
        int status = 0;
        waitpid(child, &status, 0);
        assert_true(WIFSIGNALED(status));
        assert_true(recorder_step(&tools.recorder, &(HsStep){.kind = HS_STEP_LOAD, .name = save}));
        assert_true(hearsay_get_int(game.story->world, "n") > 0);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        game_test(a_slot_saved_at_a_menu_loads_at_that_menu),
        game_test(a_full_slot_is_replaced_only_on_request),
        game_test(a_torn_save_is_refused_and_the_game_goes_on),
        game_test(the_title_continues_from_the_autosave_which_other_runs_leave_alone),
        game_test(settings_last_and_the_language_changes_in_the_middle_of_a_talk),
        game_test(killing_the_game_while_it_saves_never_spoils_the_save),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
