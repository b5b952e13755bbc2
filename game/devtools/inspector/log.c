#include "game/devtools/inspector/log.h"

#include "game/ui/ui.h"
#include "program/print.h"

#include <string.h>

// Moves the last of `count` entries to the front, where its memory can be used again.
#define ROTATE(Type, list, count)                                                                  \
    do {                                                                                           \
        Type last = (list)[(count)-1];                                                             \
        memmove((list) + 1, list, (size_t)((count)-1) * sizeof last);                              \
        (list)[0] = last;                                                                          \
    } while (0)

// ---- Flags ----

void log_change(Log *log, const HearsayChange *change, size_t route_length)
{
    log->change_count += log->change_count < MAX_CHANGES;
    ROTATE(Change, log->changes, log->change_count);
    Change *entry = &log->changes[0];
    set_text(&entry->flag, change->flag);
    set_text(&entry->entity, change->entity);
    set_text(&entry->node, change->node);
    hs_buffer_clear(&entry->before);
    hs_buffer_clear(&entry->after);
    hs_print_value(change->before, &entry->before);
    hs_print_value(change->after, &entry->after);
    // A talk runs after its step is written down, but a command runs before.
    entry->route_length = route_length + (change->node == NULL);
}

void log_rewind(Log *log, size_t route_length)
{
    while (log->change_count > 0 && log->changes[0].route_length > route_length) {
        Change undone = log->changes[0];
        memmove(log->changes, log->changes + 1, (size_t)--log->change_count * sizeof undone);
        log->changes[log->change_count] = undone;
    }
}

// ---- What was hidden ----

void log_forget_talk(Log *log)
{
    while (log->moment_count > 0) {
        hs_arena_free(&log->moments[--log->moment_count].arena);
    }
    log->talk_ended = false;
}

static bool copy_hidden(HsArena *arena, HearsayHidden *copy, const HearsayHidden *hidden)
{
    const char **flags = hs_arena_alloc(arena, hidden->flag_count + 1, sizeof *flags);
    *copy = *hidden;
    copy->node = hs_arena_string(arena, hidden->node);
    copy->reason = hs_arena_string(arena, hidden->reason);
    copy->flags = flags;
    bool ok = flags != NULL && copy->node != NULL && copy->reason != NULL;
    for (size_t i = 0; ok && i < hidden->flag_count; i++) {
        flags[i] = hs_arena_string(arena, hidden->flags[i]);
        ok = flags[i] != NULL;
    }
    return ok;
}

static void add_moment(Log *log, const HearsayBeat *beat)
{
    if (log->talk_ended) {
        log_forget_talk(log);
    }
    log->talk_ended = beat->kind == HEARSAY_END;
    // Only the newest beat is kept for its own sake, and a closed menu is of no more use.
    const Moment *newest = &log->moments[0];
    if (log->moment_count == 0 || (newest->kind != HEARSAY_MENU && newest->count > 0)) {
        log->moment_count += log->moment_count < MAX_MOMENTS;
        ROTATE(Moment, log->moments, log->moment_count);
    }
    Moment *moment = &log->moments[0];
    HsArena *arena = &moment->arena;
    hs_arena_free(arena);
    const char *node = beat->kind == HEARSAY_LINE  ? beat->line.node
                       : beat->kind == HEARSAY_END ? hearsay_end_name(beat->end.reason)
                                                   : "";
    moment->kind = beat->kind;
    moment->entity = hs_arena_string(arena, beat->entity);
    moment->node = hs_arena_string(arena, node);
    moment->hidden = hs_arena_alloc(arena, beat->hidden_count + 1, sizeof *moment->hidden);
    moment->count = beat->hidden_count;
    bool ok = moment->entity != NULL && moment->node != NULL && moment->hidden != NULL;
    for (size_t i = 0; ok && i < moment->count; i++) {
        ok = copy_hidden(arena, &moment->hidden[i], &beat->hidden[i]);
    }
    if (!ok) {
        log_forget_talk(log);
    }
}

// ---- Messages ----

static void describe_beat(const HearsayBeat *beat, HsBuffer *out)
{
    switch (beat->kind) {
    case HEARSAY_LINE: hs_buffer_format(out, "line %s", beat->line.node); break;
    case HEARSAY_BARK: hs_buffer_format(out, "bark %s", beat->line.node); break;
    case HEARSAY_MENU: hs_buffer_format(out, "menu of %zu", beat->menu.count); break;
    case HEARSAY_END: hs_buffer_format(out, "end %s", hearsay_end_name(beat->end.reason)); break;
    case HEARSAY_ROLL:
        hs_buffer_format(out, "roll %s %s", beat->roll.node,
                         beat->roll.passed ? "passed" : "failed");
        break;
    case HEARSAY_EVENT:
        hs_buffer_format(out, "event %s", beat->event.name);
        for (size_t i = 0; i < beat->event.count; i++) {
            hs_buffer_put(out, i > 0 ? ", " : " ");
            hs_print_value(beat->event.values[i], out);
        }
        break;
    }
}

// The tap sees a message once for each receiver, with their barks in between.
static Message *find_same_message(Log *log, const HearsayMessage *message, uint32_t tick)
{
    for (int i = 0; i < log->message_count && message->beat->kind != HEARSAY_BARK; i++) {
        Message *last = &log->messages[i];
        if (last->kind != HEARSAY_BARK) {
            bool starts_over = strlen(message->receiver) == last->first_receiver &&
                               strncmp(message->receiver, hs_buffer_text(&last->receivers),
                                       last->first_receiver) == 0;
            bool is_same = strcmp(hs_buffer_text(&last->text), hs_buffer_text(&log->scratch)) == 0;
            return last->tick == tick && is_same && !starts_over ? last : NULL;
        }
    }
    return NULL;
}

void log_message(Log *log, const HearsayMessage *message, uint32_t tick)
{
    const HearsayBeat *beat = message->beat;
    if ((beat->kind == HEARSAY_LINE || beat->kind == HEARSAY_MENU || beat->kind == HEARSAY_END) &&
        strcmp(message->receiver, HEARSAY_HERO) == 0) {
        add_moment(log, beat);
    }
    hs_buffer_clear(&log->scratch);
    describe_beat(beat, &log->scratch);
    Message *entry = find_same_message(log, message, tick);
    if (entry != NULL) {
        hs_buffer_format(&entry->receivers, ", %s", message->receiver);
        return;
    }
    log->message_count += log->message_count < MAX_MESSAGES;
    ROTATE(Message, log->messages, log->message_count);
    entry = &log->messages[0];
    entry->kind = beat->kind;
    entry->tick = tick;
    entry->first_receiver = strlen(message->receiver);
    set_text(&entry->sender, message->sender != NULL ? message->sender : "the game");
    set_text(&entry->receivers, message->receiver);
    set_text(&entry->text, hs_buffer_text(&log->scratch));
}

void log_free(Log *log)
{
    log_forget_talk(log);
    for (int i = 0; i < MAX_CHANGES; i++) {
        Change *change = &log->changes[i];
        hs_buffer_free(&change->flag);
        hs_buffer_free(&change->before);
        hs_buffer_free(&change->after);
        hs_buffer_free(&change->entity);
        hs_buffer_free(&change->node);
    }
    for (int i = 0; i < MAX_MESSAGES; i++) {
        hs_buffer_free(&log->messages[i].sender);
        hs_buffer_free(&log->messages[i].receivers);
        hs_buffer_free(&log->messages[i].text);
    }
    hs_buffer_free(&log->scratch);
}
