// Nothing that a player has done is lost: by a new game, a moved story or an edited map.
#include "rig.h"

#include "base/system.h"

#include <unistd.h>

#define COUNTER                                                                                    \
    "{'entry':{'words':'First line.','nextItems':['ask']},'ask':{'words':'Question?','nextItems':" \
    "['more','note']},'more':{'accept':'HERO','words':'More.','WSFlagName':'ADDINT(n, 1)',"        \
    "'nextItems':['ask']},'note':{'label':'Why?','words':'Aside.','footnote':true}}"

static const char *counter_map(void)
{
    return write_map("map.tmj", npc("ada", 3, 4, COUNTER, property("trigger", "use")));
}

static void count_to(int count)
{
    tap(SDL_SCANCODE_E);
    read_on();
    for (int i = 0; i < count; i++) {
        tap(SDL_SCANCODE_1);
        read_on();
    }
}

static void load_row(const char *label)
{
    tap(SDL_SCANCODE_ESCAPE);
    pick_row("Load");
    pick_row(label);
    run_ticks(100);
}

static int32_t counted(void)
{
    return hearsay_get_int(game.story->world, "n");
}

static void starting_again_keeps_the_last_autosave_and_says_so(void **state)
{
    (void)state;
    open_game(counter_map());
    assert_int_equal(game.hud.notice_count, 0);
    count_to(3);
    quit_game();
    open_game(counter_map());
    assert_string_equal(game.hud.notices[0].entry->text, "Your last game is kept under Load.");
    count_to(1);
    load_row("Earlier game");
    assert_int_equal(counted(), 3);

    // Going back to it keeps the game that it displaces, too.
    game_autosave(&game);
    HsBuffer path = {0};
    slot_path(game.saves.folder.text, FIRST_EARLIER_GAME + 1, &path);
    assert_true(saves_load_file(game.story, path.text, &game.problems));
    hs_buffer_free(&path);
    assert_int_equal(counted(), 1);
}

static void many_short_games_never_push_out_a_long_one(void **state)
{
    (void)state;
    open_game(counter_map());
    run_ticks(60 * TICKS_PER_SECOND);
    count_to(7);
    for (int i = 0; i < 2 * SLOT_COUNT; i++) {
        SDL_Delay(2); // Games are told apart by the millisecond in which they began.
        game_start_new(&game);
        run_ticks(FADE_TICKS);
        assert_int_equal(strstr(game.hud.message.text, "in place of") != NULL, i >= 5);
        count_to(0);
    }
    tap(SDL_SCANCODE_ESCAPE);
    pick_row("Load");
    tap(SDL_SCANCODE_UP);
    tap(SDL_SCANCODE_UP); // The oldest is last, above Back.
    tap(SDL_SCANCODE_RETURN);
    assert_int_equal(counted(), 7);
}

static const char *write_story_in(const char *folder, const char *id)
{
    counter_map();
    assert_true(hs_make_folders(scratch_path(folder)));
    return scratch_file(formatted("%s/story.json", folder),
                        quoted(formatted("{%s'start':'../map.tmj'}", id)));
}

static void play_and_quit(const char *story, int count)
{
    open_game(story);
    count_to(count);
    quit_game();
}

static void a_story_with_an_id_keeps_its_saves_when_it_moves(void **state)
{
    (void)state;
    const char *const ids[] = {"'id':'small-story',", "'id':'../Мой рассказ',"};
    for (size_t i = 0; i < HS_COUNT(ids); i++) {
        play_and_quit(write_story_in("old", ""), 2);
        open_game(write_story_in("old", ids[i]));
        quit_game();
        open_game(write_story_in("new", ids[i]));
        assert_contains(game.saves.folder.text, i == 0 ? "/saves-small-story/" : "/saves-+");
        load_row("Autosave");
        assert_int_equal(counted(), 2);
        close_game(NULL);
    }
}

static void two_copies_that_get_one_id_keep_the_saves_of_both(void **state)
{
    (void)state;
    play_and_quit(write_story_in("old", ""), 2);
    play_and_quit(write_story_in("new", "'id':'same',"), 4);
    open_game(write_story_in("old", "'id':'same',"));
    load_row("Autosave");
    assert_int_equal(counted(), 4);
    load_row("Earlier game");
    assert_int_equal(counted(), 2);
}

// Saves with the hero at cell (14, 4) and a cow just above, then loads that after an edit.
static void load_after_edit(int cow_x, const char *more)
{
    const char *wanders = property("behaviour", "wander");
    open_game(write_map("map.tmj", npc("cow", 12, 1, COUNTER, wanders)));
    game.stage.hero = (HsMapPoint){232, 72};
    game.stage.bodies.at[0].box.x = 14 * 16;
    assert_true(saves_write(&game.saves, game.story, 1, &game.problems));
    quit_game();
    open_game(
        write_map("map.tmj", formatted("%s,%s", npc("cow", cow_x, 1, COUNTER, wanders), more)));
    tap(SDL_SCANCODE_ESCAPE);
    pick_row("Load");
    pick_row("1.");
}

