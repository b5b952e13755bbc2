// The long stories of tests/bench/growth.py are decided, and twice the story takes about twice the
// work.
#include "explore/answers.h"
#include "qa/explore/explorer.h"
#include "story/regions.h"

enum { STATES, NODES_ENTERED, SLICE_ACTIONS, REGION_BYTES, ROUTE_BYTES, KINDS_OF_WORK };

typedef struct {
    uint64_t counts[KINDS_OF_WORK];
    uint32_t faults, unreached, parts;
} Work;

static Work measure(const char *name, int size)
{
    Run written =
        run_command("python3 '%s/tests/bench/growth.py' --write . %s %d", SOURCE_DIR, name, size);
    assert_int_equal(written.status, 0);
    HsStory *story = open_story(scratch_path("story.json"));
    HsExploration result;
    assert_true(hs_explore(story, NULL, &result));
    assert_true(result.complete);
    assert_false(result.by_prover);
    const HsExplorer *explorer = result.explorer;
    Work work = {{[STATES] = result.states,
                  [NODES_ENTERED] = explorer->entered,
                  [REGION_BYTES] = hs_regions_size(story),
                  [ROUTE_BYTES] = explorer->traces.count * sizeof *explorer->traces.at},
                 result.faults.count,
                 result.node_count - result.reached_count,
                 result.parts};
    for (uint32_t i = 0; i < explorer->slices.count; i++) {
        work.counts[SLICE_ACTIONS] += explorer->slices.at[i].actions.count;
    }
    for (uint32_t i = 0; i < result.faults.count; i++) {
        const HsSteps *route = &result.faults.at[i].route;
        work.counts[ROUTE_BYTES] += route->steps != NULL ? route->count * sizeof *route->steps : 0;
    }
    hs_exploration_free(&result);
    hs_story_close(story);
    return work;
}

static Work assert_linear(const char *name, int size)
{
    Work half = measure(name, size / 2);
    Work whole = measure(name, size);
    for (int kind = 0; kind < KINDS_OF_WORK; kind++) {
        if (whole.counts[kind] > half.counts[kind] * 9 / 4) {
            fail_msg("%s: work of kind %d went from %llu to %llu", name, kind,
                     (unsigned long long)half.counts[kind], (unsigned long long)whole.counts[kind]);
        }
    }
    return whole;
}

static Work assert_proven_in_linear_work(const char *name, int size)
{
    Work work = assert_linear(name, size);
    assert_int_equal(work.faults + work.unreached, 0);
    return work;
}

static void options_that_return_through_a_hub(void **state)
{
    (void)state;
    assert_proven_in_linear_work("hub", 200);
    assert_proven_in_linear_work("hub-and-bye", 200);
    assert_proven_in_linear_work("hub-and-follow-up", 200);
}

static void a_chain_of_quests(void **state)
{
    (void)state;
    assert_proven_in_linear_work("quests", 600);
    assert_proven_in_linear_work("quests-backward", 200);
    assert_proven_in_linear_work("quests-by-stage", 200);
    assert_proven_in_linear_work("quests-without-menus", 600);
    assert_proven_in_linear_work("quests-one-giver", 200);
}

static void solid_pickups(void **state)
{
    (void)state;
    assert_int_equal(assert_proven_in_linear_work("pickups", 400).parts, 400);
    assert_int_equal(assert_proven_in_linear_work("pickups-in-rows", 400).parts, 400);
    assert_int_equal(assert_proven_in_linear_work("pickups-scattered", 400).parts, 400);
    assert_int_equal(assert_proven_in_linear_work("pickups-in-heaps", 360).parts, 360);
}

static void a_crowd_with_one_config(void **state)
{
    (void)state;
    // More than the states at which a wide search is usually given up.
    assert_int_equal(measure("crowd", 25000).counts[STATES], 25001);
    assert_proven_in_linear_work("crowd-mindful-on-a-map", 400);
}

static void dead_ends_along_a_chain(void **state)
{
    (void)state;
    assert_int_equal(assert_linear("dead-ends", 200).faults, 200);
}

// A talk that changed nothing is tried again once a look-ahead can see something new.
static void a_sleeping_talk_wakes_for_what_a_silent_node_adds(void **state)
{
    (void)state;
    Answer answer = explore(write_story(
        "", "ann",
        "{'entry':{'words':'Hi','nextItems':['peek','no']},'no':{'words':'No'},"
        "'peek':{'WSFlagName':'ADDINT(n, 5)','nextItems':['yes']},"
        "'yes':{'words':'Yes','NodeVisibilityCondition':'GETINT(n) == 8','ending':'won'}}",
        "bob",
        "{'entry':{'words':'More','NodeVisibilityCondition':'GETINT(n) < 3',"
        "'WSFlagName':'ADDINT(n, 1)'}}",
        NULL));
    assert_string_equal(answer.endings, "won(4)");
}

// Only the first states keep the moves that led to them, and the others are played again.
static void a_route_is_retraced_far_from_the_start(void **state)
{
    (void)state;
    const char *path =
        write_story("", "ann",
                    "{'entry':{'words':'Hi','nextItems':['bye','a','b','win']},'bye':{'accept':'"
                    "HERO','words':'Bye'},"
                    "'a':{'accept':'HERO','words':'A','WSFlagName':'ADDINT(a, 1)'},"
                    "'b':{'accept':'HERO','words':'B','WSFlagName':'ADDINT(b, 1)'},"
                    "'win':{'accept':'HERO','words':'Won','ending':'won',"
                    "'NodeVisibilityCondition':'GETINT(a) >= 180 AND GETINT(b) >= 180'}}",
                    NULL);
    Answer answer = explore_with(path, (HsExploreOptions){.method = HS_METHOD_PLAIN});
    assert_true(answer.states > 60000);
    assert_string_equal(answer.endings, "won(722)");
}

// A footnote returns to the menu that it was chosen from, so its outcome is not shared.
static void a_wide_menu_keeps_its_own_footnotes(void **state)
{
    (void)state;
    const char *nodes = "";
    const char *hub = "'note'";
    for (int i = 0; i < 20; i++) {
        hub = formatted("%s,'ask%d'", hub, i);
        nodes = formatted("%s,'ask%d':{'accept':'HERO','words':'Ask','nextItems':['hub','own%d']},"
                          "'own%d':{'accept':'HERO','words':'Oh','NodeVisibilityCondition':"
                          "'GETBOOL(noted)'}",
                          nodes, i, i, i);
    }
    Answer answer = explore(write_story(
        "", "ann",
        formatted("{'entry':{'words':'Hi','nextItems':['ask0']},'hub':{'nextItems':[%s]},"
                  "'note':{'accept':'HERO','words':'Hm','footnote':true,"
                  "'WSFlagName':'noted'}%s}",
                  hub, nodes),
        NULL));
    assert_contains(answer.reached, "ann/own19(5)");
    assert_int_equal(answer.states, 44);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(options_that_return_through_a_hub),
        cmocka_unit_test(a_chain_of_quests),
        cmocka_unit_test(solid_pickups),
        cmocka_unit_test(a_crowd_with_one_config),
        cmocka_unit_test(dead_ends_along_a_chain),
        cmocka_unit_test(a_sleeping_talk_wakes_for_what_a_silent_node_adds),
        cmocka_unit_test(a_route_is_retraced_far_from_the_start),
        cmocka_unit_test(a_wide_menu_keeps_its_own_footnotes)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
