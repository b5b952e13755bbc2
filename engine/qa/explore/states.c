#include "qa/explore/states.h"

#include <string.h>

static uint32_t *key_of(const HsStates *states, uint32_t state)
{
    return states->keys + (size_t)state * states->width;
}

// Zero words add nothing, so widening the keys leaves their hashes alone.
static uint32_t hash_key(const uint32_t *key, uint32_t width)
{
    uint64_t hash = 0;
    for (uint32_t i = width; i > 0; i--) {
        hash = (hash + key[i - 1]) * 0x9E3779B97F4A7C15U;
        hash ^= hash >> 29;
    }
    return (uint32_t)((hash * 0xBF58476D1CE4E5B9U) >> 32);
}

static bool same_key(const uint32_t *a, const uint32_t *b, uint32_t width)
{
    uint32_t i = 0;
    while (i < width && a[i] == b[i]) {
        i++;
    }
    return i == width;
}

// The state in a slot if its hash may be this one, which spares reading most wrong keys.
static uint32_t likely_state(const HsStates *states, uint32_t slot, uint32_t hash)
{
    return (slot ^ hash) <= states->slot_mask ? (slot & states->slot_mask) - 1 : HS_NONE;
}

// The slot that holds the key, or the empty one where it belongs.
static uint32_t *find_slot(const HsStates *states, const uint32_t *key, uint32_t hash)
{
    for (uint32_t i = hash;; i++) {
        uint32_t *slot = &states->slots[i & states->slot_mask];
        uint32_t state = likely_state(states, *slot, hash);
        if (*slot == 0 ||
            (state != HS_NONE && same_key(key_of(states, state), key, states->width))) {
            return slot;
        }
    }
}

static uint32_t slot_for(const HsStates *states, uint32_t state, uint32_t hash)
{
    return (hash & ~states->slot_mask) | (state + 1);
}

static bool resize_words(HsStates *states, uint32_t **words, size_t count)
{
    uint32_t *resized = hs_realloc(NULL, *words, count * sizeof **words);
    *words = resized != NULL ? resized : *words;
    states->full |= resized == NULL;
    return resized != NULL;
}

static bool grow_table(HsStates *states)
{
    uint32_t size = states->slots != NULL ? 2 * (states->slot_mask + 1) : 64;
    uint32_t capacity = size / 8 * 5;
    if (!resize_words(states, &states->keys, (size_t)capacity * states->width) ||
        !resize_words(states, &states->slots, size)) {
        return false;
    }
    memset(states->slots, 0, size * sizeof *states->slots);
    states->slot_mask = size - 1;
    states->capacity = capacity;
    for (uint32_t state = 0; state < states->count; state++) {
        uint32_t ahead = state + 16 < states->count ? state + 16 : state;
        hs_prefetch(&states->slots[hash_key(key_of(states, ahead), states->width) & (size - 1)], 0);
        uint32_t hash = hash_key(key_of(states, state), states->width);
        *find_slot(states, key_of(states, state), hash) = slot_for(states, state, hash);
    }
    return true;
}

static bool widen_keys(HsStates *states)
{
    size_t old = states->width;
    size_t width = old + 1 + old / 4;
    if (!resize_words(states, &states->keys, states->capacity * width) ||
        !resize_words(states, &states->loaded, width) ||
        !resize_words(states, &states->made, width)) {
        return false;
    }
    size_t added = (width - old) * sizeof(uint32_t);
    for (size_t i = states->count + states->queue.count; i > 0; i--) {
        uint32_t *key = states->keys + (i - 1) * width;
        memmove(key, states->keys + (i - 1) * old, old * sizeof *key);
        memset(key + old, 0, added);
    }
    memset(states->loaded + old, 0, added);
    memset(states->made + old, 0, added);
    states->width = (uint32_t)width;
    return true;
}

// ---- Values and codes ----

static int32_t clamp(const HsPacked *packed, int32_t value)
{
    if (value > packed->high) {
        return packed->high +
               (packed->period != 0 ? (value - packed->high) % (int32_t)packed->period : 0);
    }
    return value < packed->low ? packed->low : value;
}

// The distance from the start, with the sign in the lowest bit so that small changes are small.
static uint32_t encode(const HsPacked *packed, int32_t value)
{
    uint32_t distance = (uint32_t)clamp(packed, value) - (uint32_t)clamp(packed, packed->start);
    return distance << 1 ^ (0U - (distance >> 31));
}

static int32_t decode(const HsPacked *packed, uint32_t code)
{
    uint32_t distance = code >> 1 ^ (0U - (code & 1));
    return code == 0 ? packed->start : (int32_t)((uint32_t)clamp(packed, packed->start) + distance);
}

