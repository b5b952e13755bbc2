// What "$format": 2 adds to a config.
#include "stage.h"

static void open_format_2(const char *nodes)
{
    open_world(formatted("{'$format': 2, %s}", nodes));
}

static const char *words_of(const char *text)
{
    open_format_2(formatted("'$flags': {'n': 5, 'who': 'old [man]', 'rate': 0.5}, "
                            "'entry': {'words': '%s'}",
                            text));
    assert_ok(hearsay_start(world, "npc", NULL));
    return next_words();
}

static const char *refusal(const char *nodes)
{
    open_world(NULL);
    assert_int_equal(load("a", formatted("{'$format': 2, %s}", nodes)), HEARSAY_INVALID);
    return hearsay_error(world);
}

// ---- Calls ----

static const char shop[] =
    "{'$format': 2, 'entry': {'words': '{GETINT(SELF.stock)} left', 'nextItems': ['buy', 'bye']},"
    " 'buy': {'accept': 'HERO', 'words': 'One.', 'once': true, 'WSFlagName': 'ADDINT(SELF.stock, "
    "-1)', 'nextItems': ['entry']},"
    " 'bye': {'accept': 'HERO', 'words': 'No.'}}";

static void open_shopkeeper(void)
{
    open_format_2("'entry': {'words': 'Hi.', 'call': 'shop/entry', 'nextItems': ['bye']},"
                  "'bye': {'words': 'Bye.', 'once': true}");
    assert_ok(load("shop", shop));
    assert_ok(hearsay_verify(world));
}

static void a_call_returns_to_the_callers_list(void **state)
{
    (void)state;
    open_format_2("'entry': {'words': 'A', 'call': 'sub', 'nextItems': ['after']},"
                  "'sub': {'words': 'B', 'call': 'hidden', 'nextItems': ['inner']},"
                  "'hidden': {'words': 'H', 'NodeVisibilityCondition': 'false'},"
                  "'inner': {'words': 'C'}, 'after': {'words': 'D'}");
    assert_string_equal(play("@"), "entry sub inner after .finished");
}

static void a_called_config_has_the_callers_self_and_its_own_visits(void **state)
{
    (void)state;
    open_shopkeeper();
    assert_ok(hearsay_attach(world, "bo", "npc"));
    assert_string_equal(play("@ buy bye"),
                        "entry entry [buy bye] buy entry [bye] bye bye .finished");
    assert_int_equal(hearsay_get_int(world, "npc.stock"), -1);
    assert_int_equal(hearsay_visits(world, "npc", "entry"), 1);
    assert_int_equal(hearsay_visits(world, "npc/shop", "entry"), 2);
    assert_string_equal(play("@bo"), "entry entry [buy bye]");
}

static void a_save_inside_a_call_returns_too(void **state)
{
    (void)state;
    open_shopkeeper();
    play("@ buy");
    const char *save = saved();
    assert_contains(save, "\"$format\": 2");
    open_format_2("'entry': {'words': 'Hi.', 'call': 'shop/entry', 'nextItems': ['bye']}, 'bye': "
                  "{'words': 'Bye.'}");
    assert_ok(load("shop", shop));
    assert_ok(restore(save));
    assert_string_equal(pull(), "entry [bye]");
    assert_string_equal(play("bye"), "bye bye .finished");

    open_format_2("'entry': {'words': 'Hi.'}");
    assert_ok(restore(save));
    assert_string_equal(pull(), ".left");
}

static void calls_that_go_wrong_are_named(void **state)
{
    (void)state;
    assert_contains(refusal("'entry': {'call': 'entri'}"),
                    "unknown id 'entri' in 'call'; did you mean 'entry'?");
    open_format_2("'entry': {'call': 'entry'}, 'far': {'call': 'shop/entri'}");
    assert_string_equal(play("@"), ".error");
    assert_contains(hearsay_error(world), "calls are nested past the limit of 100");
    assert_fails(hearsay_verify(world), HEARSAY_INVALID, "no config is named 'shop'");
    assert_ok(hearsay_verify_loaded(world));
    assert_string_equal(play("@npc/far"), ".error");
    assert_contains(hearsay_error(world), "there is no node 'shop/entri'");
    assert_ok(load("shop", shop));
    assert_fails(hearsay_verify_loaded(world), HEARSAY_INVALID, "did you mean 'entry'?");
}

