// Talks as a player meets them, and the faults that dialogue systems are known for.
#include "rig.h"

#include "game/encounter.h"

#define ONE_LINE "{'entry':{'words':'Fine evening.'}}"
#define QUESTION                                                                                   \
    "{'entry':{'words':'A long question, which takes a good while to appear on the screen?',"      \
    "'nextItems':['yes','no']},'yes':{'accept':'HERO','words':'Yes.','WSFlagName':'said_yes'},"    \
    "'no':{'accept':'HERO','words':'No.','WSFlagName':'said_no'}}"

// The hero starts two cells from the npc, which is just in range.
static void meet(const char *config, const char *properties)
{
    open_game(write_map("map.tmj", npc("ada", 4, 4, config, properties)));
}

static void talk(void)
{
    tap(SDL_SCANCODE_E);
    assert_true(game.box.open);
}

static bool flag(const char *name)
{
    return hearsay_get_bool(game.story->world, name);
}

static void the_key_that_closes_a_talk_does_not_reopen_it(void **state)
{
    (void)state;
    meet(ONE_LINE, NULL);
    talk();
    run_ticks(60);
    key_down(SDL_SCANCODE_RETURN);
    for (int i = 0; i < 120; i++) {
        SDL_Event repeat = {
            .key = {.type = SDL_KEYDOWN, .repeat = 1, .keysym.scancode = SDL_SCANCODE_RETURN}};
        SDL_PushEvent(&repeat);
        run_ticks(1);
    }
    key_up(SDL_SCANCODE_RETURN);
    assert_false(game.box.open);
    assert_int_equal(traced("'event':'talk'"), 1);

    // Nor does one press too many.
    talk();
    run_ticks(60);
    tap(SDL_SCANCODE_SPACE);
    run_ticks(6);
    tap(SDL_SCANCODE_SPACE);
    assert_false(game.box.open);
    assert_int_equal(traced("'event':'talk'"), 2);
}

static void the_hero_stands_still_during_a_talk_and_after_it(void **state)
{
    (void)state;
    meet(QUESTION, NULL);
    key_down(SDL_SCANCODE_D);
    run_ticks(40);
    assert_true(game.box.open);
    HsMapPoint at = game.stage.hero;
    key_up(SDL_SCANCODE_D);
    hold(SDL_SCANCODE_LEFT, 20);
    read_on();
    hold(SDL_SCANCODE_DOWN, 20);
    tap(SDL_SCANCODE_UP);
    tap(SDL_SCANCODE_RETURN);
    run_ticks(60);
    assert_false(game.box.open);
    assert_true(distance_between(at, game.stage.hero) == 0);
}

static void a_clicked_walk_does_not_go_on_after_a_talk(void **state)
{
    (void)state;
    open_game(write_map("map.tmj", npc("ada", 8, 3, ONE_LINE, property("trigger", "range"))));
    click(scene_to_canvas(&game.scene, (HsMapPoint){250, 72}));
    run_ticks(100);
    assert_true(game.box.open);
    HsMapPoint at = game.stage.hero;
    read_on();
    assert_true(distance_between(at, game.stage.hero) == 0);
}

static void a_clicked_walk_goes_round_someone_without_touching(void **state)
{
    (void)state;
    open_game(write_map("map.tmj", npc("ada", 8, 4, ONE_LINE, NULL)));
    run_ticks(1);
    HsMapPoint beyond = {250, 72};
    click(scene_to_canvas(&game.scene, beyond));
    run_ticks(240);
    assert_int_equal(traced("'event':'talk'"), 0);
    assert_true(distance_between(beyond, game.stage.hero) < 2);
}

static void hurrying_the_text_picks_no_answer(void **state)
{
    (void)state;
    meet(QUESTION, NULL);
    talk();
    for (int i = 0; i < 8; i++) {
        run_ticks(8);
        tap(SDL_SCANCODE_RETURN);
    }
    assert_true(box_is_asking(&game.box));
    assert_false(flag("said_yes"));
    run_ticks(30);
    tap(SDL_SCANCODE_RETURN);
    assert_true(flag("said_yes"));
}

static void a_number_picks_only_what_is_on_show(void **state)
{
    (void)state;
    meet(QUESTION, NULL);
    talk();
    tap(SDL_SCANCODE_2);
    assert_false(flag("said_no"));
    assert_true(box_is_asking(&game.box));
    tap(SDL_SCANCODE_3);
    tap(SDL_SCANCODE_2);
    assert_true(flag("said_no"));
}

