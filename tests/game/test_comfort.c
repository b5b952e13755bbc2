// Running, rebinding, skipping, the endings gallery, and what a menu tells the player.
#include "rig.h"

#include <math.h>

static const char *write_story(const char *config, const char *more)
{
    write_map("map.tmj", npc("ada", 2, 3, config, property("trigger", "use")));
    return scratch_file("story.json", quoted(formatted("{'start':'map.tmj'%s}", more)));
}

static long distance_in(SDL_Scancode key, int ticks)
{
    double from = game.stage.hero.x;
    hold(key, ticks);
    return lround(game.stage.hero.x - from);
}

static void turn_setting(const char *label)
{
    tap(SDL_SCANCODE_ESCAPE);
    pick_row("Settings");
    pick_row(label);
    screens_close_all(&game.screens);
}

static void the_run_key_runs_or_with_always_run_walks(void **state)
{
    (void)state;
    open_game(write_map("map.tmj", wall(0, 0, 1, 1)));
    assert_int_equal(distance_in(SDL_SCANCODE_D, 20), 30);
    key_down(SDL_SCANCODE_LSHIFT);
    assert_int_equal(distance_in(SDL_SCANCODE_D, 20), 50);
    turn_setting("Always run");
    assert_int_equal(distance_in(SDL_SCANCODE_D, 20), 30);
    key_up(SDL_SCANCODE_LSHIFT);
    assert_int_equal(distance_in(SDL_SCANCODE_D, 20), 50);
}

static void open_controls(void)
{
    tap(SDL_SCANCODE_ESCAPE);
    pick_row("Settings");
    pick_row("Controls");
}

static void a_rebound_key_lasts_and_one_in_use_is_swapped(void **state)
{
    (void)state;
    open_game(write_map("map.tmj", wall(0, 0, 1, 1)));
    open_controls();
    pick_row("Right");
    tap(SDL_SCANCODE_J);
    pick_row("Left");
    tap(SDL_SCANCODE_DOWN); // An arrow is refused.
    pick_row("History");
    tap(SDL_SCANCODE_ESCAPE);
    assert_int_equal(screens_top(&game.screens), SCREEN_CONTROLS);
    quit_game();

    open_game(scratch_path("map.tmj"));
    assert_int_equal(distance_in(SDL_SCANCODE_J, 20), 30);
    assert_int_equal(distance_in(SDL_SCANCODE_RIGHT, 20), 30);
    assert_int_equal(distance_in(SDL_SCANCODE_A, 20), -30);
    tap(SDL_SCANCODE_D);
    assert_int_equal(screens_top(&game.screens), SCREEN_JOURNAL);
    tap(SDL_SCANCODE_ESCAPE);
    open_controls();
    pick_row("Restore defaults");
    assert_memory_equal(&game.settings.bindings, &hs_usual_bindings, sizeof hs_usual_bindings);
}

static void send_button(SDL_GameControllerButton button, bool down)
{
    SDL_Event event = {.cbutton = {.type = down ? SDL_CONTROLLERBUTTONDOWN : SDL_CONTROLLERBUTTONUP,
                                   .button = (Uint8)button}};
    SDL_PushEvent(&event);
    run_ticks(1);
}

static void a_gamepad_button_can_be_rebound(void **state)
{
    (void)state;
    open_game(write_map("map.tmj", wall(0, 0, 1, 1)));
    open_controls();
    pick_row("Run");
    send_button(SDL_CONTROLLER_BUTTON_X, true);
    quit_game();
    open_game(scratch_path("map.tmj"));
    send_button(SDL_CONTROLLER_BUTTON_X, true);
    assert_int_equal(distance_in(SDL_SCANCODE_D, 20), 50);
    send_button(SDL_CONTROLLER_BUTTON_X, false);
    assert_int_equal(distance_in(SDL_SCANCODE_D, 20), 30);
    send_button(SDL_CONTROLLER_BUTTON_LEFTSHOULDER, true);
    assert_int_equal(screens_top(&game.screens), SCREEN_HISTORY);
}

