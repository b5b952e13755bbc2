// fight.h: shows a fight: the enemy's name, what is left of it, its next move, and each blow.
//
// A fight is only a talk with checks. The story file's `fights` say which flags tell of it.
#ifndef GAME_FIGHT_H
#define GAME_FIGHT_H

#include "game/ui/ui.h"

// Zeroed is no fight.
typedef struct {
    bool is_on;
    Entry entry; // As it applies now: its `text` and `picture` are the next move.
    int32_t wounds;
    int blow_ticks; // Left of showing the last blow.
    int move_ticks; // Since the move changed.
} Fight;

// One tick. It compares the world with what it saw a tick ago.
void fight_update(Fight *fight, const GameData *data, const HsStory *story, bool talking);
// At the top of `area`.
void fight_draw(const Fight *fight, Ui *ui, const HsStory *story, SDL_Rect area);

#endif
