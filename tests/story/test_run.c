// Taking steps: refusals, saves, reloading, recording and rewinding.
#include "fixtures.h"

static int start_run(void **state)
{
    static HsRun run;
    run = (HsRun){.story = open_story(write_two_maps()), .records = true};
    hs_run_new_game(&run, 7);
    *state = &run;
    return 0;
}

static int end_run(void **state)
{
    HsRun *run = *state;
    hs_story_close(run->story);
    hs_run_free(run);
    return 0;
}

static void assert_replays(const HsRun *run)
{
    HsProblems problems = {0};
    assert_true(hs_run_write(run, scratch_path("run.txt"), &problems));
    HsRun again = {.story = open_story(scratch_path("two/story.json"))};
    assert_string_equal(take_steps(&again, file_text(scratch_path("run.txt"))), "");
    assert_string_equal(saved(again.story), saved(run->story));
    hs_story_close(again.story);
}

static void a_refused_step_says_why_and_changes_nothing(void **state)
{
    static const char *const cases[][3] = {
        {"", "talk smiht",
         "(did you mean 'smith'?); on offer: talk smith, talk radio, door \"cave mouth\""},
        {"", "talk bat", "'bat' is not on this map, village.tmj, but on below/cave.tmj"},
        {"", "talk smith nope", "there is no node 'nope'"},
        {"", "choose bye", "no menu is open"},
        {"", "door up", "there is no door"},
        {"do SETBOOL(shut)", "door \"cave mouth\"", "presentIf is false: NOT GETBOOL(shut)"},
        {"", "do SETINT(coins, 1); SETINT(coins, 1 / 0)", "division by zero"},
        {"", "expect GETINT(coins) > 4", "it is false: coins is 3"},
        {"", "load nowhere.json", "nothing has changed"},
        {"", "restore {\"$format\": 9}", "newer"},
        {"", "goto vilage.tmj", "did you mean 'village.tmj'?"},
        {"talk smith", "talk radio",
         "a menu is open in the talk with 'smith'; on offer: choose lift"},
        {"talk smith", "do SETBOOL(knows)", "a menu is open"},
        {"talk smith", "door \"cave mouth\"", "a menu is open"},
        {"talk smith", "jump smith nope", "there is no node 'nope'"},
        {"talk smith", "choose secret", "it is hidden (GETBOOL(knows)"},
        {"talk smith", "choose buy", "choose buy (disabled)"},
        {"talk smith", "choose sure fail", "impossible: 2d6+0 always reaches 2"},
        {"talk smith\nchoose die", "talk radio", "the story is over, with the ending 'sad'"},
        {"talk smith\nchoose die", "do SETBOOL(knows)", "the story is over"},
    };
    HsRun *run = *state;
    for (size_t i = 0; i < HS_COUNT(cases); i++) {
        hs_run_new_game(run, 0);
        assert_string_equal(take_steps(run, cases[i][0]), "");
        const char *before = saved(run->story);
        size_t recorded = run->route.length;
        const char *problems = take_steps(run, formatted("# A comment\n%s", cases[i][1]));
        assert_contains(problems, "route.txt:2:1: error:");
        assert_contains(problems, cases[i][2]);
        assert_string_equal(saved(run->story), before);
        assert_int_equal(run->route.length, recorded);
    }
}

static void a_save_keeps_the_map_the_menu_and_the_extra(void **state)
{
    HsRun *run = *state;
    HsProblems problems = {0};
    assert_string_equal(take_steps(run, "door \"cave mouth\"\ntalk smith"), "");
    assert_true(hs_story_save_file(run->story, "{\"x\": 1.5}", scratch_path("s.json"), &problems));
    assert_string_equal(take_steps(run, formatted("seed 1\ntalk smith\nload %s\nchoose dig",
                                                  scratch_path("s.json"))),
                        "");
    assert_string_equal(run->story->map->name, "below/cave.tmj");
    assert_string_equal(run->story->extra, "{\"x\":1.5}");

    HsStory *other = open_story(write_sized_map("other.tmj", 4, 4, NULL));
    assert_true(hs_story_restore_file(other, scratch_path("s.json"), &problems));
    assert_contains(take_problems(&problems),
                    "warning: the save was made on the map 'below/cave.tmj'");
    assert_ptr_equal(other->map, other->maps.at[0]);
    assert_null(other->extra);
    hs_story_close(other);
}

static void a_broken_edit_leaves_the_old_story_and_a_good_one_keeps_the_menu(void **state)
{
    HsRun *run = *state;
    HsProblems problems = {0};
    assert_string_equal(take_steps(run, "do SETINT(coins, 9)\ntalk smith"), "");
    assert_false(hs_story_changed(run->story));
    write_json("two/story.json", "{'start':'village.tmj','dialogues':['new.json']}");
    write_json("two/smith.json", "{'entry':{'words':'Hm?','nextItems':['new']},"
                                 "'new':{'accept':'HERO','words':'New.'}}");
    assert_true(hs_story_changed(run->story));
    assert_null(hs_story_reload(run->story, "[1]", &problems));
    assert_contains(take_problems(&problems), "new.json");
    assert_false(hs_story_changed(run->story));
    assert_int_equal(hs_run_menu(run)->count, 5);

    write_json("two/new.json", "{'entry':{'words':'Here.'}}");
    assert_true(hs_story_changed(run->story));
    HsStory *fresh = hs_story_reload(run->story, "[1]", &problems);
    assert_non_null(fresh);
    hs_story_close(run->story);
    run->story = fresh;
    assert_string_equal(fresh->extra, "[1]");
    assert_string_equal(hearsay_next(fresh->world)->line.words, "Hm?");
    assert_int_equal(hearsay_next(fresh->world)->kind, HEARSAY_MENU);
    assert_string_equal(take_steps(run, "choose new\nexpect GETINT(coins) == 9"), "");
}

