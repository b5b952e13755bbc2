// `hearsay` and `hearsay play` as a user runs them.
#include "fixtures.h"

static Run play(const char *typed)
{
    write_two_maps();
    scratch_file("typed.txt", typed);
    Run run = run_command("COLUMNS=0 hearsay play two/story.json --seed 1 < typed.txt");
    assert_int_equal(run.status, 0);
    return run;
}

static void a_call_that_cannot_be_used_exits_with_2(void **state)
{
    (void)state;
    static const char *const calls[][2] = {
        {"", "Usage: hearsay VERB"},
        {"paly x", "did you mean 'play'?"},
        {"play", "no file was given"},
        {"play two/radio.json --rout x", "unknown flag '--rout'; did you mean '--route'?"},
        {"play two/radio.json --route --json", "--route needs a value"},
        {"play two/radio.json --seed=-1", "whole number"},
        {"play two/radio.json --seed 18446744073709551616", "whole number"},
        {"play two/radio.json --json=yes", "takes no value"},
        {"play two/radio.json --route gone.txt", "gone.txt: error: cannot read"},
        {"play two/story.json --lang xx", "no translation 'xx'"},
        {"play two/story.json two/radio.json", "must be the only path"},
        {"play -- --json", "--json: error: cannot read"},
    };
    write_two_maps();
    for (size_t i = 0; i < HS_COUNT(calls); i++) {
        Run run = run_command("hearsay %s", calls[i][0]);
        assert_contains(run.err, calls[i][1]);
        assert_int_equal(run.status, 2);
        assert_string_equal(run.out, "");
    }
    assert_string_equal(run_command("hearsay --version").out, "hearsay " HEARSAY_VERSION "\n");
    assert_contains(run_command("hearsay --help").out, "play");
    assert_contains(run_command("hearsay play --help").out, "--route FILE");
}

static void a_problem_shows_its_line_and_a_caret(void **state)
{
    (void)state;
    write_json("bad.json", "{\n\t'entry': {'words': '桥\xC2\x9B', 'once': 7}}");
    assert_contains(run_command("hearsay play bad.json").err,
                    "    2 |  \"entry\": {\"words\": \"桥\xEF\xBF\xBD\", \"once\": 7}}\n"
                    "      |                                    ^\n");
    write_json("long.json",
               formatted("{'entry':{'words':'%05000d','once':7,'label':'%05000d'}}", 0, 0));
    const char *err = run_command("hearsay play long.json").err;
    assert_contains(err, "| ...000");
    assert_contains(err, "\"once\":7");
    assert_true(strlen(err) < 400);
}

static void a_route_on_standard_input_is_answered_step_by_step(void **state)
{
    (void)state;
    write_two_maps();
    // The second step is not sent until the first has been answered.
    Run run =
        run_command("mkfifo steps && hearsay play two/story.json --route=- --json < steps | "
                    "{ exec 3> steps; echo talk smith >&3; read -r _; read -r _; read -r menu; "
                    "echo choose die >&3; exec 3>&-; echo \"$menu\"; cat; }");
    assert_contains(run.out, "\"chance\":0.5833");
    assert_contains(run.out, "\"ending\":\"sad\"}\n");
}

static void the_state_is_printed_after_a_failed_step(void **state)
{
    (void)state;
    write_two_maps();
    Run run = run_command(
        "printf 'do x\\nexpect false\\ndo y' | hearsay play two/story.json --route - --json");
    assert_int_equal(run.status, 1);
    assert_string_equal(run.out, "{\"event\":\"state\",\"flags\":{\"x\":true}}\n");
    assert_contains(run.err, "<stdin>:2:1: error:");
}

static void the_player_shows_people_doors_options_and_odds(void **state)
{
    (void)state;
    Run run = play("1\nforce pass\n1\n2\n9\nwhat\n5\n3");
    assert_contains(
        run.out, "village\n  1. Talk to Edda\n  2. Talk to radio\n  3. Go to cave (cave mouth)\n");
    assert_contains(run.out, "Edda: Well?\n  1. [grit 58%] Lift it.\n  2. Buy. (unavailable)\n");
    assert_contains(run.out, "[Passed: rolled");
    assert_contains(run.out, "Lift it. (visited)");
    assert_contains(run.out, "That option is unavailable");
    assert_contains(run.out, "Pick a number from 1 to 5");
    assert_contains(run.out, "Type a number from the list");
    assert_contains(run.out, "Talk to bat");
    assert_lacks(run.out, "\033");
}