static bool allocate_bits(HsStates *states, uint32_t number, uint32_t wanted)
{
    HsPacked *packed = &states->packed.at[number];
    for (uint32_t mask = 1; mask != 0; mask <<= 1) {
        if ((wanted & mask & ~packed->bits) == 0) {
            continue;
        }
        if ((1 + states->bits.count / 32 == states->width && !widen_keys(states)) ||
            !HS_PUSH(NULL, states->bits, (HsKeyBit){number, packed->first_bit, mask})) {
            states->full = true;
            return false;
        }
        packed->first_bit = states->bits.count - 1;
        packed->bits |= mask;
    }
    return true;
}

// Writes a variable's value into the key being made.
static bool pack(HsStates *states, uint32_t number, int32_t value)
{
    HsPacked *packed = &states->packed.at[number];
    uint32_t code = encode(packed, value);
    if ((code & ~packed->bits) != 0 && !allocate_bits(states, number, code)) {
        return false;
    }
    if (code > packed->widest) {
        packed->widest = code;
        packed->grew_at = states->count;
    }
    for (uint32_t i = packed->first_bit; i != HS_NONE; i = states->bits.at[i].next) {
        uint32_t *word = &states->made[1 + i / 32];
        uint32_t bit = 1U << (i % 32);
        *word = (code & states->bits.at[i].mask) != 0 ? *word | bit : *word & ~bit;
    }
    return true;
}

static uint32_t code_in(const HsStates *states, const HsPacked *packed, const uint32_t *key)
{
    uint32_t code = 0;
    for (uint32_t i = packed->first_bit; key != NULL && i != HS_NONE; i = states->bits.at[i].next) {
        code |= (key[1 + i / 32] >> (i % 32) & 1) != 0 ? states->bits.at[i].mask : 0;
    }
    return code;
}

static void unpack(const HsStates *states, const HsPacked *packed, const uint32_t *key)
{
    uint32_t code = code_in(states, packed, key);
    HsCell *cell = &hs_machine_cells(states->explorer->world)[packed->variable / 2];
    if (packed->variable % 2 == 1 && cell->flag != 0) {
        cell->is_decimal = decode(packed, code) != 0;
    } else if (packed->variable % 2 == 1) {
        cell->is_set = code != 0;
    } else {
        cell->value = decode(packed, code);
    }
}

// ---- States ----

static uint32_t lowest_bit(uint32_t word)
{
#if defined(__GNUC__)
    return (uint32_t)__builtin_ctz(word);
#else
    return (word & 1) != 0 ? 0 : 1 + lowest_bit(word >> 1);
#endif
}

void hs_load_state(HsStates *states, uint32_t state)
{
    const uint32_t *key = key_of(states, state);
    for (uint32_t word = 1; word < states->width; word++) {
        uint32_t changed = key[word] ^ states->loaded[word];
        for (; changed != 0; changed &= changed - 1) {
            uint32_t i = 32 * (word - 1) + lowest_bit(changed);
            unpack(states, &states->packed.at[states->bits.at[i].packed], key);
        }
        states->loaded[word] = key[word];
    }
}

static bool make_key(HsStates *states, uint32_t place)
{
    const HearsayWorld *world = states->explorer->world;
    const HsVariable *variables = states->explorer->variables;
    memcpy(states->made, states->loaded, states->width * sizeof *states->made);
    states->made[0] = place;
    uint32_t count = 0;
    const HsUndo *log = hs_machine_log(world, &count);
    for (uint32_t i = 0; i < count; i++) {
        uint32_t number = log[i].cell;
        HsCell cell = hs_cell_at(world, number);
        uint32_t value = variables[hs_variable(number, false)].slot;
        uint32_t passed =
            cell.is_set || cell.flag != 0 ? variables[hs_variable(number, true)].slot : 0;
        if ((value != 0 && !pack(states, value - 1, cell.value)) ||
            (passed != 0 && !pack(states, passed - 1, cell.flag == 0 || cell.is_decimal))) {
            return false;
        }
    }
    return true;
}

uint32_t hs_find_state(HsStates *states, uint32_t place)
{
    if (!make_key(states, place)) {
        return HS_NONE;
    }
    uint32_t hash = hash_key(states->made, states->width);
    return likely_state(states, *find_slot(states, states->made, hash), hash);
}

