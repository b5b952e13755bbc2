// Sets the input as the translation and plays a talk in it.
#include "library.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    HearsayWorld *world = ferry_world();
    HearsaySource source = source_of(data, size);
    if (accepted(world, hearsay_set_translation(world, &source))) {
        REQUIRE(hearsay_start(world, "npc", NULL) == HEARSAY_OK);
        play_on(world, size);
    }
    hearsay_destroy(world);
    return 0;
}