static void a_tester_sees_why_edits_goes_back_and_writes_the_route(void **state)
{
    (void)state;
    Run run = play("1\nwhy\nset knows\nset coins = 7\nchoose die\nback\nsave s.json\n3\nflags o\n"
                   "visits secret\nload s.json\nchoose secret\nroute r.txt\nquit\nflags\n");
    assert_contains(run.out, "Option 'buy' is greyed out: GETINT(coins) >= 5: coins is 3");
    assert_contains(run.out, "Option 'secret' is hidden: GETBOOL(knows)");
    assert_contains(run.out, "  2. Buy.\n  3. Psst.\n");
    assert_contains(run.out, "The end: sad");
    assert_contains(run.out, "  coins = 7\n  knows = true\n  told = true\n");
    assert_contains(run.out, "smith/secret: 1");
    assert_lacks(run.out, "lifted");
    assert_lacks(file_text(scratch_path("r.txt")), "choose die");
    run = run_command("rm s.json && hearsay play two/story.json --route r.txt --json");
    assert_int_equal(run.status, 0);
    assert_contains(run.out, "\"told\":true");
}

static void text_is_wrapped_and_cannot_drive_the_terminal(void **state)
{
    (void)state;
    write_json("al.json",
               "{'entry':{'words':'one two three four five six \\u001b[2J','nextItems':['zh']},"
               "'zh':{'words':'一二三四五六七八。九'}}");
    const char *out = run_command("COLUMNS=21 hearsay play al.json").out;
    assert_contains(out, "al: one two three\n    four five six\n    \xEF\xBF\xBD[2J\n");
    assert_contains(out, "al: 一二三四五六七\n    八。九\n");
}

static void a_long_list_goes_in_columns(void **state)
{
    (void)state;
    for (int i = 1; i <= 7; i++) {
        write_json(formatted("crowd/p%d.json", i), "{'entry':{'words':'Hi.'}}");
    }
    assert_contains(run_command("COLUMNS=40 hearsay play crowd/*.json").out,
                    "  5. Talk to p5   6. Talk to p6\n  7. Talk to p7\n");
}

static void a_rule_that_divides_by_zero_is_warned_of_once(void **state)
{
    (void)state;
    write_json("zero/story.json", "{'start':'yard.tmj','flags':{'n':1},\n"
                                  "'always':['6 / GETINT(n) > 0', 'GETINT(n) / 2 < 9']}");
    write_sized_map("zero/yard.tmj", 9, 9,
                    object("door", "down", 3, 3, FILE_PROPERTY("to", "pit.tmj")), NULL);
    write_sized_map("zero/pit.tmj", 9, 9,
                    object("prop", "rock", 3, 3, PROPERTY("presentIf", "6 % GETINT(stones) == 0")),
                    NULL);
    scratch_file("sound", "do SETINT(n, 2)\n");
    assert_string_equal(run_command("hearsay play zero/story.json --route sound").err, "");

    scratch_file("twice", "do SETINT(n, 0)\ndoor down\ndo SETINT(n, 1)\ndo SETINT(n, 0)\n");
    Run run = run_command("hearsay play zero/story.json --route twice");
    assert_int_equal(run.status, 0);
    assert_contains(run.err, "story.json:2:11: warning: the always rule `6 / GETINT(n) > 0` "
                             "divides by zero, so it counts as false");
    assert_contains(run.err, "pit.tmj:");
    assert_contains(run.err, "the presentIf rule `6 % GETINT(stones) == 0` divides by zero");
    assert_int_equal(count_of(run.err, "warning"), 2);
    assert_contains(run_command("hearsay play zero/pit.tmj < /dev/null").err, "divides by zero");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_call_that_cannot_be_used_exits_with_2),
        cmocka_unit_test(a_problem_shows_its_line_and_a_caret),
        cmocka_unit_test(a_route_on_standard_input_is_answered_step_by_step),
        cmocka_unit_test(the_state_is_printed_after_a_failed_step),
        cmocka_unit_test(the_player_shows_people_doors_options_and_odds),
        cmocka_unit_test(a_tester_sees_why_edits_goes_back_and_writes_the_route),
        cmocka_unit_test(text_is_wrapped_and_cannot_drive_the_terminal),
        cmocka_unit_test(a_long_list_goes_in_columns),
        cmocka_unit_test(a_rule_that_divides_by_zero_is_warned_of_once),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
