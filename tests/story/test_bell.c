// The bundled story: its checks, a route to each ending, and fights that 1.0.0 saved.
#include "fixtures.h"

#define BELL SOURCE_DIR "/maps/story.json"
#define CASES SOURCE_DIR "/tests/story/bell/"

static void it_is_clean_in_every_language(void **state)
{
    (void)state;
    Run run = run_command("hearsay check --strict '" BELL "'");
    assert_string_equal(run.err, "");
    assert_int_equal(run.status, 0);
}

static void every_link_leads_to_a_node(void **state)
{
    (void)state;
    HsStory *story = open_story(BELL);
    for (uint32_t i = 0; i < hs_program_count(story->world); i++) {
        const HsProgram *config = hs_program_at(story->world, i);
        for (uint32_t k = 0; k < config->links.count; k++) {
            assert_in_range(config->links.at[k], 0, config->nodes.count - 1);
        }
    }
    hs_story_close(story);
}

static void each_route_reaches_its_ending(void **state)
{
    (void)state;
    static const char *const endings[] = {"ears", "light", "adrift", "stay", "official"};
    for (size_t i = 0; i < HS_COUNT(endings); i++) {
        Run run =
            run_command("hearsay play '" BELL "' --json --route '" CASES "%s.txt'", endings[i]);
        assert_string_equal(run.err, "");
        assert_contains(run.out, formatted("\"ending\":\"%s\"", endings[i]));
    }
}

// The lines that these were saved at are gone, and `was` maps them.
static void a_fight_saved_by_the_first_release_opens_at_its_menu(void **state)
{
    (void)state;
    static const char *const fights[][2] = {
        {"slime", "strike"}, {"wisp", "snuff"}, {"crab", "trip"}};
    for (size_t i = 0; i < HS_COUNT(fights); i++) {
        scratch_file("route.txt", formatted("load \"" CASES "hit-by-%s.json\"\nchoose %s pass\n",
                                            fights[i][0], fights[i][1]));
        Run run = run_command("hearsay play '" BELL "' --route route.txt");
        assert_string_equal(run.err, "");
        assert_int_equal(run.status, 0);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(it_is_clean_in_every_language),
        cmocka_unit_test(every_link_leads_to_a_node),
        cmocka_unit_test(each_route_reaches_its_ending),
        cmocka_unit_test(a_fight_saved_by_the_first_release_opens_at_its_menu),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
