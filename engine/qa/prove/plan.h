// plan.h: follows a possible closure from a real state, with every variable's real value.
//
// Where the closure counts on something that is not so, the plan notes what was hidden, takes the
// step anyway and goes on. So one plan finds most of what a question needs.
#ifndef HS_PROVE_PLAN_H
#define HS_PROVE_PLAN_H

#include "qa/prove/blame.h"
#include "qa/prove/closure.h"
#include "qa/prove/playback.h"

typedef struct {
    HsItinerary itinerary;
    int32_t *values; // At the end.
    uint32_t step;   // Likewise.
    bool works;      // It came to the goal, and no step was forced.
    HsBlame forced;  // What stood in its way.
    HsBlame needed;  // What it relied on. Only a plan with a `sure` closure notes this.
} HsPlan;

typedef struct {
    const HsClosure *possible;
    const int32_t *values;
    uint32_t step; // In a unit whose ring meets the goal; or HS_NONE for between talks.
    const HsClosure *sure;
    bool narrowly; // Note only the steps at which the sure closure is entered.
} HsPlanRequest;

// Frees what the plan held.
void hs_make_plan(HsProver *prover, HsPlan *plan, HsPlanRequest request);
void hs_plan_free(HsPlan *plan);

#endif
