// prover.h: what the prover's parts share: the model, a player, some real states and the budget.
#ifndef HS_PROVE_PROVER_H
#define HS_PROVE_PROVER_H

#include "qa/explore/player.h"
#include "qa/prove/abstraction.h"

// A state between talks that has really been reached.
typedef struct {
    uint32_t trace;
    int32_t *values;
    bool finished; // Guided play found nothing more to do there.
} HsSample;

typedef enum {
    HS_OPEN, // See the prover's `cause`.
    HS_REFUTED,
    HS_WITNESSED,
    HS_STALE, // Classes were widened, so the goal's sets must be made again.
} HsVerdict;

typedef struct {
    HsExplorer *explorer;
    HsModel model;
    HsAbstraction abstraction;
    HsPlayer *player;
    HS_ARRAY(HsSample) samples; // The first is a new game.
    uint64_t random;
    uint64_t deadline, next_report; // In work.
    const char *cause;              // Why the last question stayed open; NULL if for lack of work.
} HsProver;

// About as much as making that many nodes of a set.
uint64_t hs_prover_work(const HsProver *prover);
// False if the question must be given up. What was worked out since it was last true means nothing.
bool hs_in_time(HsProver *prover);

// Reads the variables that the player's world knows. The others are left as they are.
void hs_read_state(HsProver *prover, int32_t *values);
// Adds the player's state, which must be between talks.
void hs_add_sample(HsProver *prover, bool finished);

#endif
