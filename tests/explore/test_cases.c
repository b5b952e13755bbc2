// Stories that are easy to prove falsely, or hard to prove at all, as a user explores them.
#include "explore/answers.h"

static Run explore_case(const char *file, const char *flags, int status)
{
    Run run =
        run_command("hearsay explore '%s/tests/explore/stories/%s' %s", SOURCE_DIR, file, flags);
    assert_int_equal(run.status, status);
    return run;
}

static void nothing_false_is_proven(void **state)
{
    (void)state;
    assert_contains(explore_case("gate-false-proof/story.json", "", 1).out,
                    "soft-lock at radio/shut");
    assert_contains(explore_case("bark-divides/story.json", "", 1).out, "error at a/on_near");
    assert_contains(explore_case("touch-false-proof/story.json", "", 1).out, "king/entry");
    assert_contains(explore_case("host-newline-route/story.json", "--to a/a", 2).err, "line break");
}

static void no_route_is_printed_to_a_config_that_a_namesake_hides(void **state)
{
    (void)state;
    Run run = run_command("hearsay explore '%s/tests/explore/stories/same-name/story.json' "
                          "--to guard/x",
                          SOURCE_DIR);
    assert_int_not_equal(run.status, 0);
    assert_lacks(run.out, "choose x");
    assert_contains(run.err, "no route to 'guard/x'");
}

static void common_habits_are_proven(void **state)
{
    (void)state;
    assert_contains(explore_case("alternating-greeting/a.json", "", 0).out, "Proven");
    assert_lacks(explore_case("innocent-counter/a.json", "--max-states 3000", 3).out, "'rep'");
#ifdef HS_HAVE_BUDDY
    assert_contains(explore_case("ask-once-hub/a.json", "", 0).out, "Proven");
    assert_contains(explore_case("innocent-counter/a.json", "", 0).out, "Proven");
#endif
}

static void a_writer_is_told_why(void **state)
{
    (void)state;
    write_story(
        "'always':['GETINT(coins) < 2']", "ann",
        "{'entry':{'words':'Hi','nextItems':['sweep','secret','bye']},"
        "'sweep':{'accept':'HERO','words':'Work','WSFlagName':'ADDINT(coins, "
        "1)','nextItems':['paid']},"
        "'paid':{'words':'Here'},'bye':{'accept':'HERO','words':'Bye'},"
        "'secret':{'accept':'HERO','words':'Tell','NodeVisibilityCondition':'GETINT(coins) < 0',"
        "'nextItems':['told']},'told':{'words':'So'}}",
        NULL);
    const char *out = run_command("hearsay explore story.json").out;
    assert_contains(strstr(out, "Broken by: "), "ann/sweep");
    assert_contains(out, "nor 1 node behind it\n    this never holds there: GETINT(coins) < 0");
    assert_lacks(out, "ann/told");
    assert_contains(out, "'coins' can be raised without limit, by repeating ann/sweep");
}

static void routes_carry_the_answers_and_draws(void **state)
{
    (void)state;
    write_story(
        "'hostFunctions':{'has':[false,true]}", "ann",
        "{'$format':2,'entry':{'words':'Hi','nextItems':['wait','give']},"
        "'wait':{'accept':'HERO','words':'Wait','nextItems':['entry']},"
        "'give':{'accept':'HERO','words':'Here','NodeVisibilityCondition':'has(`key`)','nextItems':"
        "['luck','no']},"
        "'luck':{'words':'Yes','NodeVisibilityCondition':'RANDOM(1, 6) == 4'},'no':{'words':'No'}}",
        NULL);
    Run run = run_command("hearsay explore story.json");
    assert_int_equal(run.status, 0);
    assert_contains(run.out, "each talk is played on its own");
    assert_string_equal(run_command("hearsay explore story.json --to ann/luck").out,
                        "talk ann\nanswer has(\"key\") true\ndraw 4\nchoose give\n");
}

#ifdef HS_HAVE_BUDDY
static void each_plant_in_a_natural_story_is_found(void **state)
{
    (void)state;
    static const char *const plants[][2] = {{"", ""},
                                            {"endless", ""},
                                            {"unreached", ""},
                                            {"dead-end", "dead-end@ferry/secret("},
                                            {"soft-lock", "soft-lock@ferry/bribe("},
                                            {"broken-rule", "broken-rule@ferry/confession("}};
    for (size_t i = 0; i < HS_COUNT(plants); i++) {
        assert_int_equal(
            run_command("python3 '%s/tests/bench/natural.py' . 2 4 %s", SOURCE_DIR, plants[i][0])
                .status,
            0);
        Answer answer = explore(scratch_path("story.json"));
        assert_contains(answer.faults, plants[i][1]);
        assert_int_equal(strcspn(answer.faults, "(") + (answer.faults[0] != '\0'),
                         strlen(plants[i][1]));
        assert_string_equal(answer.refuted, i == 2 ? "ferry/terror" : "");
    }
}
#endif

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(nothing_false_is_proven),
        cmocka_unit_test(no_route_is_printed_to_a_config_that_a_namesake_hides),
        cmocka_unit_test(common_habits_are_proven),
        cmocka_unit_test(a_writer_is_told_why),
        cmocka_unit_test(routes_carry_the_answers_and_draws),
#ifdef HS_HAVE_BUDDY
        cmocka_unit_test(each_plant_in_a_natural_story_is_found),
#endif
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
