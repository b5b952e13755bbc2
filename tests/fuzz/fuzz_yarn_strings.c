// Sets the input, a CSV or a .po file, as the translation of a Yarn script. Whatever it says, the
// talk must take the same course and draw the same dice.
#include "library.h"

static const char script[] = "title: Start\n---\n"
                             "<<declare $who = \"Ann\">>\n"
                             "<<declare $n = 3>>\n"
                             "Guard: Halt! #line:a\n"
                             "{$who}: You have {$n}. #line:b\n"
                             "-> Go {dice(6)} #line:c\n"
                             "    It is late. #line:d\n"
                             "===\n";

static void play_through(HearsayWorld *world)
{
    REQUIRE(hearsay_attach(world, "npc", "yarn") == HEARSAY_OK);
    REQUIRE(hearsay_start(world, "npc", "Start") == HEARSAY_OK);
    REQUIRE(hearsay_next(world)->kind == HEARSAY_LINE);
    REQUIRE(hearsay_next(world)->kind == HEARSAY_LINE);
    REQUIRE(hearsay_next(world)->kind == HEARSAY_MENU);
    REQUIRE(hearsay_choose(world, 0) == HEARSAY_OK);
    REQUIRE(hearsay_next(world)->kind == HEARSAY_LINE);
    REQUIRE(hearsay_next(world)->kind == HEARSAY_END);
}

static HearsayWorld *script_world(void)
{
    HearsayWorld *world = hearsay_create(NULL);
    REQUIRE(hearsay_load(world, &(HearsaySource){.text = script, .file = "a.yarn"}, NULL) ==
            HEARSAY_OK);
    return world;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    HearsayWorld *world = script_world();
    HearsaySource source = source_of(data, size);
    if (accepted(world, hearsay_set_translation(world, &source))) {
        HearsayWorld *plain = script_world();
        play_through(world);
        play_through(plain);
        const char *save = NULL;
        const char *plain_save = NULL;
        REQUIRE(hearsay_save(world, NULL, &save) == HEARSAY_OK);
        REQUIRE(hearsay_save(plain, NULL, &plain_save) == HEARSAY_OK);
        REQUIRE(strcmp(save, plain_save) == 0);
        hearsay_destroy(plain);
    }
    hearsay_destroy(world);
    return 0;
}
