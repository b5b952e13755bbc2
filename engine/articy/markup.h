// markup.h: builds one of our texts from plain words, {expressions} and markers, escaping the words
// as the config's format needs.
#ifndef ARTICY_MARKUP_H
#define ARTICY_MARKUP_H

#include "articy/project.h"

// Set the first two fields, and zero the rest.
typedef struct {
    ArticyProject *project;
    ArticyText source;
    // While it is set, words and values show only if this condition holds.
    const char *guard;

    HsBuffer out;
    const char *open_guard; // That of the [select] being written, or NULL.
    bool has_words;         // Since the start or the last line break.
    bool wants_break;
} ArticyMarkup;

// `rest` is the text from the character on, and must end in a NUL.
void markup_character(ArticyMarkup *markup, const char *rest);
void markup_words(ArticyMarkup *markup, const char *words);
void markup_value(ArticyMarkup *markup, const char *expression);
// `inside` is what stands between the brackets.
void markup_marker(ArticyMarkup *markup, const char *inside);
// Such as `color="#ff0000"`, for markup_marker(). A NULL or empty value gives the name alone.
const char *markup_property(ArticyMarkup *markup, const char *name, const char *value);
// Starts a new line if words come both before and after.
void markup_paragraph(ArticyMarkup *markup);
// Sets a guard within the present one, and returns that, for the caller to put back.
const char *markup_narrow(ArticyMarkup *markup, const char *condition);
// A warning that quotes `length` bytes of the source.
void markup_warn(ArticyMarkup *markup, const char *part, size_t length, const char *what);
const char *markup_finish(ArticyMarkup *markup);

#endif
