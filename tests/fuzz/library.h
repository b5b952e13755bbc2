// library.h: what the targets for the dialogue library share.
#ifndef TEST_FUZZ_LIBRARY_H
#define TEST_FUZZ_LIBRARY_H

#include "fuzz.h"

#include "base/text.h"

#include <hearsay.h>

#include <string.h>

// A world in which "npc" speaks from the config of the saves' fixtures.
static inline HearsayWorld *ferry_world(void)
{
    HearsayWorld *world = hearsay_create(NULL);
    REQUIRE(hearsay_load_file(world, SOURCE_DIR "/tests/dialogue/format-1/ferry.json", NULL) ==
            HEARSAY_OK);
    REQUIRE(hearsay_attach(world, "npc", "ferry") == HEARSAY_OK);
    return world;
}

static inline HearsaySource source_of(const uint8_t *data, size_t size)
{
    return (HearsaySource){
        .text = size > 0 ? (const char *)data : "", .length = size, .name = "npc"};
}

// Checks that a refusal has a message that is fit to print.
static inline bool accepted(const HearsayWorld *world, HearsayStatus status)
{
    const char *error = hearsay_error(world);
    REQUIRE(status != HEARSAY_NO_MEMORY && (status == HEARSAY_OK) == (error[0] == '\0'));
    REQUIRE(hs_is_utf8(error) && strpbrk(error, "\n\r\x1B") == NULL);
    return status == HEARSAY_OK;
}

// Plays a few beats of the talk in hand. At each, the world must be able to read its own save.
static inline void play_on(HearsayWorld *world, size_t choice)
{
    const HearsayBeat *beat = NULL;
    for (int i = 0; i < 16 && (beat = hearsay_next(world)) != NULL; i++) {
        REQUIRE(beat->kind != HEARSAY_LINE || hs_is_utf8(beat->line.words));
        if (beat->kind == HEARSAY_MENU) {
            size_t index = choice++ % beat->menu.count;
            REQUIRE(hs_is_utf8(beat->menu.options[index].label));
            bool enabled = beat->menu.options[index].enabled;
            REQUIRE(accepted(world, hearsay_choose(world, index)) == enabled);
        }
        if (i % 5 == 3) {
            HearsaySource save = {0};
            REQUIRE(hearsay_save(world, NULL, &save.text) == HEARSAY_OK);
            REQUIRE(hearsay_restore(world, &save, NULL) == HEARSAY_OK);
        }
    }
}

#endif
