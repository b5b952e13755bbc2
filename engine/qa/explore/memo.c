#include "qa/explore/memo.h"

enum { WIDE_MENU = 12 };

void hs_memo_free(HsMemo *memo)
{
    hs_tuples_free(&memo->paths);
    hs_free(NULL, memo->outcomes.at);
    *memo = (HsMemo){0};
}

bool hs_memo_applies(HsMemo *memo, const HsStates *states, uint32_t state, HsTuple talk)
{
    const HsExplorer *explorer = states->explorer;
    if (explorer->choices.list.count < WIDE_MENU || explorer->oracle.said.count > 0 ||
        explorer->options.unreduced) {
        return false;
    }
    uint32_t bit = 0;
    HsChange change;
    bool applies = memo->state != 0 && hs_same_tuple(memo->talk, talk) &&
                   !hs_next_change(states, memo->state, state, &bit, &change);
    if (!applies) {
        hs_memo_free(memo);
        *memo = (HsMemo){.state = state, .talk = talk};
    }
    return applies;
}

uint32_t hs_memo_slot(HsMemo *memo, const HsChoices *choices, uint32_t index)
{
    HsList path = choices->list.at[index].path;
    uint32_t slot = HS_NONE;
    for (uint32_t i = path.first + path.count; i-- > path.first;) {
        slot = hs_tuples_add(&memo->paths, (HsTuple){choices->paths.at[i], slot, 0, 0});
        if (slot == HS_NONE ||
            (slot >= memo->outcomes.count &&
             (slot > memo->outcomes.count || !HS_PUSH(NULL, memo->outcomes, HS_NONE)))) {
            return HS_NONE;
        }
    }
    return slot;
}
