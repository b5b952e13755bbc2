// roll.h: shows a dice roll. The library has already decided it; this is only the suspense.
#ifndef GAME_ROLL_H
#define GAME_ROLL_H

#include "game/ui/ui.h"

enum { ROLL_HEIGHT = 40, ROLL_MOST_DICE = 4, ROLL_LANDS = 42, ROLL_LEAVES = 140 };

typedef struct {
    bool on_show;
    int ticks;
    int dice, sides, total, faces[ROLL_MOST_DICE];
    int32_t bonus, difficulty;
    bool passed;
    HsBuffer skill; // Its name, or empty.
} Roll;

void roll_start(Roll *roll, Ui *ui, const HearsayRoll *result, const char *skill);
// A press lands the dice, and another puts them away.
void roll_update(Roll *roll, Ui *ui, bool pressed);
// Adds a line such as "7 + 2 Charm = 9, needs 8".
void roll_describe(const Roll *roll, const Ui *ui, HsBuffer *out);
const char *roll_verdict(const Roll *roll, const Ui *ui);
void roll_draw(const Roll *roll, Ui *ui, SDL_Rect area);

#endif
