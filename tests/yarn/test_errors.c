// Scripts that are refused: the place, the cause, and the limits.
#include "yarn/scripts.h"

// The body's first line is line 3.
static void each_mistake_has_a_place_and_a_way_forward(void **state)
{
    (void)state;
    static const char *const cases[][3] = {
        {"<<if $a = 1>>\n<<endif>>", "3:9", "did you mean '=='?"},
        {"<<if $a>\n<<endif>>", "3:8", "expected '>>', not '>'"},
        {"<<if $a & $b>>\n<<endif>>", "3:9", "did you mean 'and'?"},
        {"<<if $a AND $b>>\n<<endif>>", "3:9", "did you mean 'and'?"},
        {"<<if 1>>\n<<endif>>", "3:6",
         "a bool is needed here, but '1' is a number; did you mean '1 != 0'?"},
        {"<<if $a>>\n<<else if $b>>\n<<endif>>", "4:3", "did you mean 'elseif'?"},
        {"<<if $a>>\nx", "3:1", "this <<if>> has no <<endif>>"},
        {"-> a\n    <<if $a>>\n\nx", "4:5", "ends at line 5 because that line is empty"},
        {"<<if $a>>\n-> a\n    x\n    <<endif>>", "6:5", "indented as part of the option"},
        {"<<once>>\n<<endif>>", "4:1", "did you mean 'endonce'?"},
        {"<<endif>>", "3:1", "has no <<if>> before it"},
        {"<<set coins to 1>>", "3:7", "did you mean '$coins'?"},
        {"<<set $a to True>>", "3:13", "did you mean 'true'?"},
        {"<<set $a to \xE2\x80\x9Cx\xE2\x80\x9D>>", "3:13", "straight double quotes"},
        {"<<set $a to .5>>", "3:13", "as in 0.5"},
        {"<<set $a.b to 1>>", "3:9", "cannot have a dot"},
        {"<<set $a to \"n\" + 1>>", "3:19", "did you mean 'string(1)'?"},
        {"<<set $a to 1>>\n<<declare $a = \"\">>", "3:13", "a string is needed here"},
        {"<<declare $a = 1 as nubmer>>", "3:21", "did you mean 'number'?"},
        {"<<declare $a = 1>>\n<<declare $a = 2>>", "4:11", "already declared, at a.yarn:3"},
        {"<<declare $a = 1 + 1>>\n<<set $a to 1>>", "4:7", "cannot be set"},
        {"<<declare $a = $b + 1>>\n<<declare $b = $a>>", "4:16", "in terms of itself"},
        {"<<declare $coins = 1>>\n{$cions}", "4:2", "did you mean '$coins'?"},
        {"{dice(1, 2)}", "3:2", "'dice' takes 1 value, not 2"},
        {"{f(1)} {f()}", "3:9", "given 0 values here, but 1 at a.yarn:3"},
        {"<<enum E>>\n<<case Apple>>\n<<endenum>>\n{E.Aple}", "6:2", "did you mean 'E.Apple'?"},
        {"Привет {$a + 1", "3:15", "expected '}' before the end of the line"},
        {"a\\nb", "3:2", "'\\n' is not an escape"},
        {"We're #1 here", "3:10", "write \\# to show a '#'"},
        {"a #tag <<if true>>", "3:8", "must come before its hashtags"},
        {"a <<set $b to 1>>", "3:3", "on a line of its own"},
        {"<<wait 1>", "3:9", "ends with '>>'"},
        {"<<jump $where>>", "3:8", "braces round the variable"},
        {"a #line:x\nb #line:x", "4:3", "also on the line at a.yarn:3"},
        {"-> a #dice:2x6\n    <<if check(1, 2)>>\n    <<endif>>", "3:7", "such as 2d6"},
        {"a\n===\ntitle: Start\n---\nb", "5:8", "also used at a.yarn:1"},
        {"a\n===\ntitle: My Node\n---\nb", "5:8", "cannot be a title"},
        {"a\n===\ntitle: B\nHello there", "6:1", "needs a line of '---'"},
    };
    for (size_t i = 0; i < HS_COUNT(cases); i++) {
        const char *problems = problems_of(scene(cases[i][0]));
        assert_contains(problems, formatted("a.yarn:%s: error: ", cases[i][1]));
        assert_contains(problems, cases[i][2]);
        assert_string_equal(strchr(problems, '\n'), "\n");
    }
}

