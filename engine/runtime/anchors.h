// anchors.h: finds a talk's place in a Yarn script again after the text there has been reworded.
//
// An id made from a text changes with it. So a save also names the nodes on either side, and a
// menu's options.
#ifndef HS_ANCHORS_H
#define HS_ANCHORS_H

#include "base/json.h"
#include "program/program.h"

// Adds a JSON list: the id before the node, the id after it, and how far apart those are.
void hs_save_anchors(const HsProgram *program, uint32_t node, HsBuffer *out);
// The node that now lies there, if just as many still lie between the two. Else HS_NONE.
uint32_t hs_find_by_anchors(const HsProgram *program, const cJSON *anchors);

// Adds a JSON list of the menu's options.
void hs_save_options(const HsProgram *program, uint32_t menu, HsBuffer *out);
// The menu that now has one of those options, or else has the option that `anchors` finds.
uint32_t hs_find_menu(const HsProgram *program, const cJSON *options, const cJSON *anchors);

#endif