static void a_touch_fires_once_until_the_hero_moves_away(void **state)
{
    (void)state;
    meet(ONE_LINE, NULL);
    key_down(SDL_SCANCODE_RIGHT);
    run_ticks(40);
    read_on();
    run_ticks(200);
    key_up(SDL_SCANCODE_RIGHT);
    assert_int_equal(traced("'event':'talk'"), 1);
    hold(SDL_SCANCODE_LEFT, 8);
    hold(SDL_SCANCODE_RIGHT, 20);
    assert_int_equal(traced("'event':'talk'"), 2);
}

static void a_chaser_catches_a_hero_who_stands_still_only_once(void **state)
{
    (void)state;
    open_game(write_map("map.tmj", npc("wolf", 6, 4, ONE_LINE, property("behaviour", "chase"))));
    run_ticks(120);
    assert_true(game.box.open);
    read_on();
    run_ticks(2000);
    assert_int_equal(traced("'event':'talk'"), 1);
}

static void a_key_held_since_before_a_menu_does_not_move_its_selection(void **state)
{
    (void)state;
    meet(QUESTION, NULL);
    talk();
    key_down(SDL_SCANCODE_DOWN);
    read_on();
    SDL_Event repeat = {
        .key = {.type = SDL_KEYDOWN, .repeat = 1, .keysym.scancode = SDL_SCANCODE_DOWN}};
    SDL_PushEvent(&repeat);
    run_ticks(1);
    assert_int_equal(game.box.choices.selected, 0);

    key_up(SDL_SCANCODE_DOWN);
    key_down(SDL_SCANCODE_DOWN);
    run_ticks(1);
    assert_int_equal(game.box.choices.selected, 1);
    SDL_PushEvent(&repeat);
    run_ticks(1);
    assert_int_equal(game.box.choices.selected, 0);
}

static void how_far_a_chaser_sees_follows_from_its_range(void **state)
{
    (void)state;
    const char *chase = property("behaviour", "chase");
    open_game(write_map("map.tmj", npc("wolf", 13, 4, ONE_LINE, chase)));
    run_ticks(300);
    assert_true(game.box.open);
    quit_game();

    const char *dim = formatted("%s,%s", chase, property("range", "16"));
    open_game(write_map("map.tmj", npc("mole", 13, 4, ONE_LINE, dim)));
    run_ticks(300);
    assert_string_equal(trace(), "");
}

static void drumming_past_the_end_of_a_talk_neither_reopens_it_nor_walks(void **state)
{
    (void)state;
    meet(ONE_LINE, NULL);
    talk();
    run_ticks(60);
    HsMapPoint at = game.stage.hero;
    for (int i = 0; i < 4; i++) {
        tap(SDL_SCANCODE_E);
        run_ticks(10);
    }
    click(scene_to_canvas(&game.scene, (HsMapPoint){40, 120}));
    run_ticks(30);
    assert_int_equal(traced("'event':'talk'"), 1);
    assert_true(distance_between(at, game.stage.hero) == 0);
    talk();
}

static void the_cue_is_over_whoever_the_mouse_points_at(void **state)
{
    (void)state;
    open_game(write_map("map.tmj", formatted("%s,%s", npc("near", 4, 4, ONE_LINE, NULL),
                                             npc("far", 12, 4, ONE_LINE, NULL))));
    run_ticks(1);
    assert_string_equal(hero_cue(&game.hero, &game.actions)->actor->name, "near");
    click(scene_to_canvas(&game.scene, (HsMapPoint){200, 72}));
    assert_string_equal(hero_cue(&game.hero, &game.actions)->actor->name, "far");
}

static void a_bubble_keeps_off_the_hero_and_ends_when_a_talk_begins(void **state)
{
    (void)state;
    const char *barker = npc(
        "bob", 3, 5, "{'entry':{'words':'Hm.'},'on_near':{'words':'Eels, longer than last year!'}}",
        property("trigger", "use"));
    open_game(write_map("map.tmj", formatted("%s,%s", barker, npc("ada", 0, 4, ONE_LINE, NULL))));
    assert_true(game.hud.bubbles[0].ticks > 0);
    assert_int_equal(game.hud.bubbles[0].side, 1);
    hold(SDL_SCANCODE_LEFT, 20);
    assert_int_equal(traced("'event':'talk','entity':'ada'"), 1);
    assert_int_equal(game.hud.bubbles[0].ticks, 0);
}

