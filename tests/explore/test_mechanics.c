// The prover decides the mechanics that games are made of, with no help from the plain search.
#include "explore/answers.h"

static const char declarations[] = "title: Start\n---\n<<declare $a = 0>>\n<<declare $b = 0>>\n"
                                   "<<declare $place = \"Inn\">>\n<<declare $word = \"\">>\n";

// The script is a menu, with any further titles after it. Lines tagged `never` cannot be reached.
static Answer prove_script(const char *script, HsMethod method)
{
    scratch_file("all.yarn", formatted("%s%s===\n", declarations, script));
    const char *path = write_json("story.json", "{'entities':{'Start':'all.yarn','Inn':'all.yarn'},"
                                                "'hostFunctions':{'has':[false,true]}}");
    return explore_with(path, (HsExploreOptions){.method = method, .max_states = 200000});
}

static void assert_verdict(const char *script, const char *fault)
{
    script = strstr(script, "title: Inn") != NULL
                 ? script
                 : formatted("%s===\ntitle: Inn\n---\nAn inn.\n", script);
    for (HsMethod method = HS_METHOD_PROVER; method <= HS_METHOD_UNGUIDED; method++) {
        Answer answer = prove_script(script, method);
        if (!answer.complete) {
            fail_msg("%s\n%s", script, answer.undecided);
        }
        assert_string_equal(answer.refuted, strstr(script, "#line:never") ? "yarn/line:never" : "");
        assert_int_equal(strcspn(answer.faults, "@"), strlen(fault));
        assert_contains(answer.faults, fault);
    }
}

#define DO(words, command) "-> " words "\n    <<set " command ">>\n"
#define WIN_IF(condition) "-> Win <<if " condition ">>\n    <<ending win>>\n-> Bye\n"
#define NEVER(condition) "-> Never <<if " condition ">> #line:never\n"

static void fractions_are_followed(void **state)
{
    (void)state;
    assert_verdict(DO("Smile <<once>>", "$a += 0.1") DO("Gift <<once>>", "$a += 0.3")
                       NEVER("$a > 0.45") WIN_IF("$a > 0.35 and $a < 1"),
                   "");
    assert_verdict(DO("Kind", "$a = min($a + 0.25, 1)") DO("Rude", "$a = max($a - 0.5, 0)")
                       NEVER("$a > 1") WIN_IF("$a >= 0.75"),
                   "");
    assert_verdict(DO("Work", "$a += 5") DO("Robbed", "$a = floor($a / 2)") NEVER("$a < 0")
                       WIN_IF("$a >= 40"),
                   "");
    assert_verdict(NEVER("random() > 1") WIN_IF("random() < 0.3"), "");
}

static void what_is_not_a_number_fails_every_comparison(void **state)
{
    (void)state;
    assert_verdict(DO("Play <<once>>", "$b += 1")
                       WIN_IF("not ($a / $b < 1) and not ($a / $b >= 1)"),
                   "soft-lock");
}

static void a_counter_can_be_ground_up_from_anywhere(void **state)
{
    (void)state;
    assert_verdict(DO("Work", "$a += 150") DO("Beer", "$a -= 7") WIN_IF("$a >= 5000"), "");
    assert_verdict(DO("Flatter", "$a += 0.5") DO("Insult", "$a -= 2") WIN_IF("$a >= 3"), "");
    assert_verdict(DO("Work <<if $a > -2000>>", "$a += 150") DO("Beer", "$a -= 70")
                       WIN_IF("$a >= 5000"),
                   "soft-lock");
}

static void a_step_that_rounds_away_is_no_way_up(void **state)
{
    (void)state;
    Answer answer = prove_script(DO("Trickle", "$a += 0.00001") DO("Start <<once>>", "$a = 500")
                                     DO("Leap <<if $a == 0>>", "$a = 600")
                                         WIN_IF("$a >= 600") "===\ntitle: Inn\n---\nAn inn.\n",
                                 HS_METHOD_PROVER);
    assert_true(!answer.complete || strstr(answer.faults, "soft-lock") != NULL);
}

