// explain.h: says why a node is hidden: the part of its condition that failed, and the values in
// that part.
#ifndef HS_EXPLAIN_H
#define HS_EXPLAIN_H

#include "runtime/eval.h"

// Notes why the node is passed over, in the world as it stands. Without memory the note is lost.
void hs_note(const HearsayWorld *world, HsTalk *talk, uint32_t node, HsHiding why);
// Returns whether the node is hidden in the world as it stands, and if so adds why.
bool hs_describe_hidden(const HearsayWorld *world, const HsBinding *binding, uint32_t node,
                        HsBuffer *out);
// Starts a new list if the last was shown, and returns its length.
uint32_t hs_begin_notes(HsTalk *talk);

#endif
