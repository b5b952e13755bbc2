// Loading configs: the forms that are forgiven, the errors, names, and entities.
#include "stage.h"

static const char *all_problems(void)
{
    const char *all = "";
    HearsayProblem problem;
    for (size_t i = 0; hearsay_problem(world, i, &problem); i++) {
        all = formatted("%s%s\n", all, problem.text);
    }
    return all;
}

static void typed_forms_play_like_the_clean_one(void **state)
{
    (void)state;
    static const char *const forms[] = {
        "{'$flags': {'n': 5, 'b': true}, 'entry': {'nextItems': ['1']},"
        " '1': {'accept': 'HERO', 'words': 'Go', 'once': true, 'WSFlagName': 'ADDINT(n,1)',"
        "       'NodeVisibilityCondition': 'GETBOOL(b)', 'nextItems': ['z'],"
        "       'check': {'skill': 'n', 'dice': '1d6', 'difficulty': 8, 'retry': 'always'}},"
        " 'z': {'accept': 'NARRATOR', 'words': '{GETINT(n)}'}}",

        "\xEF\xBB\xBF// A comment\r\n{'$FLAGS': {'n': '5', 'b': 'True', 'c': null}, '$note': [1],"
        " 'entry': {'NEXTITEMS': 1, 'words': '', 'label': null, 'accept': 'self', 'check': null},"
        " '1': {'Accept': ' hero ', 'Words': 'Go', 'once': 'TRUE', 'bRecordToWS': 'true',"
        "       'wsflagname': ' addint ( n , 1 ) ; ', 'enabledIf': '  ', 'nextItems': 'z',"
        "       'nodevisibilitycondition': ' getbool( b ) ', 'ending': '',"
        "       'CHECK': {'Skill': ' n ', 'dice': 'D6', 'difficulty': '8', 'retry': 'Always',},},"
        " 'z': {'accept': 'Narrator', 'words': '{GETINT(n)}', 'nextItems': null, 'footnote': 0},}"};
    for (size_t i = 0; i < HS_COUNT(forms); i++) {
        open_world(NULL);
        assert_ok(load("npc", forms[i]));
        assert_string_equal(all_problems(), "");
        assert_ok(hearsay_attach(world, "npc", "npc"));
        assert_string_equal(play("@"), "[1]");
        assert_float_equal(next_menu()->options[0].check->chance, 4.0 / 6, 1e-6);
        assert_ok(hearsay_choose_with(world, 0, (HearsayDice){.mode = HEARSAY_DICE_PASS}));
        assert_true(hearsay_next(world)->roll.passed);
        assert_string_equal(hearsay_next(world)->line.speaker, HEARSAY_HERO);
        const HearsayLine *line = &hearsay_next(world)->line;
        assert_string_equal(line->speaker, HEARSAY_NARRATOR);
        assert_string_equal(line->words, "6");
        assert_string_equal(pull(), ".finished");
        assert_string_equal(play("@"), ".dead-end");
    }
}