static void a_script_cannot_work_out_its_way_into_a_config(void **state)
{
    (void)state;
    write_json("ann.json", "{'entry':{'words':'Hi'}}");
    scratch_file("one.yarn", formatted("%s<<set $place = \"ann/entry\">>\n<<jump {$place}>>\n===\n",
                                       declarations));
    const char *path = write_json("story.json", "{'dialogues':['one.yarn','ann.json']}");
    for (HsMethod method = HS_METHOD_PLAIN; method <= HS_METHOD_PROVER; method++) {
        Answer answer = explore_with(path, (HsExploreOptions){.method = method});
        assert_true(answer.complete);
        assert_contains(answer.faults, "error@yarn/Start:jump");
    }
}

static void a_hidden_call_leaves_no_random_value_behind(void **state)
{
    (void)state;
    const char *path = write_story(
        "", "ann",
        "{'$format':2,'entry':{'call':'luck','nextItems':['luck','none']},'none':{'words':'None'},"
        "'luck':{'words':'Luck','NodeVisibilityCondition':'RANDOM(1, 2) == 1',"
        "'nextItems':['called','listed']},"
        "'called':{'words':'Called','NodeVisibilityCondition':'false'},'listed':{'words':'Listed'}"
        "}",
        NULL);
    scratch_file("route", "draw 2\ndraw 1\ntalk ann\n");
    assert_contains(run_command("hearsay play %s --route route", path).out, "Listed");
}

static void a_talk_with_no_exit_can_be_ground_out_of(void **state)
{
    (void)state;
    assert_verdict("-> Dig\n    <<set $a += 1>>\n-> Rest\n    <<set $a -= 1>>\n"
                   "-> Climb out <<if $a > 3>>\n    <<ending out>>\n<<jump Start>>\n",
                   "");
}

static void counters_with_no_bound_are_compared(void **state)
{
    (void)state;
    assert_verdict(DO("Good", "$a += 1") DO("Evil <<if $b < $a>>", "$b += 1") NEVER("$b > $a")
                       WIN_IF("$a > $b + 3"),
                   "");
    assert_verdict(DO("Sleep", "$a += 1") DO("Plant", "$b = $a") WIN_IF("$a >= $b + 3"), "");
    assert_verdict(DO("Sleep", "$a += 1") DO("Hurry", "$b += 2")
                       DO("Stop the clock <<once>>", "$word = \"stopped\"")
                           WIN_IF("$a > $b and $word == \"\""),
                   "soft-lock");
}

// The relaxation counts the fine again after each rest, which must not go on one at a time.
static void a_clamped_counter_is_bounded_at_once(void **state)
{
    (void)state;
    assert_verdict(DO("Rest", "$a = min($a + 3, 19)") DO("Fine <<once>>", "$a -= 4")
                       NEVER("$a < -4") WIN_IF("$a == 19"),
                   "");
}

static void a_counter_keeps_to_its_stride(void **state)
{
    (void)state;
    assert_verdict(
        DO("Wait", "$a += 15") DO("Back", "$a -= 90") NEVER("$a == 610") WIN_IF("$a == 600"), "");
}

static void strings_are_joined_and_jumped_to(void **state)
{
    (void)state;
    assert_verdict(DO("Name", "$word = $place + \" keeper\"") NEVER("$word == \"Mill keeper\"")
                       WIN_IF("$word == \"Inn keeper\"") "<<jump {$place}>>\n",
                   "");
    assert_verdict(DO("Sleep <<if $a < 1>>", "$a += 1")
                       WIN_IF("$a == 1") "<<detour {\"Day\" + string($a)}>>\n===\n"
                                         "title: Day0\n---\nSun.\n===\ntitle: Day1\n---\nRain.\n",
                   "");
}

static void the_host_is_asked_about_a_flag(void **state)
{
    (void)state;
    assert_verdict(DO("Move", "$place = \"Mill\"") NEVER("has($place) and not has($place)")
                       WIN_IF("has($place) and not has(\"Inn\")"),
                   "");
}

