// sets.h: sets of states as binary decision diagrams, from the BuDDy library.
//
// BuDDy's state is global, so only one thread at a time may have the sets open. A result lasts
// until hs_sets_release() drops it, unless hs_set_keep() has stored it.
#ifndef HS_SETS_H
#define HS_SETS_H

#include "base/memory.h"

typedef int HsSet;

enum { HS_EMPTY, HS_FULL };

// Lower bits are nearer the root. Returns false when out of memory.
bool hs_sets_open(uint32_t bits);
void hs_sets_close(void);

// Whether the nodes have run out since the last hs_sets_recover(). Results then mean nothing.
bool hs_sets_overflowed(void);
void hs_sets_recover(void);
// The operations done and the nodes made so far, and an estimate of those read.
uint64_t hs_sets_work(void);

uint32_t hs_sets_mark(void);
// Drops the results since the mark.
void hs_sets_release(uint32_t mark);
// Stores `set`, and drops what the slot held.
void hs_set_keep(HsSet *slot, HsSet set);

HsSet hs_set_of_bit(uint32_t bit);
HsSet hs_complement(HsSet a);
HsSet hs_intersect(HsSet a, HsSet b);
HsSet hs_unite(HsSet a, HsSet b);
HsSet hs_set_if(HsSet condition, HsSet then, HsSet otherwise);
// Fixes the bits that `values`, a single assignment, mentions.
HsSet hs_set_given(HsSet set, HsSet values);

// A number is held in the bits first, first + 2, ..., and its next value in those between.
typedef struct {
    uint32_t first, count;
} HsBits;

// The states from which some change, or every change, that `relation` allows leads into `set`.
HsSet hs_set_before(HsSet set, HsSet relation, HsBits bits, bool every);

// In nodes.
uint32_t hs_set_size(HsSet set);

typedef bool HsBitReader(const void *user, uint32_t bit);
bool hs_set_has(HsSet set, HsBitReader *read, const void *user);
// Follows one path to a part of a set that is not empty. `bits` gets 0 or 1 for each bit on the
// path, and is left alone elsewhere. Where both will do, it takes what `read` gives.
void hs_set_pick(HsSet set, HsBitReader *read, const void *user, int8_t *bits);
// Sets `used[bit]` for each bit that the set depends on.
void hs_set_support(HsSet set, bool *used);

#endif
