// Format 2 and the story file's keys for a host, through the tool.
#include "qa/stories.h"

static Run play(const char *route)
{
    scratch_file("route.txt", route);
    return run_command("hearsay play story.json --route route.txt");
}

static void write_gate(void)
{
    write_json("gate.json",
               "{'$format': 2, 'entry': {'words': 'Toll.', 'nextItems': ['rope', 'key', 'bye']},"
               " 'rope': {'accept': 'HERO', 'words': 'Climb.', 'NodeVisibilityCondition': "
               "'has(\\'rope\\')'},"
               " 'key': {'was': 'unlock', 'accept': 'HERO', 'words': 'Key {RANDOM(1, 9)}.', "
               "'label': 'Key.',"
               "  'NodeVisibilityCondition': 'has(\\'key\\')', 'WSFlagName': 'SELF.open; "
               "ADDINT(gates, 1)'},"
               " 'bye': {'accept': 'HERO', 'words': 'Bye.', 'NodeVisibilityCondition': "
               "'GETINT(gates) < 9'}}");
    write_json("story.json",
               "{'entities': {'east': 'gate.json', 'west': {'chatConfig': 'gate.json', "
               "'presentIf': 'GETBOOL(east.open)'},"
               " 'sign': {'chatConfig': {'top': {'words': 'Keep out.'}}, 'entry': 'top'}},"
               " 'hostFunctions': {'has': [false, true]}, 'renamed': {'doors': 'gates', "
               "'SELF.ajar': 'SELF.open'}}");
}

static void routes_answer_host_functions_and_force_draws(void **state)
{
    (void)state;
    write_gate();
    assert_string_equal(run_command("hearsay check --strict story.json").err, "");
    assert_contains(play("talk east\nchoose key\n").err,
                    "it is hidden (has(\"key\"): has(\"key\") is false)");
    Run run = play("talk east\nanswer has(\"key\") true\nsave s.json\nanswer has false\nload "
                   "s.json\ndraw 7\nchoose unlock\ntalk west\n");
    assert_string_equal(run.err, "");
    assert_contains(run.out, "  1. Key.\n  2. Bye.\n");
    assert_contains(run.out, "You: Key 7.\n");
    assert_contains(play("answer has true\nseed 1\ntalk east\nchoose rope\n").err, "it is hidden");
    assert_contains(play("answer hsa true\n").err, "no host function of that name");
    assert_contains(play("answer has(\"a)\" maybe\n").err, "write `answer NAME VALUE`");
    assert_contains(play("answer has maybe\n").err, "a value must be");
    assert_contains(play("draw 1 x\n").err, "'x' is not a whole number");
}

static void entities_have_a_maps_properties(void **state)
{
    (void)state;
    write_gate();
    assert_contains(play("talk west\n").err, "'west' is not present");
    assert_contains(play("talk sign\n").out, "sign: Keep out.");
    write_json("story.json", "{'entities': {'a': 7, 'b': {'chatconfig': 'gate.json', 'presntIf': "
                             "'x'}}, 'hostFunctions': {'has()': [1], 'f': [[]]}}");
    Run run = run_command("hearsay check story.json");
    assert_contains(run.err,
                    "story.json:1:20: error: entity 'a' needs a name, and a dialogue file");
    assert_contains(run.err, "unknown field 'presntIf'; did you mean 'presentIf'?");
    assert_contains(run.err, "host function 'has()' needs a plain name");
    assert_contains(run.err, "an answer of 'f' must be");
    assert_contains(run.err, "warning: host function 'has' is not in the story's 'hostFunctions'");
}

static void renamed_flags_follow_in_saves_and_routes(void **state)
{
    (void)state;
    write_gate();
    write_json("old.json", "{'$format': 1, 'dice': '0', 'flags': {'doors': 4, 'east.ajar': true}, "
                           "'visits': {}, 'passed': []}");
    Run run = play("load old.json\nexpect GETINT(gates) == 4\ndo ADDINT(doors, 1)\nexpect "
                   "GETINT(doors) + GETINT(gates) == 10\ntalk west\n");
    assert_string_equal(run.err, "");
    write_json("story.json", "{'dialogues': ['gate.json'], 'hostFunctions': {'has': true}, "
                             "'renamed': {'gates': 'doors'}}");
    assert_contains(play("").err,
                    "flag 'gates' is renamed to 'doors', but the story still uses it");
}

