// Conditions, commands, texts, and the host's access to flags.
#include "stage.h"

#include "compile/json/expression.h"
#include "program/syntax.h"

static const char config[] =
    "{'$flags': {'coins': 3, 'name': 'Ann', 'rich': true, 'SELF.hp': 7},"
    " 'entry': {'words': 'Hi', 'nextItems': 'try it'},"
    " 'try it': {'accept': 'HERO', 'words': 'x', 'check': {'difficulty': 7}}}";

static void works_out_expressions(void **state)
{
    (void)state;
    static const char *const cases[][2] = {{"1 + 2 * 3", "7"},
                                           {"(1 + 2) * 3", "9"},
                                           {"10 - 3 - 2", "5"},
                                           {"2*-3", "-6"},
                                           {"7 / 2", "3"},
                                           {"-7 / 2", "-3"},
                                           {"-7 % 3", "-1"},
                                           {"7 % -3", "1"},
                                           {"5.0", "5"},
                                           {"2147483647 + 1", "2147483647"},
                                           {"-2147483648 - 1", "-2147483648"},
                                           {"65536 * 65536", "2147483647"},
                                           {"-(-2147483648)", "2147483647"},
                                           {"-2147483648 / -1", "2147483647"},
                                           {"-2147483648 % -1", "0"},
                                           {"2147483647 + 1 - 1", "2147483646"},
                                           {"true + TRUE", "2"},
                                           {"true == 1", "true"},
                                           {"true == 2", "false"},
                                           {"5 AND -1", "true"},
                                           {"1 OR 0 AND 0", "true"},
                                           {"1 || 0 && 0", "true"},
                                           {"NOT 1 OR 1", "true"},
                                           {"NOT 1 == 2", "true"},
                                           {"not(1) == 2", "true"},
                                           {"NOT NOT 5", "true"},
                                           {"!0 + 1", "2"},
                                           {"(!1) == 2", "false"},
                                           {"!(1 == 2)", "true"},
                                           {"1 < 2", "true"},
                                           {"2 <= 2", "true"},
                                           {"2 > 2", "false"},
                                           {"1 >= 2", "false"},
                                           {"1 != 1", "false"},
                                           {"false AND 1 / 0", "false"},
                                           {"true or 1 % 0", "true"},
                                           {"GETINT(coins)", "3"},
                                           {"  getInt ( coins )  ", "3"},
                                           {"GETINT(Coins)", "0"},
                                           {"GETBOOL(rich)", "true"},
                                           {"GETBOOL(встреча_1.桥)", "false"},
                                           {"GETSTR(name)", "\"Ann\""},
                                           {"GETSTR(none) == \"\"", "true"},
                                           {"GETSTR(name) != \"ann\"", "true"},
                                           {"\"a\\\"\\\\\"", "\"a\\\"\\\\\""},
                                           {"GETINT(SELF.hp)", "7"},
                                           {"GETINT(self.hp)", "7"},
                                           {"GETINT(\"npc.hp\")", "7"},
                                           {"HAS_VISITED(entry)", "true"},
                                           {"VISITS(npc/entry) / 1", "1"},
                                           {"VISITS(Self/entry)", "1"},
                                           {"PASSED(\"try it\")", "true"},
                                           {"PASSED(\"npc/try it\")", "true"},
                                           {"PASSED(entry)", "false"}};
    open_world(config);
    play("@");
    assert_ok(hearsay_choose_with(world, 0, (HearsayDice){.mode = HEARSAY_DICE_PASS}));
    pull();
    const char *before = saved();
    for (size_t i = 0; i < HS_COUNT(cases); i++) {
        assert_string_equal(formatted("%s: %s", cases[i][0], evaluated(cases[i][0])),
                            formatted("%s: %s", cases[i][0], cases[i][1]));
    }
    assert_string_equal(saved(), before);
}

static void names_the_fault_in_an_expression(void **state)
{
    (void)state;
    static const char *const cases[][2] = {{"", "expected a value"},
                                           {"1 +", "the text ends"},
                                           {"(1", "expected ')'"},
                                           {"1 2", "an operator"},
                                           {"1 / 0", "division by zero"},
                                           {"1 % (2 - 2)", "division by zero"},
                                           {"!1 == 2", "two ways"},
                                           {"1 AND !1 < 2", "two ways"},
                                           {"1 = 1", "write =="},
                                           {"1 & 1", "write AND"},
                                           {"1 == NOT 1", "expected a value"},
                                           {"\"a\" < \"b\"", "only == and !="},
                                           {"\"a\" + 1", "only == and !="},
                                           {"NOT \"a\"", "only == and !="},
                                           {"\"1\" == 1", "cannot be compared"},
                                           {"\"open", "no closing"},
                                           {"'a'", "double quotes"},
                                           {"GETSTR(name) == “Ann”", "curly"},
                                           {"GETBOOL（rich）", "full-width brackets"},
                                           {"rich", "GETBOOL(rich)"},
                                           {"GETBOL(rich)", "did you mean 'GETBOOL'"},
                                           {"SETBOOL(rich)", "WSFlagName"},
                                           {"GETBOOL()", "a flag's name"},
                                           {"GETBOOL(coins)", "two types"},
                                           {"GETINT(a) + GETBOOL(a)", "two types"},
                                           {"2147483648", "whole number"},
                                           {"15e3", "whole number"},
                                           {"VISITS(entri)", "did you mean 'entry'"},
                                           {"VISITS(npx/entry)", "did you mean 'npc'"},
                                           {"\xFF", "not UTF-8"}};
    open_world(config);
    for (size_t i = 0; i < HS_COUNT(cases); i++) {
        assert_contains(evaluated(cases[i][0]), cases[i][1]);
    }
    assert_string_equal(evaluated("GETSTR(a)"), "\"\""); // The failures gave `a` no type.
}

