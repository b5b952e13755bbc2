// actions.h: lists what can happen between talks, and who can overhear whom.
#ifndef HS_EXPLORE_ACTIONS_H
#define HS_EXPLORE_ACTIONS_H

#include "qa/explore/explorer.h"

// Fills in the explorer's `speakers` and `actions`.
void hs_list_actions(HsExplorer *explorer);
// Fills in each action's `nodes` and `may_end_story`.
void hs_find_action_nodes(HsExplorer *explorer);
// HS_NONE if the actor has no dialogue.
uint32_t hs_speaker_of(const HsExplorer *explorer, const HsActor *actor);
// Lists every node that links and calls can lead to from `start`.
void hs_follow_links(HsExplorer *explorer, HsBoundNode start, HsBoundNodes *nodes);
// Whether it emits `goto`, or an event whose name is worked out as it runs.
bool hs_may_be_goto(const HsProgram *config, const HsCommand *command);
// False if `always[rule]` depends on the host's answers.
bool hs_can_test_rule(const HsExplorer *explorer, uint32_t rule);
bool hs_story_has_ending(const HearsayWorld *world);
// Adds a flag's name, or VISITS(entity/node).
void hs_name_cell(const HsExplorer *explorer, uint32_t cell, HsBuffer *out);
uint32_t hs_host_flag_cell(const HsExplorer *explorer, const HsHostFlag *flag);

#endif