static void any_run_replays_to_the_same_world(void **state)
{
    const char *const steps[] = {
        "talk smith",
        "talk radio",
        "choose lift",
        "choose lift",
        "choose lift fail",
        "choose bye",
        "choose secret",
        "choose dig",
        "door \"cave mouth\"",
        "door up",
        "set SETBOOL(knows)",
        "do ADDINT(grit, 1)",
        "jump smith dig",
        "jump bat",
        "goto village.tmj well",
        formatted("save %s", scratch_path("any.json")),
        formatted("load %s", scratch_path("any.json")),
    };
    HsRun *run = *state;
    for (uint64_t seed = 1; seed <= 40; seed++) {
        uint64_t dice = seed;
        hs_run_new_game(run, seed);
        for (int i = 0; i < 60; i++) {
            take_steps(run, steps[hs_random_below(&dice, HS_COUNT(steps))]);
        }
        assert_replays(run);
    }
}

static void a_run_with_decimals_replays(void **state)
{
    HsRun *run = *state;
    assert_string_equal(take_steps(run, "do SETNUM(half, 0.5); SETNUM(tiny, 0.000001); "
                                        "SETNUM(huge, 100000.5 * 100000.5)"),
                        "");
    assert_replays(run);
    assert_contains(file_text(scratch_path("run.txt")), "expect GETNUM(half) == 0.5\n");
}

static void an_edit_in_the_middle_of_a_reply_replays(void **state)
{
    HsRun *run = *state;
    HsProblems problems = {0};
    assert_true(hs_run_step(run, &(HsStep){.kind = HS_STEP_TALK, .name = "smith"}, &problems).ok);
    assert_int_equal(hearsay_next(run->story->world)->kind, HEARSAY_LINE);
    HearsayValue yes = {HEARSAY_BOOL, 1, ""};
    assert_false(hs_run_set_flag(run, "knows", yes, &problems).talk_on);
    assert_int_equal(hearsay_next(run->story->world)->kind, HEARSAY_MENU);
    assert_string_equal(take_steps(run, "choose secret"), "");
    HearsayValue odd = {HEARSAY_STRING, 0, "a \"b\" # c\\\nd"};
    assert_true(hs_run_set_flag(run, "odd \"name\"", odd, &problems).ok);
    assert_string_equal(hearsay_get_string(run->story->world, "odd \"name\""), odd.string);
    assert_replays(run);
}

static void going_back_restores_the_world_the_map_and_the_dice(void **state)
{
    HsRun *run = *state;
    HsProblems problems = {0};
    assert_false(hs_run_back(run, &problems).ok);
    assert_string_equal(take_steps(run, "talk smith"), "");
    const char *before = saved(run->story);
    run->next_roll = HEARSAY_DICE_FAIL;
    assert_string_equal(take_steps(run, "choose lift\nchoose bye\ndoor \"cave mouth\""), "");
    assert_contains(run->route.text, "choose lift fail\n");
    assert_int_equal(run->next_roll, HEARSAY_DICE_ROLL);

    assert_true(hs_run_back(run, &problems).restored);
    assert_true(hs_run_back(run, &problems).restored);
    assert_string_equal(saved(run->story), before);
    assert_string_equal(run->route.text, "seed 7\ntalk smith\n");
}

static void doors_that_share_a_name_take_turns(void **state)
{
    (void)state;
#define GATE(spawn, rule)                                                                          \
    FILE_PROPERTY("to", "gates.tmj") "," PROPERTY("spawn", spawn) "," PROPERTY("presentIf", rule)
    HsRun run = {
        .story = open_story(write_sized_map(
            "gates.tmj", 9, 9, object("spawn", "day", 1, 1, ""), object("spawn", "night", 2, 1, ""),
            object("door", "gate", 5, 5, GATE("day", "NOT GETBOOL(dark)")),
            object("door", "gate", 5, 5, GATE("night", "GETBOOL(dark)")), NULL))};
    assert_contains(take_steps(&run, "door \"gate#2\""), "not present");
    assert_string_equal(take_steps(&run, "do dark\ndoor gate"), "");
    assert_string_equal(run.story->spawn->name, "night");
    hs_story_close(run.story);
}

int main(void)
{
#define WITH_RUN(test) cmocka_unit_test_setup_teardown(test, start_run, end_run)
    const struct CMUnitTest tests[] = {
        WITH_RUN(a_refused_step_says_why_and_changes_nothing),
        WITH_RUN(a_save_keeps_the_map_the_menu_and_the_extra),
        WITH_RUN(a_broken_edit_leaves_the_old_story_and_a_good_one_keeps_the_menu),
        WITH_RUN(any_run_replays_to_the_same_world),
        WITH_RUN(a_run_with_decimals_replays),
        WITH_RUN(an_edit_in_the_middle_of_a_reply_replays),
        WITH_RUN(going_back_restores_the_world_the_map_and_the_dice),
        cmocka_unit_test(doors_that_share_a_name_take_turns),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
