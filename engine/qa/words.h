// words.h: counts words as a translator's invoice does.
//
// A word is a run of characters between spaces that has a letter or a digit in it. Chinese and
// Japanese have no spaces, so each of their characters is a word. An {expression} is one word.
#ifndef HS_WORDS_H
#define HS_WORDS_H

#include "program/program.h"

// Of the node's `words`, and of its `label` unless that is the same text.
uint32_t hs_count_words(const HsProgram *config, uint32_t node);

#endif
