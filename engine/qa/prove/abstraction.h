// abstraction.h: the model as one question sees it. Most variables are hidden, which means that
// they may have any value; the rest are known by their class. Sets of states speak of those alone.
#ifndef HS_PROVE_ABSTRACTION_H
#define HS_PROVE_ABSTRACTION_H

#include "qa/prove/classes.h"

// Where it is neither certainly true nor certainly false, a state is in both.
typedef struct {
    HsSet may_hold, may_fail;
} HsTruth;

typedef struct {
    HsModel *model;
    HsPartition partition;
    bool *is_visible; // For each variable.
    HsNumbers visible;
    uint64_t work;

    // What has been worked out since the last change.
    HsTuples keys;
    HS_ARRAY(HsTruth) known;
} HsAbstraction;

// Opens the sets too. Returns false if that fails. Close it either way.
bool hs_abstraction_open(HsAbstraction *abstraction, HsModel *model);
void hs_abstraction_close(HsAbstraction *abstraction);

// Returns whether it was hidden.
bool hs_reveal(HsAbstraction *abstraction, uint32_t variable);
void hs_reveal_support(HsAbstraction *abstraction, HsSet set);
void hs_hide_all(HsAbstraction *abstraction);
// Call this after changing the partition.
void hs_forget_sets(HsAbstraction *abstraction);

// The states in which the variable may be in the range.
HsSet hs_set_of_range(const HsAbstraction *abstraction, uint32_t variable, int64_t low,
                      int64_t high);
HsTruth hs_truth_of(HsAbstraction *abstraction, HsTerm condition);
// The states from which an assignment or a draw may lead into the set or, with `sure`, can be
// relied on to.
HsSet hs_before_write(HsAbstraction *abstraction, uint32_t step, HsSet set, bool sure);

bool hs_state_in(const HsAbstraction *abstraction, const int32_t *values, HsSet set);
// The same for the explorer's world, with the hero at `spot`.
bool hs_world_in(const HsAbstraction *abstraction, uint32_t spot, HsSet set);

// A condition that holds only in the set, which must not be empty. It is near to `values`, except
// that one bit in `odds` is drawn at random.
HsTerm hs_pick_condition(const HsAbstraction *abstraction, HsSet set, const int32_t *values,
                         uint32_t odds, uint64_t *random);

#endif
