// shown_values.h: finds the strings that a flag may carry into a line, which need translating too.
#ifndef HS_SHOWN_VALUES_H
#define HS_SHOWN_VALUES_H

#include "story/story.h"

typedef void HsValueVisitor(void *user, const char *text, const char *flag, HsPlace place);

// Visits each starting value, host's value and assigned constant of a flag that a text shows, or
// that is copied into such a flag. It may repeat one. Returns false if memory ran out.
bool hs_each_shown_value(const HsStory *story, HsValueVisitor *visit, void *user);

#endif
