// Restores the input in the middle of a talk and plays on. A refusal must change nothing.
#include "library.h"

#include "base/memory.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    HearsayWorld *world = ferry_world();
    hearsay_start(world, "npc", NULL);
    hearsay_next(world);
    const char *text = NULL;
    REQUIRE(hearsay_save(world, NULL, &text) == HEARSAY_OK);
    char *before = hs_copy_string(NULL, text);
    REQUIRE(before != NULL);
    HearsaySource source = source_of(data, size);
    const char *host = NULL;
    bool restored = accepted(world, hearsay_restore(world, &source, &host));
    REQUIRE(hearsay_save(world, host, &text) == HEARSAY_OK);
    REQUIRE(restored || strcmp(text, before) == 0);
    play_on(world, size);
    free(before);
    hearsay_destroy(world);
    return 0;
}