static void the_tools_follow_calls_and_picks(void **state)
{
    (void)state;
    write_json("shop.json", "{'$format': 2, 'wares': {'pick': 'cycle', 'nextItems': ['a', 'b']}, "
                            "'a': {'words': 'Eels.'},"
                            " 'b': {'words': '[b]More[/b] eels.'}}");
    write_json("ann.json",
               "{'$format': 2, 'entry': {'call': 'inner'}, 'inner': {'call': 'shop/wares'}}");
    write_json("story.json", "{'dialogues': ['ann.json', 'shop.json']}");
    assert_string_equal(run_command("hearsay check --strict story.json").err, "");
    Run run = run_command("hearsay graph story.json");
    assert_contains(run.out, "\"ann/entry\" -> \"ann/inner\" [label=\"call\"");
    assert_contains(run.out, "call shop/wares");
    assert_contains(run.out, "pick: cycle");
    scratch_file("route.txt",
                 "talk ann\njump ann shop/wares\nexpect VISITS(ann/shop/wares) == 2\n");
    run = run_command("hearsay play story.json --route route.txt --json");
    assert_string_equal(run.err, "");
    assert_contains(
        run.out, "\"words\":\"More "
                 "eels.\",\"spans\":[{\"name\":\"b\",\"start\":0,\"length\":4,\"properties\":{}}]");
}

static void check_warns_where_format_1_decides_too_early(void **state)
{
    (void)state;
    const char *nodes =
        "'key': {'words': 'K', 'NodeVisibilityCondition': 'false'}, 'pick': {'WSFlagName': "
        "'EMIT(lockpick)', 'nextItems': ['won', 'lost']},"
        " 'won': {'words': 'W', 'NodeVisibilityCondition': 'GETBOOL(won)'}, 'lost': {'words': 'L'}";
    write_json("story.json", "{'dialogues': ['lock.json'], 'hostFlags': {'won': [false, true]}}");
    write_json("lock.json", formatted("{'entry': {'nextItems': ['key', 'pick']}, %s}", nodes));
    assert_contains(
        run_command("hearsay check story.json").err,
        "node 'pick': what follows is decided by 'won' before the host hears 'lockpick'");
    write_json("lock.json",
               formatted("{'$format': 2, 'entry': {'nextItems': ['key', 'pick']}, %s}", nodes));
    assert_string_equal(run_command("hearsay check story.json").err, "");
    write_json("lock.json",
               formatted("{'$entries': 'key', 'entry': {'nextItems': ['pick']}, %s}", nodes));
    assert_string_equal(run_command("hearsay check story.json").err, "");
}

static void a_failed_expect_changes_nothing(void **state)
{
    (void)state;
    write_json("a.json", "{'entry': {'words': 'Hello.'}}");
    Run run = run_command(
        "printf 'expect GETINT(foo) == 1\\nset foo true\\nflags\\n' | hearsay play a.json 2>&1");
    assert_contains(run.out, "it is false: foo is 0");
    assert_null(strstr(run.out, "two types"));
    assert_contains(run.out, "foo = true");
}

static void the_route_to_a_fault_can_set_a_decimal(void **state)
{
    (void)state;
    write_json("a.json", "{'$format': 2, 'entry': {'words': 'Hello.', 'WSFlagName': "
                         "'SETBOOL(wet, GETNUM(tide) > 1)'}}");
    write_json("story.json", "{'dialogues': ['a.json'], 'hostFlags': {'tide': [0, 1.5]},"
                             " 'always': ['NOT GETBOOL(wet)']}");
    Run run = run_command("hearsay explore story.json 2>&1");
    assert_contains(run.out, "do SETNUM(tide, 1.5)");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(routes_answer_host_functions_and_force_draws),
        cmocka_unit_test(entities_have_a_maps_properties),
        cmocka_unit_test(renamed_flags_follow_in_saves_and_routes),
        cmocka_unit_test(the_tools_follow_calls_and_picks),
        cmocka_unit_test(check_warns_where_format_1_decides_too_early),
        cmocka_unit_test(a_failed_expect_changes_nothing),
        cmocka_unit_test(the_route_to_a_fault_can_set_a_decimal),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
