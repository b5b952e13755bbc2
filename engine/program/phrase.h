// phrase.h: cuts the translation of a node's text into words, values and choices of form.
//
// A phrase holds no code. It can show its source text's {expressions}, and read a flag by name.
#ifndef HS_PHRASE_H
#define HS_PHRASE_H

#include "base/po.h"
#include "program/program.h"

typedef enum {
    HS_PART_END,
    HS_PART_WORDS, // `text` and `length`.
    HS_PART_VALUE, // `expr`, which is one of the source text's.
    HS_PART_FLAG,  // `text` is its name, which may begin with "SELF.".
    HS_PART_OPEN,  // From here to HS_PART_CLOSE is a [select/], [plural/] or [ordinal/].
    HS_PART_CLOSE,
} HsPartKind;

typedef struct {
    HsPartKind kind;
    const char *text;
    uint32_t length, expr;
    bool is_shown; // The player reads this value, so a string is translated too.
} HsPart;

// A node's words or label.
typedef struct {
    const HsProgram *program;
    uint32_t node;
    const char *text;
    const HsPiece *pieces; // NULL for plain text.
} HsOriginal;

typedef struct HsPhrase {
    HsOriginal original;
    const char *text;     // The first form, as written.
    const char *speaker;  // A name that Yarn's strings file gives in place of the node's, or NULL.
    const HsPart **forms; // NULL for one that is empty.
    uint32_t form_count;
    uint32_t counted;  // The expression that picks among several forms; else HS_NONE.
    const char *fault; // Unless NULL, the entry cannot be used because of what begins here.
} HsPhrase;

HsOriginal hs_original(const HsProgram *program, uint32_t node, bool label);
// The first of the text's expressions that is a number, or HS_NONE.
uint32_t hs_counted_value(const HsOriginal *original);
// Whether the text has an {expression}, or a marker that picks a form.
bool hs_text_varies(const HsOriginal *original);

// Whether the {expression} at `offset` in the text, or in a translation of it, is a marker's
// property.
bool hs_is_property(const HsOriginal *original, const char *text, size_t offset);

// The entry for the text under this id, even if it is fuzzy or empty; NULL if there is none. A
// translated entry of a .po file comes before a row of Yarn's. `scratch` may run out of memory.
const HsPoEntry *hs_find_translation(const HsCatalog *catalog, const HsOriginal *original,
                                     const char *id, HsBuffer *scratch);

// The phrase borrows the entry's text. Returns NULL when out of memory.
const HsPhrase *hs_make_phrase(const HsOriginal *original, const HsPoEntry *entry, HsArena *arena);
// The length of the {expression} or the marker at a `fault`, for a message.
int hs_fault_length(const char *fault);

// Which of an entry's forms goes with the number: by the catalog's rule, else by its language.
uint32_t hs_plural_form(const HsCatalog *catalog, double number);

#endif