static void a_title_is_visited_once_each_time(void **state)
{
    (void)state;
    assert_verdict(WIN_IF("visited_count(\"Inn\") == 1"), "soft-lock");
}

static void a_fight_with_no_menu_comes_to_an_end(void **state)
{
    (void)state;
    assert_verdict("-> Fight\n    <<set $a = 15>>\n    <<jump Round>>\n" WIN_IF(
                       "$b == 1") "===\ntitle: Round\n---\n<<set $a -= dice(6)>>\n"
                                  "<<if $a > 0>>\n<<jump Round>>\n<<endif>>\n<<set $b = 1>>\n",
                   "");
}

static void each_of_many_storylets_gets_its_turn(void **state)
{
    (void)state;
    const char *script = "-> Wander\n    <<detour Event>>\n" WIN_IF(
        "$seen24") "===\ntitle: Event\nwhen: always\n---\nBirds.\n<<set $seen0 = true>>\n";
    for (int i = 1; i < 25; i++) {
        script = formatted("%s===\ntitle: Event\nwhen: once if $seen%d\n---\nEvent %d.\n"
                           "<<set $seen%d = true>>\n",
                           script, i / 2, i, i);
    }
    assert_verdict(script, "");
}

static void limits_that_are_taken_on_trust_are_named(void **state)
{
    (void)state;
    static const char *const cases[][2] = {
        {"$a = $a * $a + 2", "no number grows too large to be exact"},
        {"$word = $word + \"ha\"", "no joined string grows past its limit"}};
    for (size_t i = 0; i < HS_COUNT(cases); i++) {
        scratch_file("one.yarn", formatted("%s" DO("Grow", "%s") WIN_IF("$a - $b != 1") "===\n",
                                           declarations, cases[i][0]));
        HsStory *story = open_story(write_json("story.json", "{'dialogues':['one.yarn']}"));
        HsExploration result;
        assert_true(hs_explore(story, &(HsExploreOptions){.method = HS_METHOD_PROVER}, &result));
        assert_true(result.complete);
        assert_contains(result.assumes.at[result.assumes.count - 1], cases[i][1]);
        hs_exploration_free(&result);
        hs_story_close(story);
    }
}

static void what_cannot_be_followed_is_named(void **state)
{
    (void)state;
    Answer answer = prove_script(DO("Work", "$a += 1") NEVER("format(\"{0:F1}\", $a) == \"x\"")
                                     WIN_IF("true") "===\ntitle: Inn\n---\nAn inn.\n",
                                 HS_METHOD_PROVER);
    assert_contains(answer.undecided, "node@yarn/line:never:it depends on a conversion to or from");
    assert_null(strstr(answer.undecided, "error"));
}

int main(void)
{
#ifndef HS_HAVE_BUDDY
    puts("skipped: this build has no prover; install libbdd-dev");
    return EXIT_SKIPPED;
#endif
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(fractions_are_followed),
        cmocka_unit_test(what_is_not_a_number_fails_every_comparison),
        cmocka_unit_test(a_counter_can_be_ground_up_from_anywhere),
        cmocka_unit_test(a_step_that_rounds_away_is_no_way_up),
        cmocka_unit_test(a_script_cannot_work_out_its_way_into_a_config),
        cmocka_unit_test(a_hidden_call_leaves_no_random_value_behind),
        cmocka_unit_test(a_talk_with_no_exit_can_be_ground_out_of),
        cmocka_unit_test(counters_with_no_bound_are_compared),
        cmocka_unit_test(a_clamped_counter_is_bounded_at_once),
        cmocka_unit_test(a_counter_keeps_to_its_stride),
        cmocka_unit_test(strings_are_joined_and_jumped_to),
        cmocka_unit_test(the_host_is_asked_about_a_flag),
        cmocka_unit_test(a_title_is_visited_once_each_time),
        cmocka_unit_test(a_fight_with_no_menu_comes_to_an_end),
        cmocka_unit_test(each_of_many_storylets_gets_its_turn),
        cmocka_unit_test(limits_that_are_taken_on_trust_are_named),
        cmocka_unit_test(what_cannot_be_followed_is_named)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
