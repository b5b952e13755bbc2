// prover.h: what the prover's parts share: the model, a player, some real states and the budget.
#ifndef HS_PROVE_PROVER_H
#define HS_PROVE_PROVER_H

#include "qa/explore/player.h"
#include "qa/prove/abstraction.h"
#include "qa/prove/relax.h"
#include "qa/prove/walker.h"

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
    HsLessons lessons;
    HsModel model;
    HsAbstraction abstraction;
    HsRelaxation relaxation;
    HsWalker walker;
    double *weights; // For each step, what a hunt reckons that it costs.
    HsPlayer *player;
    HsSample origin; // Where a search starts: a new game, unless a state is being judged.
    bool *dead;      // For each step, whether it is proven that it cannot follow the origin.
    HS_ARRAY(HsSample) samples; // The first is a new game.
    uint64_t random;
    uint64_t deadline, next_report; // In work.
    const char *cause;              // Why the last question stayed open; NULL if for lack of work.
} HsProver;

// Builds the model of the player's story. Returns false if that fails. Close it either way.
bool hs_prover_open(HsProver *prover, HsPlayer *player);
void hs_prover_close(HsProver *prover);
// Marks the steps that the relaxation cannot reach from the origin without those marked already.
void hs_rule_out_steps(HsProver *prover, bool *marked);

// About as much as making that many nodes of a set.
uint64_t hs_prover_work(const HsProver *prover);
uint64_t hs_work_left(const HsProver *prover);
// Brings the deadline forward, so that no more than `work` is left. Returns the old deadline.
uint64_t hs_limit_work(HsProver *prover, uint64_t work);
// False if the question must be given up. What was worked out since it was last true means nothing.
bool hs_in_time(HsProver *prover);

// The player's state, which must be between talks. The caller frees its values.
HsSample hs_present_state(HsProver *prover);
// Reads the variables that the player's world knows. The others are left as they are.
void hs_read_state(HsProver *prover, int32_t *values);
// Adds the player's state, which must be between talks.
void hs_add_sample(HsProver *prover, bool finished);

#endif