static void a_scene_hides_the_map_for_the_rest_of_the_talk(void **state)
{
    (void)state;
    meet("{'entry':{'words':'We cast "
         "off.','tags':{'scene':'river'},'nextItems':['on']},'on':{'words':'And "
         "on.','nextItems':['bye']},'bye':{'accept':'HERO','words':'Bye.'}}",
         NULL);
    talk();
    read_on();
    run_ticks(SCENE_TICKS);
    assert_int_equal(game.box.scene_ticks, SCENE_TICKS);
    assert_true(game_set_language(&game, NULL));
    assert_string_equal(game.box.scene.text, "river");
    game_draw(&game);
    tap(SDL_SCANCODE_1);
    read_on();
    assert_int_equal(game.box.scene_ticks, 0);
}

static void options_beyond_the_box_scroll_into_view(void **state)
{
    (void)state;
    const char *ids = "'o0'";
    const char *nodes = "";
    for (int i = 0; i < 40; i++) {
        ids = i > 0 ? formatted("%s,'o%d'", ids, i) : ids;
        nodes = formatted("%s,'o%d':{'accept':'HERO','words':'Option %d','nextItems':['entry']}",
                          nodes, i, i);
    }
    meet(formatted("{'entry':{'words':'Pick.','nextItems':[%s]}%s}", ids, nodes), NULL);
    talk();
    read_on();
    const Choices *choices = &game.box.choices;
    assert_true(choices->shown < 40 && game.box.frame.y > 0);
    for (int i = 1; i < 40; i++) {
        tap(SDL_SCANCODE_DOWN);
        assert_int_equal(choices->selected, i);
        assert_in_range(i, choices->scroll, choices->scroll + choices->shown - 1);
    }
    tap(SDL_SCANCODE_RETURN);
    assert_int_equal(hearsay_visits(game.story->world, "ada", "o39"), 1);

    read_on();
    turn_wheel(20);
    click((SDL_Point){choices->at.x + 60, choices->at.y + 5});
    assert_int_equal(hearsay_visits(game.story->world, "ada", "o20"), 1);
}

static void a_failed_start_does_not_freeze_the_hero(void **state)
{
    (void)state;
    const char *const configs[] = {
        "{'entry':{'words':'Never.','NodeVisibilityCondition':'false'}}",
        "{'entry':{'words':'Boom.','WSFlagName':'SETINT(x, 1 / GETINT(zero))'}}",
        "{'entry':{'nextItems':['a']},'a':{'words':'No.','NodeVisibilityCondition':'false'}}",
    };
    for (size_t i = 0; i < HS_COUNT(configs); i++) {
        meet(configs[i], NULL);
        hold(SDL_SCANCODE_RIGHT, 40);
        assert_int_equal(traced("'event':'end'"), 1);
        assert_false(
            recorder_step(&tools.recorder, &(HsStep){.kind = HS_STEP_TALK, .name = "nobody"}));
        double x = game.stage.hero.x;
        hold(SDL_SCANCODE_LEFT, 10);
        assert_true(game.stage.hero.x < x - 10);
        quit_game();
    }
}

static void range_registers_and_a_wall_or_distance_unregisters(void **state)
{
    (void)state;
    open_game(
        write_map("map.tmj", formatted("%s,%s,%s", npc("far", 9, 3, ONE_LINE, NULL),
                                       npc("walled", 2, 2, ONE_LINE, NULL), wall(0, 3, 5, 1))));
    assert_string_equal(trace(), "");
    hold(SDL_SCANCODE_DOWN, 4);
    hold(SDL_SCANCODE_RIGHT, 130);
    assert_string_equal(trace(), quoted("{'event':'register','entity':'far'}\n"
                                        "{'event':'unregister','entity':'far'}\n"));
}

static void someone_called_hero_does_not_unregister_the_player(void **state)
{
    (void)state;
    open_game(write_map("map.tmj", formatted("%s,%s", npc("HERO", 2, 3, ONE_LINE, NULL),
                                             npc("king", 18, 4, QUESTION, NULL))));
    hold(SDL_SCANCODE_RIGHT, 400); // Out of its range, and into the king.
    assert_true(game.box.open);
    assert_int_equal(traced("'event':'menu'"), 1);
}

