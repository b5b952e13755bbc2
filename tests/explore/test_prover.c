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
        const char *mine = names_in(pairs[i][0], kinds_only || proven.may_have_more);
        const char *theirs = names_in(pairs[i][1], kinds_only || proven.may_have_more);
        if (!is_part_of(mine, theirs) || (proven.complete && !is_part_of(theirs, mine))) {
            fail_msg("seed %d\nprover: %s\n plain: %s", (int)seed, pairs[i][0], pairs[i][1]);
        }
    }
}

static void the_prover_agrees_with_the_plain_search(void **state)
{
    (void)state;
    int count = story_count(STORIES);
    int compared = 0;
    int decided = 0;
    for (uint64_t seed = 1; seed <= (uint64_t)count; seed++) {
        const char *path = write_random_story(seed);
        Answer plain =
            explore_with(path, (HsExploreOptions){.method = HS_METHOD_PLAIN, .max_states = 3000});
        if (!plain.complete) {
            continue;
        }
        // Guided play would find nearly all there is, and leave the prover's own search untested.
        HsMethod method = seed / 4 % 4 == 0 ? HS_METHOD_PROVER : HS_METHOD_UNGUIDED;
        Answer proven =
            explore_with(path, (HsExploreOptions){.method = method, .max_states = 50000});
        const char *text = file_text(path);
        compare(seed, plain, proven,
                strstr(text, "hostFlags") != NULL || strstr(text, "start") != NULL);
        compared++;
        decided += proven.complete;
    }
    print_message("%d compared, %d decided\n", compared, decided);
    assert_true(compared > count / 2 && decided > compared * 2 / 3);
}

int main(void)
{
#ifndef HS_HAVE_BUDDY
    puts("skipped: this build has no prover; install libbdd-dev");
    return EXIT_SKIPPED;
#endif
    const struct CMUnitTest tests[] = {cmocka_unit_test(the_prover_agrees_with_the_plain_search)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
