// Each kind of fault, and each reduction, on a story small enough to work out on paper.
#include "explore/answers.h"

static void dead_end_and_error_have_shortest_routes(void **state)
{
    (void)state;
    Answer answer = explore(write_story(
        "", "ann",
        "{'entry':{'words':'Hi','nextItems':['long','give','share']},"
        "'long':{'accept':'HERO','words':'Well','nextItems':['give']},"
        "'give':{'accept':'HERO','words':'Here','nextItems':['who']},"
        "'who':{'words':'Who?','nextItems':['secret']},"
        "'secret':{'accept':'HERO','words':'Me','NodeVisibilityCondition':'GETBOOL(known)'},"
        "'share':{'accept':'HERO','words':'Split','nextItems':['each']},"
        "'each':{'words':'{GETINT(gold) / GETINT(friends)} each'}}",
        NULL));
    assert_string_equal(answer.faults, "dead-end@ann/who(2) error@ann/each(2)");
    assert_string_equal(answer.unreached, "ann/secret");
}

static void trap_needs_a_failed_roll(void **state)
{
    (void)state;
    Answer answer = explore(write_story(
        "", "ann",
        "{'entry':{'words':'Hi','nextItems':['try']},"
        "'try':{'accept':'HERO','words':'Try','check':{'difficulty':7,'fail':['jail']}},"
        "'jail':{'words':'Stay','nextItems':['wait']},"
        "'wait':{'accept':'HERO','words':'Wait','nextItems':['jail']}}",
        NULL));
    assert_string_equal(answer.faults, "dead-end@ann/entry(3) trap@ann/jail(2)");
}

static void impossible_rolls_are_not_taken(void **state)
{
    (void)state;
    Answer answer = explore(write_story(
        "", "ann",
        "{'entry':{'words':'Hi','nextItems':['hard','easy']},"
        "'hard':{'accept':'HERO','words':'A','nextItems':['won'],'check':{'difficulty':13}},"
        "'easy':{'accept':'HERO','words':'B','check':{'difficulty':2,'fail':['lost'],'retry':'"
        "always'}},"
        "'won':{'words':'Won'},'lost':{'words':'Lost'}}",
        NULL));
    assert_string_equal(answer.unreached, "ann/lost ann/won");
}

static void only_the_talk_that_loses_the_ending_is_blamed(void **state)
{
    (void)state;
    Answer answer = explore(write_story(
        "", "well",
        "{'entry':{'words':'Deep','nextItems':['drop','go']},"
        "'drop':{'accept':'HERO','words':'Drop','WSFlagName':'lost','nextItems':['go']},"
        "'go':{'accept':'HERO','words':'Go'}}",
        "gate",
        "{'entry':{'words':'Open','NodeVisibilityCondition':'NOT GETBOOL(lost)','ending':'out'}}",
        "cat", "{'entry':{'words':'Mew'}}", NULL));
    assert_string_equal(answer.faults, "soft-lock@well/go(3)");
    assert_string_equal(answer.endings, "out(1)");
}

static void a_rule_is_tested_only_between_talks(void **state)
{
    (void)state;
    Answer answer = explore(
        write_story("'flags':{'coins':3},'always':['GETINT(coins) >= 0']", "shop",
                    "{'entry':{'words':'Buy?','nextItems':['pie','loan']},"
                    "'pie':{'accept':'HERO','words':'Pie','WSFlagName':'ADDINT(coins,-2)','"
                    "enabledIf':'GETINT(coins) > 0'},"
                    "'loan':{'accept':'HERO','words':'Lend','WSFlagName':'ADDINT(coins,-9)','"
                    "nextItems':['back']},"
                    "'back':{'accept':'HERO','words':'Repay','WSFlagName':'ADDINT(coins,9)'}}",
                    NULL));
    assert_string_equal(answer.faults, "broken-rule@shop/pie(4)");
}

