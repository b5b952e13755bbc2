#include "game/ui/history.h"

#include <string.h>

static const char *const kind_names[] = {"other", "hero", "aside", "roll"};

Said *history_add(History *history, SaidKind kind)
{
    Said *said = &history->ring[history->total++ % HISTORY_LENGTH];
    said->kind = kind;
    hs_buffer_clear(&said->name);
    hs_buffer_clear(&said->words);
    said->styles.count = 0;
    return said;
}

// After an aside, the line that comes again is the question before it.
static bool ends_with(const History *history, const char *words)
{
    for (size_t i = history_count(history); i-- > 0;) {
        const Said *said = history_at(history, i);
        if (strcmp(hs_buffer_text(&said->words), words) == 0) {
            return true;
        }
        if (said->kind == SAID_BY_OTHER || said->kind == SAID_BY_HERO) {
            break;
        }
    }
    return false;
}

void history_add_line(History *history, SaidKind kind, const char *name, const char *words,
                      const HsStyles *styles)
{
    if (!history->restored || !ends_with(history, words)) {
        Said *said = history_add(history, kind);
        hs_buffer_put(&said->name, name);
        hs_buffer_put(&said->words, words);
        markup_copy(&said->styles, styles);
    }
    history->restored = false;
}

size_t history_count(const History *history)
{
    return history->total < HISTORY_LENGTH ? history->total : HISTORY_LENGTH;
}

const Said *history_at(const History *history, size_t index)
{
    return &history->ring[(history->total - history_count(history) + index) % HISTORY_LENGTH];
}

void history_write(const History *history, HsBuffer *out)
{
    hs_buffer_put(out, "[");
    for (size_t i = 0; i < history_count(history); i++) {
        const Said *said = history_at(history, i);
        hs_buffer_format(out, "%s[\"%s\", ", i > 0 ? ", " : "", kind_names[said->kind]);
        hs_buffer_json_string(out, hs_buffer_text(&said->name));
        hs_buffer_put(out, ", ");
        hs_buffer_json_string(out, hs_buffer_text(&said->words));
        hs_buffer_put(out, "]");
    }
    hs_buffer_put(out, "]");
}

void history_read(History *history, const cJSON *list)
{
    history_free(history);
    const cJSON *item = NULL;
    cJSON_ArrayForEach(item, list)
    {
        const char *kind = hs_json_string(cJSON_GetArrayItem(item, 0));
        const char *name = hs_json_string(cJSON_GetArrayItem(item, 1));
        const char *words = hs_json_string(cJSON_GetArrayItem(item, 2));
        for (size_t i = 0; i < HS_COUNT(kind_names) && kind && name && words; i++) {
            if (strcmp(kind, kind_names[i]) == 0) {
                history_add_line(history, (SaidKind)i, name, words, NULL);
            }
        }
    }
}

void history_free(History *history)
{
    for (size_t i = 0; i < HISTORY_LENGTH; i++) {
        hs_buffer_free(&history->ring[i].name);
        hs_buffer_free(&history->ring[i].words);
        markup_free(&history->ring[i].styles);
    }
    *history = (History){0};
}
