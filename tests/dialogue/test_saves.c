// Saves: what survives edits, and what is refused.
#include "stage.h"

#define ENTRY "'entry': {'words': 'Toll?', 'WSFlagName': 'ADDINT(asked, 1)', 'nextItems': "
#define PAY "'pay': {'accept': 'HERO', 'words': 'Here.', 'WSFlagName': 'paid'}"
#define RUN "'run': {'accept': 'HERO', 'words': 'No.', 'WSFlagName': 'fled'}"

static const char toll[] = "{" ENTRY "['pay', 'run']}," PAY "," RUN "}";

static const char *save_at_toll(void)
{
    open_world(toll);
    play("@");
    return saved();
}

static const char *warning(void)
{
    HearsayProblem problem;
    return hearsay_problem(world, 0, &problem) && !problem.is_error ? problem.text : "";
}

static void the_same_choice_does_the_same_thing_after_edits(void **state)
{
    (void)state;
    static const char *const edits[][2] = {
        {toll, "entry [pay run]"},
        {"{'new': {'accept': 'HERO', 'words': 'x', 'WSFlagName': 'other'}," RUN "," PAY "," ENTRY
         "['new', 'run', 'pay']}}",
         "entry [new run pay]"},
        {"{" ENTRY "['pay']}," PAY "}", "entry [pay]"},
        {"{'$name': 'renamed', 'entry': {'once': true, 'nextItems': ['pay']}," PAY "}", "[pay]"}};
    const char *save = save_at_toll();
    for (size_t i = 0; i < HS_COUNT(edits); i++) {
        const char *name = NULL;
        open_world(NULL);
        HearsaySource source = {.text = quoted(edits[i][0]), .name = "npc"};
        assert_ok(hearsay_load(world, &source, &name));
        assert_ok(hearsay_attach(world, "npc", name));
        assert_ok(restore(save));
        assert_string_equal(warning(), "");
        assert_string_equal(pull(), edits[i][1]);
        assert_string_equal(play("pay"), "pay .finished");
        assert_string_equal(evaluated("GETBOOL(paid) + GETINT(asked) + VISITS(entry)"), "3");
    }
}

static void a_lost_place_ends_the_talk_with_a_warning(void **state)
{
    (void)state;
    static const char *const edits[] = {
        NULL, // The entity is gone.
        "{" ENTRY "['pay'], 'ending': 'over'}," PAY "}",
        "{'hello': {'nextItems': ['pay']}," PAY "}", "{" ENTRY "[]}," PAY "}",
        "{" ENTRY "['trap', 'pay']}, 'trap': {'words': 'x', 'WSFlagName': 'paid'}," PAY "}"};
    const char *save = save_at_toll();
    for (size_t i = 0; i < HS_COUNT(edits); i++) {
        open_world(edits[i]);
        assert_ok(restore(save));
        assert_contains(warning(), "warning: the save was made in a talk at 'npc/entry'");
        assert_ok(restore(saved()));
        assert_string_equal(pull(), ".left");
        assert_false(hearsay_get_bool(world, "paid"));
        assert_int_equal(hearsay_visits(world, "npc", "entry"), 1);
    }
}

static void a_choice_whose_node_is_gone_is_not_guessed(void **state)
{
    (void)state;
    save_at_toll();
    assert_ok(hearsay_choose(world, 0));
    const char *save = saved();
    open_world("{" ENTRY "['run']}," RUN "}");
    assert_ok(restore(save));
    assert_string_equal(pull(), ".left");
}

