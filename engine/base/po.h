// po.h: reads gettext .po files, and reads them as msgfmt does.
#ifndef HS_PO_H
#define HS_PO_H

#include "base/source.h"

// The context of names, the title and other texts that belong to no node.
#define HS_STORY_CONTEXT "story"

typedef struct {
    const char *context; // "" if it has none.
    const char *source, *translation;
    const char *plural; // Its msgid_plural, or NULL.
    const char *const
        *forms; // Each msgstr[n]. There is at least one, and the first is `translation`.
    uint32_t form_count;
    const char *file;
    int line;
    bool fuzzy, has_context;
} HsPoEntry;

// Zeroed is empty. Obsolete entries are left out, and the header is not an entry.
typedef struct {
    HsArena arena;
    const char *file;
    // The header's fields, even if it is fuzzy; NULL where it has none.
    const char *language;     // Such as "pt_BR".
    const char *plural_forms; // Such as "nplurals=2; plural=n != 1;".
    int header_line;
    HS_ARRAY(HsPoEntry) entries; // Sorted by context, then source.
} HsCatalog;

// Uses the allocator of `problems`. Free the catalog even if it returns false.
bool hs_po_read(HsCatalog *catalog, HsSource *source, HsProblems *problems);
void hs_po_free(HsCatalog *catalog);
// For another reader, once it has added entries. Two for one text are an error.
bool hs_po_sort(HsCatalog *catalog, HsProblems *problems);

// The entry, even if fuzzy or empty; NULL if there is none. `context` may be NULL.
const HsPoEntry *hs_po_find(const HsCatalog *catalog, const char *context, const char *source);
// The translation if it is fit to use, else `source`.
const char *hs_po_translate(const HsCatalog *catalog, const char *context, const char *source);

// `entry` may be NULL.
static inline bool hs_po_is_usable(const HsPoEntry *entry)
{
    return entry != NULL && !entry->fuzzy && entry->translation[0] != '\0';
}

static inline const char *hs_po_language(const HsCatalog *catalog)
{
    return catalog->language != NULL ? catalog->language : "en";
}

#endif
