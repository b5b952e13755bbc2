// look.h: runs the look-ahead over terms, so that it gives every outcome at once, each with its
// condition. It mirrors runtime/lookahead.c and runtime/pick.c.
#ifndef HS_PROVE_LOOK_H
#define HS_PROVE_LOOK_H

#include "qa/prove/translate.h"

typedef struct {
    uint32_t node;
    uint32_t path; // The last silent node on the way to it, in `paths`; or HS_NONE.
    HsTerm guard;
    HearsayDiceMode dice;
} HsOutcome;

typedef HS_ARRAY(HsOutcome) HsOutcomes;

typedef struct {
    uint32_t node, parent;
} HsSilentNode;

// An error comes before a menu, and a menu before the first reply whose guard holds.
typedef struct {
    HsTerm error, is_menu, finds_nothing;
    HsOutcomes options, replies;
    HS_ARRAY(HsSilentNode) paths;
    HsNumbers draws;     // Variables to draw first.
    HsNumbers rotations; // Those of the explorer whose visits it compares.
} HsLook;

HsLook hs_look(HsModel *model, const HsBinding *binding, HsListName list, bool in_bark);
void hs_look_free(HsLook *look);

#endif