static void the_dead_are_unregistered_and_the_world_reacts(void **state)
{
    (void)state;
    const char *marta = "{'entry':{'words':'News?','nextItems':['none','report']},"
                        "'none':{'accept':'HERO','words':'None.'},'report':{'accept':'HERO',"
                        "'words':'Gone.','NodeVisibilityCondition':'GETBOOL(slime.dead)'}}";
    const char *slime = "{'entry':{'words':'Blub.','WSFlagName':'SETBOOL(SELF.dead)'}}";
    open_game(write_map(
        "map.tmj",
        formatted("%s,%s", npc("marta", 0, 4, marta, NULL),
                  npc("slime", 9, 4, slime, property("presentIf", "NOT GETBOOL(SELF.dead)")))));
    talk();
    read_on();
    assert_int_equal(game.box.choices.list.count, 1);
    tap(SDL_SCANCODE_1);
    hold(SDL_SCANCODE_RIGHT, 90);
    assert_true(hearsay_is_registered(game.story->world, "slime"));
    read_on();
    assert_contains(trace(), quoted("'finished'}\n{'event':'unregister','entity':'slime'}"));
    hold(SDL_SCANCODE_LEFT, 110);
    read_on();
    assert_int_equal(game.box.choices.list.count, 2);
    assert_true(game.box.choices.list.at[0].visited && !game.box.choices.list.at[0].is_new);
    assert_true(game.box.choices.list.at[1].is_new);
}

static void a_menu_needs_no_press_but_a_reply_runs_only_when_it_is_shown(void **state)
{
    (void)state;
    meet("{'entry':{'words':'One.','nextItems':['two']},'two':{'words':'Two.','WSFlagName':"
         "'ADDINT(n, 1)','nextItems':['gate']},'gate':{'WSFlagName':'ADDINT(m, 1)','nextItems':"
         "['ok']},'ok':{'accept':'HERO','words':'Right.'}}",
         NULL);
    talk();
    run_ticks(300);
    assert_int_equal(hearsay_get_int(game.story->world, "n"), 0);
    tap(SDL_SCANCODE_RETURN);
    run_ticks(60);
    assert_true(box_is_asking(&game.box));
    assert_string_equal(game.box.line.text.text, "Two.");
    assert_int_equal(hearsay_get_int(game.story->world, "n"), 1);
    assert_int_equal(hearsay_get_int(game.story->world, "m"), 1);
}

static void checks_greyed_options_and_footnotes_show_as_such(void **state)
{
    (void)state;
    meet("{'$flags':{'wits':1},'entry':{'words':'Well?','nextItems':['locked','note','try']},"
         "'locked':{'accept':'HERO','words':'Pay.','enabledIf':'false'},"
         "'note':{'footnote':true,'label':'Her ring','words':'It is brass.'},"
         "'try':{'accept':'HERO','words':'Guess.','check':{'skill':'wits','difficulty':9}}}",
         NULL);
    talk();
    read_on();
    assert_int_equal(game.box.choices.selected, 1);
    assert_string_equal(game.box.choices.list.at[2].odds, "wits 42%");
    tap(SDL_SCANCODE_1);
    assert_true(box_is_asking(&game.box));
    tap(SDL_SCANCODE_2);
    run_ticks(300);
    assert_true(game.box.reading_note);
    assert_string_equal(game.box.note.text.text, "It is brass.");
    assert_string_equal(game.box.line.text.text, "Well?");
    read_on();
    tap(SDL_SCANCODE_3);
    run_ticks(ROLL_LANDS);
    const Roll *roll = &game.box.roll;
    assert_true(roll->on_show);
    assert_int_equal(roll->faces[0] + roll->faces[1], roll->total);
    assert_int_equal(roll->passed, roll->total + 1 >= 9);
}

static void bystanders_bark_at_the_hero_and_at_what_they_overhear(void **state)
{
    (void)state;
    const char *gossip = "{'entry':{'words':'Hm.'},'on_near':{'words':'Hello!'},"
                         "'on_oath':{'words':'Language!'}}";
    open_game(write_map(
        "map.tmj",
        formatted("%s,%s", npc("gossip", 2, 2, gossip, NULL),
                  npc("ada", 3, 5, "{'entry':{'words':'!','WSFlagName':'EMIT(oath)'}}", NULL))));
    assert_string_equal(game.hud.bubbles[0].words.text, "Hello!");
    talk();
    assert_string_equal(game.hud.bubbles[0].words.text, "Language!");
    assert_int_equal(traced("'event':'emit'"), 1);
    assert_int_equal(traced("Language!"), 0);
}

