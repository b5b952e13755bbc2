// Stories of the sizes and habits that docs/proving.md measures are decided within the default
// budget, which counts work and not time.
#include "explore/answers.h"

#include <glob.h>

static void run_script(const char *call)
{
    assert_int_equal(run_command("python3 -B '%s/tests/bench/'%s", SOURCE_DIR, call).status, 0);
}

// The faults and unreached nodes of an answer that must be complete.
static const char *decide(const char *story, int status)
{
    Run run = run_command("hearsay explore --json '%s'", story);
    assert_int_equal(run.status, status);
    cJSON *answer = cJSON_Parse(run.out);
    assert_true(cJSON_IsTrue(cJSON_GetObjectItem(answer, "complete")));
    const char *words = "";
    const cJSON *item = NULL;
    cJSON_ArrayForEach(item, cJSON_GetObjectItem(answer, "faults"))
    {
        words = formatted("%s%s@%s ", words, cJSON_GetObjectItem(item, "kind")->valuestring,
                          cJSON_GetObjectItem(item, "node")->valuestring);
    }
    cJSON_ArrayForEach(item, cJSON_GetObjectItem(answer, "unreached"))
    {
        words = formatted("%sunreached@%s ", words, item->valuestring);
    }
    cJSON_Delete(answer);
    return words;
}

static void each_plant_is_found_among_25_characters(void **state)
{
    (void)state;
    static const char *const plants[][2] = {{"endless", ""},
                                            {"unreached", "unreached@ferry/terror "},
                                            {"dead-end", "dead-end@ferry/secret "},
                                            {"soft-lock", "soft-lock@ferry/bribe "},
                                            {"broken-rule", "broken-rule@ferry/confession "}};
    for (size_t i = 0; i < HS_COUNT(plants); i++) {
        run_script(formatted("natural.py . 1 25 %s", plants[i][0]));
        assert_string_equal(decide("story.json", i > 0), plants[i][1]);
    }
}

static void a_hundred_characters_are_proven(void **state)
{
    (void)state;
    run_script("natural.py . 1 100");
    assert_string_equal(decide("story.json", 0), "");
}

static void slips_are_decided(void **state)
{
    (void)state;
    static const struct {
        int seed, characters;
        const char *fault;
    } cases[] = {
        {8, 10, "soft-lock@"},            // Three more prices than the wages cover.
        {37, 10, "dead-end@npc0/gossip"}, // The main path needs money that is always there.
        {26, 25, "dead-end@npc16/gossip"} // Likewise, but only as later wares are not yet on sale.
    };
    for (size_t i = 0; i < HS_COUNT(cases); i++) {
        run_script(formatted("natural.py s%zu %d %d", i, cases[i].seed, cases[i].characters));
        run_script(formatted("edits.py slips s%zu %d", i, cases[i].seed));
        const char *found = decide(formatted("s%zu/story.json", i), 1);
        assert_contains(found, cases[i].fault);
        assert_int_equal(strstr(found, "soft-lock") != NULL, i == 0);
    }
}

static void a_town_with_days_shops_and_fights_is_proven(void **state)
{
    (void)state;
    run_script("town.py . 5 5");
    assert_string_equal(decide("story.json", 0), "");
}

// The crab sets one of the new flags, and by then the lad's menu that reads it is gone.
static void the_bundled_story_bears_30_more_flags_and_topics(void **state)
{
    (void)state;
    assert_int_equal(
        run_command("cp -R '%s/maps' . && ln -s '%s/assets' .", SOURCE_DIR, SOURCE_DIR).status, 0);
    run_script("edits.py crowd maps/dialogue 1");
    assert_string_equal(decide("maps/story.json", 1),
                        "unreached@lad/repeat10 unreached@lad/repeat10_a ");
}

static void public_yarn_projects_are_decided(void **state)
{
    (void)state;
    const char *outside = getenv("HEARSAY_OUTSIDE");
    if (outside == NULL || *outside == '\0') {
        print_message("skipped: HEARSAY_OUTSIDE does not name a folder of public Yarn scripts\n");
        skip();
    }
    glob_t found;
    assert_int_equal(glob(formatted("%s/yarn/projects/*/", outside), 0, NULL, &found), 0);
    for (size_t i = 0; i < found.gl_pathc; i++) {
        assert_contains(run_command("hearsay explore --json '%s'", found.gl_pathv[i]).out,
                        "\"complete\":true");
    }
    globfree(&found);
}

int main(void)
{
#ifndef HS_HAVE_BUDDY
    puts("skipped: this build has no prover; install libbdd-dev");
    return EXIT_SKIPPED;
#endif
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_plant_is_found_among_25_characters),
        cmocka_unit_test(a_hundred_characters_are_proven),
        cmocka_unit_test(slips_are_decided),
        cmocka_unit_test(a_town_with_days_shops_and_fights_is_proven),
        cmocka_unit_test(the_bundled_story_bears_30_more_flags_and_topics),
        cmocka_unit_test(public_yarn_projects_are_decided),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
