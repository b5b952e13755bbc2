// history.h: the last things that were said, for reading again.
#ifndef GAME_HISTORY_H
#define GAME_HISTORY_H

#include "base/buffer.h"

enum { HISTORY_LENGTH = 200 };

typedef enum { SAID_BY_OTHER, SAID_BY_HERO, SAID_ASIDE, SAID_ROLL } SaidKind;

typedef struct {
    SaidKind kind;
    HsBuffer name, words;
} Said;

// Zeroed is empty.
typedef struct {
    Said ring[HISTORY_LENGTH];
    size_t total; // Of all that was ever added.
} History;

// Returns the new entry, whose texts are empty.
Said *history_add(History *history, SaidKind kind);
size_t history_count(const History *history);
// Index 0 is the oldest.
const Said *history_at(const History *history, size_t index);
// The history is empty and usable afterwards.
void history_free(History *history);

#endif
