// bench-hearsay FILE STEPS: walks the workload through the public API, as a game would.
#include "bench.h"

#include <hearsay.h>

typedef struct {
    size_t calls, bytes;
} Heap;

// Keeps each block's size in front of it.
static void *count_memory(void *user, void *memory, size_t size)
{
    Heap *heap = user;
    max_align_t *block = memory != NULL ? (max_align_t *)memory - 1 : NULL;
    heap->calls++;
    heap->bytes += size - (block != NULL ? *(size_t *)block : 0);
    if (size == 0) {
        free(block);
        return NULL;
    }
    block = realloc(block, sizeof *block + size);
    require(block != NULL, "out of memory");
    *(size_t *)block = size;
    return block + 1;
}

static const char *volatile shown; // Stands in for the screen.

static const HearsayMenu *run_to_menu(HearsayWorld *world)
{
    const HearsayBeat *beat = hearsay_next(world);
    for (; beat->kind == HEARSAY_LINE; beat = hearsay_next(world)) {
        shown = beat->line.words;
    }
    require(beat->kind == HEARSAY_MENU, "the talk ended");
    for (size_t i = 0; i < beat->menu.count; i++) {
        shown = beat->menu.options[i].label;
    }
    return &beat->menu;
}

int main(int argc, char **argv)
{
    require(argc == 3, "usage: bench-hearsay FILE STEPS");
    long steps = strtol(argv[2], NULL, 10);
    Heap heap = {0};
    const char *config = NULL;
    double start = cpu_seconds();
    HearsayWorld *world =
        hearsay_create(&(HearsayOptions){.reallocate = count_memory, .user = &heap});
    bool ready = hearsay_load_file(world, argv[1], &config) == HEARSAY_OK &&
                 hearsay_attach(world, "host", config) == HEARSAY_OK &&
                 hearsay_start(world, "host", "entry") == HEARSAY_OK;
    require(ready, hearsay_error(world));
    Heap when_loaded = heap;
    double loaded = cpu_seconds();

    Player player = {0};
    for (long step = 0; step < steps; step++) {
        hearsay_choose(world, pick(&player, (uint32_t)run_to_menu(world)->count));
    }
    run_to_menu(world);
    double walked = cpu_seconds();

    for (int i = 0; i < FLAG_COUNT; i++) {
        char name[16];
        snprintf(name, sizeof name, "f%d", i);
        add_to_checksum(&player, (uint32_t)hearsay_get_int(world, name));
    }
    printf("load %f walk %f checksum %lu kept %zu allocations %zu\n", loaded - start,
           walked - loaded, (unsigned long)player.checksum, when_loaded.bytes,
           heap.calls - when_loaded.calls);
    hearsay_destroy(world);
    return 0;
}