static void bounds_nesting_and_length(void **state)
{
    (void)state;
    open_world(config);
    const char *deepest =
        formatted("%s1%s", repeated("(", HS_MAX_NESTING), repeated(")", HS_MAX_NESTING));
    assert_string_equal(evaluated(deepest), "1");
    assert_contains(evaluated(formatted("(%s)", deepest)), "the limit is 200 levels");
    assert_contains(evaluated(repeated("NOT ", 1000)), "the limit is 200 levels");
    const char *longest = formatted("0%s", repeated("+1", HS_MAX_EXPR_HEIGHT));
    assert_string_equal(evaluated(longest), "2000");
    assert_contains(evaluated(formatted("%s+1", longest)), "the limit is 2000 operators");
}

static void runs_commands_in_order(void **state)
{
    (void)state;
    static const char *const cases[][3] = {
        {"met", "GETBOOL(met)", "true"},
        {"SETBOOL(met)", "GETBOOL(met)", "true"},
        {" a ; \"b c\" ;; ", "GETBOOL(a) AND GETBOOL(\"b c\")", "true"},
        {"setbool ( rich , false )", "GETBOOL(rich)", "false"},
        {"SETBOOL(a, 5)", "GETBOOL(a) + 0", "1"},
        {"ADDINT(coins, -5)", "GETINT(coins)", "-2"},
        {"ADDINT(coins, 2147483647)", "GETINT(coins)", "2147483647"},
        {"SETINT(a, 4); SETINT(b, GETINT(a) * 2)", "GETINT(b)", "8"},
        {"SETSTR(s, \"a;b\"); SETSTR(t, GETSTR(s))", "GETSTR(t)", "\"a;b\""},
        {"ADDINT(SELF.hp, -1)", "GETINT(npc.hp)", "6"},
        {"ADD_VISITED(entry); ADD_VISITED(npc/entry)", "VISITS(entry)", "2"}};
    open_world(config);
    for (size_t i = 0; i < HS_COUNT(cases); i++) {
        hearsay_reset(world, 0);
        assert_ok(hearsay_run(world, "npc", cases[i][0]));
        assert_string_equal(evaluated(cases[i][1]), cases[i][2]);
    }
}

static void failed_commands_from_the_host_change_nothing(void **state)
{
    (void)state;
    static const char *const cases[][2] = {{"SETINT(a)", "expected ','"},
                                           {"SETINT(a, \"x\")", "a string"},
                                           {"SETSTR(a, 1)", "an integer"},
                                           {"SETINT(rich, 1)", "two types"},
                                           {"SETBOL(a)", "did you mean 'SETBOOL'"},
                                           {"a b", "';'"},
                                           {"EMIT()", "event's name"},
                                           {"SETINT(a, 1 / 0)", "division by zero"},
                                           {"SELF.a", "no SELF"},
                                           {"ADD_VISITED(entry)", "whose node"},
                                           {"ADD_VISITED(npc/x)", "no node 'x'"}};
    open_world(config);
    const char *before = saved();
    for (size_t i = 0; i < HS_COUNT(cases); i++) {
        const char *commands = formatted("ADDINT(coins, 1); fresh; %s", cases[i][0]);
        assert_fails(hearsay_run(world, NULL, commands), HEARSAY_INVALID, cases[i][1]);
        assert_string_equal(saved(), before);
        assert_int_equal(hearsay_get(world, "fresh").type, HEARSAY_NONE);
    }
}

