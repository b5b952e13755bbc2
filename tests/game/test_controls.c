// Walking, doors and menus, by keyboard, by mouse and by gamepad.
#include "rig.h"

#define HELLO "{'entry':{'words':'Hello.'}}"

static void the_hero_slides_along_a_wall(void **state)
{
    (void)state;
    open_game(write_map("map.tmj", wall(4, 0, 1, 9)));
    key_down(SDL_SCANCODE_D);
    hold(SDL_SCANCODE_S, 40);
    assert_in_range(game.stage.hero.x, 58, 59);
    assert_true(game.stage.hero.y > 110);
}

static void a_tap_shorter_than_a_tick_still_walks(void **state)
{
    (void)state;
    open_game(write_map("map.tmj", wall(0, 0, 1, 1)));
    tap(SDL_SCANCODE_D);
    run_ticks(20);
    assert_in_range(game.stage.hero.x, 42, 46);
}

static void a_door_that_the_hero_arrives_in_does_not_send_them_back(void **state)
{
    (void)state;
    write_map("b.tmj", object("door", "back", 2, 4, property("to", "a.tmj")));
    open_game(write_map("a.tmj", object("door", "out", 5, 4, property("to", "b.tmj"))));
    hold(SDL_SCANCODE_RIGHT, 30);
    run_ticks(100);
    assert_string_equal(game.story->map->name, "b.tmj");
    hold(SDL_SCANCODE_RIGHT, 20);
    hold(SDL_SCANCODE_LEFT, 12);
    run_ticks(100);
    assert_string_equal(game.story->map->name, "a.tmj");
}

static void wanderers_stay_near_home_and_move_the_same_for_a_seed(void **state)
{
    (void)state;
    HsMapPoint ends[2];
    for (int run = 0; run < 2; run++) {
        open_game(write_map("map.tmj", npc("kid", 10, 4, HELLO, property("behaviour", "wander"))));
        const Body *kid = &game.stage.bodies.at[0];
        double furthest = 0;
        for (int tick = 0; tick < 2000; tick++) {
            run_ticks(1);
            if (run == 1 && tick % 100 == 0) {
                game_draw(&game);
            }
            ends[run] = hs_box_centre(kid->box);
            furthest = SDL_max(furthest, distance_between(ends[run], (HsMapPoint){168, 72}));
        }
        assert_in_range(furthest, 8, 46);
        quit_game();
    }
    assert_true(distance_between(ends[0], ends[1]) == 0);
}

static void someone_on_no_map_is_called_from_the_pause_menu(void **state)
{
    (void)state;
    write_map("map.tmj", wall(0, 0, 1, 1));
    scratch_file("radio.json", quoted(HELLO));
    open_game(scratch_file("story.json", quoted("{'start':'map.tmj','dialogues':['radio.json']}")));
    tap(SDL_SCANCODE_ESCAPE);
    pick_row("Talk to");
    pick_row("radio");
    read_on();
    assert_string_equal(
        trace(), quoted("{'event':'register','entity':'radio'}\n"
                        "{'event':'talk','entity':'radio'}\n"
                        "{'event':'line','node':'entry','speaker':'radio','words':'Hello.'}\n"
                        "{'event':'end','reason':'finished'}\n"
                        "{'event':'unregister','entity':'radio'}\n"));
}

static void click_row(int index)
{
    const Page *page = &game.screens.pages[game.screens.count - 1];
    int height = page->list.h / page->rows_shown;
    click((SDL_Point){middle_of(page->list).x, page->list.y + index * height + height / 2});
}

