// What a writer is told, in the plain output and in the report alike.
#include "explore/answers.h"

#define TALKS(file) FILE_PROPERTY("chatConfig", file)

// Returns the plain output.
static const char *assert_told(const char *path, const char *words)
{
    const char *out = run_command("hearsay explore %s", path).out;
    assert_contains(out, words);
    assert_contains(
        run_command("hearsay report %s -o - | sed \"s/<[^>]*>//g; s/&#39;/'/g\"", path).out, words);
    return out;
}

static void a_flag_that_never_changes_is_named(void **state)
{
    (void)state;
    write_story("'hostFlags':{'night':[false]}", "ann",
                "{'entry':{'words':'Hi','nextItems':['give','open','bye']},"
                "'give':{'accept':'HERO','words':'Key?','WSFlagName':'key',"
                "'NodeVisibilityCondition':'GETBOOL(a) AND GETBOOL(night) AND GETBOOL(b)'},"
                "'open':{'accept':'HERO','words':'Open','NodeVisibilityCondition':'GETBOOL(key)'},"
                "'bye':{'accept':'HERO','words':'Bye'}}",
                NULL);
    assert_told("story.json", "no node sets 'a' or 'b', and neither does hostFlags");
    assert_told("story.json", "'key' is set only by ann/give, which no player reaches");
}

static void a_flag_that_is_as_wanted_is_not_blamed(void **state)
{
    (void)state;
    write_story("", "ann",
                "{'entry':{'words':'Hi','nextItems':['buy','bye']},'bye':{'words':'Bye'},"
                "'buy':{'words':'A key','WSFlagName':'key',"
                "'NodeVisibilityCondition':'GETBOOL(rich) AND NOT GETBOOL(key)'}}",
                NULL);
    assert_null(strstr(assert_told("story.json", "no node sets 'rich'"), "'key' is set only"));
}

static void a_profit_from_buying_and_selling_is_pointed_out(void **state)
{
    (void)state;
    write_story(
        "'flags':{'gold':20}", "ann",
        "{'entry':{'words':'Hi','nextItems':['hub'],'once':true},"
        "'hub':{'nextItems':['buy','sell','bye']},'bye':{'accept':'HERO','words':'Bye'},"
        "'buy':{'accept':'HERO','words':'Buy','nextItems':['hub'],"
        "'enabledIf':'GETINT(gold) >= 12 AND NOT GETBOOL(rope)',"
        "'WSFlagName':'ADDINT(gold, -12); rope'},"
        "'sell':{'accept':'HERO','words':'Sell','nextItems':['hub'],"
        "'enabledIf':'GETBOOL(rope)','WSFlagName':'ADDINT(gold, 15); SETBOOL(rope, false)'}}",
        NULL);
    assert_null(strstr(assert_told("story.json", "without limit, by repeating ann/sell"),
                       "repeating ann/buy"));
}

static void a_silent_node_blames_what_follows_it(void **state)
{
    (void)state;
    write_story("", "ann",
                "{'entry':{'words':'Hi','nextItems':['hub','bye']},'hub':{'nextItems':['ask']},"
                "'ask':{'accept':'HERO','words':'Hm','NodeVisibilityCondition':'GETBOOL(a)'},"
                "'bye':{'words':'Bye'}}",
                NULL);
    assert_told("story.json", "all that follows it is hidden or disabled, the first by GETBOOL(a)");
}

static void a_yarn_block_is_cut_off_once(void **state)
{
    (void)state;
    scratch_file("a.yarn", "title: Start\n---\n<<declare $a = false>>\n<<declare $b = true>>\nHi\n"
                           "<<if $a>>\n=> One <<if $b>>\n=> Two <<if $b>>\n<<endif>>\n"
                           "<<if $b>>\nYes\n<<else>>\nNo\n<<endif>>\n===\n");
    const char *out = assert_told("a.yarn", "this never holds there: $a");
    assert_int_equal(count_of(out, "never holds"), 1);
    assert_contains(out, "always comes first; its condition is $b");
}

