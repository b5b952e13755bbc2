// group.h: what the rest of the library asks of the message group. Private to the engine.
#ifndef HS_GROUP_H
#define HS_GROUP_H

#include "dialogue/world.h"

// Letters are written first and posted after, so that a call can still fail in between.
// Adds a copy of the post to `letters`, or reports that memory ran out.
bool hs_write_letter(HearsayWorld *world, const HearsayPost *post, HsLetters *letters);
void hs_post_letters(HearsayWorld *world, HsLetters letters);
void hs_drop_letters(HsLetters *letters);

// Sends the end of a talk that has just stopped to its participants.
HearsayStatus hs_announce_stop(HearsayWorld *world);
// Dismisses the last talk's guests, and any advance that it still had coming.
void hs_group_forget_talk(HearsayWorld *world);
void hs_group_free(HearsayWorld *world);

#endif