static void the_mouse_alone_walks_round_walls_talks_and_takes_doors(void **state)
{
    (void)state;
    write_map("b.tmj", wall(0, 0, 1, 1));
    const char *config = "{'entry':{'words':'Well?','nextItems':['a','b']},'a':{'accept':'HERO',"
                         "'words':'A.'},'b':{'accept':'HERO','words':'B.','WSFlagName':'b'}}";
    open_game(write_map("a.tmj", formatted("%s,%s,%s", wall(6, 0, 1, 7),
                                           npc("ada", 10, 2, config, property("trigger", "use")),
                                           object("door", "out", 17, 1, property("to", "b.tmj")))));
    click(scene_to_canvas(&game.scene, (HsMapPoint){168, 36}));
    run_ticks(400);
    assert_true(box_is_asking(&game.box));
    click((SDL_Point){game.box.choices.at.x + 50, game.box.choices.at.y + LINE + 5});
    assert_true(hearsay_get_bool(game.story->world, "b"));
    run_ticks(60);
    click(scene_to_canvas(&game.scene, (HsMapPoint){280, 24}));
    run_ticks(300);
    assert_string_equal(game.story->map->name, "b.tmj");

    click((SDL_Point){game.window.canvas.width - 15, 15});
    assert_int_equal(screens_top(&game.screens), SCREEN_PAUSE);
    click_row(2);
    assert_int_equal(screens_top(&game.screens), SCREEN_HISTORY);
    click_row(0);
    click_row(0);
    assert_int_equal(screens_top(&game.screens), SCREEN_NONE);
}

static void press_button(SDL_Joystick *pad, SDL_GameControllerButton button)
{
    SDL_JoystickSetVirtualButton(pad, button, SDL_PRESSED);
    run_ticks(3);
    SDL_JoystickSetVirtualButton(pad, button, SDL_RELEASED);
    run_ticks(25);
}

static void a_gamepad_plugged_in_late_gets_from_the_title_through_a_talk(void **state)
{
    (void)state;
    open_game(NULL);
    game_wake_devices(&game);
    run_ticks(10);
    int device = SDL_JoystickAttachVirtual(SDL_JOYSTICK_TYPE_GAMECONTROLLER,
                                           SDL_CONTROLLER_AXIS_MAX, SDL_CONTROLLER_BUTTON_MAX, 0);
    SDL_Joystick *pad = SDL_JoystickOpen(device);
    assert_non_null(pad);
    run_ticks(2);
    assert_int_equal(screens_top(&game.screens), SCREEN_TITLE);
    press_button(pad, SDL_CONTROLLER_BUTTON_DPAD_DOWN);
    press_button(pad, SDL_CONTROLLER_BUTTON_A);
    assert_int_equal(screens_top(&game.screens), SCREEN_SETTINGS);
    press_button(pad, SDL_CONTROLLER_BUTTON_B);
    press_button(pad, SDL_CONTROLLER_BUTTON_DPAD_UP);
    press_button(pad, SDL_CONTROLLER_BUTTON_A);
    assert_int_equal(screens_top(&game.screens), SCREEN_NONE);

    SDL_JoystickSetVirtualAxis(pad, SDL_CONTROLLER_AXIS_LEFTY, SDL_JOYSTICK_AXIS_MAX);
    for (int ticks = 0; !game.box.open; ticks++) {
        assert_true(ticks < 600);
        run_ticks(1);
    }
    SDL_JoystickSetVirtualAxis(pad, SDL_CONTROLLER_AXIS_LEFTY, 0);
    for (int presses = 0; game.box.open; presses++) {
        assert_true(presses < 100);
        if (box_is_asking(&game.box)) {
            press_button(pad, SDL_CONTROLLER_BUTTON_DPAD_UP); // The last option leaves.
        }
        press_button(pad, SDL_CONTROLLER_BUTTON_A);
    }
    assert_true(traced("'event':'menu'") > 0 && traced("'reason':'finished'") == 1);

    // Unplugged with the stick pushed, it must not leave the hero walking.
    SDL_JoystickSetVirtualAxis(pad, SDL_CONTROLLER_AXIS_LEFTY, SDL_JOYSTICK_AXIS_MIN);
    run_ticks(3);
    SDL_JoystickClose(pad);
    SDL_JoystickDetachVirtual(device);
    run_ticks(3);
    HsMapPoint at = game.stage.hero;
    run_ticks(10);
    assert_true(distance_between(at, game.stage.hero) == 0);
}

