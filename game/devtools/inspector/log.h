// log.h: the recent past, as the library's watcher and tap tell it: which flags changed, which
// messages went round, and what the talk passed over. It copies all that it keeps.
#ifndef GAME_LOG_H
#define GAME_LOG_H

#include "base/buffer.h"
#include "hearsay.h"

enum { MAX_CHANGES = 32, MAX_MESSAGES = 64, MAX_MOMENTS = 8 };

typedef struct {
    HsBuffer flag, before, after;
    HsBuffer entity, node; // Empty if no node did it.
    size_t route_length;   // A rewind to any shorter route takes it back.
} Change;

typedef struct {
    HearsayBeatKind kind;
    HsBuffer sender, receivers, text;
    size_t first_receiver; // The length of the first name in `receivers`.
    uint32_t tick;
} Message;

// A beat, and what was hidden on the way to it.
typedef struct {
    HsArena arena;
    HearsayBeatKind kind;
    const char *entity, *node;
    HearsayHidden *hidden;
    size_t count;
} Moment;

// Zeroed is empty. Each list has its newest entry first.
typedef struct {
    Change changes[MAX_CHANGES];
    Message messages[MAX_MESSAGES];
    Moment moments[MAX_MOMENTS]; // Of the talk in hand, or of the last one.
    int change_count, message_count, moment_count;
    bool talk_ended;
    HsBuffer scratch;
} Log;

void log_change(Log *log, const HearsayChange *change, size_t route_length);
void log_message(Log *log, const HearsayMessage *message, uint32_t tick);
// Forgets the changes that a rewind has taken back.
void log_rewind(Log *log, size_t route_length);
void log_forget_talk(Log *log);
void log_free(Log *log);

#endif
