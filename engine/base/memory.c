#include "base/memory.h"

#include <stdalign.h>
#include <stdlib.h>
#include <string.h>

enum { FIRST_BLOCK_SIZE = 256, LARGEST_BLOCK_SIZE = 32 * 1024 };

struct HsArenaBlock {
    struct HsArenaBlock *previous;
    alignas(max_align_t) char bytes[];
};

void *hs_realloc(const HsAllocator *allocator, void *memory, size_t size)
{
    size = size > 0 ? size : 1; // To the hook, 0 means "free".
    if (allocator != NULL && allocator->reallocate != NULL) {
        return allocator->reallocate(allocator->user, memory, size);
    }
    return realloc(memory, size);
}

void hs_free(const HsAllocator *allocator, void *memory)
{
    if (allocator == NULL || allocator->reallocate == NULL) {
        free(memory);
    } else if (memory != NULL) {
        allocator->reallocate(allocator->user, memory, 0);
    }
}

void *hs_alloc(const HsAllocator *allocator, size_t count, size_t size)
{
    if (size != 0 && count > SIZE_MAX / size) {
        return NULL;
    }
    void *memory = hs_realloc(allocator, NULL, count * size);
    return memory != NULL ? memset(memory, 0, count * size) : NULL;
}

char *hs_copy_string(const HsAllocator *allocator, const char *text)
{
    size_t size = strlen(text) + 1;
    char *copy = hs_realloc(allocator, NULL, size);
    return copy != NULL ? memcpy(copy, text, size) : NULL;
}

static void *resize_array(const HsAllocator *allocator, void *items, uint32_t *capacity,
                          size_t count, size_t size)
{
    // Indices have to fit the 31 bits that compiled code has for them.
    if (count > INT32_MAX || count > SIZE_MAX / size) {
        return items;
    }
    void *resized = hs_realloc(allocator, items, count * size);
    if (resized == NULL) {
        return items;
    }
    *capacity = (uint32_t)count;
    return resized;
}

void *hs_grow(const HsAllocator *allocator, void *items, uint32_t *capacity, size_t wanted,
              size_t size)
{
    size_t count = (size_t)*capacity + *capacity / 2 + 8;
    return resize_array(allocator, items, capacity, count > wanted ? count : wanted, size);
}

void *hs_trim(const HsAllocator *allocator, void *items, uint32_t *capacity, size_t count,
              size_t size)
{
    return count < *capacity ? resize_array(allocator, items, capacity, count, size) : items;
}

uint32_t hs_lower_bound(const uint32_t *first, uint32_t count, size_t stride, uint64_t key)
{
    uint32_t low = 0;
    for (uint32_t high = count; low < high;) {
        uint32_t middle = low + (high - low) / 2;
        if (first[middle * (stride / sizeof *first)] < key) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

static char *arena_take(HsArena *arena, size_t size, size_t alignment)
{
    size_t start = (arena->used + alignment - 1) & ~(alignment - 1);
    if (arena->block == NULL || start > arena->size || size > arena->size - start) {
        size_t room = arena->size < FIRST_BLOCK_SIZE ? FIRST_BLOCK_SIZE : arena->size * 2;
        room = room < LARGEST_BLOCK_SIZE ? room : LARGEST_BLOCK_SIZE;
        room = room > size ? room : size;
        struct HsArenaBlock *block = hs_realloc(arena->allocator, NULL, sizeof *block + room);
        if (block == NULL) {
            return NULL;
        }
        block->previous = arena->block;
        arena->block = block;
        arena->size = room;
        start = 0;
    }
    arena->used = start + size;
    return arena->block->bytes + start;
}

void *hs_arena_alloc(HsArena *arena, size_t count, size_t size)
{
    if (size != 0 && count > SIZE_MAX / 2 / size) {
        return NULL;
    }
    char *memory = arena_take(arena, count * size, alignof(max_align_t));
    return memory != NULL ? memset(memory, 0, count * size) : NULL;
}

char *hs_arena_copy(HsArena *arena, const char *text, size_t length)
{
    char *copy = arena_take(arena, length + 1, 1);
    if (copy != NULL) {
        memcpy(copy, text, length);
        copy[length] = '\0';
    }
    return copy;
}

char *hs_arena_string(HsArena *arena, const char *text)
{
    return hs_arena_copy(arena, text, strlen(text));
}

void hs_arena_free(HsArena *arena)
{
    while (arena->block != NULL) {
        struct HsArenaBlock *previous = arena->block->previous;
        hs_free(arena->allocator, arena->block);
        arena->block = previous;
    }
    arena->used = arena->size = 0;
}
