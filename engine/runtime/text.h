// text.h: turns a node's text into what the host shows: its values are filled in, and then its
// markup is taken out.
#ifndef HS_RUNTIME_TEXT_H
#define HS_RUNTIME_TEXT_H

#include "runtime/eval.h"

// Adds the text, with its expressions filled in, to `out`.
void hs_fill_text(HsEval *eval, HsText text, HsBuffer *out);
// Adds the words of a text that has been filled in to `out`, and its markup to `spans`.
void hs_finish_text(const HearsayWorld *world, const HsProgram *program, const char *filled,
                    uint32_t owner, HsBuffer *out, HsSpans *spans);

#endif
