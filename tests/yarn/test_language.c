// The language, as Yarn Spinner plays it.
#include "yarn/scripts.h"

#include "base/names.h"

#define assert_plays(body, picks, wanted) assert_string_equal(played(scene(body), picks), wanted)
#define assert_value(expression, wanted) assert_plays("{" expression "}", "", wanted)

static void a_speaker_is_what_comes_before_the_colon(void **state)
{
    (void)state;
    HearsayWorld *world = load_script(scene(
        "<<declare $who = \"Old Ann\">><<declare $none = \"\">>\n"
        "Ann:   Hi: there.\n{$who}: Hi.\nIt is 10\\:30.\nBo: {$none} Hm.\n"
        "[character name=\"Cy\"/] A: b\n[b]Di: Loud[/b].\nSELF: Me.\n\"Eh: no\"\nFy: [sigh]"));
    static const char *const wanted[][2] = {{"Ann", "Hi: there."},
                                            {"Old Ann", "Hi."},
                                            {"NARRATOR", "It is 10:30."},
                                            {"Bo", "Hm."},
                                            {"Cy", "A: b"},
                                            {"[b]Di", "Loud."},
                                            {"yarn", "Me."},
                                            {"NARRATOR", "\"Eh: no\""},
                                            {"NARRATOR", "Fy: [sigh]"}};
    hearsay_start(world, "yarn", NULL);
    for (size_t i = 0; i < HS_COUNT(wanted); i++) {
        const HearsayBeat *beat = hearsay_next(world);
        assert_string_equal(beat->line.speaker, wanted[i][0]);
        assert_string_equal(beat->line.words, wanted[i][1]);
    }
    hearsay_destroy(world);
}

static void text_has_escapes_comments_and_markup(void **state)
{
    (void)state;
    assert_plays("a \\# \\{b\\} \\[c\\] \\\\ \\/\\/ <i> 1/2 // gone", "",
                 "a # {b} [c] \\ // <i> 1/2");
    assert_plays("\xC2\xA0wide\xE3\x80\x80", "", "wide");
    assert_plays("Ann: [Leave]", "", "Ann: [Leave]");
    assert_plays("<<set $n to 2>>\n{$n} [plural value={$n} one=\"cat\" other=\"cats\"/], the "
                 "[ordinal value={$n} two=\"%nd\" other=\"%th\"/]",
                 "", "2 cats, the 2nd");
    assert_plays("<<set $s to \"[b]live[/b]\">>\n{$s}", "", "live");
    assert_plays("<<set $w to \"Ann\">>\n-> {$w}: [i]Yes[/i]\n-> Bo: No", "", "[Yes, No]");
}

static void numbers_are_floats_and_print_as_in_yarn(void **state)
{
    (void)state;
    assert_value("1 / 3", "0.33333334");
    assert_value("0.1 + 0.2", "0.3");
    assert_value("16777217", "16777216");
    assert_value("100000 * 10000", "1E+09");
    assert_value("1 / 0} {-1 / 0} {0 / 0", "Infinity -Infinity NaN");
    assert_value("7.5 % 2} {6.5 % 4} {-7 % 3", "0 2 -1");
    assert_plays("{1 % 0.4}", "", "{error}");
    assert_plays(
        "<<set $x to 1>><<set $x /= 4>><<set $x += 1>><<set $x -= 0.5>><<set $x *= 4>>\n{$x}", "",
        "3");
    assert_plays("<<set $x to 0.5>>\n{$x > 0} {$x < 1} {$x == 0}", "", "True True False");
}

static void operators_bind_as_in_yarn(void **state)
{
    (void)state;
    assert_value("true or false and false", "False");
    assert_value("not true == false", "True");
    assert_value("true xor true} {1 lt 2 is true} {2 - 1 - 1} {-2 * -3", "False True 0 6");
    assert_value("\"a\" + \"b\" == \"ab\"} {min(3, 2)-1", "True 1");
}

static void built_in_functions_round_and_convert(void **state)
{
    (void)state;
    assert_value("round(2.5)} {round(3.5)} {round(-2.6)} {round_places(1.256, 2)", "2 4 -3 1.26");
    assert_value("floor(-1.5)} {ceil(-1.5)} {int(-1.5)} {decimal(-1.5)} {max(1.5, 1)",
                 "-2 -1 -1 -0.5 1.5");
    assert_value("inc(1)} {inc(1.5)} {dec(1)} {dec(1.5)", "2 2 0 1");
    assert_value("string(true) + string(1.5)} {number(\" -2.5e1\") + number(true)} "
                 "{bool(\"TRUE\")} {bool(0)",
                 "True1.5 -24 True False");
    assert_value("format(\"{{{0}}} {0:F1} {0:N0} {0:0.##}\", 1234.5)} {format(\"{0:000}\", 7)} "
                 "{format(\"{0:P0}\", 0.25)",
                 "{1234.5} 1234.5 1,235 1234.5 007 25%");
    assert_plays("{number(\"x\")}", "", "{error}");
    assert_plays("{format(\"{1}\", 1)}", "", "{error}");
}

