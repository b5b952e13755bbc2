#include "base/names.h"

#include "base/text.h"

#include <string.h>

// A slot holds a name's number plus 1 in its low bits, and the hash's own bits above them. Most
// wrong slots are then passed without reading their strings, which would miss the cache.

uint32_t hs_hash_string(const char *text)
{
    uint32_t hash = 2166136261U; // FNV-1a
    for (; *text != '\0'; text++) {
        hash = (hash ^ (unsigned char)*text) * 16777619U;
    }
    return hash ^ (hash >> 15);
}

// The slot that holds `name`, or the empty one where it belongs.
static uint32_t *find_slot(const HsNames *names, const char *name, uint32_t hash)
{
    uint32_t mask = names->slot_count - 1;
    for (uint32_t i = hash & mask;; i = (i + 1) & mask) {
        uint32_t slot = names->slots[i];
        if (slot == 0 || ((slot & ~mask) == (hash & ~mask) &&
                          strcmp(names->list.at[(slot & mask) - 1], name) == 0)) {
            return &names->slots[i];
        }
    }
}

static void fill_slot(HsNames *names, uint32_t number, uint32_t hash)
{
    uint32_t mask = names->slot_count - 1;
    *find_slot(names, names->list.at[number], hash) = (hash & ~mask) | (number + 1);
}

bool hs_names_reserve(HsNames *names, uint32_t count)
{
    if (!HS_RESERVE(names->arena.allocator, names->list, count)) {
        return false;
    }
    uint64_t slot_count = names->slot_count > 0 ? names->slot_count : 8;
    while (slot_count * 4 < (uint64_t)count * 5) {
        slot_count *= 2;
    }
    if (slot_count == names->slot_count) {
        return true;
    }
    uint32_t *slots = slot_count <= UINT32_MAX
                          ? hs_alloc(names->arena.allocator, (size_t)slot_count, sizeof *slots)
                          : NULL;
    if (slots == NULL) {
        return false;
    }
    hs_free(names->arena.allocator, names->slots);
    names->slots = slots;
    names->slot_count = (uint32_t)slot_count;
    for (uint32_t i = 0; i < names->list.count; i++) {
        fill_slot(names, i, hs_hash_string(names->list.at[i]));
    }
    return true;
}

static uint32_t find_number(const HsNames *names, const char *name, uint32_t hash)
{
    if (names->slot_count == 0) {
        return HS_NONE;
    }
    return (*find_slot(names, name, hash) & (names->slot_count - 1)) - 1;
}

uint32_t hs_names_find(const HsNames *names, const char *name)
{
    return find_number(names, name, hs_hash_string(name));
}

uint32_t hs_names_add(HsNames *names, const char *name)
{
    uint32_t hash = hs_hash_string(name);
    uint32_t number = find_number(names, name, hash);
    if (number != HS_NONE || !hs_names_reserve(names, names->list.count + 1)) {
        return number;
    }
    const char *copy = hs_arena_string(&names->arena, name);
    if (copy == NULL) {
        return HS_NONE;
    }
    number = names->list.count++;
    names->list.at[number] = copy;
    fill_slot(names, number, hash);
    return number;
}

const char *hs_names_nearest(const HsNames *names, const char *typo)
{
    return hs_nearest(typo, names->list.at, names->list.count);
}

void hs_names_free(HsNames *names)
{
    const HsAllocator *allocator = names->arena.allocator;
    hs_free(allocator, names->slots);
    hs_free(allocator, (void *)names->list.at);
    hs_arena_free(&names->arena);
    *names = (HsNames){.arena.allocator = allocator};
}