static void fills_in_texts(void **state)
{
    (void)state;
    static const char *const cases[][2] = {
        {"{GETINT(coins)} coins", "3 coins"},
        {"{getint(coins) * 2}{GETSTR(name)}", "6Ann"},
        {"{GETBOOL(rich)}", "false"},
        {"{GETINT (coins)} {sic (c)}", "3 {sic (c)}"},
        {"{VISITS(entry)}", "1"},
        {"{GETSTR(brace)} {GETSTR(name) == `}`}", "{GETINT(coins)} false"},
        {"{ } {} {name} {a b(c)} {", "{ } {} {name} {a b(c)} {"},
        {"\\\\{GETINT(coins)}", "{GETINT(coins)}"},
        {"{{GETINT(coins)}}", "{3}"},
        {"100%s \\\\n", "100%s \\n"}};
    for (size_t i = 0; i < HS_COUNT(cases); i++) {
        open_world(formatted("{'$flags': {'coins': 3, 'name': 'Ann', 'brace': '{GETINT(coins)}'},"
                             " 'entry': {'words': '%s'}}",
                             cases[i][0]));
        assert_ok(hearsay_start(world, "npc", NULL));
        assert_string_equal(next_words(), cases[i][1]);
    }
}

static const char *listed_flags(void)
{
    const char *list = "";
    HearsayFlag flag;
    for (size_t cursor = 0; hearsay_each_flag(world, &cursor, &flag);) {
        list = formatted("%s%s%s ", list, flag.name, flag.is_set ? "=" : "");
    }
    return list;
}

static void a_flag_has_one_type_and_starts_unset(void **state)
{
    (void)state;
    open_world(config);
    assert_string_equal(listed_flags(), "coins name rich npc.hp ");
    assert_fails(hearsay_set_string(world, "coins", "x"), HEARSAY_INVALID, "npc.json:1");
    assert_fails(hearsay_set_int(world, "", 1), HEARSAY_INVALID, "not empty");
    assert_fails(hearsay_set_string(world, "name", "\xFF"), HEARSAY_INVALID, "UTF-8");
    assert_ok(hearsay_set_int(world, "coins", 3));
    assert_ok(hearsay_set_string(world, "mine", "x"));
    assert_fails(hearsay_set_bool(world, "mine", true), HEARSAY_INVALID, "two types");
    assert_string_equal(listed_flags(), "coins= name rich npc.hp mine= ");
    assert_string_equal(hearsay_get_string(world, "coins"), "");
    hearsay_reset(world, 0);
    assert_string_equal(listed_flags(), "coins name rich npc.hp ");
    assert_ok(hearsay_set_bool(world, "mine", true));
}

static void the_hosts_starting_values_win(void **state)
{
    (void)state;
    HearsayValue nine = {.type = HEARSAY_INT, .number = 9};
    open_world(NULL);
    assert_ok(hearsay_set_default(world, "coins", nine));
    add_entity("npc", config);
    assert_ok(hearsay_set_default(world, "npc.hp", nine));
    assert_ok(hearsay_run(world, NULL, "ADDINT(coins, 1)"));
    assert_string_equal(evaluated("GETINT(coins) + GETINT(SELF.hp)"), "19");
    hearsay_reset(world, 0);
    assert_int_equal(hearsay_get_int(world, "coins"), 9);
}

static void log_change(void *user, const HearsayChange *change)
{
    const char **log = user;
    assert_int_equal(hearsay_get(world, change->flag).number, change->after.number);
    assert_int_equal(hearsay_set_int(world, "other", 1), HEARSAY_BUSY);
    assert_null(hearsay_next(world));
    assert_string_equal(evaluated("GETINT(unheard_of)"), "0");
    *log = formatted("%s%s:%s:%d>%d ", *log, change->node != NULL ? change->node : "host",
                     change->flag, change->before.number, change->after.number);
}

static void the_watcher_sees_only_real_changes(void **state)
{
    (void)state;
    const char *log = "";
    open_world("{'entry': {'WSFlagName': 'ADDINT(n,1); ADDINT(n,1); ADDINT(n,0)',"
               "           'nextItems': ['toll', 'b']},"
               " 'toll': {'WSFlagName': 'paid', 'nextItems': ['a']},"
               " 'a': {'accept': 'HERO', 'words': 'a'}, 'b': {'accept': 'HERO', 'words': 'b'}}");
    hearsay_watch(world, log_change, (void *)&log);
    const char *at_start = saved();
    play("@");
    assert_ok(hearsay_set_int(world, "n", 5));
    assert_string_equal(log, "entry:n:0>1 entry:n:1>2 host:n:2>5 ");
    log = "";
    play("a");
    assert_ok(restore(at_start));
    assert_string_equal(log, "toll:paid:0>1 ");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        STAGE_TEST(works_out_expressions),
        STAGE_TEST(names_the_fault_in_an_expression),
        STAGE_TEST(bounds_nesting_and_length),
        STAGE_TEST(runs_commands_in_order),
        STAGE_TEST(failed_commands_from_the_host_change_nothing),
        STAGE_TEST(fills_in_texts),
        STAGE_TEST(a_flag_has_one_type_and_starts_unset),
        STAGE_TEST(the_hosts_starting_values_win),
        STAGE_TEST(the_watcher_sees_only_real_changes),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
