// dice.h: the random generator, and exact odds.
#ifndef HS_DICE_H
#define HS_DICE_H

#include "base/memory.h"
#include "hearsay.h"

#define HS_MAX_DICE 100
#define HS_MAX_SIDES 1000
#define HS_MAX_DICE_TOTAL 10000

typedef struct {
    int count, sides;
    double *at_least; // The chance of each total or more, from the lowest total up.
} HsDiceTable;

// Any 64 bits are a valid state.
uint64_t hs_random(uint64_t *state);
// From 0 to `bound` - 1, each as likely.
uint32_t hs_random_below(uint64_t *state, uint32_t bound);

// Reads "2d6" or "d20".
bool hs_parse_dice(const char *text, int *count, int *sides);
// The caller frees `at_least`, which is NULL if memory ran out.
HsDiceTable hs_dice_table(const HsAllocator *allocator, int count, int sides);
double hs_dice_chance(const HsDiceTable *dice, int64_t needed);

// Whether the dice can fall as the host asks.
bool hs_can_roll(const HearsayCheck *check, HearsayDice how);
// Fills `faces` and returns their total. A forced roll draws as many numbers as a free one, so a
// replay that forces every roll leaves the dice as the original run did.
int hs_roll(uint64_t *state, const HearsayCheck *check, HearsayDice how, int *faces);

#endif