static void all_errors_come_at_once_and_in_order(void **state)
{
    (void)state;
    const char *problems =
        problems_of("title: A\n---\n<<set $n to 1>>\n<<if $n>>\n{1 +}\n<<endif>>\n===\ntitle: "
                    "B\n---\n-> a \\q\n    <<jump C>>\n");
    static const char *const places[] = {":4:6: error", ":5:5: error", ":8:1: error",
                                         ":10:6: error", ":11:12: warning"};
    assert_int_equal(count_of(problems, "\n"), HS_COUNT(places));
    for (size_t i = 0; i < HS_COUNT(places); i++) {
        assert_contains(problems, places[i]);
        problems = strstr(problems, places[i]);
    }
}

static void limits_are_refused_by_name(void **state)
{
    (void)state;
    assert_contains(problems_of(scene(formatted("{%s1}", repeated("(", 100000)))),
                    "nested too deeply: the limit is 200");
    assert_contains(problems_of(scene(formatted("{%s1}", repeated("1+", 100000)))),
                    "the limit is 2000 operators");
    assert_contains(problems_of(scene(formatted("{f(%s1)}", repeated("1,", 16)))),
                    "the limit is 16");
    const char *problems = problems_of(scene(repeated("<<if true>>\n", 100000)));
    assert_contains(problems, "blocks are nested too deeply: the limit is 200");
    assert_int_equal(count_of(problems, "\n"), 1);
    const char *doubling = "<<declare $v0 = 1>>\n{$v40}\n";
    for (int i = 1; i <= 40; i++) {
        doubling = formatted("%s<<declare $v%d = $v%d + $v%d>>\n", doubling, i, i - 1, i - 1);
    }
    assert_contains(problems_of(scene(doubling)), "a.yarn:4:1: error: this is too long");
    assert_contains(problems_of("title: A\nwhen: has_any_content(\"A\")\n---\nx\n===\n"),
                    "circular");
    assert_string_equal(played(scene("<<detour Start>>"), ""), "{error}");
    assert_string_equal(problems_of(scene(repeated("The same line.\n", 30000))), "");
}

static void *fail_in_turn(void *user, void *memory, size_t size)
{
    if (size == 0) {
        free(memory);
        return NULL;
    }
    return --*(long *)user == 0 ? NULL : realloc(memory, size);
}

static void running_out_of_memory_anywhere_is_reported(void **state)
{
    (void)state;
    const char *seeds = SOURCE_DIR "/tests/fuzz/seeds/yarn";
    const char *values = file_text(formatted("%s/values.yarn", seeds));
    scratch_file("scripts/a.yarn", file_text(formatted("%s/flow.yarn", seeds)));
    scratch_file("scripts/more/b.yarn", formatted("title: Other%s", strstr(values, "\ntracking")));
    const char *project = write_json("scripts/all.yarnproject", "{'excludeFiles': ['old']}");
    HearsayStatus status = HEARSAY_NO_MEMORY;
    for (long turn = 1, left = 0; left <= 0; turn++) {
        left = -1;
        HearsayWorld *world =
            hearsay_create(&(HearsayOptions){.reallocate = fail_in_turn, .user = &left});
        left = turn;
        status = hearsay_load_file(world, project, NULL);
        assert_true(status == HEARSAY_NO_MEMORY || status == HEARSAY_OK);
        hearsay_destroy(world);
    }
    assert_int_equal(status, HEARSAY_OK);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_mistake_has_a_place_and_a_way_forward),
        cmocka_unit_test(all_errors_come_at_once_and_in_order),
        cmocka_unit_test(limits_are_refused_by_name),
        cmocka_unit_test(running_out_of_memory_anywhere_is_reported),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
