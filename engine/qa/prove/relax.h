// relax.h: what could happen from a state if a write added a value and took none away.
//
// This is the "delete relaxation" of planning. It takes one pass over the model, with every
// variable in view. A step that it does not reach can never happen, and the way by which it reaches
// the others says what to try.
#ifndef HS_PROVE_RELAX_H
#define HS_PROVE_RELAX_H

#include "qa/prove/gains.h"
#include "qa/prove/network.h"

typedef struct {
    HsModel *model;
    HsNetwork network;
    HsGains gains;
    struct HsRelaxedNode *nodes; // For each of the network's.
    HS_ARRAY(struct HsQueued) heap;
    HsNumbers ready; // Nodes that cost no more than the one in hand.
    uint32_t settled, next_gain;
    double cost;
} HsRelaxation;

// Returns false when out of memory. Close it either way.
bool hs_relaxation_open(HsRelaxation *relaxation, HsModel *model, HsTerm wish);
// A number that the functions below take for a step: to be between talks while `wish` holds.
uint32_t hs_wish_node(const HsRelaxation *relaxation);
void hs_relaxation_close(HsRelaxation *relaxation);

typedef struct {
    const int32_t *values;
    uint32_t step;         // HS_NONE for between talks.
    const bool *dead;      // For each step, whether it is known that it cannot happen.
    const double *weights; // What each step costs. May be NULL.
} HsRelaxRequest;

// The functions after this one speak of its last call.
void hs_relax(HsRelaxation *relaxation, HsRelaxRequest request);
bool hs_may_reach(const HsRelaxation *relaxation, uint32_t step);
// A step comes after all that it needs, and after all that are cheaper. HS_NONE if out of reach.
uint32_t hs_relaxed_order(const HsRelaxation *relaxation, uint32_t step);
// The cheapest of the steps, or HS_NONE if all are out of reach.
uint32_t hs_nearest_step(const HsRelaxation *relaxation, const HsNumbers *steps);

// A write that brings a condition nearer to holding, or to failing.
typedef struct {
    uint32_t step, order;
    HsTerm condition;
    bool holds;
} HsNeed;

typedef HS_ARRAY(HsNeed) HsNeeds;

// Adds the writes on the cheapest way to a step that is in reach, in order.
void hs_list_needs(HsRelaxation *relaxation, uint32_t step, HsNeeds *needs);

#endif
