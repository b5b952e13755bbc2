// group.h: what the rest of the library asks of the message group.
#ifndef HS_GROUP_H
#define HS_GROUP_H

#include "runtime/world.h"

// Messages are queued first and delivered after, so that a call can still fail in between.
// Adds a copy of the post to `queue`, or reports that memory ran out.
bool hs_queue_post(HearsayWorld *world, const HearsayPost *post, HsQueue *queue);
void hs_deliver_queue(HearsayWorld *world, HsQueue queue);
void hs_drop_queue(HsQueue *queue);

// Breaks off a talk that is running. What the group is to hear of that is added to `queue`.
void hs_stop_talk(HearsayWorld *world, HsTalk *talk, HsQueue *queue);
// Unregisters the entity if it is registered, and stops the main talk if it takes part in that.
void hs_leave_group(HearsayWorld *world, uint32_t entity, HsQueue *queue);

void hs_group_free(HearsayWorld *world);

#endif
