// On seeded random stories, the prover never contradicts the plain search, and mostly decides.
#include "explore/answers.h"
#include "explore/author.h"

enum { STORIES = 200 };

// The words without their routes' lengths, with a space at each end. A soft lock or a broken rule
// that a door or the host brings about is put down to whichever node the route entered last, so
// with `kinds_only` those lose their nodes.
static const char *names_in(const char *words, bool kinds_only)
{
    const char *names = " ";
    while (*words != '\0') {
        bool is_vague = kinds_only && (strncmp(words, "soft-lock@", 10) == 0 ||
                                       strncmp(words, "broken-rule@", 12) == 0);
        const char *name = formatted(" %.*s ", (int)strcspn(words, is_vague ? "@" : "( "), words);
        names = strstr(names, name) != NULL ? names : formatted("%s%s", names, name + 1);
        words += strcspn(words, " ");
        words += *words == ' ';
    }
    return names;
}

static bool is_part_of(const char *part, const char *whole)
{
    for (const char *at = part; at[1] != '\0'; at += 1 + strcspn(at + 1, " ")) {
        if (strstr(whole, formatted(" %.*s ", (int)strcspn(at + 1, " "), at + 1)) == NULL) {
            return false;
        }
    }
    return true;
}

static void compare(uint64_t seed, Answer plain, Answer proven, bool kinds_only)
{
    const char *pairs[][2] = {{proven.faults, plain.faults},
                              {proven.endings, plain.endings},
                              {proven.reached, plain.reached},
                              {proven.refuted, plain.refuted}};
    for (size_t i = 0; i < HS_COUNT(pairs); i++) {
        bool misses_nodes = kinds_only || proven.may_have_more;
        if (!is_part_of(names_in(pairs[i][0], kinds_only), names_in(pairs[i][1], kinds_only)) ||
            (proven.complete && !is_part_of(names_in(pairs[i][1], misses_nodes),
                                            names_in(pairs[i][0], misses_nodes)))) {
            fail_msg("seed %d\nprover: %s\n plain: %s", (int)seed, pairs[i][0], pairs[i][1]);
        }
    }
}

// `least_decided` is in hundredths.
static void compare_stories(const char *(*write)(uint64_t seed), uint64_t states, int least_decided)
{
    int count = story_count(STORIES);
    int compared = 0;
    int decided = 0;
    for (uint64_t seed = 1; seed <= (uint64_t)count; seed++) {
        const char *path = write(seed);
        Answer plain =
            explore_with(path, (HsExploreOptions){.method = HS_METHOD_PLAIN, .max_states = states});
        if (!plain.complete) {
            continue;
        }
        // Guided play would find nearly all there is, and leave the prover's own search untested.
        HsMethod method = seed / 4 % 4 == 0 ? HS_METHOD_PROVER : HS_METHOD_UNGUIDED;
        Answer proven =
            explore_with(path, (HsExploreOptions){.method = method, .max_states = 200000});
        const char *text = file_text(path);
        compare(seed, plain, proven,
                strstr(text, "hostFlags") != NULL || strstr(text, "start") != NULL ||
                    proven.lock_may_be_late);
        compared++;
        decided += proven.complete;
    }
    print_message("%d compared, %d decided\n", compared, decided);
    assert_true(compared > count / 2 && 100 * decided >= least_decided * compared);
}

// About a quarter of these have a talk that runs away, past which the prover cannot see.
static void the_prover_agrees_on_stories_with_every_feature(void **state)
{
    (void)state;
    compare_stories(write_random_story, 3000, 67);
}

static void the_prover_agrees_on_stories_of_money_and_quests(void **state)
{
    (void)state;
    compare_stories(write_random_trade, 30000, 97);
}

static void the_prover_agrees_on_yarn_scripts(void **state)
{
    (void)state;
    compare_stories(write_random_script, 10000, 85);
}

static void the_prover_agrees_on_wide_counters(void **state)
{
    (void)state;
    compare_stories(write_random_grind, 30000, 85);
}

int main(void)
{
#ifndef HS_HAVE_BUDDY
    puts("skipped: this build has no prover; install libbdd-dev");
    return EXIT_SKIPPED;
#endif
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_prover_agrees_on_stories_with_every_feature),
        cmocka_unit_test(the_prover_agrees_on_stories_of_money_and_quests),
        cmocka_unit_test(the_prover_agrees_on_yarn_scripts),
        cmocka_unit_test(the_prover_agrees_on_wide_counters)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
