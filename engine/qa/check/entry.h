// entry.h: checks the translation of one node's text: its values, flags, markers and plural forms.
#ifndef HS_CHECK_ENTRY_H
#define HS_CHECK_ENTRY_H

#include "qa/check/checker.h"
#include "qa/source_texts.h"

// It also notes the flags that the entry reads. `code` is the story's name for the language.
void hs_check_entry(HsChecker *checker, const char *code, const HsCatalog *catalog,
                    const HsSourceText *text, const HsPoEntry *entry);

#endif
