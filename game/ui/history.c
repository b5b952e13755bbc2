#include "game/ui/history.h"

Said *history_add(History *history, SaidKind kind)
{
    Said *said = &history->ring[history->total++ % HISTORY_LENGTH];
    said->kind = kind;
    hs_buffer_clear(&said->name);
    hs_buffer_clear(&said->words);
    return said;
}

size_t history_count(const History *history)
{
    return history->total < HISTORY_LENGTH ? history->total : HISTORY_LENGTH;
}

const Said *history_at(const History *history, size_t index)
{
    return &history->ring[(history->total - history_count(history) + index) % HISTORY_LENGTH];
}

void history_free(History *history)
{
    for (size_t i = 0; i < HISTORY_LENGTH; i++) {
        hs_buffer_free(&history->ring[i].name);
        hs_buffer_free(&history->ring[i].words);
    }
    *history = (History){0};
}