static void shaking_can_be_switched_off(void **state)
{
    (void)state;
    open_game(write_story("{'entry':{'words':'Boom.','WSFlagName':'EMIT(shake)'}}", ""));
    for (int run = 0; run < 2; run++) {
        run_ticks(100);
        int x = game.scene.camera.x;
        bool shook = false;
        tap(SDL_SCANCODE_E);
        for (int tick = 0; tick < 20; tick++) {
            run_ticks(1);
            shook = shook || game.scene.camera.x != x;
        }
        assert_int_equal(shook, run == 0);
        read_on();
        turn_setting("Screen shake");
    }
}

#define TWO_WAYS                                                                                   \
    "{'entry':{'words':'One.','nextItems':['two']},'two':{'words':'Two.','nextItems':['ask']},"    \
    "'ask':{'words':'Which?','nextItems':['a','b']},'a':{'accept':'HERO','words':'A.','nextItems'" \
    ":"                                                                                            \
    "['same']},'b':{'accept':'HERO','words':'B.','nextItems':['same']},'same':{'words':'Same.',"   \
    "'nextItems':['won','lost']},'won':{'words':'Won.','NodeVisibilityCondition':'HAS_VISITED(a)'" \
    ","                                                                                            \
    "'ending':'won'},'lost':{'words':'Lost.','ending':'lost'}}"

static void play_to_the_first_ending(const char *story)
{
    open_game(story);
    tap(SDL_SCANCODE_E);
    hold(SDL_SCANCODE_F, 200);
    assert_string_equal(game.box.line.text.text, "One.");
    read_on();
    tap(SDL_SCANCODE_1);
    read_on();
    assert_int_equal(screens_top(&game.screens), SCREEN_ENDING);
    quit_game();
}

static void skipping_stops_at_a_menu_and_at_an_unread_line(void **state)
{
    (void)state;
    const char *story = write_story(TWO_WAYS, "");
    play_to_the_first_ending(story);
    open_game(story);
    tap(SDL_SCANCODE_E);
    click((SDL_Point){game.box.frame.x + game.box.frame.w - 30, game.box.frame.y - 8});
    run_ticks(30);
    assert_true(box_is_asking(&game.box));
    run_ticks(200);
    tap(SDL_SCANCODE_2);
    run_ticks(200);
    assert_string_equal(game.box.line.text.text, "Same.");
    tap(SDL_SCANCODE_F);
    run_ticks(200);
    assert_string_equal(game.box.line.text.text, "Lost.");
    assert_true(game.box.open);
}

static void the_gallery_shows_what_was_reached_and_hints_at_the_rest(void **state)
{
    (void)state;
    const char *story = write_story(
        TWO_WAYS, ",'game':{'endings':{'won':{'title':'Victory','text':'You won.'},"
                  "'lost':{'title':'Defeat','text':'You lost.','hint':'Try the other.'}}}");
    play_to_the_first_ending(story);
    open_game(story);
    tap(SDL_SCANCODE_ESCAPE);
    pick_row("Title screen");
    pick_row("Endings");
    assert_string_equal(game.screens.pages[1].heading, "Endings  1 / 2");
    assert_string_equal(game.screens.pages[1].rows.at[1].detail, "Try the other.");
    pick_row("Victory");
    assert_string_equal(game.screens.pages[2].paragraphs.at[0].text, "You won.");
    pick_row("Back");
    pick_row("Not found yet");
    assert_string_equal(game.screens.pages[2].paragraphs.at[0].text, "Try the other.");
}

static void the_cursor_goes_to_the_first_option_not_yet_chosen(void **state)
{
    (void)state;
    open_game(write_story("{'entry':{'nextItems':['a','b','c']},"
                          "'a':{'accept':'HERO','label':'A','nextItems':['entry']},"
                          "'b':{'accept':'HERO','label':'B','enabledIf':'false'},"
                          "'c':{'accept':'HERO','label':'C','nextItems':['entry']}}",
                          ""));
    tap(SDL_SCANCODE_E);
    static const uint32_t selected[] = {0, 2, 0};
    for (size_t i = 0; i < HS_COUNT(selected); i++) {
        read_on();
        assert_int_equal(game.box.choices.selected, selected[i]);
        tap(SDL_SCANCODE_RETURN);
    }
}

