// po.h: reads gettext .po files, as Poedit and msgmerge write them.
#ifndef HS_PO_H
#define HS_PO_H

#include "base/source.h"

typedef struct {
    const char *context; // "" if it has none.
    const char *source, *translation;
    int line;
    bool fuzzy;
} HsPoEntry;

// Zeroed is empty. Obsolete entries and the header are left out.
typedef struct {
    HsArena arena;
    const char *file;
    HS_ARRAY(HsPoEntry) entries; // Sorted by context, then source.
} HsCatalog;

// Uses the allocator of `problems`. Free the catalog even if it returns false.
bool hs_po_read(HsCatalog *catalog, HsSource *source, HsProblems *problems);
void hs_po_free(HsCatalog *catalog);

// The entry, even if fuzzy or empty; NULL if there is none. `context` may be NULL.
const HsPoEntry *hs_po_find(const HsCatalog *catalog, const char *context, const char *source);
// The translation if it is fit to use, else `source`.
const char *hs_po_translate(const HsCatalog *catalog, const char *context, const char *source);

#endif
