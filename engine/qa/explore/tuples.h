// tuples.h: numbers distinct tuples of four integers 0, 1, 2..., as names.h does for strings.
#ifndef HS_TUPLES_H
#define HS_TUPLES_H

#include "base/memory.h"

typedef struct {
    uint32_t a, b, c, d;
} HsTuple;

// Zeroed is empty.
typedef struct {
    HS_ARRAY(HsTuple) list; // By number.
    uint32_t *slots;
    uint32_t slot_count;
} HsTuples;

// The tuple's number, new or old; HS_NONE when out of memory.
uint32_t hs_tuples_add(HsTuples *tuples, HsTuple tuple);
// HS_NONE if it is not there.
uint32_t hs_tuples_find(const HsTuples *tuples, HsTuple tuple);
// The table is empty and usable afterwards.
void hs_tuples_free(HsTuples *tuples);

static inline uint32_t hs_tuple_hash(HsTuple tuple)
{
    uint64_t hash = ((uint64_t)tuple.a << 32 | tuple.b) * 0x9E3779B97F4A7C15U;
    hash = (hash ^ hash >> 29 ^ ((uint64_t)tuple.c << 32 | tuple.d)) * 0xBF58476D1CE4E5B9U;
    return (uint32_t)((hash ^ hash >> 31) * 0x94D049BB133111EBU >> 32);
}

static inline bool hs_same_tuple(HsTuple x, HsTuple y)
{
    return x.a == y.a && x.b == y.b && x.c == y.c && x.d == y.d;
}

#endif