static void unknown_names_are_kept_for_a_later_version(void **state)
{
    (void)state;
    static const char config[] =
        "{'entry': {'nextItems': 'a'}, 'a': {'accept': 'HERO',"
        " 'words': 'x', 'WSFlagName': 'SELF.f', 'check': {'difficulty': 2}}}";
    open_world(config);
    assert_ok(hearsay_attach(world, "a/\"b\"\n", "npc"));
    assert_ok(hearsay_run(world, "a/\"b\"\n", "ADD_VISITED(a)"));
    play("@ a");
    const char *save = saved();
    open_world(NULL);
    assert_ok(restore(save));
    assert_string_equal(saved(), save);
    add_entity("npc", config);
    assert_string_equal(evaluated("GETBOOL(SELF.f) AND PASSED(a)"), "true");
    assert_string_equal(play("@"), ".dead-end");
    assert_int_equal(hearsay_visits(world, "a/\"b\"\n", "a"), 1);
}

static void edited_starting_values_and_types_apply(void **state)
{
    (void)state;
    open_world("{'$flags': {'unset': 1}}");
    assert_ok(hearsay_run(world, NULL, "SETINT(count, 7); SETSTR(text, \"many\")"));
    const char *save = saved();
    open_world("{'$flags': {'unset': 2, 'count': false, 'text': 30}}");
    assert_ok(restore(save));
    assert_contains(warning(), "'count' was saved as an integer but is now a bool");
    assert_string_equal(evaluated("GETINT(unset) + GETBOOL(count) + GETINT(text)"), "33");
}

static void a_bad_save_leaves_the_game_untouched(void **state)
{
    (void)state;
    const char *save = save_at_toll();
    play("run @");
    const char *before = saved();
    for (int length = 0; length < strrchr(save, '}') - save + 1; length++) {
        assert_fails(restore(formatted("%.*s", length, save)), HEARSAY_UNREADABLE, "save:");
    }
#define SAVE(rest) "{'$format': 1, 'dice': '1', 'flags': {'x': 1}, " rest "}"
    static const char *const cases[][2] = {
        {"{'$format': 3, 'dice': []}", "from a newer Hearsay"},
        {toll, "not a Hearsay save"},
        {"[]", "not a Hearsay save"},
        {"{'$format': 1, 'dice': 5}", "not a Hearsay save"},
        {SAVE("'visits': {}"), "damaged"},
        {"{'$format': 1, 'dice': '1', 'flags': {'x': 1.5}, 'visits': {}, 'passed': []}", "damaged"},
        {SAVE("'visits': {}, 'passed': [], 'talk': {'entity': 'npc', 'next': 'speak', 'emits': "
              "[[1]]}"),
         "damaged"},
        {SAVE("'visits': {'npc/pay': -1}, 'passed': []"), "damaged"},
        {SAVE("'visits': {'pay': 1}, 'passed': []"), "damaged"},
        {SAVE("'visits': {'a/b': 1, 'a/b': 2}, 'passed': []"), "duplicate"},
        {SAVE("'visits': {}, 'passed': [1]"), "damaged"},
        {SAVE("'visits': {}, 'passed': [], 'ending': 1"), "damaged"},
        {SAVE("'visits': {}, 'passed': [], 'talk': {'entity': 'npc', 'next': 'sing'}"), "damaged"}};
    for (size_t i = 0; i < HS_COUNT(cases); i++) {
        assert_fails(restore(quoted(cases[i][0])), HEARSAY_INVALID, cases[i][1]);
    }
    assert_string_equal(saved(), before);
    assert_ok(hearsay_choose(world, 0));
    assert_string_equal(pull(), "pay .finished");
}

static void the_hosts_json_travels_with_a_file(void **state)
{
    (void)state;
    const char *path = scratch_path("сейв 1.json");
    const char *host = NULL;
    save_at_toll();
    assert_ok(hearsay_save_file(world, "{\"id\": 18446744073709551615} // mine", path));
    assert_fails(hearsay_save_file(world, "1, 2", path), HEARSAY_INVALID, "one value");
    assert_fails(hearsay_save_file(world, "{", path), HEARSAY_UNREADABLE, "the host's JSON");
    assert_fails(hearsay_save_file(world, NULL, scratch_path("no/x")), HEARSAY_UNREADABLE, "no/x");
    assert_ok(hearsay_restore_file(world, path, &host));
    assert_string_equal(host, "{\"id\":18446744073709551615}");
    assert_ok(hearsay_save_file(world, NULL, path));
    assert_ok(hearsay_restore_file(world, path, &host));
    assert_null(host);
}

