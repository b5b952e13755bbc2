// Loads the input as a config and plays a little of it, with a bark and with explanations.
#include "library.h"

static void read_bark(void *user, const HearsayMessage *message)
{
    (void)user;
    REQUIRE(message->beat->kind != HEARSAY_BARK || hs_is_utf8(message->beat->line.words));
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    HearsayWorld *world = hearsay_create(NULL);
    HearsaySource source = source_of(data, size);
    const char *name = NULL;
    if (accepted(world, hearsay_load(world, &source, &name)) &&
        accepted(world, hearsay_attach(world, "npc", name))) {
        accepted(world, hearsay_verify(world));
        hearsay_explain(world, size % 2 == 0);
        hearsay_register(world, "npc", read_bark, NULL);
        hearsay_send(world, &(HearsayPost){.event.name = "near"});
        for (size_t talk = 0; talk < 2 && hearsay_start(world, "npc", NULL) == HEARSAY_OK; talk++) {
            play_on(world, size / 2 + talk);
            hearsay_stop(world);
        }
    }
    hearsay_destroy(world);
    return 0;
}