static void errors_have_a_place_and_a_cause(void **state)
{
    (void)state;
    // A ^ marks where the error is, and is taken out before loading.
    static const char *const cases[][2] = {
        {"^[]", "must be a JSON object"},
        {"{'a': ^'hello'}", "must be an object"},
        {"{'a': {}, ^'a': {}}", "duplicate id 'a'"},
        {"{^'a/b': {}}", "has a '/'"},
        {"{^'': {}}", "is empty"},
        {"{'hello': {'nextItems': ['hello', ^'helo']}}", "did you mean 'hello'"},
        {"{'a': {'nextItems': [^{}]}}", "holds ids"},
        {"{'$entries': [^'b'], 'a': {}}", "unknown id 'b'"},
        {"{'a': {'words': 'x', ^'words': 'y'}}", "duplicate key"},
        {"{'a': {'words': ^5}}", "must be a string"},
        {"{'a': {'once': ^'maybe'}}", "true or false"},
        {"{'a': {'tags': ^[]}}", "must be an object"},
        {"{'a': {'words': '`\\u00e9` {^GETIN(n)}'}}", "unknown function"},
        {"{'a': {'label': '{GETINT(n)^'}}", "expected '}'"},
        {"{'a': {'NodeVisibilityCondition': 'GETBOOL^（b）'}}", "full-width brackets"},
        {"{'a': {'NodeVisibilityCondition': '^GETSTR(s)'}}", "this is a string"},
        {"{'a': {'NodeVisibilityCondition': 'HAS_VISITED(^b)'}}", "no node 'b'"},
        {"{'a': {'WSFlagName': 'n; ADDINT(^n, 1)'}}", "two types"},
        {"{'a': {'WSFlagName': 'SELF.n; ADDINT(^SELF.n, 1)'}}", "two types"},
        {"{'$flags': {'n': ^1}, 'a': {'WSFlagName': 'n'}}", "two types"},
        {"{'$flags': {'SELF.n': ^'many'}, 'a': {'WSFlagName': 'ADDINT(SELF.n, 1)'}}", "two types"},
        {"{'$flags': {'n': ^1.5}}", "whole number"},
        {"{'$flags': ^[]}", "must be an object"},
        {"{'$format': ^3, 'a': {'words': []}}", "from a newer Hearsay"},
        {"{'$format': ^0}", "from 1"},
        {"{'$name': 'a', ^'$Name': 'b'}", "duplicate key"},
        {"{'a': {'NodeVisibilityCondition': ^1.5}}", "must be an expression"},
        {"{'$name': ^7}", "must be a string"},
        {"{'a': {'words': 'x', 'check': ^{'difficulty': 1}}}", "only for an option"},
        {"{'a': {'words': 'x', 'enabledIf': ^'true'}}", "only for an option"},
        {"{'a': {'accept': 'HERO', 'option': true, 'footnote': ^true}}", "no 'words'"},
        {"{'a': {'words': 'x', 'option': false, 'footnote': ^true}}", "only for an option"},
        {"{'a': {'words': 'x', 'option': true, 'check': ^{}}}", "needs a 'difficulty'"},
        {"{'a': {'words': 'x', 'option': true, 'check': ^8}}", "must be an object"}};
    static const char *const checks[][2] = {{"'dice': ^'2d6+1'", "is not dice"},
                                            {"'dice': ^'0d6'", "is not dice"},
                                            {"'dice': ^'101d6'", "the limit is 100 dice"},
                                            {"'dice': ^'99999999999d99999999999'", "limit"},
                                            {"'retry': ^'often'", "'retry' must be"},
                                            {"'fail': ^'b'", "unknown id 'b'"},
                                            {"'skill': '^GETINT(n)'", "a flag's name"}};
    open_world(NULL);
    for (size_t i = 0; i < HS_COUNT(cases) + HS_COUNT(checks); i++) {
        const char *const *row = i < HS_COUNT(cases) ? cases[i] : checks[i - HS_COUNT(cases)];
        const char *text =
            quoted(formatted(i < HS_COUNT(cases) ? "%s"
                                                 : "{'a': {'words': 'x', 'option': true, 'check': "
                                                   "{'difficulty': 1, %s}}}",
                             row[0]));
        int before = (int)strcspn(text, "^");
        assert_fails(load("c", formatted("%.*s%s", before, text, text + before + 1)),
                     HEARSAY_INVALID, row[1]);
        assert_contains(hearsay_error(world), formatted("c.json:1:%d: error: ", before + 1));
    }
    // None of the failures left a name or a flag behind.
    assert_false(hearsay_each_flag(world, &(size_t){0}, &(HearsayFlag){0}));
    assert_ok(load("c", "{'a': {'WSFlagName': 'SETSTR(n, `x`)'}}"));
}

static void lists_every_problem_at_once(void **state)
{
    (void)state;
    open_world(NULL);
    assert_fails(load("c", "{'a': {'word': 'x', 'nextItems': 'q'},\n'b': {'once': 3}}"),
                 HEARSAY_INVALID, "unknown id");
    assert_string_equal(all_problems(),
                        "c.json:1:8: warning: unknown field 'word'; did you mean 'words'?\n"
                        "c.json:1:34: error: node 'a': unknown id 'q' in 'nextItems'\n"
                        "c.json:2:15: error: node 'b': 'once' must be true or false\n");
    assert_ok(load("c", "{'a': {'colour': 'red'}}"));
    assert_string_equal(all_problems(), "c.json:1:8: warning: unknown field 'colour'\n");
    assert_fails(load("d", "{'a': "), HEARSAY_UNREADABLE, "cut short");
    assert_fails(hearsay_load_file(world, scratch_path("none"), NULL), HEARSAY_UNREADABLE, "none");
    assert_fails(hearsay_load(world, NULL, NULL), HEARSAY_INVALID, "no text");
}

