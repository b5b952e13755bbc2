// plural.h: which form of a word goes with a number, in the categories of Unicode's CLDR.
#ifndef HS_PLURAL_H
#define HS_PLURAL_H

#include "base/memory.h"

// `language` is a code such as "ru" or "pt_BR", and `number` is written as in a text. Returns
// "zero", "one", "two", "few", "many" or "other". A language that is not listed counts as English
// does, and has only "other" for ordinals.
const char *hs_plural_category(const char *language, const char *number, bool ordinal);

#endif
