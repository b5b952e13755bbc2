// talk.h: runs a talk: hearsay_start(), hearsay_next() and hearsay_choose() without the checks and
// the names.
#ifndef HS_TALK_H
#define HS_TALK_H

#include "runtime/world.h"

void hs_talk_start(HsTalk *talk, const HsBinding *binding, uint32_t node);
// Puts a talk at the menu that `list` makes. The next beat is that menu.
void hs_talk_wait_at(HsTalk *talk, const HsBinding *binding, HsListName list);
const HearsayBeat *hs_talk_next(HearsayWorld *world, HsTalk *talk);

// `index` is into `candidates`, which must be current. The option must be enabled and the roll
// possible.
void hs_talk_choose(HearsayWorld *world, HsTalk *talk, uint32_t index, HearsayDice dice);
// The same, once the option's path is in the talk's `path`.
void hs_talk_choose_path(HearsayWorld *world, HsTalk *talk, const HsCandidate *option,
                         HearsayDice dice);
// Writes a node and the silent ones that the last look-ahead passed on its way there, the first one
// last. Returns how many there are.
uint32_t hs_write_path(const HsTalk *talk, uint32_t node, uint32_t pass, uint32_t *path);

// Stops the talk. An option whose dice have fallen, or whose path has been begun, is entered first.
// Events that are still due stay in the talk.
void hs_talk_break_off(HearsayWorld *world, HsTalk *talk);

// Whether the talk, on leaving its node, would go back to its last menu.
bool hs_returns_to_menu(const HsTalk *talk);

#endif
