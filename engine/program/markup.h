// markup.h: takes Yarn's markup out of a text, leaving plain words and a list of spans.
//
// [b]...[/b], [pause=500/], [/] and [nomarkup] make spans. [select], [plural] and [ordinal] are
// replaced by one of their own properties.
#ifndef HS_MARKUP_H
#define HS_MARKUP_H

#include "base/buffer.h"

typedef struct {
    uint32_t owner;            // The caller's number for the text.
    uint32_t name, properties; // Offsets in `strings`. The properties are a JSON object.
    uint32_t start, length;    // In bytes, from the start of the text's words.
} HsSpan;

// Zeroed is empty. To use the host's allocator, set `strings.allocator`.
typedef struct {
    HS_ARRAY(HsSpan) list;
    HsBuffer strings; // Its `failed` also stands for the list's.
} HsSpans;

// Adds the words and the spans. If the markup is wrong, it adds the text as it is, and returns why.
// `language` is as for hs_plural_category(); NULL only checks the syntax.
const char *hs_parse_markup(const char *text, const char *language, uint32_t owner, HsBuffer *words,
                            HsSpans *spans);
// Splits a filled-in line at its first colon, or at a leading [character] marker. Adds the name to
// `speaker` and the rest to `rest`, which still has its markup. Without either, or with a quote in
// the name, it is all the rest.
void hs_split_speaker(const char *text, HsBuffer *speaker, HsBuffer *rest);
// Adds a value to the text that begins at `start` in `out`, so that it will not be read as markup.
void hs_put_as_text(HsBuffer *out, size_t start, const char *value);

void hs_spans_clear(HsSpans *spans);
void hs_spans_free(HsSpans *spans);

#endif
