// names.h: numbers distinct strings 0, 1, 2... so that everything after loading compares integers.
#ifndef HS_NAMES_H
#define HS_NAMES_H

#include "base/memory.h"

// Zeroed is empty. To use the host's allocator, set `arena.allocator`.
typedef struct {
    HsArena arena;
    HS_ARRAY(const char *) list; // By number. The strings never move.
    uint32_t *slots;
    uint32_t slot_count;
    bool removable;  // Set it before the first name. Each then has a block of its own.
    uint32_t lowest; // No number below this one is free.
} HsNames;

// The name's number, new or old; HS_NONE when out of memory.
uint32_t hs_names_add(HsNames *names, const char *name);
// Makes room for `count` names in all.
bool hs_names_reserve(HsNames *names, uint32_t count);
// HS_NONE if it is not there.
uint32_t hs_names_find(const HsNames *names, const char *name);
// The name that `typo` most likely meant, or NULL if none is near. It reads every name.
const char *hs_names_nearest(const HsNames *names, const char *typo);
// Its number is listed as "" until a new name takes it, or leaves the list if it was the last.
void hs_names_remove(HsNames *names, uint32_t number);
void hs_names_free(HsNames *names);

uint32_t hs_hash_string(const char *text);

#endif