static void items_and_tasks_give_notices_and_fill_the_journal(void **state)
{
    (void)state;
    write_map("map.tmj",
              npc("ada", 4, 4, "{'entry':{'words':'Here.','WSFlagName':'ADDINT(eels, 2)'}}", NULL));
    open_game(scratch_file(
        "story.json", quoted("{'start':'map.tmj','game':{'items':[{'flag':'eels','name':'Eel'}],"
                             "'journal':[{'if':'GETINT(eels) > 0','text':'Cook.'}]}}")));
    assert_int_equal(game.hud.notice_count, 0);
    tap(SDL_SCANCODE_E);
    assert_int_equal(game.hud.notice_count, 1);
    assert_int_equal(game.hud.notices[0].change, 2);
    read_on(); // News of a lead waits until the talk is over.
    assert_int_equal(game.hud.notice_count, 2);
    tap(SDL_SCANCODE_J);
    assert_string_equal(game.screens.pages[0].paragraphs.at[1].text, "Cook.");
    assert_string_equal(game.screens.pages[0].paragraphs.at[3].text, "Eel  ×2");
}

static void a_strange_game_key_gives_warnings_and_plays(void **state)
{
    (void)state;
    write_map("map.tmj", npc("ada", 4, 4, HELLO, NULL));
    open_game(
        scratch_file("story.json",
                     quoted("{'start':'map.tmj','game':{'items':{'a':1},'hero':[],'music':'no.ogg',"
                            "'journal':[3,{'if':'((','text':'x'},{}],'health':{'max':'lots'}}}")));
    assert_int_equal(game.problems.errors, 0);
    assert_int_equal(game.problems.warnings, 7);
    tap(SDL_SCANCODE_E);
    game_draw(&game);
    assert_true(game.box.open);
}

static void a_mistyped_flag_is_a_warning_and_a_number_may_be_text(void **state)
{
    (void)state;
    write_map("map.tmj", wall(0, 0, 1, 1));
    open_game(
        scratch_file("story.json", quoted("{'start':'map.tmj','flags':{'coins':1,'hp':'2'},'game':{"
                                          "'health':{'flag':'hp'},'items':[{'flag':'Coins'}]}}")));
    assert_int_equal(game.problems.warnings, 1);
    assert_contains(game.problems.list.at[0].message, "did you mean 'coins'");
    assert_int_equal(game.hud.health, 2);
}

static void photograph(const char *name)
{
    game_draw(&game);
    assert_true(hs_window_save_png(&game.window, scratch_path(name), &game.problems));
}

static void a_frame_does_not_depend_on_the_frames_before_it(void **state)
{
    (void)state;
    for (int run = 0; run < 2; run++) {
        // No scale divides this size, so both layers overhang.
        open_game_with((GameOptions){.scripted = true, .size = {1283, 721}});
        key_down(SDL_SCANCODE_DOWN);
        for (int tick = 0; tick < 400; tick++) {
            run_ticks(1);
            if (run == 1 && tick > 300) {
                game_draw(&game);
            }
        }
        key_up(SDL_SCANCODE_DOWN);
        assert_true(box_is_asking(&game.box));
        tap(SDL_SCANCODE_DOWN);
        photograph(formatted("%d.png", run));
        quit_game();
    }
    assert_int_equal(run_command("cmp 0.png 1.png").status, 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        game_test(the_hero_slides_along_a_wall),
        game_test(a_tap_shorter_than_a_tick_still_walks),
        game_test(a_door_that_the_hero_arrives_in_does_not_send_them_back),
        game_test(wanderers_stay_near_home_and_move_the_same_for_a_seed),
        game_test(someone_on_no_map_is_called_from_the_pause_menu),
        game_test(the_mouse_alone_walks_round_walls_talks_and_takes_doors),
        game_test(a_gamepad_plugged_in_late_gets_from_the_title_through_a_talk),
        game_test(items_and_tasks_give_notices_and_fill_the_journal),
        game_test(a_strange_game_key_gives_warnings_and_plays),
        game_test(a_mistyped_flag_is_a_warning_and_a_number_may_be_text),
        game_test(a_frame_does_not_depend_on_the_frames_before_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
