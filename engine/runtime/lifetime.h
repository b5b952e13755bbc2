// lifetime.h: takes entities and configs out of a world again.
//
// Their state goes at once. Their memory stays for as long as a talk, or a message that is being
// delivered, may point to it, and a later call collects it.
#ifndef HS_LIFETIME_H
#define HS_LIFETIME_H

#include "runtime/world.h"

// Takes the link and its bindings out, keeping their visits. Talks in it must have been stopped, or
// be about to resume elsewhere. Returns false, with nothing changed, if memory ran out.
bool hs_unlink(HearsayWorld *world, HsLink *link);
// Whether the talk is running in this program, or will return to it.
bool hs_talk_is_in(const HsTalk *talk, const HsLink *link);
// Frees what nothing points to any more.
void hs_collect(HearsayWorld *world);
// Frees every binding and link, as the world is destroyed.
void hs_free_content(HearsayWorld *world);

#endif
