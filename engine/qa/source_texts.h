// source_texts.h: lists every text of a story that a player reads, for the template and the
// checker.
#ifndef HS_SOURCE_TEXTS_H
#define HS_SOURCE_TEXTS_H

#include "program/phrase.h"
#include "story/story.h"

typedef enum {
    HS_TEXT_OF_NODE,
    HS_TEXT_OF_STORY, // The title, a name, or a text under `game`.
    HS_TEXT_VALUE,    // A string that a flag carries into a line.
    HS_TEXT_SPEAKER,  // A name that only a Yarn script gives.
} HsTextKind;

// The strings last only for the call.
typedef struct {
    HsTextKind kind;
    const char *context;  // "config/node" or "story".
    const char *text;     // As written. Never empty.
    const char *role;     // What it is, such as "Said by marta".
    const char *previous; // The line before it, with its speaker; or "".
    HsOriginal original;  // Only for a node's.
    HsPlace place;
} HsSourceText;

// Gives each pair of context and text once, in the order written. False if memory ran out.
bool hs_each_text(HsStory *story, void (*visit)(void *user, const HsSourceText *text), void *user);

#endif
