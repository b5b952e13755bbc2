// beats.h: fills in a talk's beat for the host.
//
// A function that returns NULL has ended the talk with an error instead.
#ifndef HS_BEATS_H
#define HS_BEATS_H

#include "runtime/world.h"

// The talk's `line`. With `again`, it keeps the values that it had.
const HearsayBeat *hs_line_beat(HearsayWorld *world, HsTalk *talk, bool again);
// The menu in `candidates`, which `list` made.
const HearsayBeat *hs_menu_beat(HearsayWorld *world, HsTalk *talk, HsListName list);
const HearsayBeat *hs_roll_beat(HsTalk *talk);
// The next of `emits`.
const HearsayBeat *hs_event_beat(const HearsayWorld *world, HsTalk *talk);
const HearsayBeat *hs_end_beat(HearsayWorld *world, HsTalk *talk);

// These make the end the next beat, and return NULL.
const HearsayBeat *hs_close_talk(HsTalk *talk, HearsayEndReason reason);
HS_RARE const HearsayBeat *hs_fail_talk(HsTalk *talk, uint32_t node, const char *error);

// The check of an option that has one.
HearsayCheck hs_describe_check(const HearsayWorld *world, const HsBinding *binding,
                               const HsCandidate *option);
HearsayEvent hs_describe_emit(const HearsayWorld *world, const HsTalk *talk, uint32_t index);
// How a talk that is closing or has stopped ends.
HearsayEnd hs_talk_end(const HearsayWorld *world, const HsTalk *talk);
// NULL if it has none.
const char *hs_node_tags(const HsProgram *program, uint32_t node);

#endif
