// functions.h: answers a story's host functions, since no real host is there to ask.
//
// A call gets the answer that a route has given, else the first in `hostFunctions`, else false, 0
// or "".
#ifndef HS_STORY_FUNCTIONS_H
#define HS_STORY_FUNCTIONS_H

#include "story/state.h"

// Makes the story answer every host function of its world, and lets its rules call the listed ones.
bool hs_define_functions(HsStory *story);
// Warns of each function that a config calls and `hostFunctions` does not list.
void hs_check_functions(HsStory *story, HsProblems *problems);
// NULL if it is not listed.
const HsHostFunction *hs_find_function(const HsStory *story, const char *name);

// Adds a call as routes write it: has_item("rope").
void hs_write_call(HsBuffer *out, const HearsayEvent *call);
// Takes a text such as `has_item("rope") true`, or `has_item true` for all its calls. Returns NULL,
// or why it cannot.
const char *hs_give_answer(HsStory *story, const char *text);
// Adds the answers as a JSON list of such texts.
void hs_write_answers(const HsStory *story, HsBuffer *out);
void hs_forget_answers(HsStory *story);

#endif