static void an_empty_line_comes_back_empty(void **state)
{
    (void)state;
    open_world("{'entry': {'words': '{GETSTR(s)}', 'nextItems': 'a'},"
               " 'a': {'accept': 'HERO', 'label': 'Label {GETINT(n)}'}}");
    play("@");
    for (int i = 0; i < 3; i++) {
        pull();
        assert_ok(restore(saved()));
        assert_string_equal(next_words(), "");
    }
}

static void a_save_does_not_forget_a_runaway(void **state)
{
    (void)state;
    open_world("{'entry': {'words': 'x', 'nextItems': 'entry'}}");
    assert_ok(hearsay_start(world, "npc", NULL));
    next_words();
    assert_ok(restore(saved()));
    while (hearsay_next(world) != NULL) {
    }
    assert_int_equal(hearsay_visits(world, "npc", "entry"), 10000);
}

// Never edit the files in format-1/: they stand for the saves that players have.
static void saves_of_format_1_open_for_ever(void **state)
{
    (void)state;
    const char *host = NULL;
    open_world(file_text(SOURCE_DIR "/tests/dialogue/format-1/ferry.json"));
    assert_ok(
        hearsay_restore_file(world, SOURCE_DIR "/tests/dialogue/format-1/at-a-menu.json", &host));
    assert_string_equal(host, "{\"map\":\"pier.tmj\",\"at\":[3,4.5]}");
    assert_string_equal(next_words(), "You have 5 coins.");
    assert_string_equal(pull(), "[haggle]");
    assert_string_equal(evaluated("GETSTR(SELF.mood)"), "\"кислый\"");
    assert_string_equal(evaluated("GETINT(coins) + VISITS(entry) + PASSED(wink) + GETBOOL(met)"),
                        "8");
    assert_ok(hearsay_choose(world, 0));
    assert_int_equal(hearsay_next(world)->roll.total, 5);

    assert_ok(restore(file_text(SOURCE_DIR "/tests/dialogue/format-1/before-a-roll.json")));
    assert_string_equal(pull(), "haggle !bell(true,\"far\") <fail> row [row* swim]");
    assert_int_equal(hearsay_get_int(world, "coins"), 2);
}

static void a_footnote_whose_menu_is_gone_ends_the_talk(void **state)
{
    (void)state;
    open_world("{" ENTRY "'f'}, 'f': {'words': 'x', 'footnote': true}}");
    play("@");
    assert_ok(hearsay_choose(world, 0));
    next_words();
    const char *save = saved();
    open_world("{'hello': {'nextItems': 'f'}, 'f': {'words': 'x', 'footnote': true}}");
    assert_ok(restore(save));
    assert_contains(warning(), "'npc/f'");
    assert_string_equal(pull(), ".left");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        STAGE_TEST(the_same_choice_does_the_same_thing_after_edits),
        STAGE_TEST(a_lost_place_ends_the_talk_with_a_warning),
        STAGE_TEST(a_choice_whose_node_is_gone_is_not_guessed),
        STAGE_TEST(unknown_names_are_kept_for_a_later_version),
        STAGE_TEST(edited_starting_values_and_types_apply),
        STAGE_TEST(a_bad_save_leaves_the_game_untouched),
        STAGE_TEST(the_hosts_json_travels_with_a_file),
        STAGE_TEST(an_empty_line_comes_back_empty),
        STAGE_TEST(a_save_does_not_forget_a_runaway),
        STAGE_TEST(saves_of_format_1_open_for_ever),
        STAGE_TEST(a_footnote_whose_menu_is_gone_ends_the_talk),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