static void a_failed_check_does_not_call(void **state)
{
    (void)state;
    open_format_2("'entry': {'nextItems': ['try']}, 'prize': {'words': 'P'},"
                  "'try': {'accept': 'HERO', 'words': 'T', 'call': 'prize', 'check': "
                  "{'difficulty': 7, 'retry': true}}");
    assert_string_equal(play("@ try- try+"), "[try] <fail> try [try*] <pass> try prize .finished");
}

// ---- Picks and random values ----

static const char three[] = "'a': {'words': 'A'}, 'b': {'words': 'B'}, 'c': {'words': 'C', "
                            "'NodeVisibilityCondition': 'NOT GETBOOL(no_c)'}";

static void a_cycle_takes_the_first_of_the_least_taken(void **state)
{
    (void)state;
    open_format_2(formatted(
        "'entry': {'nextItems': ['never', 'hub']}, 'never': {'NodeVisibilityCondition': 'false'},"
        "'hub': {'pick': 'cycle', 'nextItems': ['a', 'b', 'c']}, %s",
        three));
    assert_string_equal(play("@ @ @ @"), "a .finished b .finished c .finished a .finished");
    assert_ok(hearsay_set_bool(world, "no_c", true));
    assert_string_equal(play("@ @"), "b .finished a .finished");
}

static void a_random_pick_takes_each_before_any_again(void **state)
{
    (void)state;
    open_format_2(
        formatted("'entry': {'pick': 'random', 'nextItems': ['a', 'b', 'c']}, %s", three));
    bool came_first[3] = {0};
    for (int round = 1; round <= 30; round++) {
        came_first[play("@")[0] - 'a'] = true;
        play("@ @");
        assert_int_equal(hearsay_visits(world, "npc", "a"), round);
        assert_int_equal(hearsay_visits(world, "npc", "c"), round);
    }
    assert_true(came_first[0] && came_first[1] && came_first[2]);
}

static void note_bark(void *user, const HearsayMessage *message)
{
    const char **heard = user;
    *heard = message->beat->kind == HEARSAY_BARK
                 ? formatted("%s%s", *heard, message->beat->line.words)
                 : *heard;
}

static void barks_rotate_and_leave_no_visits(void **state)
{
    (void)state;
    open_format_2(
        formatted("'on_near': {'pick': 'cycle', 'nextItems': ['a', 'b', 'c']}, %s", three));
    const char *heard = "";
    assert_ok(hearsay_register(world, "npc", note_bark, &heard));
    for (int i = 0; i < 5; i++) {
        assert_ok(hearsay_send(world, &(HearsayPost){.event.name = "near"}));
        assert_ok(restore(saved()));
    }
    assert_string_equal(heard, "ABCAB");
    assert_int_equal(hearsay_visits(world, "npc", "a"), 0);
}

static void a_menu_draws_once_and_entering_agrees_with_it(void **state)
{
    (void)state;
    open_format_2(
        "'entry': {'words': 'Hm.', 'nextItems': ['gate', 'no']}, 'no': {'accept': 'HERO', 'words': "
        "'No.'},"
        "'gate': {'WSFlagName': 'SETINT(price, RANDOM(1, 1000000))', 'nextItems': ['pay']},"
        "'pay': {'accept': 'HERO', 'words': '{GETINT(price)}'}");
    hearsay_explain(world, true);
    assert_ok(hearsay_start(world, "npc", NULL));
    next_words();
    assert_true(hearsay_menu_is_next(world));
    const char *label = formatted("%s", next_menu()->options[0].label);
    assert_ok(hearsay_set_bool(world, "other", true));
    assert_string_equal(next_menu()->options[0].label, label);
    assert_ok(restore(saved()));
    next_words();
    assert_string_equal(next_menu()->options[0].label, label);
    assert_ok(hearsay_choose(world, 0));
    assert_string_equal(next_words(), label);
    pull();
    play("@");
    assert_string_not_equal(next_menu()->options[0].label, label);
}

static void random_values_cover_their_range_and_can_be_forced(void **state)
{
    (void)state;
    open_format_2("'entry': {'WSFlagName': 'SETINT(n, RANDOM(-1, 1))'}, 'bad': {'WSFlagName': "
                  "'SETINT(n, RANDOM(2, 1))'}");
    unsigned seen = 0;
    for (int i = 0; i < 40; i++) {
        play("@");
        seen |= 1U << (hearsay_get_int(world, "n") + 1);
    }
    assert_int_equal(seen, 7);
    assert_true(hs_force_draws(world, (int32_t[]){1, 9}, 2));
    play("@");
    assert_int_equal(hearsay_get_int(world, "n"), 1);
    assert_string_equal(play("@ @npc/bad"), ".error .error");
    assert_contains(hearsay_error(world), "there is no random number from 2 to 1");
}