static const char *villager(const char *name, int column)
{
    return npc(name, column, 0,
               "{'entry':{'words':'Hi','nextItems':['more']},'more':{'words':'So'},"
               "'on_near':{'words':'Oi'}}",
               PROPERTY("solid", "false"));
}

// The first gate opens, the second does not, and a door behind it leads on.
static void a_region_is_reported_once_at_its_gate(void **state)
{
    (void)state;
    write_json("lever.json", "{'entry':{'words':'Clunk','WSFlagName':'pulled'}}");
    write_sized_map("cave.tmj", 12, 1, object("spawn", "start", 0, 0, ""), villager("cy", 4),
                    villager("di", 8), NULL);
    write_sized_map("hall.tmj", 30, 1, object("spawn", "start", 2, 0, ""),
                    object("prop", "lever", 0, 0, TALKS("lever.json")),
                    object("prop", "first", 6, 0, PROPERTY("presentIf", "NOT GETBOOL(pulled)")),
                    object("prop", "second", 10, 0, PROPERTY("presentIf", "NOT GETBOOL(key)")),
                    villager("ann", 16), villager("bo", 20),
                    object("door", "down", 29, 0, FILE_PROPERTY("to", "cave.tmj")), NULL);
    const char *out = assert_told(
        "hall.tmj", "the hero never comes to 'ann', 'bo', 'cy' or 1 more, beyond "
                    "'second' on hall.tmj, which stays while this holds: NOT GETBOOL(key)");
    assert_int_equal(count_of(out, "never comes"), 1);
    assert_contains(out, "ann/entry \"Hi\", nor 11 nodes behind it");
    assert_contains(out, "no node sets 'key'");
    assert_contains(run_command("hearsay explore hall.tmj --json").out, "\"di/more\"");
}

static void a_door_that_is_never_there_is_the_gate(void **state)
{
    (void)state;
    write_sized_map("cave.tmj", 12, 1, object("spawn", "start", 0, 0, ""), villager("cy", 4), NULL);
    write_sized_map(
        "hall.tmj", 30, 1, object("spawn", "start", 2, 0, ""),
        object("door", "down", 0, 0,
               FILE_PROPERTY("to", "cave.tmj") "," PROPERTY("presentIf", "GETBOOL(dug)")),
        npc("ghost", 4, 0, "{'entry':{'words':'Boo'}}", PROPERTY("presentIf", "GETBOOL(night)")),
        wall(10, 0, 1, 1), villager("ann", 16), villager("bo", 20), NULL);
    assert_told("hall.tmj", "'cy', beyond the door 'down' on hall.tmj, as this presentIf is false");
    assert_told("hall.tmj", "the hero never comes to 'ann' or 'bo' on hall.tmj");
    assert_told("hall.tmj", "never finds it there, as this presentIf is false: GETBOOL(night)");
}

static void the_report_names_the_culprit_and_the_reward(void **state)
{
    (void)state;
    write_story("'always':['GETINT(coins) < 2']", "ann",
                "{'entry':{'words':'Work','WSFlagName':'ADDINT(coins, 1)','nextItems':['paid']},"
                "'paid':{'words':'Here'}}",
                NULL);
    assert_told("story.json", "can be raised without limit, by repeating ann/entry");
    assert_contains(run_command("hearsay report story.json -o - | sed 's/<[^>]*>//g'").out,
                    "Broken by ann/entry");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_flag_that_never_changes_is_named),
        cmocka_unit_test(a_flag_that_is_as_wanted_is_not_blamed),
        cmocka_unit_test(a_profit_from_buying_and_selling_is_pointed_out),
        cmocka_unit_test(a_silent_node_blames_what_follows_it),
        cmocka_unit_test(a_yarn_block_is_cut_off_once),
        cmocka_unit_test(a_region_is_reported_once_at_its_gate),
        cmocka_unit_test(a_door_that_is_never_there_is_the_gate),
        cmocka_unit_test(the_report_names_the_culprit_and_the_reward)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
