// actions.h: lists what can happen between talks, and who can overhear whom.
#ifndef HS_EXPLORE_ACTIONS_H
#define HS_EXPLORE_ACTIONS_H

#include "qa/explore/explorer.h"

// Fills in the explorer's `speakers` and `actions`.
void hs_list_actions(HsExplorer *explorer);
// Fills in each action's `nodes` and `may_end_story`, which a random run does not need.
void hs_find_action_nodes(HsExplorer *explorer);
// HS_NONE if the actor has no dialogue.
uint32_t hs_speaker_of(const HsExplorer *explorer, const HsActor *actor);
// Adds every node that links can lead to from `start`.
void hs_follow_links(HsExplorer *explorer, const HsProgram *config, uint32_t start,
                     HsNumbers *nodes);
uint32_t hs_host_flag_cell(const HsExplorer *explorer, const HsHostFlag *flag);

#endif