// ---- Numbers and texts ----

static void any_expression_fills_a_text(void **state)
{
    (void)state;
    static const char *const cases[][2] = {
        {"{7 - GETINT(n)} {(1)} \\\\{x}", "2 1 {x}"},
        {"{MIN(3, GETINT(n), 9)} {max(1, 2.5)}", "3 2.5"},
        {"{7 / 2} {7 / 2.0} {0.1 + 0.2} {-1.5 * 2} {1 / 3.0}", "3 3.5 0.3 -3 0.33333334"},
        {"{GETNUM(rate) * GETINT(n)} {GETINT(rate)} {GETNUM(rate) > 0}", "2.5 0 true"},
        {"{0.00001} {0.0001} {3000000000.0}", "1E-05 0.0001 3E+09"},
        {"{GETSTR(who) + GETSTR(who)}", "old [man]old [man]"},
        {"[plural value={GETINT(n)} one=\\'% eel\\' other=\\'% eels\\'/]", "5 eels"},
        {"[ordinal value={GETINT(n) + 17} one=%st two=%nd few=%rd other=%th/]", "22nd"},
        {"[select value={GETSTR(who)} a=no other=\\'a % b\\'/]", "a old [man] b"},
        {"\\\\[b\\\\] [nomarkup][i][/nomarkup]", "[b] [i]"},
        {"[Leave] C:\\\\x", "[Leave] C:\\x"}};
    for (size_t i = 0; i < HS_COUNT(cases); i++) {
        assert_string_equal(words_of(cases[i][0]), cases[i][1]);
    }
    assert_contains(refusal("'entry': {'words': 'Hi, {name}'}"), "'name' is not a value");
    assert_contains(refusal("'entry': {'words': '{GETIN(n)}'}"), "did you mean 'GETINT'?");
    assert_contains(refusal("'entry': {'words': '{1.5 % 2}'}"), "whole numbers");
}

static void a_number_flag_holds_integers_and_decimals(void **state)
{
    (void)state;
    open_format_2(
        "'entry': {'WSFlagName': 'SETNUM(x, 1.25); ADDINT(x, 1); SETINT(whole, GETNUM(x) * 3)'}");
    play("@");
    assert_ok(restore(saved()));
    assert_true(hearsay_number(hearsay_get(world, "x")) == 2.25);
    assert_int_equal(hearsay_get_int(world, "x"), 2);
    assert_int_equal(hearsay_get_int(world, "whole"), 6);
    assert_string_equal(evaluated("GETINT(x) == 2"), "true");
    assert_ok(hearsay_run(world, NULL, "ADDNUM(x, 0.75)"));
    assert_int_equal(hearsay_get(world, "x").type, HEARSAY_INT);
    assert_contains(saved(), "\"$format\": 1");
}

static const char *spans_of(const HearsayBeat *beat, size_t option)
{
    const char *all = "";
    HearsaySpan span = {.size = sizeof span};
    for (size_t i = 0; hearsay_span(world, beat, option, i, &span); i++) {
        all =
            formatted("%s%s@%zu+%zu%s ", all, span.name, span.start, span.length, span.properties);
    }
    return all;
}

static void markup_becomes_spans(void **state)
{
    (void)state;
    open_format_2(
        "'entry': {'words': 'é [b]x[color=red n=1.5]y[/b] [pause=500/] z[/]', 'nextItems': ['a', "
        "'b']},"
        "'a': {'accept': 'HERO', 'words': 'A'}, 'b': {'accept': 'HERO', 'words': 'so [i]B[/i]'}");
    assert_ok(hearsay_start(world, "npc", NULL));
    const HearsayBeat *beat = hearsay_next(world);
    assert_string_equal(beat->line.words, "é xy z");
    assert_string_equal(spans_of(beat, 0),
                        "b@3+2{} color@4+3{\"color\":\"red\",\"n\":1.5} pause@6+0{\"pause\":500} ");
    beat = hearsay_next(world);
    assert_string_equal(beat->menu.options[1].label, "so B");
    assert_string_equal(spans_of(beat, 0), "");
    assert_string_equal(spans_of(beat, 1), "i@3+1{} ");
}

