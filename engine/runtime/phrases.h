// phrases.h: fills in a translated text. Beyond what its source text does, that only reads flags,
// so a translation can neither change the story nor fail a talk.
#ifndef HS_RUNTIME_PHRASES_H
#define HS_RUNTIME_PHRASES_H

#include "program/phrase.h"
#include "runtime/eval.h"

// Adds the text to `out`, with any markup but [select], [plural] and [ordinal] still in it.
// Returns false, and adds nothing, if the form that is needed is not there or reads no known flag.
bool hs_fill_phrase(HsEval *eval, const HsPhrase *phrase, HsBuffer *out);

#endif