static const char *needs_of(const char *fields, const char *language)
{
    scratch_file("ru.po", "msgctxt \"story\"\nmsgid \"a friend\"\nmsgstr \"друг\"\n");
    open_game(write_story(
        formatted("{'entry':{'nextItems':['a','b']},'a':{'accept':'HERO','label':'A',%s},"
                  "'b':{'accept':'HERO','label':'B'}}",
                  fields),
        ",'flags':{'coins':2,'pie':true,'key':false,'wits':0},'translations':{'ru':'ru.po'},"
        "'game':{'items':[{'flag':'coins','name':'Pennies'},{'flag':'pie','name':'Pie'},"
        "{'flag':'key','name':'Key'}],'skills':[{'flag':'wits','name':'Wits'}]}"));
    assert_true(game_set_language(&game, language));
    tap(SDL_SCANCODE_E);
    game_draw(&game);
    const char *needs = game.box.choices.list.at[0].needs;
    needs = formatted("%s", needs != NULL ? needs : "");
    close_game(NULL);
    return needs;
}

static void a_locked_option_says_what_it_needs(void **state)
{
    (void)state;
    static const char *const cases[][2] = {
        {"GETBOOL(key)", "Needs: Key"},
        {"GETBOOL(key) == true", "Needs: Key"},
        {"GETINT(coins) >= 5", "Needs: Pennies ×5"},
        {"4 < GETINT(coins)", "Needs: Pennies ×5"},
        {"NOT (GETINT(coins) < 2 + 3)", "Needs: Pennies ×5"},
        {"GETBOOL(pie) AND GETBOOL(key) AND GETINT(wits) > 1", "Needs: Key, Wits 2"},
        {"GETBOOL(key) OR GETBOOL(has_crow_bar)", "Needs: Key or crow bar"},
        {"GETINT(coins) > 0 AND NOT GETBOOL(pie)", "You already have: Pie"},
        {"HAS_VISITED(b)", "Not now"},
        {"GETINT(wits) < 0", "Not now"},
    };
    for (size_t i = 0; i < HS_COUNT(cases); i++) {
        assert_string_equal(needs_of(formatted("'enabledIf':'%s'", cases[i][0]), NULL),
                            cases[i][1]);
    }
}

static void a_writer_can_word_and_translate_what_an_option_needs(void **state)
{
    (void)state;
    assert_string_equal(needs_of("'enabledIf':'GETBOOL(key)','tags':{'needs':''}", NULL), "");
    assert_string_equal(needs_of("'enabledIf':'GETBOOL(key)','tags':{'needs':'a friend'}", "ru"),
                        "Нужно: друг");
    assert_contains(run_command("'" BUILD_DIR "/hearsay' strings story.json").out,
                    "msgctxt \"story\"\nmsgid \"a friend\"");
}

static void an_upright_window_has_letters_as_large_as_a_wide_one(void **state)
{
    (void)state;
    open_game_with((GameOptions){.scripted = true, .size = {720, 1280}});
    assert_int_equal(game.window.canvas.scale, 2);
    assert_int_equal(game.window.scene_scale, 3);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        game_test(the_run_key_runs_or_with_always_run_walks),
        game_test(a_rebound_key_lasts_and_one_in_use_is_swapped),
        game_test(a_gamepad_button_can_be_rebound),
        game_test(shaking_can_be_switched_off),
        game_test(skipping_stops_at_a_menu_and_at_an_unread_line),
        game_test(the_gallery_shows_what_was_reached_and_hints_at_the_rest),
        game_test(the_cursor_goes_to_the_first_option_not_yet_chosen),
        game_test(a_locked_option_says_what_it_needs),
        game_test(a_writer_can_word_and_translate_what_an_option_needs),
        game_test(an_upright_window_has_letters_as_large_as_a_wide_one),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