static void pages_turn_by_themselves_only_when_asked_to(void **state)
{
    (void)state;
    meet(ONE_LINE, NULL);
    talk();
    run_ticks(1000);
    assert_true(game.box.open);
    game.settings.values[SETTING_AUTO_ADVANCE] = 1;
    run_ticks(10);
    assert_false(game.box.open);
}

static void a_reload_keeps_the_position_and_the_open_menu(void **state)
{
    (void)state;
    meet(QUESTION, NULL);
    hold(SDL_SCANCODE_RIGHT, 40);
    read_on();
    HsMapPoint at = game.stage.hero;
    scratch_file("ada.json", "{ broken");
    assert_false(reload_story(&tools.reload, &game));
    assert_true(box_is_asking(&game.box));
    scratch_file("ada.json", quoted("{'entry':{'words':'Short?','nextItems':['yes']},"
                                    "'yes':{'accept':'HERO','words':'Aye.'}}"));
    assert_true(reload_story(&tools.reload, &game));
    run_ticks(60);
    assert_true(box_is_asking(&game.box));
    assert_string_equal(game.box.choices.list.at[0].label, "Aye.");
    assert_true(distance_between(at, game.stage.hero) < 0.01);
    tap(SDL_SCANCODE_1);
    run_ticks(60);
    assert_int_equal(traced("'event':'talk'"), 1);
}

static void the_speakers_stay_in_sight_when_the_window_shrinks(void **state)
{
    (void)state;
    meet(QUESTION, NULL);
    SDL_SetWindowSize(game.window.handle, 800, 700);
    talk();
    read_on();
    SDL_SetWindowSize(game.window.handle, HS_MIN_LENGTH, HS_MIN_HEIGHT);
    run_ticks(60);
    assert_in_range(scene_to_canvas(&game.scene, game.stage.hero).y, 20, game.box.frame.y - 16);
    SDL_SetWindowSize(game.window.handle, 800, 700);
    run_ticks(60);
    assert_in_range(scene_to_canvas(&game.scene, game.stage.hero).y, 300, game.box.frame.y - 16);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        game_test(the_key_that_closes_a_talk_does_not_reopen_it),
        game_test(the_hero_stands_still_during_a_talk_and_after_it),
        game_test(a_clicked_walk_does_not_go_on_after_a_talk),
        game_test(a_clicked_walk_goes_round_someone_without_touching),
        game_test(hurrying_the_text_picks_no_answer),
        game_test(a_number_picks_only_what_is_on_show),
        game_test(a_touch_fires_once_until_the_hero_moves_away),
        game_test(a_chaser_catches_a_hero_who_stands_still_only_once),
        game_test(a_key_held_since_before_a_menu_does_not_move_its_selection),
        game_test(how_far_a_chaser_sees_follows_from_its_range),
        game_test(drumming_past_the_end_of_a_talk_neither_reopens_it_nor_walks),
        game_test(the_cue_is_over_whoever_the_mouse_points_at),
        game_test(a_bubble_keeps_off_the_hero_and_ends_when_a_talk_begins),
        game_test(a_scene_hides_the_map_for_the_rest_of_the_talk),
        game_test(options_beyond_the_box_scroll_into_view),
        game_test(a_failed_start_does_not_freeze_the_hero),
        game_test(range_registers_and_a_wall_or_distance_unregisters),
        game_test(someone_called_hero_does_not_unregister_the_player),
        game_test(the_dead_are_unregistered_and_the_world_reacts),
        game_test(a_menu_needs_no_press_but_a_reply_runs_only_when_it_is_shown),
        game_test(checks_greyed_options_and_footnotes_show_as_such),
        game_test(bystanders_bark_at_the_hero_and_at_what_they_overhear),
        game_test(pages_turn_by_themselves_only_when_asked_to),
        game_test(a_reload_keeps_the_position_and_the_open_menu),
        game_test(the_speakers_stay_in_sight_when_the_window_shrinks),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
