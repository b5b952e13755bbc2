// rich_text.h: turns the formatting in an exported text into our markers. It knows the tags of
// Unity's rich text and TextMesh Pro, HTML and BBCode, whichever style the export says it has.
//
// Writers also put stage directions in both kinds of bracket. So a word in brackets is a tag only
// if the text closes it, or if it is one of those styles' own and stands in angle brackets.
#ifndef ARTICY_RICH_TEXT_H
#define ARTICY_RICH_TEXT_H

#include "articy/markup.h"

#define RICH_MAX_NAME 24
#define RICH_MAX_OPEN 48

// Set `markup`, zero the rest, and call rich_begin().
typedef struct {
    ArticyMarkup *markup;
    HsNames closed; // Such as "<b" and "[color": the tags that the text closes.
    struct {
        char tag[RICH_MAX_NAME];
        const char *marker;
        bool shares_tag; // With the one before it.
    } open[RICH_MAX_OPEN];
    int open_count;
} ArticyRichText;

void rich_begin(ArticyRichText *rich, const char *text);
// If a tag or an HTML entity is at `at`, writes it and returns its length. Otherwise returns 0.
size_t rich_take(ArticyRichText *rich, const char *at);
// Closes what is still open.
void rich_end(ArticyRichText *rich);

#endif
