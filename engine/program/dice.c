#include "program/dice.h"

#include <float.h>
#include <string.h>

// SplitMix64. Saves hold its state, so it can never change.
uint64_t hs_random(uint64_t *state)
{
    uint64_t bits = *state += 0x9E3779B97F4A7C15U;
    bits = (bits ^ (bits >> 30)) * 0xBF58476D1CE4E5B9U;
    bits = (bits ^ (bits >> 27)) * 0x94D049BB133111EBU;
    return bits ^ (bits >> 31);
}

uint32_t hs_random_below(uint64_t *state, uint32_t bound)
{
    // Scales 32 random bits to the bound, and draws again for the few that would bias it.
    uint64_t scaled = 0;
    do {
        scaled = (hs_random(state) >> 32) * bound;
    } while ((uint32_t)scaled < bound && (uint32_t)scaled < (0U - bound) % bound);
    return (uint32_t)(scaled >> 32);
}

static int read_dice_number(const char **text, int absent)
{
    *text += strspn(*text, " ");
    int number = **text >= '0' && **text <= '9' ? 0 : absent;
    for (; **text >= '0' && **text <= '9'; ++*text) {
        number = number > HS_MAX_DICE_TOTAL ? number : number * 10 + (**text - '0');
    }
    *text += strspn(*text, " ");
    return number;
}

bool hs_parse_dice(const char *text, int *count, int *sides)
{
    *count = read_dice_number(&text, 1);
    if (*text != 'd' && *text != 'D') {
        return false;
    }
    text++;
    *sides = read_dice_number(&text, 0);
    return *text == '\0' && *count >= 1 && *count <= HS_MAX_DICE && *sides >= 1 &&
           *sides <= HS_MAX_SIDES && *count * *sides <= HS_MAX_DICE_TOTAL;
}

static int total_count(const HsDiceTable *dice)
{
    return dice->count * (dice->sides - 1) + 1;
}

// Counts the ways to roll each total, one die at a time, then sums them from the top.
static void fill_odds(const HsDiceTable *dice)
{
    double *ways = dice->at_least;
    int size = total_count(dice);
    ways[0] = 1;
    for (int die = 1; die <= dice->count; die++) {
        int last = die * (dice->sides - 1);
        for (int i = 1; i <= last / 2; i++) {
            ways[i] += ways[i - 1];
        }
        for (int i = last / 2; i >= dice->sides; i--) {
            ways[i] -= ways[i - dice->sides];
        }
        // The upper half mirrors the lower, where the subtraction cannot lose the small counts.
        for (int i = last / 2 + 1; i <= last; i++) {
            ways[i] = ways[last - i];
        }
    }
    for (int i = size - 2; i >= 0; i--) {
        ways[i] += ways[i + 1];
    }
    for (int i = size - 1; i > 0; i--) {
        ways[i] = ways[i] / ways[0] < 1 ? ways[i] / ways[0] : 1 - DBL_EPSILON;
    }
    ways[0] = 1;
}

HsDiceTable hs_dice_table(const HsAllocator *allocator, int count, int sides)
{
    HsDiceTable dice = {.count = count, .sides = sides};
    dice.at_least = hs_alloc(allocator, (size_t)total_count(&dice), sizeof(double));
    if (dice.at_least != NULL) {
        fill_odds(&dice);
    }
    return dice;
}

double hs_dice_chance(const HsDiceTable *dice, int64_t needed)
{
    int64_t index = needed - dice->count;
    return index <= 0 ? 1 : index >= total_count(dice) ? 0 : dice->at_least[index];
}

// The totals that would give what the host asks for.
static void wanted_totals(const HearsayCheck *check, HearsayDice how, int64_t *low, int64_t *high)
{
    int64_t needed = (int64_t)check->difficulty - check->bonus;
    bool exact = how.mode == HEARSAY_DICE_TOTAL;
    *low = exact ? how.total : how.mode == HEARSAY_DICE_PASS ? needed : INT32_MIN;
    *high = exact ? how.total : how.mode == HEARSAY_DICE_FAIL ? needed - 1 : INT32_MAX;
}

bool hs_can_roll(const HearsayCheck *check, HearsayDice how)
{
    int64_t low = 0;
    int64_t high = 0;
    wanted_totals(check, how, &low, &high);
    return low <= check->dice * check->sides && high >= check->dice;
}

int hs_roll(uint64_t *state, const HearsayCheck *check, HearsayDice how, int *faces)
{
    int total = 0;
    for (int i = 0; i < check->dice; i++) {
        total += faces[i] = 1 + (int)hs_random_below(state, (uint32_t)check->sides);
    }
    int64_t low = 0;
    int64_t high = 0;
    wanted_totals(check, how, &low, &high);
    // A forced roll nudges the dice in turn until they show what was asked for.
    for (int i = 0; total < low || total > high; i = i + 1 < check->dice ? i + 1 : 0) {
        int nudge = total < low ? faces[i] < check->sides : -(faces[i] > 1);
        faces[i] += nudge;
        total += nudge;
    }
    return total;
}
