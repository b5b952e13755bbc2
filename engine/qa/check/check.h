// check.h: finds what is wrong with a story by reading it, in time linear in its size.
//
// The loaders report what cannot be played. This adds what can be played but is surely a mistake.
// It follows links and ignores conditions; what depends on those is the explorer's to find.
#ifndef HS_CHECK_H
#define HS_CHECK_H

#include "qa/usage.h"
#include "story/story.h"

// Open the story with `keep_places`, and pass the `problems` of opening it: warnings that an error
// may have caused are suppressed. Adds to them and sorts them by file and line.
//
// `usage` receives the flags' uses, with the story file's and the maps' among them. Free it.
void hs_check(HsStory *story, HsUsage *usage, HsProblems *problems);

#endif