static void the_host_sets_its_flags_in_routes(void **state)
{
    (void)state;
    Answer answer = explore(write_story(
        "'hostFlags':{'the sky':['day','night']}", "owl",
        "{'entry':{'words':'Hoo','NodeVisibilityCondition':'GETSTR(`the sky`) == `night`'}}",
        NULL));
    assert_string_equal(answer.reached, "owl/entry(2)");
}

static void barks_need_their_event_and_their_condition(void **state)
{
    (void)state;
    Answer answer = explore(write_story(
        "", "ann", "{'entry':{'words':'Hi','WSFlagName':'EMIT(shout)'},'on_shout':{'words':'Me?'}}",
        "bo",
        "{'entry':{'words':'Hi'},'on_near':{'words':'Psst'},'on_rain':{'words':'Wet'},"
        "'on_shout':{'nextItems':['rich','poor']},'poor':{'words':'Hush'},"
        "'rich':{'words':'Sir','NodeVisibilityCondition':'GETBOOL(rich)'}}",
        NULL));
    assert_string_equal(answer.unreached, "ann/on_shout bo/on_rain bo/rich");
}

static const char *counter_story(const char *step, const char *condition)
{
    return write_story(
        "", "ann",
        formatted("{'entry':{'words':'Hi','WSFlagName':'%s','nextItems':['far','near']},"
                  "'far':{'words':'Far','NodeVisibilityCondition':'%s'},"
                  "'near':{'words':'Near {GETINT(n)}'}}",
                  step, condition),
        NULL);
}

static void counts_are_capped_only_when_that_is_safe(void **state)
{
    (void)state;
    assert_contains(explore(counter_story("ADDINT(n, 1)", "GETINT(n) > 40")).reached, "far(41)");
    assert_contains(explore(counter_story("ADDINT(n, -2)", "GETINT(n) == -8")).reached, "far(4)");
    assert_contains(explore(counter_story("", "VISITS(entry) >= 7")).reached, "far(7)");
    assert_string_equal(explore(counter_story("ADDINT(n, 2)", "GETINT(n) == 7")).unreached,
                        "ann/far");
    assert_int_equal(explore(counter_story("ADDINT(n, 1)", "false")).states, 1);

    HsExploreOptions limit = {.max_states = 9000};
    Answer endless = explore_with(counter_story("ADDINT(n, 1)", "GETINT(n) * 2 == 7"), limit);
    assert_false(endless.complete);
    assert_int_equal(endless.states, 9000);
    assert_string_equal(endless.growing, "n");
    assert_string_equal(explore_with(counter_story("", "VISITS(entry) * 2 == 5"), limit).growing,
                        "VISITS(ann/entry)");
    assert_string_equal(explore(counter_story("", "VISITS(entry) % 2 == 5")).unreached, "ann/far");
}

static void a_cut_search_claims_no_soft_lock(void **state)
{
    (void)state;
    const char *path = write_story(
        "", "ann",
        "{'entry':{'words':'Hi','WSFlagName':'ADDINT(n, "
        "1)','nextItems':['won','on']},'on':{'words':'On'},"
        "'won':{'words':'Won','NodeVisibilityCondition':'GETINT(n) == 500','ending':'far'}}",
        NULL);
    Answer answer = explore_with(path, (HsExploreOptions){.max_states = 100});
    assert_false(answer.complete);
    assert_string_equal(answer.faults, "");
    assert_string_equal(explore(path).endings, "far(500)");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(dead_end_and_error_have_shortest_routes),
        cmocka_unit_test(trap_needs_a_failed_roll),
        cmocka_unit_test(impossible_rolls_are_not_taken),
        cmocka_unit_test(only_the_talk_that_loses_the_ending_is_blamed),
        cmocka_unit_test(a_rule_is_tested_only_between_talks),
        cmocka_unit_test(the_host_sets_its_flags_in_routes),
        cmocka_unit_test(barks_need_their_event_and_their_condition),
        cmocka_unit_test(counts_are_capped_only_when_that_is_safe),
        cmocka_unit_test(a_cut_search_claims_no_soft_lock)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
