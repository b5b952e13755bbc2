// playback.h: turns a path through the model into moves, and plays those on the real runtime.
#ifndef HS_PROVE_PLAYBACK_H
#define HS_PROVE_PLAYBACK_H

#include "qa/prove/prover.h"

typedef struct {
    HsMove move;        // Its script has the answers and draws that the path counts on.
    uint32_t signature; // Of the nodes that it should enter; see the explorer's.
} HsPlannedMove;

// Zeroed is empty.
typedef struct {
    HS_ARRAY(HsPlannedMove) moves;
    uint32_t answers; // The script for the next move.
} HsItinerary;

// Adds that the path leaves `step` by `edge`. For a draw, `value` is what was drawn.
void hs_extend_itinerary(HsModel *model, HsItinerary *itinerary, uint32_t step,
                         const HsFlowEdge *edge, int32_t value);

typedef bool HsGoalTest(HsProver *prover, const void *user);
// Plays from where the player is, and returns whether `is_met` then. If that is NULL, each move
// must go as planned.
bool hs_play_itinerary(HsProver *prover, const HsItinerary *itinerary, HsGoalTest *is_met,
                       const void *user);

#endif