static void random_values_cover_their_range(void **state)
{
    (void)state;
    HearsayWorld *world = load_script(scene("{dice(2)} {random_range(0.5, 1)} {random() < 0.5}"));
    HsNames seen = {0};
    for (int i = 0; i < 200; i++) {
        hs_names_add(&seen, play_from(world, "Start", ""));
    }
    assert_int_equal(seen.list.count, 8);
    assert_true(hs_names_find(&seen, "1 0.5 True") != HS_NONE &&
                hs_names_find(&seen, "2 1.5 False") != HS_NONE);
    hs_names_free(&seen);
    hearsay_destroy(world);
}

static void types_come_from_any_use(void **state)
{
    (void)state;
    assert_contains(problems_of(scene("<<set $a to name()>>\n{$a}")),
                    "4:2: warning: only the game knows");
    assert_plays(
        "{$a}|{$b}|{$c}|\n<<set $a to $d>><<set $d += 1>><<set $b to \"x\">><<if $c>><<endif>>", "",
        "0||False|");
    assert_plays(
        "<<enum E>>\n<<case A = -1>>\n<<case B = 2>>\n<<endenum>>\n<<declare $e = .A>>\n"
        "<<declare $twice = number($e) * 2>>\n{$twice}\n<<set $e to E.B>>\n{$twice} {$e == .B}",
        "", "-2 | 4 True");
}

static void empty_lines_and_depth_shape_a_menu(void **state)
{
    (void)state;
    assert_plays("-> a\n    A\n-> b\n\tB\nafter", "1", "[a, b] | B | after");
    assert_plays("-> a\n\n-> b", "00", "[a] | [b]");
    assert_plays("-> a\n    A\n\n    both\n-> b", "0", "[a] | A | both | [b]");
    assert_plays("-> a\n    A\n    \n    A2\n-> b", "0", "[a, b] | A | A2");
    assert_plays("-> a\n    A\n// note\n-> b", "", "[a, b]");
    assert_plays("-> a\n    -> x\n    -> y\n        Y\n-> b\nend", "01",
                 "[a, b] | [x, y] | Y | end");
    assert_plays("-> a\n<<if true>>\n-> b\n<<endif>>", "00", "[a] | [b]");
    assert_plays("-> a <<if false>>\n-> b <<if false>>\nafter", "", "after");
}

static void statements_run_in_order(void **state)
{
    (void)state;
    assert_plays("<<if false>>\na\n<<elseif true>>\nb\n<<else>>\nc\n<<endif>>\nd <<if false>>\ne "
                 "<<if true>>",
                 "", "b | e");
    assert_plays(
        "<<set $n to 1>>\n{$n}\n<<set $n to 2>>\n<<say {$n}>>\n<<set $n to 3>>\n<<stop>>\nno", "",
        "1 | <<say 2>>");
    assert_plays("<<set $n += 1>>\n<<if $n < 50>>\n<<jump Start>>\n<<endif>>\n{$n}", "", "50");
    assert_plays("<<jump Start>>", "", "{error}");
}

static void a_command_is_split_after_its_values_are_filled_in(void **state)
{
    (void)state;
    HearsayWorld *world = load_script(
        scene("<<give \"old key\"  2 >>\n<<{\"walk osk\"} {1 / 2}>>\n<<iffy>><<stop >>"));
    static const char *const wanted[][4] = {{"give \"old key\"  2 ", "give", "old key", "2"},
                                            {"walk osk 0.5", "walk", "osk", "0.5"}};
    hearsay_start(world, "yarn", NULL);
    for (size_t i = 0; i < HS_COUNT(wanted); i++) {
        const HearsayBeat *beat = hearsay_next(world);
        assert_string_equal(event_text(world, beat), wanted[i][0]);
        assert_string_equal(beat->event.name, wanted[i][1]);
        assert_int_equal(beat->event.count, 2);
        assert_string_equal(beat->event.values[0].string, wanted[i][2]);
        assert_string_equal(beat->event.values[1].string, wanted[i][3]);
    }
    assert_string_equal(play_on(world, ""), "<<iffy>> | <<stop >>");
    hearsay_destroy(world);
}

