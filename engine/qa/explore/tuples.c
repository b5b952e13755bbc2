#include "qa/explore/tuples.h"

// The slot that holds the tuple's number plus 1, or the empty one where it belongs.
static uint32_t *find_slot(const HsTuples *tuples, HsTuple tuple)
{
    for (uint32_t i = hs_tuple_hash(tuple);; i++) {
        uint32_t *slot = &tuples->slots[i & (tuples->slot_count - 1)];
        if (*slot == 0 || hs_same_tuple(tuples->list.at[*slot - 1], tuple)) {
            return slot;
        }
    }
}

static bool grow(HsTuples *tuples)
{
    uint32_t count = tuples->slot_count > 0 ? 2 * tuples->slot_count : 64;
    uint32_t *slots = count > 0 ? hs_alloc(NULL, count, sizeof *slots) : NULL;
    if (slots == NULL || !HS_RESERVE(NULL, tuples->list, count / 2)) {
        hs_free(NULL, slots);
        return false;
    }
    hs_free(NULL, tuples->slots);
    tuples->slots = slots;
    tuples->slot_count = count;
    for (uint32_t i = 0; i < tuples->list.count; i++) {
        *find_slot(tuples, tuples->list.at[i]) = i + 1;
    }
    return true;
}

uint32_t hs_tuples_add(HsTuples *tuples, HsTuple tuple)
{
    if (tuples->list.count >= tuples->slot_count / 2 && !grow(tuples)) {
        return HS_NONE;
    }
    uint32_t *slot = find_slot(tuples, tuple);
    if (*slot == 0) {
        tuples->list.at[tuples->list.count++] = tuple;
        *slot = tuples->list.count;
    }
    return *slot - 1;
}

uint32_t hs_tuples_find(const HsTuples *tuples, HsTuple tuple)
{
    return tuples->slot_count > 0 ? *find_slot(tuples, tuple) - 1 : HS_NONE;
}

void hs_tuples_free(HsTuples *tuples)
{
    hs_free(NULL, tuples->list.at);
    hs_free(NULL, tuples->slots);
    *tuples = (HsTuples){0};
}