HsEffect hs_effect_of_writes(HsStates *states)
{
    if (!make_key(states, states->loaded[0]) ||
        !same_key(states->made, states->loaded, states->width)) {
        return HS_CHANGED;
    }
    const HsVariable *variables = states->explorer->variables;
    uint32_t count = 0;
    const HsUndo *log = hs_machine_log(states->explorer->world, &count);
    for (uint32_t i = 0; i < count; i++) {
        if (variables[hs_variable(log[i].cell, false)].slot != 0 ||
            variables[hs_variable(log[i].cell, true)].slot != 0) {
            return HS_WROTE_THE_SAME;
        }
    }
    return HS_WROTE_NOTHING;
}

bool hs_next_change(const HsStates *states, uint32_t from, uint32_t to, uint32_t *bit,
                    HsChange *change)
{
    const uint32_t *before = key_of(states, from);
    const uint32_t *after = key_of(states, to);
    for (; 1 + *bit / 32 < states->width; *bit = (*bit | 31) + 1) {
        uint32_t changed = (before[1 + *bit / 32] ^ after[1 + *bit / 32]) >> (*bit % 32);
        if (changed != 0) {
            *bit += lowest_bit(changed);
            uint32_t number = states->bits.at[(*bit)++].packed;
            const HsPacked *packed = &states->packed.at[number];
            *change = (HsChange){number, decode(packed, code_in(states, packed, before)),
                                 decode(packed, code_in(states, packed, after))};
            return true;
        }
    }
    return false;
}

static bool queue_made_key(HsStates *states, uint32_t from, uint32_t way)
{
    uint32_t end = states->count + states->queue.count;
    if (end == states->capacity && !grow_table(states)) {
        return false;
    }
    HsQueued queued = {hash_key(states->made, states->width), from, way};
    hs_prefetch(&states->slots[queued.hash & states->slot_mask], 0);
    memcpy(key_of(states, end), states->made, states->width * sizeof *states->made);
    states->first_queued = states->count;
    states->full |= !HS_PUSH(NULL, states->queue, queued);
    return !states->full;
}

bool hs_queue_state(HsStates *states, uint32_t place, uint32_t from, uint32_t way)
{
    return make_key(states, place) && queue_made_key(states, from, way);
}

bool hs_queue_known_state(HsStates *states, uint32_t state, uint32_t from, uint32_t way)
{
    memcpy(states->made, key_of(states, state), states->width * sizeof *states->made);
    return queue_made_key(states, from, way);
}

void hs_prefetch_queue(const HsStates *states)
{
    for (uint32_t i = 0; i < states->queue.count; i++) {
        uint32_t hash = states->queue.at[i].hash;
        uint32_t state = likely_state(states, states->slots[hash & states->slot_mask], hash);
        hs_prefetch(key_of(states, state != HS_NONE ? state : 0), 0);
    }
}

uint32_t hs_take_queued(HsStates *states, uint32_t index, bool may_add)
{
    const uint32_t *key = key_of(states, states->first_queued + index);
    uint32_t hash = states->queue.at[index].hash;
    uint32_t *slot = find_slot(states, key, hash);
    if (*slot == 0 && may_add) {
        memmove(key_of(states, states->count), key, states->width * sizeof *key);
        *slot = slot_for(states, states->count++, hash);
    }
    return likely_state(states, *slot, hash);
}

bool hs_states_open(HsStates *states, HsExplorer *explorer, const HsSlice *slice)
{
    *states = (HsStates){.explorer = explorer};
    if (!HS_RESERVE(NULL, states->packed, slice->variables.count)) {
        return false;
    }
    for (uint32_t i = 0; i < slice->variables.count; i++) {
        uint32_t number = slice->variables.at[i];
        HsVariable *variable = &explorer->variables[number];
        HsCell cell = hs_cell_at(explorer->world, number / 2);
        states->packed.at[states->packed.count++] =
            (HsPacked){.variable = number,
                       .start = number % 2 == 0 ? cell.value : cell.is_decimal,
                       .period = variable->period,
                       .low = variable->low,
                       .high = variable->high,
                       .first_bit = HS_NONE};
        variable->slot = i + 1;
    }
    return widen_keys(states) && grow_table(states);
}

void hs_states_close(HsStates *states)
{
    for (uint32_t i = 0; i < states->packed.count; i++) {
        unpack(states, &states->packed.at[i], NULL);
        states->explorer->variables[states->packed.at[i].variable].slot = 0;
    }
    void *blocks[] = {states->packed.at, states->bits.at, states->keys,    states->slots,
                      states->loaded,    states->made,    states->queue.at};
    for (size_t i = 0; i < HS_COUNT(blocks); i++) {
        hs_free(NULL, blocks[i]);
    }
}