static void names_a_config(void **state)
{
    (void)state;
    const char *name = NULL;
    open_world(NULL);
    assert_ok(hearsay_load_file(world, scratch_file("старый дед.v2.json", "{}"), &name));
    assert_string_equal(name, "старый дед.v2");
    HearsaySource source = {.text = "{}", .length = sizeof "{}", .file = "map.tmj", .name = "ann"};
    assert_ok(hearsay_load(world, &source, &name));
    assert_string_equal(name, "ann");
    assert_fails(hearsay_load(world, &source, &name), HEARSAY_INVALID, "duplicate config name");
    assert_null(name);
    source = (HearsaySource){.text = "{\"$name\": \"bo\"}", .name = "ann"};
    assert_ok(hearsay_load(world, &source, &name));
    assert_string_equal(name, "bo");
    assert_fails(hearsay_load(world, &(HearsaySource){.text = "{}"}, NULL), HEARSAY_INVALID,
                 "needs a name");
    assert_fails(hearsay_attach(world, "x", "anne"), HEARSAY_NOT_FOUND, "did you mean 'ann'");
}

static void checks_names_across_configs(void **state)
{
    (void)state;
    open_world("{'entry': {'words': 'x', 'NodeVisibilityCondition': 'HAS_VISITED(bo/hi)',\n"
               "           'WSFlagName': 'SETINT(cy.mood, 1)'}}");
    assert_fails(hearsay_verify(world), HEARSAY_INVALID, "npc.json:1:66: error: there is no node");
    add_entity("bo", "{'hi': {'WSFlagName': 'SELF.mood'}}");
    assert_ok(hearsay_verify(world));
    assert_fails(hearsay_attach(world, "cy", "bo"), HEARSAY_INVALID, "an integer at npc.json:2");
    assert_fails(hearsay_start(world, "cy", "hi"), HEARSAY_NOT_FOUND, "cy");
    assert_string_equal(play("@ @bo/hi @"), ".hidden .finished entry .finished");
}

static void entities_that_share_a_config_keep_their_own_state(void **state)
{
    (void)state;
    open_world("{'$flags': {'SELF.hp': 3}, 'entry': {'once': true, 'words': '{GETINT(SELF.hp)}',"
               "                                     'WSFlagName': 'ADDINT(SELF.hp, -1)'}}");
    assert_ok(hearsay_attach(world, "slime 2", "npc"));
    assert_string_equal(play("@ @"), "entry .finished .hidden");
    assert_int_equal(hearsay_get_int(world, "slime 2.hp"), 3);
    assert_ok(hearsay_start(world, "slime 2", NULL));
    const HearsayLine *line = &hearsay_next(world)->line;
    assert_string_equal(line->speaker, "slime 2");
    assert_string_equal(line->words, "2");
}

static void an_entity_keeps_its_visits_across_configs(void **state)
{
    (void)state;
    open_world(
        "{'entry': {'words': 'day', 'nextItems': 'a'}, 'a': {'accept':'HERO', 'words':'a'}}");
    assert_ok(
        load("night", "{'b': {'words': 'b'}, 'entry': {'words': 'night', 'nextItems': 'b'}}"));
    assert_string_equal(play("@"), "entry [a]");
    assert_fails(hearsay_attach(world, "npc", "night"), HEARSAY_BUSY, "during its talk");
    assert_ok(hearsay_attach(world, "npc", "npc"));
    const char *by_day = saved();
    play("a");
    assert_ok(hearsay_attach(world, "npc", "night"));
    assert_string_equal(play("@"), "entry b .finished");
    assert_ok(restore(saved()));
    assert_string_equal(evaluated("VISITS(entry) * 100 + VISITS(a) * 10 + VISITS(b)"), "211");
    assert_ok(restore(by_day));
    assert_string_equal(pull(), "entry [a]");
}

static void the_first_of_two_starting_values_stays(void **state)
{
    (void)state;
    open_world("{'$flags': {'n': 1}}");
    assert_ok(load("bo", "{'$flags': {'n': 2}}"));
    assert_contains(all_problems(), "bo.json:1:18: warning: flag 'n' already has another");
    assert_int_equal(hearsay_get_int(world, "n"), 1);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        STAGE_TEST(typed_forms_play_like_the_clean_one),
        STAGE_TEST(errors_have_a_place_and_a_cause),
        STAGE_TEST(lists_every_problem_at_once),
        STAGE_TEST(names_a_config),
        STAGE_TEST(checks_names_across_configs),
        STAGE_TEST(entities_that_share_a_config_keep_their_own_state),
        STAGE_TEST(an_entity_keeps_its_visits_across_configs),
        STAGE_TEST(the_first_of_two_starting_values_stays),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
