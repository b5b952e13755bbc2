// On seeded random stories, the reduced search gives the same answer as the unreduced one, down to
// the length of every route.
#include "explore/answers.h"
#include "explore/author.h"

enum { STORIES = 300 };

static void reductions_change_no_answer(void **state)
{
    (void)state;
    int count = story_count(STORIES);
    int compared = 0;
    int split = 0;
    int with_soft_lock = 0;
    for (uint64_t seed = 1; seed <= (uint64_t)count; seed++) {
        const char *path = write_random_story(seed);
        Answer full = explore_with(
            path,
            (HsExploreOptions){.method = HS_METHOD_PLAIN, .unreduced = true, .max_states = 5000});
        if (!full.complete) {
            continue;
        }
        Answer reduced = explore_with(path, (HsExploreOptions){.method = HS_METHOD_PLAIN});
        assert_true(reduced.complete);
        const char *pairs[][2] = {{reduced.faults, full.faults},
                                  {reduced.endings, full.endings},
                                  {reduced.reached, full.reached}};
        for (size_t i = 0; i < HS_COUNT(pairs); i++) {
            if (strcmp(pairs[i][0], pairs[i][1]) != 0) {
                fail_msg("seed %d\n  reduced: %s\nunreduced: %s", (int)seed, pairs[i][0],
                         pairs[i][1]);
            }
        }
        compared++;
        split += reduced.parts > 1;
        with_soft_lock += strstr(reduced.faults, "soft-lock@p") != NULL;
    }
    print_message("%d compared, %d split into parts, %d with a soft lock after the start\n",
                  compared, split, with_soft_lock);
    assert_true(compared > count / 2 && split > count / 16 && with_soft_lock > count / 100);
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(reductions_change_no_answer)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
