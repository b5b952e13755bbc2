// walker.h: walks through the model with every variable's real value, and can take steps back.
#ifndef HS_PROVE_WALKER_H
#define HS_PROVE_WALKER_H

#include "qa/prove/model.h"

typedef struct {
    uint32_t step;      // HS_NONE for between talks.
    uint32_t edge, to;  // `edge` is in the model's `edges`, or HS_NONE from between talks.
    int32_t old, value; // Of the variable that it writes, if any.
    bool relied;        // Had the edge been shut, the walk would not have come where it was going.
    bool was_aim;       // It was taken by hs_walk_on().
} HsFootstep;

typedef struct {
    HsModel *model;
    const double *weights; // For each step. The walker avoids those that cost more.
    int32_t *values;
    uint32_t step; // Not yet taken. HS_NONE for between talks.
    HS_ARRAY(HsFootstep) trail;
    uint32_t taken; // Of the trail. Those after it can be taken again.
    uint32_t hash;  // Of the values.
    struct HsSignpost *signposts;
    uint64_t random;
} HsWalker;

// Returns false when out of memory. Close it either way.
bool hs_walker_open(HsWalker *walker, HsModel *model, const double *weights);
void hs_walker_close(HsWalker *walker);
// Starts a new trail between talks.
void hs_start_walk(HsWalker *walker, const int32_t *values);

// Looks for a way, without loops, to one of the sorted `targets` that lie in `unit`: within the
// talk, or else by ending it and beginning another. Changes nothing if it finds none.
bool hs_walk_to(HsWalker *walker, const HsNumbers *targets, uint32_t unit);
// Likewise, to the end of the talk.
bool hs_walk_out(HsWalker *walker);
// Takes the step that it stands at, which must be a write.
void hs_walk_on(HsWalker *walker);
// Goes back or forward along the trail. Walking from there forgets the rest.
void hs_retrace(HsWalker *walker, uint32_t taken);

#endif
