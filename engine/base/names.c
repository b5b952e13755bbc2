#include "base/names.h"

#include "base/text.h"

#include <string.h>

// A slot holds a name's number plus 1 in its low bits, and the hash's own bits above them. Most
// wrong slots are then passed without reading their strings, which would miss the cache.

static const char removed_name[] = "";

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

static bool rehash(HsNames *names, uint64_t slot_count)
{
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
        if (names->list.at[i] != removed_name) {
            fill_slot(names, i, hs_hash_string(names->list.at[i]));
        }
    }
    return true;
}

bool hs_names_reserve(HsNames *names, uint32_t count)
{
    uint64_t slot_count = names->slot_count > 0 ? names->slot_count : 8;
    while (slot_count * 4 < (uint64_t)count * 5) {
        slot_count *= 2;
    }
    return HS_RESERVE(names->arena.allocator, names->list, count) &&
           (slot_count == names->slot_count || rehash(names, slot_count));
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
    const char *copy = names->removable ? hs_copy_string(names->arena.allocator, name)
                                        : hs_arena_string(&names->arena, name);
    if (copy == NULL) {
        return HS_NONE;
    }
    for (number = names->lowest;
         number < names->list.count && names->list.at[number] != removed_name;) {
        number++;
    }
    names->lowest = number + 1;
    names->list.count += number == names->list.count;
    names->list.at[number] = copy;
    fill_slot(names, number, hash);
    return number;
}

const char *hs_names_nearest(const HsNames *names, const char *typo)
{
    return hs_nearest(typo, names->list.at, names->list.count);
}

void hs_names_remove(HsNames *names, uint32_t number)
{
    const char *name = names->list.at[number];
    uint32_t mask = names->slot_count - 1;
    uint32_t *emptied = find_slot(names, name, hs_hash_string(name));
    *emptied = 0;
    // The names that follow may have been pushed along by this one, so they are placed again.
    for (uint32_t i = (uint32_t)(emptied - names->slots) + 1; names->slots[i & mask] != 0; i++) {
        uint32_t moved = (names->slots[i & mask] & mask) - 1;
        names->slots[i & mask] = 0;
        fill_slot(names, moved, hs_hash_string(names->list.at[moved]));
    }
    hs_free(names->arena.allocator, (void *)name);
    names->list.at[number] = removed_name;
    names->lowest = number < names->lowest ? number : names->lowest;
    while (names->list.count > 0 && names->list.at[names->list.count - 1] == removed_name) {
        names->list.count--;
    }
    HS_SHRINK(names->arena.allocator, names->list);
    uint32_t slot_count = names->slot_count;
    while (slot_count > 64 && slot_count / 16 > names->list.count) {
        slot_count /= 2;
    }
    if (slot_count < names->slot_count) {
        rehash(names, slot_count); // Without memory, the larger table stays.
    }
}

void hs_names_free(HsNames *names)
{
    const HsAllocator *allocator = names->arena.allocator;
    for (uint32_t i = 0; names->removable && i < names->list.count; i++) {
        hs_free(allocator, names->list.at[i] != removed_name ? (void *)names->list.at[i] : NULL);
    }
    hs_free(allocator, names->slots);
    hs_free(allocator, (void *)names->list.at);
    hs_arena_free(&names->arena);
    *names = (HsNames){.arena.allocator = allocator};
}
