// states.h: packs a world into a short key, and gives each distinct key a number.
//
// A key's first word is the hero's place. The rest are bits of variables, counted from their
// starting values. A bit is given out the first time that a value needs it, so a key is as short as
// the story allows, and older keys stay right because that bit was 0 in them.
#ifndef HS_STATES_H
#define HS_STATES_H

#include "qa/explore/explorer.h"

// A variable of the current slice.
typedef struct {
    uint32_t variable;
    int32_t start, low, high;
    uint32_t period;
    uint32_t bits;      // Which bits of its code have a place in the key.
    uint32_t first_bit; // In `bits`, or HS_NONE.
    uint32_t widest;    // The largest code seen.
    uint32_t grew_at;   // How many states there were then.
} HsPacked;

// The key's bit number 32 + i, for entry i.
typedef struct {
    uint32_t packed, next;
    uint32_t mask; // Its bit in the variable's code.
} HsKeyBit;

// A key that waits to be looked up.
typedef struct {
    uint32_t hash;
    uint32_t from; // The state that it was reached from,
    uint32_t way;  // and the caller's number for the move.
} HsQueued;

// A variable that differs between two states. Values beyond its bounds come as the bound.
typedef struct {
    uint32_t packed;
    int32_t from, to;
} HsChange;

typedef enum { HS_WROTE_NOTHING, HS_WROTE_THE_SAME, HS_CHANGED } HsEffect;

typedef struct {
    HsExplorer *explorer;
    HS_ARRAY(HsPacked) packed;
    HS_ARRAY(HsKeyBit) bits;
    uint32_t width, count, capacity; // Words in a key; keys.
    uint32_t *keys;
    uint32_t *slots; // A hash table of states plus 1, with the hash's own bits above the mask.
    uint32_t slot_mask;
    uint32_t *loaded, *made;  // Keys: what the world holds, and the one being made.
    HS_ARRAY(HsQueued) queue; // Their keys follow the states' in `keys`, from `first_queued`.
    uint32_t first_queued;
    bool full; // Memory ran out.
} HsStates;

// The world must be as in a new game, and is so again after hs_states_close().
bool hs_states_open(HsStates *states, HsExplorer *explorer, const HsSlice *slice);
void hs_states_close(HsStates *states);

// Puts the state's values in the world.
void hs_load_state(HsStates *states, uint32_t state);
// The state that the world is in after the writes in its undo log, or HS_NONE if it is new.
uint32_t hs_find_state(HsStates *states, uint32_t place);
// What those writes did to the variables of the state that is loaded.
HsEffect hs_effect_of_writes(HsStates *states);
// Steps through the differences between two states, some more than once. Start with `bit` 0.
bool hs_next_change(const HsStates *states, uint32_t from, uint32_t to, uint32_t *bit,
                    HsChange *change);

// A look-up in a large table waits for memory, so the search makes them in batches, which wait
// together. Queue some states, then take each in turn, then set `queue.count` to 0.
bool hs_queue_state(HsStates *states, uint32_t place, uint32_t from, uint32_t way);
bool hs_queue_known_state(HsStates *states, uint32_t state, uint32_t from, uint32_t way);
void hs_prefetch_queue(const HsStates *states);
// A new state gets the next number if `may_add`; else it is HS_NONE.
uint32_t hs_take_queued(HsStates *states, uint32_t index, bool may_add);

static inline uint32_t hs_state_place(const HsStates *states, uint32_t state)
{
    return states->keys[(size_t)state * states->width];
}

#endif
