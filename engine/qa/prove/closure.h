// closure.h: works backward from a goal to all the states that lead to it.
//
// "Possible" means for some values of what is hidden, so a state outside that closure certainly
// cannot reach the goal. "Sure" means for all of them, so a state inside certainly can.
#ifndef HS_PROVE_CLOSURE_H
#define HS_PROVE_CLOSURE_H

#include "qa/prove/prover.h"

// To come to one of `steps` in a state of `at_steps`, in a unit that was begun in `before`.
typedef struct {
    HsNumbers steps; // Sorted.
    HsSet at_steps, before;
    // To end a talk after a step that cannot be repeated for ever will do too. Only for a sure
    // closure.
    bool or_progress;
} HsProofGoal;

typedef struct {
    uint32_t step, earlier; // `earlier` is that step's last growth before this one, plus 1.
    HsSet set;
} HsGrowth;

// States that are known to be sure at writes. climbs.h finds them.
typedef struct {
    HsSet *at;       // For each step.
    uint32_t frozen; // The writes to this variable are sure in no other state. May be HS_NONE.
} HsBoosts;

// For each step of one unit, the states that lead on to the goal or to an exit in `exits`.
typedef struct HsUnitSets {
    uint32_t first; // The unit's first step, from which the arrays count.
    HS_ARRAY(HsSet) sets;
    HS_ARRAY(bool) stale;
    bool
        holds_back; // Leave out the steps that move on a count which only rises, such as a chapter.
    // For a goal with `or_progress`, the unit's sets for ending the talk at all.
    const struct HsUnitSets *to_exits;
    const HsBoosts *boosts; // May be NULL.
    // If `has_history`, each time that a set grew. Following these backward leads to the goal.
    bool has_history;
    HS_ARRAY(HsGrowth) history;
    HsNumbers latest; // For each step, its last growth plus 1.
} HsUnitSets;

// `goal` may be NULL. Returns the entry's set.
HsSet hs_solve_unit(HsProver *prover, HsUnitSets *unit_sets, uint32_t unit, const HsProofGoal *goal,
                    HsSet exits, bool sure);
void hs_unit_sets_free(HsUnitSets *unit_sets);

// The states between talks that have been found so far, and the unit that added the newest.
typedef struct {
    HsSet set;
    uint32_t unit;
    bool meets_goal; // Else the unit leads into the ring before.
} HsRing;

typedef struct {
    const HsProofGoal *goal;
    HS_ARRAY(HsRing) rings; // Only of a possible closure.
    HsSet all;
} HsClosure;

// Frees what the closure held. Returns false if the question must be given up. With `patience`, it
// stops after that much work if it has come to the origin by then.
bool hs_close_backward(HsProver *prover, HsClosure *closure, const HsProofGoal *goal, bool sure,
                       uint64_t patience);
// Adds to a sure closure what the boosts make sure.
void hs_boost_closure(HsProver *prover, HsClosure *closure, const HsBoosts *boosts);
void hs_closure_free(HsClosure *closure);
// The first ring that holds the state, or HS_NONE.
uint32_t hs_ring_of(const HsProver *prover, const HsClosure *closure, const int32_t *values);

#endif
