// actions.h: lowers the statements that neither speak nor branch: set, call, commands, and the ways
// of leaving a scene. Where it changes nothing, one joins the node before it.
#ifndef HS_YARN_ACTIONS_H
#define HS_YARN_ACTIONS_H

#include "compile/yarn/output.h"

void hs_yarn_lower_action(HsYarnOutput *out, const HsYarnStatement *statement);
// Ends the scene for the exits that are still open.
void hs_yarn_end_scene(HsYarnOutput *out);
// Makes the newest node count a visit to the scene's title, which Yarn does on leaving.
void hs_yarn_count_leaving(HsYarnOutput *out, uint32_t *commands);

#endif
