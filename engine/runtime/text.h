// text.h: turns a node's text into what the host shows: its values are filled in, and then its
// markup is taken out.
#ifndef HS_RUNTIME_TEXT_H
#define HS_RUNTIME_TEXT_H

#include "runtime/eval.h"

// Adds the text, with its expressions filled in, to `out`.
void hs_fill_text(HsEval *eval, HsText text, HsBuffer *out);
// Adds the words of a text that has been filled in to `out`, and its markup to `spans`.
// Returns where the words begin. With HS_NAMES_SPEAKER, the name or "" comes before them.
size_t hs_finish_text(const HearsayWorld *world, const HsProgram *program, uint32_t node,
                      const char *filled, uint32_t owner, HsBuffer *out, HsSpans *spans);

#endif
