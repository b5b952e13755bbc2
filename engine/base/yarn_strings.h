// yarn_strings.h: reads the CSV file that Yarn Spinner keeps a language's lines in, also after a
// spreadsheet has saved it.
#ifndef HS_YARN_STRINGS_H
#define HS_YARN_STRINGS_H

#include "base/po.h"

// Whether it is such a file and not a .po file: by its name, or else by its first line.
bool hs_is_yarn_strings(const HsSource *source);

// Reads a translation of either kind, and then Yarn's strings from `strings` unless that is NULL.
// Free the catalog even if it returns false.
bool hs_read_translation(HsCatalog *catalog, HsSource *source, const char *strings,
                         HsProblems *problems);

#endif