static void a_harmless_edit_leaves_everyone_in_place(void **state)
{
    (void)state;
    load_after_edit(12, wall(6, 0, 1, 8));
    assert_int_equal(game.problems.warnings, 0);
    assert_int_equal(game.stage.hero.x, 232);
    assert_int_equal(game.stage.bodies.at[0].box.x, 14 * 16);
}

static void an_edit_never_leaves_anyone_in_a_wall_or_a_pocket(void **state)
{
    (void)state;
    const struct {
        const char *objects, *hero, *cow;
    } edits[] = {
        {wall(13, 0, 1, 9), "shut in", "cut off"},
        {wall(14, 0, 6, 9), "in a wall", "in a wall"},
        // The nearest floor is on the wrong side of this wall.
        {formatted("%s,%s", wall(13, 0, 1, 9), wall(14, 4, 1, 1)), "in a wall", "cut off"},
    };
    for (size_t i = 0; i < HS_COUNT(edits); i++) {
        load_after_edit(12, edits[i].objects);
        assert_int_equal(game.problems.warnings, 2);
        assert_contains(game.problems.list.at[0].message, edits[i].hero);
        assert_contains(game.problems.list.at[1].message, edits[i].cow);
        assert_int_equal(follow("talk cow\n"), 0);
        close_game(NULL);
    }
}

static void a_pocket_with_a_door_is_a_sound_place_and_a_wanderer_follows_its_home(void **state)
{
    (void)state;
    load_after_edit(4, formatted("%s,%s", wall(9, 0, 1, 9),
                                 object("door", "out", 18, 7, property("to", "map.tmj"))));
    assert_int_equal(game.stage.hero.x, 232);
    assert_int_equal(game.stage.bodies.at[0].box.x, 4 * 16);
}

static const char *history_text(void)
{
    const char *text = "";
    for (size_t i = 0; i < history_count(&game.box.history); i++) {
        text = formatted("%s%s ", text, history_at(&game.box.history, i)->words.text);
    }
    return text;
}

static void history_comes_back_with_a_save_and_repeats_nothing(void **state)
{
    (void)state;
    open_game(counter_map());
    tap(SDL_SCANCODE_E);
    const char *const said[] = {"First line. ", "First line. Question? ",
                                "First line. Question? Aside. "};
    for (size_t i = 0; i < HS_COUNT(said); i++) {
        assert_true(saves_write(&game.saves, game.story, 1, &game.problems));
        quit_game();
        open_game(counter_map());
        load_row("1.");
        assert_string_equal(history_text(), said[i]);
        read_on();
        if (i == 1) {
            tap(SDL_SCANCODE_2);
            read_on();
        }
    }
}

static void a_save_has_a_picture_and_loads_without_one(void **state)
{
    (void)state;
    open_game(counter_map());
    count_to(1);
    tap(SDL_SCANCODE_ESCAPE);
    pick_row("Save");
    pick_row("1.");
    assert_non_null(game.screens.pages[1].rows.at[0].thumbnail);
    assert_null(game.screens.pages[1].rows.at[1].thumbnail);
    quit_game();
    open_game(counter_map());
    assert_int_equal(truncate(formatted("%sslot1.png", game.saves.folder.text), 60), 0);
    load_row("1.");
    assert_int_equal(counted(), 1);
}

static void a_trace_that_cannot_be_written_is_an_error(void **state)
{
    (void)state;
    counter_map();
    scratch_file("talk.route", "talk ada\n");
    Run run = run_command("'" BUILD_DIR "/hearsay-demo' map.tmj --exit --trace "
                          "--route talk.route >/dev/full");
    assert_int_equal(run.status, 2);
    assert_contains(run.err, "cannot write to standard output");
}

static void a_tester_who_jumped_into_a_closed_room_is_left_there(void **state)
{
    (void)state;
    open_game(
        write_map("map.tmj", formatted("%s,%s", wall(9, 0, 1, 9),
                                       npc("ada", 14, 4, "{'entry':{'words':'Hello.'}}", NULL))));
    const char *save = scratch_path("save.json");
    assert_int_equal(
        follow(formatted("jump ada\nsave \"%s\"\nload \"%s\"\ntalk ada\n", save, save)), 0);
    assert_int_equal(game.problems.warnings, 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        game_test(starting_again_keeps_the_last_autosave_and_says_so),
        game_test(many_short_games_never_push_out_a_long_one),
        game_test(a_story_with_an_id_keeps_its_saves_when_it_moves),
        game_test(two_copies_that_get_one_id_keep_the_saves_of_both),
        game_test(a_harmless_edit_leaves_everyone_in_place),
        game_test(an_edit_never_leaves_anyone_in_a_wall_or_a_pocket),
        game_test(a_pocket_with_a_door_is_a_sound_place_and_a_wanderer_follows_its_home),
        game_test(history_comes_back_with_a_save_and_repeats_nothing),
        game_test(a_save_has_a_picture_and_loads_without_one),
        game_test(a_trace_that_cannot_be_written_is_an_error),
        game_test(a_tester_who_jumped_into_a_closed_room_is_left_there),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