static void format_1_keeps_its_brackets_and_braces(void **state)
{
    (void)state;
    open_world("{'entry': {'words': '[b]{1 + 1}[/b]', 'call': 'entry'}}");
    assert_ok(hearsay_start(world, "npc", NULL));
    assert_string_equal(next_words(), "[b]{1 + 1}[/b]");
    assert_string_equal(pull(), ".finished");
    assert_fails(load("b", "{'entry': {'words': '{MIN(1, 2)}'}}"), HEARSAY_INVALID,
                 "unknown function 'MIN'");
}

static void plurals_follow_the_translations_language(void **state)
{
    (void)state;
    open_format_2("'entry': {'words': '{GETINT(n)} eels'}");
    HearsaySource po = {.text = "msgid \"\"\nmsgstr \"Language: ru\\n\"\n\nmsgctxt "
                                "\"npc/entry\"\nmsgid \"{GETINT(n)} eels\"\n"
                                "msgstr \"[plural value={GETINT(n)} one=a few=b many=c/]\"\n"};
    assert_ok(hearsay_set_translation(world, &po));
    static const int counts[] = {21, 22, 25, 11, 112};
    for (size_t i = 0; i < HS_COUNT(counts); i++) {
        assert_ok(hearsay_set_int(world, "n", counts[i]));
        assert_ok(hearsay_start(world, "npc", NULL));
        assert_int_equal(next_words()[0], "abccc"[i]);
        pull();
    }
}

// ---- Old ids, and events that decide ----

static void old_ids_mean_the_renamed_node(void **state)
{
    (void)state;
    open_world("{'entry': {'words': 'Hi', 'nextItems': ['ask', 'bye']}, 'bye': {'accept': 'HERO', "
               "'words': 'Bye'},"
               " 'ask': {'accept': 'HERO', 'words': 'Q', 'once': true, 'nextItems': ['entry']}}");
    play("@ ask");
    const char *save = saved();
    open_format_2("'top': {'was': 'entry', 'words': 'Hi', 'nextItems': ['query', 'bye']}, 'bye': "
                  "{'accept': 'HERO', 'words': 'Bye'},"
                  "'query': {'was': ['ask'], 'accept': 'HERO', 'words': 'Q', 'once': true}");
    assert_ok(hearsay_set_translation(
        world, &(HearsaySource){.text = quoted("msgctxt 'npc/entry' msgid 'Hi' msgstr 'Hej'")}));
    assert_ok(restore(save));
    assert_string_equal(next_words(), "Hej");
    assert_string_equal(pull(), "[bye]");
    assert_contains(saved(), "\"npc/query\": 1");
    assert_contains(refusal("'a': {'was': 'b'}, 'b': {}"), "already means node 'b'");
}

static void the_host_hears_an_event_before_the_list_behind_it_is_read(void **state)
{
    (void)state;
    open_format_2(
        "'entry': {'words': 'A lock.', 'nextItems': ['key', 'pick']}, 'key': {'words': 'K', "
        "'NodeVisibilityCondition': 'false'},"
        "'pick': {'WSFlagName': 'EMIT(lockpick)', 'nextItems': ['won', 'lost']},"
        "'won': {'words': 'W', 'NodeVisibilityCondition': 'GETBOOL(won)'}, 'lost': {'words': 'L'}");
    assert_ok(hearsay_start(world, "npc", NULL));
    next_words();
    assert_string_equal(describe(hearsay_next(world)), "!lockpick");
    assert_ok(hearsay_set_bool(world, "won", true));
    assert_string_equal(pull(), "won .finished");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        STAGE_TEST(a_call_returns_to_the_callers_list),
        STAGE_TEST(a_called_config_has_the_callers_self_and_its_own_visits),
        STAGE_TEST(a_save_inside_a_call_returns_too),
        STAGE_TEST(calls_that_go_wrong_are_named),
        STAGE_TEST(a_failed_check_does_not_call),
        STAGE_TEST(a_cycle_takes_the_first_of_the_least_taken),
        STAGE_TEST(a_random_pick_takes_each_before_any_again),
        STAGE_TEST(barks_rotate_and_leave_no_visits),
        STAGE_TEST(a_menu_draws_once_and_entering_agrees_with_it),
        STAGE_TEST(random_values_cover_their_range_and_can_be_forced),
        STAGE_TEST(any_expression_fills_a_text),
        STAGE_TEST(a_number_flag_holds_integers_and_decimals),
        STAGE_TEST(markup_becomes_spans),
        STAGE_TEST(format_1_keeps_its_brackets_and_braces),
        STAGE_TEST(plurals_follow_the_translations_language),
        STAGE_TEST(old_ids_mean_the_renamed_node),
        STAGE_TEST(the_host_hears_an_event_before_the_list_behind_it_is_read),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
