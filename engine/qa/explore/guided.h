// guided.h: plays like a thorough tester. It looks for the nearest move that does something new,
// makes it, and looks again; moves that lead nowhere, and endings, are taken back.
#ifndef HS_EXPLORE_GUIDED_H
#define HS_EXPLORE_GUIDED_H

#include "qa/explore/player.h"

typedef struct {
    uint64_t seed;
    // For each cell, 1 to refuse moves that lower it, -1 to refuse those that raise it, or 0.
    const int8_t *leanings;
    bool (*allows)(void *user); // May refuse the move just made. May be NULL.
    void *user;
    uint64_t most_work;
} HsGuide;

// Plays on until nothing new can be done, and stops between talks.
void hs_play_guided(HsPlayer *player, const HsGuide *guide);
// Looks for a way to end the talk but not the story. Returns whether the player is between talks.
bool hs_leave_talk(HsPlayer *player);

#endif
