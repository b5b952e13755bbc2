// history.h: the last things that were said, for reading again.
#ifndef GAME_HISTORY_H
#define GAME_HISTORY_H

#include "base/json.h"
#include "game/ui/markup.h"

enum { HISTORY_LENGTH = 200 };

typedef enum { SAID_BY_OTHER, SAID_BY_HERO, SAID_ASIDE, SAID_ROLL } SaidKind;

typedef struct {
    SaidKind kind;
    HsBuffer name, words;
    HsStyles styles; // Of the words. A save does not keep them.
} Said;

// Zeroed is empty.
typedef struct {
    Said ring[HISTORY_LENGTH];
    size_t total;  // Of all that was ever added.
    bool restored; // Set it when a restored talk is about to say its last line again.
} History;

// Returns the new entry, whose texts are empty.
Said *history_add(History *history, SaidKind kind);
// Adds a line, unless it is the one that a restored talk repeats. `styles` may be NULL.
void history_add_line(History *history, SaidKind kind, const char *name, const char *words,
                      const HsStyles *styles);
size_t history_count(const History *history);
// Index 0 is the oldest.
const Said *history_at(const History *history, size_t index);
// As a JSON list, for a save. Reading replaces the history; NULL empties it.
void history_write(const History *history, HsBuffer *out);
void history_read(History *history, const cJSON *list);
// The history is empty and usable afterwards.
void history_free(History *history);

#endif
