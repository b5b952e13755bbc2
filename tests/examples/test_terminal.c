// Runs the terminal examples as a reader would.
#include "support/support.h"

#define GUARD "'" SOURCE_DIR "/engine/examples/guard.json'"

static void minimal_plays_a_whole_dialogue(void **state)
{
    (void)state;
    Run run = run_command("printf '2\\nx\\n1\\n1\\n' | example-minimal " GUARD);
    assert_int_equal(run.status, 0);
    assert_contains(run.out, "guard: Gate's shut till dawn.\n"
                             "  1. Shut on whose orders?\n"
                             "  2. Offer five coins. (You have 3.) (not now)\n"
                             "  3. I'm the new gate inspector. [42%]\n"
                             "  4. I'll find a ditch.\n"
                             "Pick one that is on offer.\n");
    assert_contains(run.out, "(the game handles 'open_gate')\nguard: No shoes?");
    assert_contains(run.out, "(finished)\n");
    assert_contains(run_command("example-minimal " GUARD).out, "(left)\n");
    run = run_command("example-minimal none.json");
    assert_int_equal(run.status, 1);
    assert_contains(run.err, "none.json: error: cannot read");
}

static void group_shows_three_observers(void **state)
{
    (void)state;
    Run run = run_command("example-group");
    assert_int_equal(run.status, 0);
    assert_string_equal(run.out, "slime: Blub.\n"
                                 "> Stomp on it.\n"
                                 "(the slime dies and unregisters)\n"
                                 "(the crow hears 'splat' from slime)\n"
                                 "crow, in a bubble: Dinner!\n"
                                 "(the talk with slime ended: left)\n"
                                 "(the crow hears 'nightfall' from the clock)\n");
}

#define SMITHY "'" SOURCE_DIR "/engine/examples/smithy'"

static void host_keeps_its_own_state(void **state)
{
    (void)state;
    Run run = run_command("printf '1\\n1\\n2\\n1\\n3\\n' | example-host " SMITHY);
    assert_int_equal(run.status, 0);
    assert_contains(run.out, "HERO: Make me a sword.\n"
                             "*clang*\n        (Ada, at the back: Your turn on the bellows.)\n"
                             "*clang*\n        (Col, at the back: I did them in spring.)\n"
                             "*clang*\nsmith: Cracked. That one was practice.\n"
                             "        (Ada, at the back: A customer. Look busy.)\n"
                             "  1. Make me a sword. (not now)\n");
    assert_contains(run.out, "smith: Take one. That makes 2 bars.\n");
    assert_contains(run.out, "*clang*\nsmith: Hear that?");
    assert_contains(run.out, "HERO: I'll see if it cuts.\n(ending)");
    assert_string_equal(run_command("hearsay check --strict " SMITHY "/story.json").err, "");
    assert_contains(run_command("hearsay explore " SMITHY "/story.json").out, "Proven");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(minimal_plays_a_whole_dialogue),
        cmocka_unit_test(group_shows_three_observers),
        cmocka_unit_test(host_keeps_its_own_state),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