static void a_visit_counts_on_leaving(void **state)
{
    (void)state;
    HearsayWorld *world = load_script(
        "title: Start\n---\n{visited_count(\"Start\")}\n<<detour A>>\nback\n<<detour "
        "{\"B\"}>>\nnever\n===\n"
        "title: A\n---\n<<return>>\nnever\n===\ntitle: B\ntracking: always\n---\n<<jump C>>\n===\n"
        "title: C\ntracking: never\n---\n<<set $b to \"B\">>\n{visited_count($b)} {visited(\"A\")} "
        "{visited(\"C\")} {visited(\"Start\")}\n===\n");
    assert_string_equal(play_from(world, "Start", ""), "0 | back | 1 True False True");
    assert_string_equal(play_from(world, "Start", ""), "1 | back | 2 True False True");
    hearsay_start(world, "yarn", "Start");
    hearsay_next(world);
    hearsay_stop(world);
    assert_int_equal(hearsay_visits(world, "yarn", "Start"), 2);
    hearsay_destroy(world);
}

static void once_is_marked_only_when_taken(void **state)
{
    (void)state;
    HearsayWorld *world =
        load_script(scene("<<once if $open>>\nfirst\n<<else>>\nother\n<<endonce>>\nhi <<once>>\n-> "
                          "a <<once>>\n-> b\n<<set $open to true>>"));
    assert_string_equal(play_from(world, "Start", "1"), "other | hi | [a, b]");
    assert_string_equal(play_from(world, "Start", "0"), "first | [a, b]");
    assert_string_equal(play_from(world, "Start", "0"), "other | [b]");
    hearsay_destroy(world);
}

static void groups_follow_the_strategy(void **state)
{
    (void)state;
    static const char *const scripts[] = {
        "title: Start\n---\n=> plain\n=> never <<if false>>\n=> one <<if true>>\n=> two <<if true "
        "and true>>\n===\n",
        "title: Start\nwhen: always\n---\nplain\n===\ntitle: Start\nwhen: "
        "true\n---\none\n===\ntitle: Start\nwhen: true\nwhen: true\n---\ntwo\n===\n"};
    static const char *const wanted[] = {[HEARSAY_SALIENCY_RANDOM] = "two one plain",
                                         "two one plain",
                                         "two two two",
                                         "plain plain plain"};
    for (size_t i = 0; i < HS_COUNT(scripts) * HS_COUNT(wanted); i++) {
        HearsayWorld *world = load_script(scripts[i / HS_COUNT(wanted)]);
        hearsay_set_saliency(world, (HearsaySaliency)(i % HS_COUNT(wanted)));
        const char *first = play_from(world, "Start", "");
        const char *second = play_from(world, "Start", "");
        assert_string_equal(formatted("%s %s %s", first, second, play_from(world, "Start", "")),
                            wanted[i % HS_COUNT(wanted)]);
        hearsay_destroy(world);
    }
    assert_string_equal(
        played("title: Start\n---\n=> a <<if false>>\n<<detour G>>\n{has_any_content(\"G\")} "
               "{has_any_content(\"St\" + \"art\")} {visited(\"G\")}\n===\n"
               "title: G\nwhen: false\n---\nno\n===\n",
               ""),
        "False True True");
}

static void a_bad_jump_fails_only_when_played(void **state)
{
    (void)state;
    const char *script = "title: Start\n---\n-> a\n    <<jump Stat>>\n-> b\n    <<detour "
                         "Empty>>\n-> c\n===\ntitle: Empty\n---\n===\n";
    assert_string_equal(
        problems_of(script),
        "a.yarn:4:12: warning: there is no node 'Stat', so this jump fails if it is played; did "
        "you mean 'Start'?\n"
        "a.yarn:6:14: warning: node 'Empty' is empty, so this detour fails if it is played\n"
        "a.yarn:9:8: warning: node 'Empty' is empty, so it is left out\n");
    assert_string_equal(played(script, "0"), "[a, b, c] | {error}");
    assert_string_equal(played(script, "1"), "[a, b, c] | {error}");
    assert_string_equal(played(script, "2"), "[a, b, c]");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_speaker_is_what_comes_before_the_colon),
        cmocka_unit_test(text_has_escapes_comments_and_markup),
        cmocka_unit_test(numbers_are_floats_and_print_as_in_yarn),
        cmocka_unit_test(operators_bind_as_in_yarn),
        cmocka_unit_test(built_in_functions_round_and_convert),
        cmocka_unit_test(random_values_cover_their_range),
        cmocka_unit_test(types_come_from_any_use),
        cmocka_unit_test(empty_lines_and_depth_shape_a_menu),
        cmocka_unit_test(statements_run_in_order),
        cmocka_unit_test(a_command_is_split_after_its_values_are_filled_in),
        cmocka_unit_test(a_visit_counts_on_leaving),
        cmocka_unit_test(once_is_marked_only_when_taken),
        cmocka_unit_test(groups_follow_the_strategy),
        cmocka_unit_test(a_bad_jump_fails_only_when_played),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
